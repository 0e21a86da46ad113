# The tests of tests/adoption/.
