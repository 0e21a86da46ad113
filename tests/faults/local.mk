# Other areas add their own files of faults to these sources.
check_LTLIBRARIES += tests/faults/libfaults.la
tests_faults_libfaults_la_SOURCES = \
	tests/faults/core.c \
	tests/faults/faults.h \
	tests/faults/process.c \
	tests/faults/proxy.c
tests_faults_libfaults_la_LIBADD = -lpthread
# Without an -rpath, Libtool would build no shared library.
tests_faults_libfaults_la_LDFLAGS = -avoid-version -shared -rpath '$(libdir)'
