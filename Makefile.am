# Each folder lists its own files in a local.mk.
ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir) -I$(srcdir)/probes/harness
AM_CFLAGS = -std=gnu11 -Wall -Wextra

bin_PROGRAMS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES =
check_PROGRAMS =
check_LTLIBRARIES =
include_HEADERS =
dist_man_MANS =
TESTS =
BUILT_SOURCES =
CLEANFILES =
DISTCLEANFILES =
EXTRA_DIST = LICENSE

include libprobe/local.mk
include probes/local.mk
include engine/local.mk
include cli/local.mk
include tests/local.mk
