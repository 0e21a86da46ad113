ompt_probe_SOURCES += \
	cli/store/application.c \
	cli/store/application.h \
	cli/store/identify.c \
	cli/store/save.c \
	cli/store/store_files.c \
	cli/store/store_files.h
