BATS_TESTS += \
	tests/host/from-score-p.bats \
	tests/host/legal-verdicts.bats \
	tests/host/measured-verdicts.bats \
	tests/host/region-verdicts.bats \
	tests/host/releases.bats \
	tests/host/steady.bats \
	tests/host/task-verdicts.bats
EXTRA_DIST += tests/host/host.bash tests/host/initial-is-implicit.awk
tests_faults_libfaults_la_SOURCES += \
	tests/host/inquiry_faults.c \
	tests/host/region_faults.c \
	tests/host/region_repairs.c \
	tests/host/task_faults.c
