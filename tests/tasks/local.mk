BATS_TESTS += tests/tasks/task-verdicts.bats tests/tasks/releases.bats
tests_faults_libfaults_la_SOURCES += tests/tasks/event_faults.c tests/tasks/inquiry_faults.c
