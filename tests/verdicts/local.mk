# The tests of tests/verdicts/.
