/* The first include of each source file, so that none needs a flag from whoever compiles it. */
#ifndef LIBPROBE_PRELUDE_H
#define LIBPROBE_PRELUDE_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE 1 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#endif

#if !defined(__linux__) || !defined(__ELF__)
#error "libprobe identifies runtimes by their ELF images, and so far builds on Linux only"
#endif

#define LIBPROBE_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
