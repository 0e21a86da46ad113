engine_sources = \
	engine/build.c \
	engine/bundle.c \
	engine/bundle.h \
	engine/bundle_files.c \
	engine/cache.c \
	engine/cache.h \
	engine/children.c \
	engine/children.h \
	engine/declarations.c \
	engine/declarations.h \
	engine/default_compiler.c \
	engine/facts.c \
	engine/facts.h \
	engine/families.c \
	engine/families.h \
	engine/files.c \
	engine/files.h \
	engine/gpu.c \
	engine/gpu.h \
	engine/jobs.c \
	engine/jobs.h \
	engine/languages.c \
	engine/languages.h \
	engine/launcher.c \
	engine/measure.c \
	engine/offload.c \
	engine/offload.h \
	engine/output.c \
	engine/own_probes.c \
	engine/own_probes.h \
	engine/own_probes_guard.c \
	engine/own_probes_judges.c \
	engine/own_probes_judges.h \
	engine/own_probes_syntax.c \
	engine/own_probes_syntax.h \
	engine/own_probes_units.c \
	engine/own_probes_units.h \
	engine/programs.c \
	engine/programs.h \
	engine/run.c \
	engine/scenario_process.c \
	engine/scenario_process.h \
	engine/selection.c \
	engine/selection.h \
	engine/settings.h \
	engine/sources.c \
	engine/sources.h \
	engine/spawn_process.c \
	engine/spawn_process.h \
	engine/stages.h \
	engine/text.c \
	engine/text.h \
	engine/toolchain.c \
	engine/toolchain.h \
	engine/verdicts.c \
	engine/workspace.c \
	engine/workspace.h

# The program knows where its data is installed only relative to itself.
BUILT_SOURCES += engine/data_path.h
CLEANFILES += engine/data_path.h
AM_CPPFLAGS += -DHAVE_DATA_PATH_H
engine/data_path.h: Makefile
	$(AM_V_GEN)$(MKDIR_P) engine && printf '#define DATA_FROM_PROGRAM "%s"\n' \
	    "$$($(relative_path) '$(bindir)' '$(pkgdatadir)')" >$@
