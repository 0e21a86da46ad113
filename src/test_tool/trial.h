/* The scenarios under a user's tool, and what came of them. */
#ifndef TEST_TOOL_TRIAL_H
#define TEST_TOOL_TRIAL_H

#include "base/jobs.h"
#include "command/options.h"
#include "engine/bundle.h"

/* The lines that --check-scenario writes. One that does not apply is empty. */
enum verdict_line {
    LINE_TOOL_STARTED,
    LINE_ENDING, /* this and the next are empty if the program ended well */
    LINE_PLACE,  /* "tool" or "runtime" */
    LINE_FRAME,
    LINE_CALLBACK,
    LINE_LAST_EVENT,
    LINE_FOREIGN,   /* not empty if that event announced a second initial thread */
    LINE_UNCHECKED, /* why the rules had stopped by then */
    LINE_RULE,      /* this and the next: a finding that is grave enough to explain the failure */
    LINE_PROBE,
    LINE_SUSPECTS, /* PROBE=RULE for all that the tool received, with commas, likeliest first */
    LINE_COUNT
};

/* One scenario. */
struct tool_trial {
    struct tool_test *test;
    const char *name;
    struct run run; /* without the scenario's own tool */
    const struct job *plain_job;
    bool has_run;
    const char *not_run; /* why it, or one of its shapes, did not; or NULL */
};

/* One process of a trial. */
struct attempt {
    struct tool_trial *trial;
    int shapes;
    int64_t setting;     /* the run's, in which a sweep has a bit for each form to leave out */
    const char *repairs; /* NULL for no repair layer */
    bool without_tool;
    const char *verdict_file;

    const char *lines[LINE_COUNT];
    int shape;   /* in which it ended; 0 if that was before the first or after the last */
    int reached; /* all shapes that it began */
    int form;    /* of a sweep, in which it ended; or 0 */
    bool has_hung;
    bool was_meant_to_die;
    const char *gave_up; /* the scenario's own reason, or NULL */
    const char *output;
    const char *message; /* the line of its output that tells most, or NULL */
};

enum proof {
    PROOF_CURED,
    PROOF_NOT_CURED,
    PROOF_CHANGED, /* the attempt is the rerun, which failed at another place */
    PROOF_UNSTEADY /* reruns disagreed */
};

struct failure {
    const struct attempt *attempt;
    const char *blame; /* "tool", "runtime" or "unknown" */
    const char *rule;
    const char *probe;
    enum proof proof;
    const char *cure; /* a list for --repair */
};

struct tool_test {
    const struct options *options;
    const char *tool;
    bool is_linked_in; /* it is an archive or an object file */
    int shapes;        /* that --shapes chose */
    struct tool_trial **trials;
    size_t trial_count;
    struct failure *failures;
    size_t failure_count;
    bool tool_started;
    const char *last_message; /* of an attempt in which it did not */
};

/* trials.c: builds and runs them all. Returns NULL, or why no tool can start here. */
const char *run_trials(struct tool_test *test);

/* attempts.c. The job's context is a copy of the attempt, and its hooks are the next two. */
struct job *attempt_job(struct attempt wanted);
bool attempt_starting(struct job *job);
void attempt_ended(struct job *job);
bool has_failed(const struct attempt *attempt);
bool died_in(const struct attempt *attempt, const char *place);

/* For the user. A scenario with a second initial thread of its own has that in every shape. */
int failed_shape(const struct attempt *attempt);

/* Whether both ended in one way at one place. */
bool failed_alike(const struct attempt *one, const struct attempt *other);

/* proof.c: reruns a failed attempt to learn whose fault it is, and adds it to the failures. */
void judge_failure(const struct attempt *attempt);

/* shapes.c: fails for a wrong list. */
int chosen_shapes(const char *list);

/* The part of a run's shapes that `chosen` has; -1 if that is none. */
int shapes_within(int shapes, int chosen);

/* As --shapes takes it; NULL for 0. */
const char *shape_id(int shape);

/* formats.c */
void write_tool_test(FILE *file, const struct tool_test *test);
size_t count_failed(const struct tool_test *test, const char *blame); /* scenarios; NULL for any */

#endif
