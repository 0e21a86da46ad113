BATS_TESTS += tests/repair/events.bats tests/repair/layer.bats tests/repair/tools.bats \
	tests/repair/verdicts.bats
EXTRA_DIST += \
	tests/repair/cancelled_untied.c \
	tests/repair/counting_tool.c \
	tests/repair/devices.events \
	tests/repair/guest.c \
	tests/repair/lingering_part.c \
	tests/repair/lint-flags.txt \
	tests/repair/no_memory.c \
	tests/repair/pieces.events \
	tests/repair/program.c \
	tests/repair/regions.events \
	tests/repair/tasks.events \
	tests/repair/work.events

check_PROGRAMS += tests/repair/replay
tests_repair_replay_SOURCES = src/ompt/event_text.c src/tool/interposer.c tests/rules/event_parse.c \
	tests/repair/replay.c
tests_repair_replay_CPPFLAGS = $(AM_CPPFLAGS)
tests_repair_replay_LDADD = libompt-repair.la
tests_repair_replay_LDFLAGS = -no-install -export-dynamic
