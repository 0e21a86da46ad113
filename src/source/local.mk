ompt_probe_SOURCES += \
	src/source/excerpt.c \
	src/source/excerpt.h \
	src/source/forms.c \
	src/source/joining.c \
	src/source/lines.c \
	src/source/syntax.c \
	src/source/syntax.h
