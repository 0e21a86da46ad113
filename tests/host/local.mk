# The tests of tests/host/.
