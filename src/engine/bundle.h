/* What passes from one stage to the next: programs, then their logs. It can be kept in a folder. */
#ifndef ENGINE_BUNDLE_H
#define ENGINE_BUNDLE_H

#include "probes/harness/judge/catalogue.h"
#include "libprobe/results.h"
#include "base/text.h"

/* The runs that every measurement starts with. */
#define HOST_CONTROL "start"
#define DEVICE_CONTROL "device_start"

#define NO_LOG_OF "there is no log of the run "
#define NOT_RUN_YET "the programs were built, but not run"

struct planned_run {
    const struct run *run;
    const char *program; /* a name in the bundle's folder; NULL if none was built */
    struct log log;      /* until it is run, a failure that says why not */
    struct job *job;     /* see prepare_jobs */
};

#define NO_FORTRAN_SCENARIO "the probe has no scenario in Fortran"

/* One compiler's part of a measurement. */
struct bundle {
    struct bundle *next; /* a further compiler's, whose results are results.next */
    const char *folder;
    const char *runtime;             /* the --runtime that it was built for, or NULL */
    struct libprobe_results results; /* has a finding for each selected probe */
    struct planned_run *runs;
    size_t run_count;
};

/* Starts a plan with the control run alone. Each probe adds its finding and the runs it needs. */
void bundle_start(struct bundle *bundle, const char *folder);
void bundle_add_probe(struct bundle *bundle, const struct probe *probe);
struct planned_run *bundle_add_run(struct bundle *bundle, const struct run *run);

/* Adds a part for a further compiler, in a folder below the first's. */
struct bundle *bundle_extend(struct bundle *first);

/* Makes each part's results the next of the one before, after some were replaced. */
void bundle_link_results(struct bundle *first);

/* The compiler whose code a set of results is about. */
static inline const struct libprobe_compiler *compiler_of(const struct libprobe_results *set)
{
    return &set->compilers[set->language];
}

/* Leaves out of the next run stage what none of the findings needs. */
void bundle_skip_unneeded_runs(struct bundle *bundle);

/* Adds the finding of a probe that is not judged yet. */
struct libprobe_finding *add_finding(struct libprobe_results *results, const struct probe *probe);

/* NULL if it is not planned. */
struct planned_run *bundle_find_run(const struct bundle *bundle, const char *name);

/* The path of a run's program; NULL if it has none, or is not planned. */
const char *built_program(const struct bundle *bundle, const char *run);

/* Says why a run has no events. */
void plan_failure(struct planned_run *planned, const char *reason);

bool is_bundle(const char *folder);

/* What building adds to the folder, and what running adds, for all compilers. */
void bundle_write_plan(const struct bundle *bundle);
void bundle_write_logs(const struct bundle *bundle);
void bundle_read_plan(struct bundle *bundle, const char *folder);
bool bundle_read_logs(struct bundle *bundle); /* false if it was not run */

/* Moves a new bundle to a folder that is missing, empty or an older bundle. Whatever else the user
 * keeps in that, such as lib/, stays. */
void replace_bundle(struct bundle *bundle, const char *folder);

#endif
