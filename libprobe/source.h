/* One set of results that libprobe may answer from, or the reason why it cannot be read. */
#ifndef LIBPROBE_SOURCE_H
#define LIBPROBE_SOURCE_H

#include "fields.h"
#include "results.h"

#pragma GCC visibility push(hidden)

/* The part of struct libprobe_results that answers need, at a thirtieth of its size. */
struct libprobe_source {
    struct libprobe_source *next;
    ompt_probe_origin_t origin;
    char *name;    /* the file's path; empty for the results passed in */
    char *problem; /* why all that follows is empty; else NULL */
    char identity[LIBPROBE_IDENTITY_SIZE];
    char offload_identity[LIBPROBE_IDENTITY_SIZE];
    const char *device_kind;
    const char *why_no_tool; /* empty if one started */
    enum libprobe_code_style code_style;
    struct libprobe_finding *findings;
    size_t finding_count;
    struct libprobe_table tables[LIBPROBE_TABLE_COUNT]; /* by ompt_probe_table_t */
    char *unread_declarations; /* their lines, while the table has room but no rows; or NULL */
    void *storage;
};

/* NULL without memory. Declarations are most of the text and few tools ask for them, so they may
 * be left for libprobe_source_read_declarations, which allocates nothing. */
struct libprobe_source *libprobe_source_from_text(const char *text);
void libprobe_source_read_declarations(struct libprobe_source *source);

/* NULL without memory, or if there is no such file. */
struct libprobe_source *libprobe_source_from_file(const char *path, ompt_probe_origin_t origin);

/* Frees those that follow too. */
void libprobe_source_free(struct libprobe_source *source);

#pragma GCC visibility pop

#endif
