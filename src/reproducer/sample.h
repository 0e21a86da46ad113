/* A bug report's program, and what it did here. */
#ifndef REPRODUCER_SAMPLE_H
#define REPRODUCER_SAMPLE_H

#include "program.h"

#include "engine/settings.h"
#include "probes/harness/judge/judgement.h"

struct sample {
    const char *program; /* NULL if none could be built */
    const char *build;
    const char *run;
    const char *shape;   /* NULL for a run without shapes */
    struct words output; /* its lines */
    struct words errors; /* those on standard error, if it did not end well */
    const char *ending;  /* NULL if it ended well */
    enum outcome outcome;
    struct words backtrace;
    bool shows_bug;
    const struct event *offender; /* or NULL */
    size_t offending_line;        /* SIZE_MAX for none */
};

/* What a sample has to show: the failure in `judgement`. */
struct search {
    const struct probe *probe;
    const struct judgement *judgement;
    const struct settings *settings;
};

/* search.c: tries programs, the smallest first, until the probe finds that failure in one. */
struct sample find_sample(const struct search *search);

/* sample.c: writes, builds, runs and judges one program. */
struct sample try_plan(const struct search *search, const struct program_plan *plan);

/* Of a judgement of present: the check that failed, and what that asks for, without what it says of
 * the run. */
const struct check *failed_check(const struct judgement *judgement);
const char *claim_of(const struct judgement *judgement);

/* questions.c: what a program must print to show the failure. `is_wide` takes all callbacks of the
 * run, with ids, since a bug may need a tool that writes to its data. */
struct words questions_of(const struct search *search, const struct program_plan *plan,
                          bool is_wide);

#endif
