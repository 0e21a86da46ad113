ompt_probe_SOURCES += cli/compare/compare.c
