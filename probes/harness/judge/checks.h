/* What the words of the vocabulary note while a judge runs, and how they end it. */
#ifndef JUDGE_CHECKS_H
#define JUDGE_CHECKS_H

#include "libprobe/ompt-probe.h"
#include "trials.h"

#include <setjmp.h>

struct probe;
struct run;
struct span;

/* Starts the text of expect_finished's check. */
#define RUN_TO_FINISH "the run to finish"

enum check_kind {
    CHECK_NEED,
    CHECK_EXPECTATION
};

struct check {
    enum check_kind kind;
    const char *text; /* completes "needed ..." or "expected ..." */
    bool held;
    const struct event *event; /* the one that met it or offended, or NULL */
};

struct shape_verdict {
    const char *name;
    ompt_probe_verdict_t verdict;
    const char *reason;
};

struct shape_verdicts {
    struct shape_verdict *items;
    size_t count;
};

struct judgement {
    ompt_probe_verdict_t verdict;
    const char *reason;
    struct check *checks; /* only the last can have failed */
    size_t check_count;
    const struct probe *probe;
    const struct run *run;
    const struct log *log;
    const struct log *control;
    struct trial trial; /* the one that the checks are about */
    struct trial control_trial;
    struct shape_verdicts shapes; /* of the whole run; a log without shapes has one, with no name */

    struct arena arena; /* holds the reason and the checks; the caller releases it */
    bool has_evidence;
    bool is_cut; /* the process died in this trial, and the probe is not about that */
    jmp_buf end;

    const char *observed; /* what came in place of the failed expectation, in words; or NULL */
    int flawed_type;      /* of a sweep's flaw: the callback, and the enum field that is wrong */
    int flawed_field;
};

struct span span_of_trial(struct judgement *judgement, const struct log *log,
                          const struct trial *trial, const char *where);
struct span span_of_range(struct span like, const struct log *log, struct range range);
void need_whole(struct span span);

/* The whole run as far as it was logged. Reading to its end is no reason for unknown. */
struct span logged_run(struct span span);

_Noreturn void conclude(struct span span, ompt_probe_verdict_t verdict, const char *reason, ...)
    __attribute__((format(printf, 3, 4)));

#endif
