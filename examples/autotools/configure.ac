AC_PREREQ([2.69])
AC_INIT([lock-counter], [1.0])
AC_CONFIG_SRCDIR([tool.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign -Wall])

AC_PROG_CC
dnl If autoconf stops here, add ompt-probe's share/aclocal to ACLOCAL_PATH.
m4_pattern_forbid([^AX_OMPT_PROBE])
AX_OMPT_PROBE([test_lock_kind_wrong, num_devices_wrong], [],
  [AC_MSG_WARN([no OMPT tool starts with $CC, so the demo will count nothing])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
