BATS_TESTS += \
	tests/host/from-score-p.bats \
	tests/host/host-verdicts.bats \
	tests/host/releases.bats \
	tests/host/steady.bats
EXTRA_DIST += tests/host/host.bash
tests_faults_libfaults_la_SOURCES += tests/host/host_faults.c tests/host/host_repairs.c
