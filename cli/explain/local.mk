ompt_probe_SOURCES += cli/explain/explain.c

ompt_probe_SOURCES += \
	engine/own_probes_guard.c \
	engine/own_probes_syntax.c \
	engine/own_probes_syntax.h \
	engine/own_probes_units.c \
	engine/own_probes_units.h
EXTRA_DIST += examples/probes/masked_thread.c
