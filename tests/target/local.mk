# The tests of tests/target/.
