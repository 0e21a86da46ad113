# The tests of tests/compare/.
