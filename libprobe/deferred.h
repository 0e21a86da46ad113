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
    char *unread; /* the lines; NULL once they are read */
};

/* Where the tables start, if only they and the end line follow; else NULL. Fills in `sizes`. */
const char *libprobe_deferred_find(struct libprobe_deferred *deferred, const char *results);

/* One block from malloc with the lines that were found and room for their rows; or NULL. */
struct libprobe_deferred *libprobe_deferred_keep(const struct libprobe_deferred *found,
                                                 const char *lines);

/* Allocates nothing. If a line is damaged, all tables stay empty. */
void libprobe_deferred_read(struct libprobe_deferred *deferred);

#pragma GCC visibility pop

#endif
