/* Why a call failed, as one line that a caller can show. libprobe itself never prints. */
#ifndef LIBPROBE_ERROR_H
#define LIBPROBE_ERROR_H

#include <stdbool.h>

struct libprobe_error {
    char text[512];
};

/* Fills in the error, if there is one, and returns false, so that a failure is one statement. */
bool libprobe_fail(struct libprobe_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
