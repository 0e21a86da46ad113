ompt_probe_SOURCES += cli/store/store.c
