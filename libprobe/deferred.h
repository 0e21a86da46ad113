/* Capability tables that are read on first use. They are more than half of the results that a tool
 * passes in, and few tools ask for them. */
#ifndef LIBPROBE_DEFERRED_H
#define LIBPROBE_DEFERRED_H

#include "fields.h"
#include "results.h"

#pragma GCC visibility push(hidden)

struct libprobe_deferred {
    size_t sizes[LIBPROBE_TABLE_COUNT]; /* of each table's lines; 0 if it has none */
    struct libprobe_table tables[LIBPROBE_TABLE_COUNT];
    char *unread;        /* holds the lines, or has room for them; NULL once they are read */
    const char *literal; /* the lines, if they are constant and so not copied yet; else NULL */
};

/* Where the table lines before the end line start, and their `sizes`. NULL without an end line. */
const char *libprobe_deferred_find(struct libprobe_deferred *deferred, const char *results,
                                   size_t size);

/* One block from malloc for the lines that were found and their rows; or NULL. */
struct libprobe_deferred *libprobe_deferred_keep(const struct libprobe_deferred *found,
                                                 const char *lines);

/* Allocates nothing. If a line is damaged or the literal is unloaded, all tables stay empty. */
void libprobe_deferred_read(struct libprobe_deferred *deferred);

#pragma GCC visibility pop

#endif
