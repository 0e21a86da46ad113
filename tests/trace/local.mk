# The tests of tests/trace/.
