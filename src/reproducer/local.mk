ompt_probe_SOURCES += \
	src/reproducer/bug_report.c \
	src/reproducer/bug_report.h \
	src/reproducer/heading.c \
	src/reproducer/program.c \
	src/reproducer/program.h \
	src/reproducer/questions.c \
	src/reproducer/reproducer.c \
	src/reproducer/sample.c \
	src/reproducer/sample.h \
	src/reproducer/scenario.c \
	src/reproducer/search.c \
	src/reproducer/self_judging.c \
	src/reproducer/self_judging.h \
	src/reproducer/subject.c \
	src/reproducer/subject.h \
	src/reproducer/tool.c

# --reproducer reads these at run time, beside the probes' sources.
nobase_dist_pkgdata_DATA += \
	src/reproducer/templates/backtrace.h \
	src/reproducer/templates/handler.c \
	src/reproducer/templates/runner.c \
	src/reproducer/templates/shapes.c \
	src/reproducer/templates/sweep.c \
	src/reproducer/templates/tool.c \
	src/reproducer/templates/tracing.c
EXTRA_DIST += src/reproducer/lint-flags.txt examples/probes/masked_thread.c
