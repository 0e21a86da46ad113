# The tests of tests/explain/.
