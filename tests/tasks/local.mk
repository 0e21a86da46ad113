# The tests of tests/tasks/.
