# The tests of tests/fuzz/.
