/* The program of a bug report: one scenario in one shape, and a tool that prints. */
#ifndef REPRODUCER_PROGRAM_H
#define REPRODUCER_PROGRAM_H

#include "base/text.h"
#include "probes/harness/judge/catalogue.h"

struct program_plan {
    const struct run *run;
    const char *form;         /* of a sweep, the only one that is kept; or NULL */
    const char *earlier_form; /* one that must run before it; or NULL */
    bool tests_features;      /* the scenario keeps its #if HAS_... */
    bool asks_target_info; /* the steps on a device keep their hook, which only one probe reads */

    int shape;        /* 0 for a run that has none */
    int device;       /* the default device, in the shape that goes through them */
    bool is_repeated; /* the shape is entered twice */

    /* The callbacks and the fields to print, by their names in a log. But the field `target` is
     * `target_id`, since a callback has that name. */
    struct words questions;
    struct words header; /* the names that the compiler's omp-tools.h has */
};

const char *program_text(const struct program_plan *plan);

/* A file of templates/. */
const char *template_text(const char *name);

/* scenario.c: the function `scenario`, in the words of omp-tools.h and of the templates. */
const char *scenario_text(const struct program_plan *plan);

/* tool.c: the OMPT tool. `used` are the names in the scenario. */
const char *tool_text(const struct program_plan *plan, struct words used);

#endif
