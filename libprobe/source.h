/* One set of results that libprobe may answer from, or the reason why it cannot be read. */
#ifndef LIBPROBE_SOURCE_H
#define LIBPROBE_SOURCE_H

#include "deferred.h"

#pragma GCC visibility push(hidden)

/* The part of struct libprobe_results that answers need. */
struct libprobe_source {
    struct libprobe_source *next;
    ompt_probe_origin_t origin;
    const char *name; /* the file's path; empty for the results passed in */
    char *problem;    /* why all that follows is empty; else NULL */
    char identity[LIBPROBE_IDENTITY_SIZE];
    char offload_identity[LIBPROBE_IDENTITY_SIZE];
    const char *device_kind;
    const char *why_no_tool; /* empty if one started */
    enum libprobe_code_style code_style;
    struct libprobe_finding *findings;
    size_t finding_count;
    struct libprobe_table tables[LIBPROBE_TABLE_COUNT]; /* by ompt_probe_table_t */
    struct libprobe_deferred *deferred;                 /* takes their place; or NULL */
    void *storage;
};

/* NULL without memory. The tables may be deferred. `identity` is NULL, or that of the only runtime
 * to be answered for: another's findings of built-in probes are of no use, and may be left out. */
struct libprobe_source *libprobe_source_from_text(const char *text, const char *identity);

/* NULL without memory, or if there is no such file. */
struct libprobe_source *libprobe_source_from_file(const char *path, ompt_probe_origin_t origin);

bool libprobe_source_has_table(const struct libprobe_source *source, ompt_probe_table_t table);

/* One that was deferred is empty until libprobe_deferred_read. */
struct libprobe_table libprobe_source_table(const struct libprobe_source *source,
                                            ompt_probe_table_t table);

/* Frees those that follow too. */
void libprobe_source_free(struct libprobe_source *source);

#pragma GCC visibility pop

#endif
