BATS_TESTS += tests/trace/devices.bats tests/trace/events.bats tests/trace/processes.bats
EXTRA_DIST += \
	tests/trace/behind-faults.c \
	tests/trace/benchmark \
	tests/trace/line-tool.c \
	tests/trace/lint-flags.txt \
	tests/trace/offload.c \
	tests/trace/plugin.c \
	tests/trace/program.c \
	tests/trace/trace.bash

CMOCKA_TESTS += tests/trace/channel-test
tests_trace_channel_test_SOURCES = \
	cli/trace/reader.c \
	engine/text.c \
	probes/harness/judge/arena.c \
	tests/trace/channel-test.c
tests_trace_channel_test_LDADD = $(CMOCKA_LIBS) -lpthread

CMOCKA_TESTS += tests/trace/nesting-test
tests_trace_nesting_test_SOURCES = \
	cli/trace/nesting.c \
	cli/trace/table.c \
	engine/text.c \
	probes/harness/judge/arena.c \
	probes/harness/judge/event_text.c \
	tests/trace/nesting-test.c
tests_trace_nesting_test_LDADD = $(CMOCKA_LIBS)
