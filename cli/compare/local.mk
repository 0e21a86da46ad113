ompt_probe_SOURCES += \
	cli/compare/ci_formats.c \
	cli/compare/columns.c \
	cli/compare/columns.h \
	cli/compare/diff.c \
	cli/compare/html.c \
	cli/compare/html_assets.c \
	cli/compare/matrix.c
