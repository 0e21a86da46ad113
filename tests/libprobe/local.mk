# The tests of tests/libprobe/.
