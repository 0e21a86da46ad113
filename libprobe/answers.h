/* The answers for one process, and what each rests on. Once made, they never change. */
#ifndef LIBPROBE_ANSWERS_H
#define LIBPROBE_ANSWERS_H

#include "names.h"
#include "source.h"

/* Most rows share their reason, so each is written once and found again by what it is made of. */
struct libprobe_reason {
    struct libprobe_reason *next;
    const void *first, *second;
    char *text;
};

struct libprobe_evidence {
    const struct libprobe_finding *finding; /* or NULL */
    const struct libprobe_results *set;
    const struct libprobe_source *source;
};

/* A set of compilers has a bit for each, by its number. A process without OpenMP code has bit 0. */
struct libprobe_answer {
    const char *id;
    const char *workaround;
    const char *reason; /* NULL until something is known */
    const char *source;
    struct libprobe_evidence evidence;
    const struct libprobe_results *dissent; /* a set with another verdict for this code; or NULL */
    const char *objection;                  /* why a finding did not count; or NULL */
    unsigned open;                          /* the compilers for which nothing has counted yet */
    unsigned settling;                      /* those of them that the current source speaks for */
    int present_since;                      /* the oldest revision whose `present` counts */
    int revision;                           /* the oldest that counts */
    ompt_probe_verdict_t verdict;
    ompt_probe_origin_t origin;
    bool depends_on_compiler;
    bool is_limited; /* some finding held for its own compiler only */
    bool needs_device;
    bool is_built_in;
    bool hides_built_in; /* a user's own probe, whose id a built-in one has too */
};

struct libprobe_answers {
    struct libprobe_process process;
    struct libprobe_used_compilers compilers; /* the process's, less mere start files */
    struct libprobe_sources sources;
    char *overrides;
    struct libprobe_answer *rows;
    size_t count;
    struct libprobe_index index;
    struct libprobe_table callbacks, entry_points;
    struct libprobe_reason *reasons;
    unsigned measured;            /* the compilers that have a set for this runtime */
    bool has_device_entry_points; /* those in the table were looked up on this device */
    const char *why_no_tool;      /* if results for this runtime say that none starts; or NULL */
    bool saw_this_runtime;
    bool saw_other_runtime;
    bool is_out_of_memory;
};

/* Takes the sources over. `overrides` is a list as in override.h. False without memory; the answers
 * must be freed either way. */
bool libprobe_answers_make(struct libprobe_answers *answers, const struct libprobe_process *process,
                           struct libprobe_sources sources, const char *overrides);
void libprobe_answers_free(struct libprobe_answers *answers);

/* NULL if the id is unheard of. */
const struct libprobe_answer *libprobe_answers_find(const struct libprobe_answers *answers,
                                                    const char *id);

/* reasons.c. A text that had to be put together is kept in `answers->reasons`. */
const char *libprobe_why_unknown(struct libprobe_answers *answers,
                                 const struct libprobe_answer *answer);

#endif
