# The tests of the test frame, quickstart and the scripts.
BATS_TESTS += tests/infra/frame.bats
