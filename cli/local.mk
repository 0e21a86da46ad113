bin_PROGRAMS += ompt-probe
ompt_probe_SOURCES = \
	cli/commands.h \
	cli/format_header.c \
	cli/format_json.c \
	cli/format_text.c \
	cli/format_variables.c \
	cli/formats.c \
	cli/formats.h \
	cli/help.c \
	cli/list.c \
	cli/main.c \
	cli/options.c \
	cli/options.h \
	cli/report.c \
	cli/version.h \
	$(engine_sources) \
	$(judge_sources) \
	$(probe_sources)
ompt_probe_LDADD = libprobe/libinternal.la
# The judges of users' own probes call the vocabulary in the program.
ompt_probe_LDFLAGS = -export-dynamic

include cli/compare/local.mk
include cli/explain/local.mk
include cli/store/local.mk
include cli/trace/local.mk
include cli/vendor/local.mk

# The program finds the probes' sources through this link until it is installed.
EXTRA_ompt_probe_DEPENDENCIES = ompt-probe-sources/LICENSE
ompt-probe-sources/LICENSE:
	@rm -f ompt-probe-sources && $(LN_S) '$(srcdir)' ompt-probe-sources
CLEANFILES += ompt-probe-sources

dist_man_MANS += cli/ompt-probe.1
dist_bashcompletion_DATA += cli/completion/ompt-probe
