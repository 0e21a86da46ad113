BATS_TESTS += tests/verdicts/core-verdicts.bats tests/verdicts/every-probe.bats
EXTRA_DIST += tests/verdicts/verdicts.bash
