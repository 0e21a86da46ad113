/*
 * Proves whose fault a failure is, by reruns behind more and more repairs:
 *
 * 1. the default ones for the findings that the tool received,
 * 2. all default ones, since the check cannot see every bug,
 * 3. the other ones for those findings. They come last, as they can collide with a tool's own
 *    workaround.
 *
 * Once the tool survives, bisection finds the one repair that it cannot do without.
 */
#include "trial.h"

#include "engine/coverage.h"

#include <string.h>

enum {
    STAGES = 3,
    CONFIRMATIONS = 2 /* a tool with a race passes now and then behind any repair */
};

struct inquest {
    const struct attempt *failed;
    struct words suspects;     /* a probe, its rule, the next probe, ... */
    struct words repairs;      /* the candidates, in that order */
    size_t stage_ends[STAGES]; /* counts of candidates */
    const struct attempt *last_rerun;
};

static const struct attempt *rerun(const struct attempt *failed, const char *repairs,
                                   bool without_tool)
{
    struct job *job = attempt_job((struct attempt){
        .trial = failed->trial,
        .shapes = failed->reached ? shapes_within(failed->shapes, failed->reached) : failed->shapes,
        .setting = failed->setting,
        .repairs = repairs,
        .without_tool = without_tool});
    job_run(job);
    return job->context;
}

/* Whether the tool gets past the place at which it failed. It may still fail further on. */
static bool survives(struct inquest *inquest, const char *repairs)
{
    const struct attempt *failed = inquest->failed;
    const struct attempt *attempt = inquest->last_rerun = rerun(failed, repairs, false);
    const bool got_further =
        failed->shape != 0 && attempt->reached == failed->reached &&
        !failed_alike(failed, attempt) &&
        (attempt->shape == 0 || (failed->form != 0 && attempt->form > failed->form));
    return attempt->lines[LINE_TOOL_STARTED] != NULL && (!has_failed(attempt) || got_further);
}

static const char *with_repair(const char *list, const char *id)
{
    return list ? FORMAT("%s,%s", list, id) : id;
}

/* The user's own repairs, and the first `count` candidates. */
static const char *first_repairs(const struct inquest *inquest, size_t count)
{
    const char *list = inquest->failed->repairs;
    for (size_t i = 0; i < count; i++) {
        list = with_repair(list, inquest->repairs.items[i]);
    }
    return list;
}

static void add_candidate(struct inquest *inquest, const char *id, bool must_be_default)
{
    const char *status = repair_coverage_of(id).status;
    const bool is_default = same_text(status, "repaired") || same_text(status, "partial");
    if (must_be_default ? is_default : !same_text(status, "none")) {
        words_add_new(&inquest->repairs, id);
    }
}

static void list_candidates(struct inquest *inquest)
{
    size_t count;
    const struct probe *const *probes = catalogue_probes(&count);
    inquest->suspects = words_of_list(inquest->failed->lines[LINE_SUSPECTS], ",=");
    for (size_t i = 0; i < inquest->suspects.count; i += 2) {
        add_candidate(inquest, inquest->suspects.items[i], true);
    }
    inquest->stage_ends[0] = inquest->repairs.count;
    for (size_t i = 0; i < count; i++) {
        add_candidate(inquest, probes[i]->id, true);
    }
    inquest->stage_ends[1] = inquest->repairs.count;
    for (size_t i = 0; i < inquest->suspects.count; i += 2) {
        add_candidate(inquest, inquest->suspects.items[i], false);
    }
    inquest->stage_ends[2] = inquest->repairs.count;
}

