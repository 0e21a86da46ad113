# The tests of tests/tracing/.
