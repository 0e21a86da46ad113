ompt_probe_SOURCES += \
	cli/trace/channel.h \
	cli/trace/choice.c \
	cli/trace/choice.h \
	cli/trace/destination.c \
	cli/trace/destination.h \
	cli/trace/lines.c \
	cli/trace/lines.h \
	cli/trace/loading.c \
	cli/trace/loading.h \
	cli/trace/nesting.c \
	cli/trace/nesting.h \
	cli/trace/program.c \
	cli/trace/program.h \
	cli/trace/reader.c \
	cli/trace/reader.h \
	cli/trace/symbolizer.c \
	cli/trace/symbols.c \
	cli/trace/symbols.h \
	cli/trace/table.c \
	cli/trace/table.h \
	cli/trace/trace.c

pkglib_LTLIBRARIES += cli/trace/ompt-probe-trace.la cli/trace/ompt-probe-audit.la
trace_module_flags = -module -avoid-version -shared

cli_trace_ompt_probe_trace_la_SOURCES = \
	cli/trace/tool/objects.c \
	cli/trace/tool/start.c \
	cli/trace/tool/tool.h \
	cli/trace/tool/writer.c \
	probes/harness/recorder/device_callbacks.c \
	probes/harness/recorder/device_records.c \
	probes/harness/recorder/device_tracing.c \
	probes/harness/recorder/host_callbacks.c \
	probes/harness/recorder/places.c \
	probes/harness/recorder/values.c
cli_trace_ompt_probe_trace_la_LIBADD = -lpthread
# libomp unloads its tool at finalize, and libomptarget can still call it after that.
cli_trace_ompt_probe_trace_la_LDFLAGS = $(trace_module_flags) -Wl,-z,nodelete

cli_trace_ompt_probe_audit_la_SOURCES = cli/trace/tool/audit.c
cli_trace_ompt_probe_audit_la_LDFLAGS = $(trace_module_flags)

# The program knows where the modules are only relative to itself.
BUILT_SOURCES += cli/trace/module_path.h
CLEANFILES += cli/trace/module_path.h
cli/trace/module_path.h: Makefile
	$(AM_V_GEN)$(MKDIR_P) cli/trace && printf '#define MODULES_FROM_PROGRAM "%s"\n' \
	    "$$($(relative_path) '$(bindir)' '$(pkglibdir)')" >$@
