/* Judges one log for one probe, and keeps what was checked for --explain. */
#ifndef JUDGE_JUDGEMENT_H
#define JUDGE_JUDGEMENT_H

#include "catalogue.h"
#include "libprobe/ompt-probe.h"
#include "spans.h"

#include <setjmp.h>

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

struct judgement {
    ompt_probe_verdict_t verdict;
    const char *reason;
    struct check *checks; /* only the last can have failed */
    size_t check_count;
    const struct log *log;
    const struct log *control;

    struct arena arena; /* holds the reason and the checks; the caller releases it */
    bool has_evidence;
    jmp_buf end;
};

/* `control` is the log of the probe's control run, or NULL if it has none. */
void judge_log(struct judgement *judgement, const struct probe *probe, const struct run *run,
               const struct log *log, const struct log *control);

/* Whether `verdict` on one of a probe's runs takes the place of `so_far` from the others. */
bool verdict_outweighs(ompt_probe_verdict_t verdict, ompt_probe_verdict_t so_far);

/* For the vocabulary. */
struct span span_of_log(struct judgement *judgement, const struct log *log, const char *where);
_Noreturn void conclude(struct span span, ompt_probe_verdict_t verdict, const char *reason, ...)
    __attribute__((format(printf, 3, 4)));

#endif
