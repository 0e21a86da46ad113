ompt_probe_SOURCES += \
	src/engine/judge/combined.c \
	src/engine/judge/combined.h \
	src/engine/judge/facts.c \
	src/engine/judge/facts.h \
	src/engine/judge/old_logs.c \
	src/engine/judge/old_logs.h \
	src/engine/judge/verdicts.c
