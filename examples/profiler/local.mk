EXTRA_DIST += \
	examples/profiler/Makefile \
	examples/profiler/README.md \
	examples/profiler/demo.c \
	examples/profiler/lint-flags.txt \
	examples/profiler/profile.c \
	examples/profiler/profile.h \
	examples/profiler/tool.c
