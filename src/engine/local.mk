ompt_probe_SOURCES += \
	src/engine/bundle.c \
	src/engine/bundle.h \
	src/engine/bundle_files.c \
	src/engine/cache.c \
	src/engine/cache.h \
	src/engine/cache_key.c \
	src/engine/cache_key.h \
	src/engine/coverage.c \
	src/engine/coverage.h \
	src/engine/languages.c \
	src/engine/languages.h \
	src/engine/libraries.c \
	src/engine/libraries.h \
	src/engine/measure.c \
	src/engine/modules.c \
	src/engine/modules.h \
	src/engine/repairing.c \
	src/engine/repairing.h \
	src/engine/selection.c \
	src/engine/selection.h \
	src/engine/settings.h \
	src/engine/sources.c \
	src/engine/sources.h \
	src/engine/stages.h

include src/engine/toolchain/local.mk
include src/engine/build/local.mk
include src/engine/run/local.mk
include src/engine/judge/local.mk
include src/engine/own/local.mk

# The program knows where its other files are installed only relative to itself.
BUILT_SOURCES += src/engine/data_path.h
CLEANFILES += src/engine/data_path.h
AM_CPPFLAGS += -DHAVE_DATA_PATH_H
src/engine/data_path.h: Makefile
	$(AM_V_GEN)$(MKDIR_P) src/engine && printf '#define %s_FROM_PROGRAM "%s"\n' \
	    DATA "$$($(relative_path) '$(bindir)' '$(pkgdatadir)')" \
	    MODULES "$$($(relative_path) '$(bindir)' '$(pkglibdir)')" \
	    LIBRARIES "$$($(relative_path) '$(bindir)' '$(libdir)')" >$@
src/engine/sources.$(OBJEXT) src/engine/modules.$(OBJEXT): src/engine/data_path.h
