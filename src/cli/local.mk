bin_PROGRAMS += ompt-probe
ompt_probe_SOURCES += \
	src/cli/help.c \
	src/cli/main.c \
	src/cli/parse.c \
	src/cli/parse.h
ompt_probe_LDADD = libprobe/libinternal.la
# The judges of users' own probes call the vocabulary in the program.
ompt_probe_LDFLAGS = -export-dynamic

# The program finds the probes' sources through this link until it is installed.
EXTRA_ompt_probe_DEPENDENCIES = ompt-probe-sources/LICENSE
ompt-probe-sources/LICENSE:
	@rm -f ompt-probe-sources && $(LN_S) '$(srcdir)' ompt-probe-sources
CLEANFILES += ompt-probe-sources

dist_man_MANS += src/cli/ompt-probe.1
dist_bashcompletion_DATA += src/cli/completion/ompt-probe
