BATS_TESTS += \
	tests/explain/bug_report.bats \
	tests/explain/explain.bats \
	tests/explain/own_probes.bats \
	tests/explain/reproducer.bats \
	tests/explain/vocabulary.bats
EXTRA_DIST += tests/explain/lint-flags.txt tests/explain/probes/words.c

CMOCKA_TESTS += tests/explain/vocabulary_test
tests_explain_vocabulary_test_SOURCES = tests/explain/vocabulary_test.c src/base/arena.c src/ompt/event_text.c \
	$(judge_sources)
tests_explain_vocabulary_test_LDADD = libprobe/libinternal.la $(CMOCKA_LIBS)

check_PROGRAMS += tests/explain/write_programs
tests_explain_write_programs_SOURCES = tests/explain/write_programs.c src/base/arena.c \
	src/base/files.c src/base/text.c src/ompt/event_text.c src/reproducer/program.c \
	src/reproducer/scenario.c src/reproducer/tool.c \
	src/source/excerpt.c src/source/forms.c src/source/joining.c \
	src/source/lines.c src/source/syntax.c $(vocabulary_sources) $(probe_sources)
tests_explain_write_programs_LDADD = libprobe/libinternal.la

check_PROGRAMS += tests/explain/write_reports
tests_explain_write_reports_SOURCES = tests/explain/write_reports.c $(ompt_probe_SOURCES)
tests_explain_write_reports_LDADD = $(ompt_probe_LDADD)
tests_explain_write_reports_LDFLAGS = -Wl,--wrap=command_reproducer
