#include "prelude.h"

#include "error.h"

#include <stdarg.h>
#include <stdio.h>

bool libprobe_fail(struct libprobe_error *error, const char *format, ...)
{
    if (!error) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);

    /* Paths and words from files are quoted in errors, and must not break the line. */
    for (char *next = error->text; *next; next++) {
        if ((unsigned char)*next < ' ' || *next == 0x7f) {
            *next = '?';
        }
    }
    return false;
}
