# The tests of tests/faults/.
