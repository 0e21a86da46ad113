# The tests of tests/engine/.
