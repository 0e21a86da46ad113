ompt_probe_SOURCES += \
	src/command/commands.h \
	src/command/findings.c \
	src/command/findings.h \
	src/command/history.c \
	src/command/history.h \
	src/command/options.h
