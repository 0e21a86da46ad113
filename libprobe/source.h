/* The results that libprobe may answer from: files of the stores, and those passed in. */
#ifndef LIBPROBE_SOURCE_H
#define LIBPROBE_SOURCE_H

#include "process.h"

struct libprobe_source {
    struct libprobe_source *next;
    ompt_probe_origin_t origin;
    struct libprobe_error problem; /* why `sets` knows nothing; else empty */
    struct libprobe_results sets;
    char name[]; /* the file's path; empty for the results passed in */
};

/* Best first. Starts as zeros. */
struct libprobe_sources {
    struct libprobe_source *first, *last;
    const struct libprobe_source *passed_in; /* or NULL */
    bool is_out_of_memory;
};

/* Adds the results passed in, unless the text is empty. */
void libprobe_add_text_source(struct libprobe_sources *sources, const char *text);

/* Those results, in their place among the stores' files for this process. */
struct libprobe_sources libprobe_read_sources(const struct libprobe_process *process,
                                              const char *text);

void libprobe_sources_free(struct libprobe_sources *sources);

#endif
