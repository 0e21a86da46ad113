AC_PREREQ([2.69])
AC_INIT([ompt-probe], [0.1.0])
AC_CONFIG_SRCDIR([libprobe/ompt-probe.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC

# Runtimes are identified by their ELF headers and found through Linux's /proc and loader.
AC_CACHE_CHECK([whether the host is Linux with ELF], [op_cv_linux_elf],
  [AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[
#if !defined __linux__ || !defined __ELF__
#error not Linux with ELF
#endif]])], [op_cv_linux_elf=yes], [op_cv_linux_elf=no])])
AS_IF([test "x$op_cv_linux_elf" != xyes],
  [AC_MSG_ERROR([ompt-probe needs Linux with ELF binaries, and '$CC' builds for another system])])

AC_PROG_AWK
AC_PROG_LN_S
AM_PROG_AR
LT_INIT

# Before glibc 2.34 these are in libdl.
AC_SEARCH_LIBS([dladdr], [dl], [],
  [AC_MSG_ERROR([dladdr is in neither libc nor libdl; ompt-probe needs a dynamic loader])])

# Only the unit tests use cmocka. Without it, `make check` reports them as skipped.
AC_ARG_VAR([CMOCKA_LIBS], [linker flags for cmocka, which the unit tests use])
AS_IF([test -z "$CMOCKA_LIBS"],
  [AC_CHECK_LIB([cmocka], [_cmocka_run_group_tests], [CMOCKA_LIBS=-lcmocka])])
AM_CONDITIONAL([HAVE_CMOCKA], [test -n "$CMOCKA_LIBS"])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
