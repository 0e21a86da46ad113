ompt_probe_SOURCES += cli/trace/trace.c
