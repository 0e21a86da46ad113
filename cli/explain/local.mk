ompt_probe_SOURCES += \
	cli/explain/events.c \
	cli/explain/events.h \
	cli/explain/explain.c \
	cli/explain/pieces.c \
	cli/explain/pieces.h \
	cli/explain/reproducer.c \
	cli/explain/reproducer.h \
	cli/explain/reproducer_heading.c \
	cli/explain/reproducer_layout.c \
	cli/explain/reproducer_tables.c \
	cli/explain/source_lines.c

# --reproducer reads these at run time, beside the probes' sources.
nobase_dist_pkgdata_DATA += cli/explain/standalone/runner.c cli/explain/standalone/vocabulary.c
EXTRA_DIST += cli/explain/lint-flags.txt examples/probes/masked_thread.c
