ompt_probe_SOURCES += cli/explain/explain.c
