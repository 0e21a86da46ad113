# libcore.la is what runs in users' processes, and libompt-probe.la exports its public part.
# libinternal.la adds program/, which only ompt-probe itself calls.
libprobe_sources = \
	libprobe/answers.c \
	libprobe/answers.h \
	libprobe/catalogue.def \
	libprobe/compilers.c \
	libprobe/compilers.h \
	libprobe/devices.c \
	libprobe/devices.h \
	libprobe/error.c \
	libprobe/error.h \
	libprobe/fields.h \
	libprobe/handle.c \
	libprobe/hash.h \
	libprobe/identity.c \
	libprobe/image.c \
	libprobe/image.h \
	libprobe/installation.c \
	libprobe/library.h \
	libprobe/lines.c \
	libprobe/lines.h \
	libprobe/names.c \
	libprobe/names.h \
	libprobe/override.c \
	libprobe/override.h \
	libprobe/prelude.h \
	libprobe/process.c \
	libprobe/process.h \
	libprobe/reasons.c \
	libprobe/release.c \
	libprobe/release.h \
	libprobe/results.c \
	libprobe/results.h \
	libprobe/results_read.c \
	libprobe/runtime_name.c \
	libprobe/runtime_name.h \
	libprobe/source.c \
	libprobe/source.h \
	libprobe/source_files.c \
	libprobe/source_files.h \
	libprobe/store.c \
	libprobe/store.h \
	libprobe/survey.c \
	libprobe/survey.h \
	libprobe/symbols.c \
	libprobe/used_compilers.c \
	libprobe/used_compilers.h

relative_path = $(SHELL) $(srcdir)/libprobe/relative-path.sh
storedir = $(pkgdatadir)/results

noinst_LTLIBRARIES += libprobe/libcore.la libprobe/libinternal.la
libprobe_libinternal_la_SOURCES = libprobe/program/library.c libprobe/program/lines_write.c \
	libprobe/program/results_lookup.c libprobe/program/results_write.c
libprobe_libinternal_la_LIBADD = libprobe/libcore.la
libprobe_libcore_la_SOURCES = $(libprobe_sources)
libprobe_libcore_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden
libprobe_libcore_la_LIBADD = -lpthread
libprobe_libcore_la_CPPFLAGS = -DLIBPROBE_STORE='"$(storedir)"' \
	-DLIBPROBE_STORE_FROM_LIBDIR="\"$$($(relative_path) '$(libdir)' '$(storedir)')\""

# Binding all symbols at load time is cheaper than binding them one by one in ompt_probe_open.
lib_LTLIBRARIES += libompt-probe.la
include_HEADERS += libprobe/ompt-probe.h
libompt_probe_la_SOURCES =
libompt_probe_la_LIBADD = libprobe/libcore.la
libompt_probe_la_LDFLAGS = -version-info 0:0:0 -no-undefined -Wl,-z,now \
	-Wl,--version-script=$(srcdir)/libprobe/ompt-probe.map
EXTRA_libompt_probe_la_DEPENDENCIES = libprobe/ompt-probe.map

dist_man_MANS += libprobe/libompt-probe.3

pkgconfig_DATA += ompt-probe.pc
fill_pkgconfig = sed -e 's|@version[@]|$(PACKAGE_VERSION)|' \
	    -e "s|@prefix[@]|$$($(relative_path) '$(pkgconfigdir)' '$(prefix)')|" \
	    -e "s|@libdir[@]|$$($(relative_path) '$(pkgconfigdir)' '$(libdir)')|" \
	    -e "s|@includedir[@]|$$($(relative_path) '$(pkgconfigdir)' '$(includedir)')|" \
	    -e "s|@bindir[@]|$$($(relative_path) '$(pkgconfigdir)' '$(bindir)')|"
ompt-probe.pc: libprobe/ompt-probe.pc.in Makefile
	$(AM_V_GEN)$(fill_pkgconfig) $(srcdir)/libprobe/ompt-probe.pc.in >$@.new && mv $@.new $@

CLEANFILES += ompt-probe.pc
EXTRA_DIST += libprobe/ompt-probe.map libprobe/ompt-probe.pc.in libprobe/relative-path.sh
