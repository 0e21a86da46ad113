/* Where a trace or a check goes. It can grow while the program runs, by whole lines. */
#ifndef WATCH_DESTINATION_H
#define WATCH_DESTINATION_H

#include "base/files.h"

#include <sys/types.h>

struct destination {
    struct output lines; /* whole lines that are written to its file go out at the next flush */
    const char *name;
    int descriptor;
    bool is_own_file; /* a regular file that nobody else writes */
    bool is_new;
    int error; /* the errno of the first failure, after which nothing is written */
    off_t written;
};

/* "[rank 2] " under a launcher, which mixes the lines of all ranks; else empty. */
const char *rank_prefix(void);

/* One line on standard error. */
void tell_user(const char *text);

/* Fails if the path holds a program or a library, such as the tool. It may be NULL. */
void refuse_binary_as_output(const char *path);

/* Fails for a path that cannot be written. It changes no file that exists. NULL is standard
 * error, and "-" standard output. Each rank and each concurrent ompt-probe gets its own file. */
void destination_open(struct destination *destination, const char *pattern, const char *program);

/* One of the two follows, when it is known whether the program started. */
void destination_begin(struct destination *destination);
void destination_abandon(struct destination *destination);

void destination_flush(struct destination *destination);
void destination_close(struct destination *destination);

#endif
