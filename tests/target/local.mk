tests_faults_libfaults_la_SOURCES += \
	tests/target/calls.h \
	tests/target/faults.c \
	tests/target/repairs.c

BATS_TESTS += \
	tests/target/gpu-builds.bats \
	tests/target/mock-toolchains.bats \
	tests/target/target-verdicts.bats

EXTRA_DIST += \
	tests/target/mock-compiler \
	tests/target/mock-drivers.c \
	tests/target/newer-runtime.awk \
	tests/target/older-runtime.awk \
	tests/target/one-device.awk
