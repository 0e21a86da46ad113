#include "bundle.h"

struct planned_run *bundle_find_run(const struct bundle *bundle, const char *name)
{
    for (size_t i = 0; i < bundle->run_count; i++) {
        if (same_text(bundle->runs[i].run->name, name)) {
            return &bundle->runs[i];
        }
    }
    return NULL;
}

const char *built_program(const struct bundle *bundle, const char *run)
{
    const struct planned_run *planned = bundle_find_run(bundle, run);
    return planned && planned->program ? FORMAT("%s/%s", bundle->folder, planned->program) : NULL;
}

void plan_failure(struct planned_run *planned, const char *reason)
{
    planned->log = log_of_outcome(planned->run->name, OUTCOME_FAILED, reason);
}

struct planned_run *bundle_add_run(struct bundle *bundle, const struct run *run)
{
    if (bundle_find_run(bundle, run->name) == NULL) {
        APPEND(&lasting, bundle->runs, bundle->run_count, (struct planned_run){.run = run});
        plan_failure(&bundle->runs[bundle->run_count - 1], NOT_RUN_YET);
    }
    return bundle_find_run(bundle, run->name);
}

static void plan_run(struct bundle *bundle, const struct run *run)
{
    if (run != NULL && run->group != GROUP_HOST) {
        bundle_add_run(bundle, catalogue_find_run(DEVICE_CONTROL));
    }
    if (run != NULL) {
        bundle_add_run(bundle, run);
    }
}

static struct libprobe_finding planned_finding(const struct probe *probe)
{
    return (struct libprobe_finding){
        .id = probe->id,
        .group = group_name(probe_group(probe)),
        .class_name = class_name(probe->class),
        .revision = probe->revision,
        .depends_on_compiler = probe->depends_on_compiler,
        .verdict = OMPT_PROBE_UNKNOWN,
        .origin = LIBPROBE_MEASURED,
        .reason = NOT_RUN_YET,
        .workaround = probe->source.folder ? "" : probe_workaround(probe),
    };
}

struct libprobe_finding *add_finding(struct libprobe_results *results, const struct probe *probe)
{
    /* The findings of a results file are not ours to grow. */
    struct libprobe_finding *more =
        arena_allocate(&lasting, (results->finding_count + 1) * sizeof *more);
    for (size_t i = 0; i < results->finding_count; i++) {
        more[i] = results->findings[i];
    }
    more[results->finding_count] = planned_finding(probe);
    results->findings = more;
    return &more[results->finding_count++];
}

void bundle_start(struct bundle *bundle, const char *folder)
{
    *bundle = (struct bundle){.folder = folder};
    libprobe_results_init(&bundle->results);
    bundle_add_run(bundle, catalogue_find_run(HOST_CONTROL));
}

void bundle_add_probe(struct bundle *bundle, const struct probe *probe)
{
    plan_run(bundle, probe->control);
    for (size_t run = 0; run < PROBE_RUN_LIMIT; run++) {
        plan_run(bundle, probe->runs[run]);
    }
    APPEND(&lasting, bundle->results.findings, bundle->results.finding_count,
           planned_finding(probe));
}

struct bundle *bundle_extend(struct bundle *first)
{
    size_t number = 2;
    struct bundle *last = first;
    for (; last->next != NULL; last = last->next) {
        number++;
    }
    last->next = arena_allocate(&lasting, sizeof *last->next);
    last->next->folder = FORMAT("%s/compiler-%zu", first->folder, number);
    return last->next;
}

void bundle_link_results(struct bundle *first)
{
    for (struct bundle *part = first; part != NULL; part = part->next) {
        part->results.next = part->next ? &part->next->results : NULL;
    }
}

void bundle_skip_unneeded_runs(struct bundle *bundle)
{
    struct bundle needed;
    bundle_start(&needed, bundle->folder);
    for (size_t i = 0; i < bundle->results.finding_count; i++) {
        const struct probe *probe = catalogue_find_probe(bundle->results.findings[i].id);
        if (probe != NULL) {
            bundle_add_probe(&needed, probe);
        }
    }
    for (size_t i = 0; i < bundle->run_count; i++) {
        struct planned_run *planned = &bundle->runs[i];
        if (planned->run->source.file != NULL && !bundle_find_run(&needed, planned->run->name)) {
            planned->program = NULL;
            plan_failure(planned, "no probe that needs this run was selected");
        }
    }
}
