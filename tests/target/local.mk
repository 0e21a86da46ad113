ompt_probe_SOURCES += engine/gpu.c engine/gpu.h
