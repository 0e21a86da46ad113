/* The probes that libprobe was built with, in the order of results files. */
#ifndef LIBPROBE_BUILT_IN_H
#define LIBPROBE_BUILT_IN_H

#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(hidden)

struct libprobe_built_in {
    const char *id, *group, *workaround;
    int revision;
    bool depends_on_compiler;
};

extern const struct libprobe_built_in libprobe_built_ins[];
extern const size_t libprobe_built_in_count;

/* The first line of results, from `line` on, that is not the finding of one of these probes.
 * `*next` starts at 0. Findings that are out of order or oddly spelt are not skipped. */
const char *libprobe_skip_built_ins(const char *line, size_t *next);

#pragma GCC visibility pop

#endif
