# libinternal.la is all of libprobe, for the program; libompt-probe.la exports the public part.
libprobe_sources = \
	libprobe/error.c \
	libprobe/identity.c \
	libprobe/image.c \
	libprobe/library.c \
	libprobe/lines.c \
	libprobe/names.c \
	libprobe/results-read.c \
	libprobe/results-write.c \
	libprobe/results.c \
	libprobe/symbols.c

libprobe_headers = \
	libprobe/catalogue.def \
	libprobe/error.h \
	libprobe/fields.h \
	libprobe/image.h \
	libprobe/library.h \
	libprobe/lines.h \
	libprobe/names.h \
	libprobe/prelude.h \
	libprobe/results.h

noinst_LTLIBRARIES += libprobe/libinternal.la
libprobe_libinternal_la_SOURCES = $(libprobe_sources) $(libprobe_headers)

lib_LTLIBRARIES += libompt-probe.la
include_HEADERS += libprobe/ompt-probe.h
libompt_probe_la_SOURCES =
libompt_probe_la_LIBADD = libprobe/libinternal.la
libompt_probe_la_LDFLAGS = -version-info 0:0:0 -no-undefined \
	-Wl,--version-script=$(srcdir)/libprobe/ompt-probe.map
EXTRA_libompt_probe_la_DEPENDENCIES = libprobe/ompt-probe.map

relative_path = $(SHELL) $(srcdir)/libprobe/relative-path.sh

pkgconfig_DATA += ompt-probe.pc
ompt-probe.pc: libprobe/ompt-probe.pc.in Makefile
	$(AM_V_GEN)sed -e 's|@version[@]|$(PACKAGE_VERSION)|' \
	    -e "s|@prefix[@]|$$($(relative_path) '$(pkgconfigdir)' '$(prefix)')|" \
	    -e "s|@libdir[@]|$$($(relative_path) '$(pkgconfigdir)' '$(libdir)')|" \
	    -e "s|@includedir[@]|$$($(relative_path) '$(pkgconfigdir)' '$(includedir)')|" \
	    -e "s|@bindir[@]|$$($(relative_path) '$(pkgconfigdir)' '$(bindir)')|" \
	    $(srcdir)/libprobe/ompt-probe.pc.in >$@.new && mv $@.new $@

CLEANFILES += ompt-probe.pc
EXTRA_DIST += libprobe/ompt-probe.map libprobe/ompt-probe.pc.in libprobe/relative-path.sh
