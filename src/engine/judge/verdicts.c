/* The judge stage. */
#include "engine/own/own_probes.h"
#include "engine/stages.h"
#include "old_logs.h"

#include <string.h>

#define OF_OTHER_REVISION "built for another revision"

/* Results are filed under the control run's runtime, so a run on another must not count. */
static const struct log *log_to_judge(const struct bundle *bundle, const struct run *run)
{
    const struct planned_run *planned = bundle_find_run(bundle, run->name);
    const char *expected = bundle_find_run(bundle, HOST_CONTROL)->log.runtime_path;
    const char *loaded = planned ? planned->log.runtime_path : "";
    const bool is_other = expected[0] && loaded[0] && !same_text(expected, loaded) &&
                          bundle->results.runtime.path[0] != '\0';
    if (planned != NULL && !is_other) {
        return &planned->log;
    }
    struct log *log = arena_allocate(&lasting, sizeof *log);
    *log = log_of_outcome(run->name, OUTCOME_FAILED,
                          is_other ? FORMAT("the scenario loaded another runtime, %s", loaded)
                                   : FORMAT(NO_LOG_OF "%s", run->name));
    return log;
}

void judge_run(struct judgement *judgement, const struct bundle *bundle, const struct probe *probe,
               const struct run *run)
{
    const struct log *control = probe->control ? log_to_judge(bundle, probe->control) : NULL;
    /* A log that stands alone is evidence of its own device. A judge that needs more says so. */
    if (control != NULL && same_text(control->reason, NO_LOG_OF DEVICE_CONTROL)) {
        struct probe *alone = arena_allocate(&lasting, sizeof *alone);
        *alone = *probe;
        alone->control = NULL;
        probe = alone;
        control = NULL;
    }
    judge_log_guarded(judgement, probe, run, log_to_judge(bundle, run), control);
}

void judge_probe(struct judgement *judgement, const struct bundle *bundle,
                 const struct probe *probe)
{
    judge_run(judgement, bundle, probe, probe->runs[0]);
    for (size_t i = 1; i < PROBE_RUN_LIMIT && probe->runs[i] != NULL; i++) {
        struct judgement next;
        /* The sweep is C, so it says nothing about a Fortran compiler's code. */
        if (bundle->results.language == LIBPROBE_FORTRAN && probe->depends_on_compiler &&
            is_added_sweep(probe->runs[i], probe)) {
            continue;
        }
        judge_run(&next, bundle, probe, probe->runs[i]);
        keep_weightier(judgement, &next);
    }
    /* Such a log may show the bug, but cannot make up for the runs that have taken its place. */
    for (size_t i = 0; i < bundle->run_count; i++) {
        if (is_former_run_of(bundle->runs[i].run, probe)) {
            struct judgement next;
            judge_run(&next, bundle, probe, bundle->runs[i].run);
            next.verdict =
                next.verdict == OMPT_PROBE_PRESENT ? next.verdict : OMPT_PROBE_NOT_APPLICABLE;
            keep_weightier(judgement, &next);
        }
    }
}

static void judge_finding(const struct bundle *bundle, struct libprobe_finding *finding)
{
    struct judgement judgement;
    judge_probe(&judgement, bundle, catalogue_find_probe(finding->id));
    finding->verdict = judgement.verdict;
    finding->reason = FORMAT("%s", judgement.reason);
    arena_release(&judgement.arena);
}

/* The release that ran another revision of a probe knew best what that scenario does, so its
 * verdict stands. Like that of a results file, it keeps its revision, by which readers tell if it
 * counts. */
static bool needs_judging(const struct libprobe_finding *finding)
{
    const struct probe *probe = catalogue_find_probe(finding->id);
    if (probe == NULL || finding->revision > probe->revision ||
        same_text(finding->reason, NO_FORTRAN_SCENARIO)) {
        return false;
    }
    return finding->revision == probe->revision || same_text(finding->reason, NOT_RUN_YET) ||
           strstr(finding->reason, OF_OTHER_REVISION) != NULL;
}

void judge_bundle(struct bundle *bundle)
{
    for (size_t i = 0; i < bundle->run_count; i++) {
        update_old_log(&bundle->runs[i].log);
    }
    for (size_t i = 0; i < bundle->results.finding_count; i++) {
        struct libprobe_finding *finding = &bundle->results.findings[i];
        if (needs_judging(finding)) {
            judge_finding(bundle, finding);
        } else if (same_text(finding->reason, NOT_RUN_YET)) {
            finding->reason = "the bundle was " OF_OTHER_REVISION " of this probe";
        }
    }
}