/* The fewest candidates that cure it; 0 if reruns disagree. */
static size_t fewest_that_cure(struct inquest *inquest, size_t too_few, size_t enough)
{
    while (enough - too_few > 1) {
        const size_t middle = (too_few + enough) / 2;
        if (survives(inquest, first_repairs(inquest, middle))) {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    for (int round = 0; round < CONFIRMATIONS; round++) {
        if (survives(inquest, first_repairs(inquest, too_few)) ||
            !survives(inquest, first_repairs(inquest, enough))) {
            return 0;
        }
    }
    return enough;
}

/* The shortest list that was seen to cure it. */
static const char *cure_of(struct inquest *inquest, size_t count)
{
    const char *id = inquest->repairs.items[count - 1];
    const char *alone = with_repair(inquest->failed->repairs, id);
    const char *with_defaults = with_repair(with_repair(inquest->failed->repairs, "default"), id);
    if (count == 1 || survives(inquest, alone)) {
        return alone;
    }
    return survives(inquest, with_defaults) ? with_defaults : first_repairs(inquest, count);
}

/* A quirk is legal, so a tool must bear it. */
static struct failure cured_by(struct inquest *inquest, size_t count)
{
    const char *id = inquest->repairs.items[count - 1];
    const char *rule = NULL;
    for (size_t i = 0; i + 1 < inquest->suspects.count && rule == NULL; i += 2) {
        rule = same_text(inquest->suspects.items[i], id) ? inquest->suspects.items[i + 1] : NULL;
    }
    return (struct failure){.attempt = inquest->failed,
                            .blame = catalogue_find_probe(id)->class == QUIRK ? "tool" : "runtime",
                            .rule = rule,
                            .probe = id,
                            .proof = PROOF_CURED,
                            .cure = cure_of(inquest, count)};
}

/* A finding that no repair took away may be the cause, as may an event that was not checked, and
 * nothing can prove it. A tool may also have called the runtime wrongly, or damaged its memory. */
static struct failure not_cured(const struct attempt *attempt, enum proof proof)
{
    struct failure failure = {.attempt = attempt,
                              .blame = "unknown",
                              .rule = attempt->lines[LINE_RULE],
                              .probe = attempt->lines[LINE_PROBE],
                              .proof = proof};
    if (died_in(attempt, "tool") && failure.rule == NULL && !attempt->lines[LINE_UNCHECKED]) {
        failure.blame = "tool";
    } else if (died_in(attempt, "runtime") && failure.rule && !attempt->lines[LINE_CALLBACK]) {
        failure.blame = "runtime";
    }
    return failure;
}

static struct failure search_cause(struct inquest *inquest)
{
    const struct attempt *failed = inquest->failed;
    size_t too_few = 0;
    list_candidates(inquest);
    for (size_t stage = 0; stage < STAGES; stage++) {
        const size_t end = inquest->stage_ends[stage];
        if (end > too_few && survives(inquest, first_repairs(inquest, end))) {
            const size_t count = fewest_that_cure(inquest, too_few, end);
            return count > 0 ? cured_by(inquest, count) : not_cured(failed, PROOF_UNSTEADY);
        }
        too_few = end;
    }
    /* What is left behind all repairs is what the tool's maintainer can work on. */
    const struct attempt *left = inquest->last_rerun;
    if (left == NULL || !died_in(failed, "tool") || !died_in(left, "tool")) {
        return not_cured(failed, PROOF_NOT_CURED);
    }
    return not_cured(left, failed_alike(failed, left) ? PROOF_NOT_CURED : PROOF_CHANGED);
}

/* A cure of several repairs may help here by another of them. */
static bool has_same_cause(struct inquest *inquest, const struct failure *known)
{
    return survives(inquest, known->cure) &&
           (same_text(known->cure, known->probe) ||
            !survives(inquest, FORMAT("%s,-%s", known->cure, known->probe)));
}

/* A known cure is tried first. A known hang is not waited for again. */
static struct failure find_cause(struct inquest *inquest)
{
    const struct tool_test *test = inquest->failed->trial->test;
    struct words tried = {0};
    for (size_t i = 0; i < test->failure_count; i++) {
        struct failure known = test->failures[i];
        const bool is_cured = known.proof == PROOF_CURED;
        if (!failed_alike(known.attempt, inquest->failed) ||
            (is_cured && words_contain(tried, known.cure))) {
            continue;
        }
        if (is_cured ? has_same_cause(inquest, &known) : inquest->failed->has_hung) {
            known.attempt = inquest->failed;
            return known;
        }
        if (is_cured) {
            words_add(&tried, known.cure);
        }
    }
    return search_cause(inquest);
}

void judge_failure(const struct attempt *attempt)
{
    struct tool_trial *trial = attempt->trial;
    const bool is_in_tool = died_in(attempt, "tool") || attempt->lines[LINE_CALLBACK];
    const struct attempt *bare = is_in_tool ? NULL : rerun(attempt, NULL, true);
    if (bare != NULL && has_failed(bare)) {
        const char *shape = shape_id(attempt->shape);
        trial->not_run = FORMAT("even without a tool it %s%s%s", bare->lines[LINE_ENDING],
                                shape ? FORMAT(", in the shape %s", shape) : "",
                                bare->message ? FORMAT(": %s", bare->message) : "");
        return;
    }
    const struct failure failure = find_cause(&(struct inquest){.failed = attempt});
    trial->has_run = true;
    APPEND(&lasting, trial->test->failures, trial->test->failure_count, failure);
}
