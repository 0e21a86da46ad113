/*
 * Each probe has a row, and each row is answered for each compiler in the process (`open` has a bit
 * for each that still needs a finding).
 *
 * 1. Sources are taken best first, and each in three rounds: its presets, then the sets that were
 *    measured with a compiler of the process, then any set, for what depends on no compiler.
 * 2. In a round, a finding of this runtime speaks for some compilers (compilers_covered). It counts
 *    for those that are still open, unless it is unknown, outdated or of another device.
 * 3. Compilers close only at the end of a round, so two sets of one round are both heard. The first
 *    finding that counts is the row's evidence, and a later one with another verdict is dissent.
 * 4. A row with no open compiler and no dissent has its evidence's verdict. Any other is unknown,
 *    and reasons.c says why. A row that OMPT_PROBE_OVERRIDE set takes no part.
 */
#include "prelude.h"

#include "answers.h"
#include "override.h"
#include "runtime_name.h"
#include "store.h"

#include <stdlib.h>
#include <string.h>

static const struct built_in_probe {
    const char *id, *group, *workaround;
    int revision, present_since;
    bool depends_on_compiler;
} built_in_probes[] = {
#define LIBPROBE_PROBE(id, group, class_name, revision, since, depends_on_compiler, workaround) \
    {#id, group, workaround, revision, since, depends_on_compiler},
#include "catalogue.def"
#undef LIBPROBE_PROBE
};

/* There is room for a row for each id that anything could name, so that none ever moves. */
static bool make_rows(struct libprobe_answers *answers, const char *overrides)
{
    size_t capacity = LIBPROBE_COUNT(built_in_probes) + ((strlen(overrides) + 1) / 2);
    for (const struct libprobe_source *source = answers->sources.first; source;
         source = source->next) {
        for (const struct libprobe_results *set = &source->sets; set; set = set->next) {
            capacity += set->finding_count;
        }
    }
    answers->rows = malloc(capacity * sizeof *answers->rows);
    return answers->rows &&
           libprobe_index_init(&answers->index, answers->rows, sizeof *answers->rows, capacity);
}

/* Finds or adds a row. */
static struct libprobe_answer *answer_row(struct libprobe_answers *answers, const char *id)
{
    unsigned *slot = libprobe_index_slot(&answers->index, id);
    if (!*slot) {
        answers->rows[answers->count++] =
            (struct libprobe_answer){.id = id, .workaround = "", .source = "", .open = ~0U};
        *slot = (unsigned)answers->count;
    }
    return &answers->rows[*slot - 1];
}

/* The tool was built with these probes, so they say which revision of its own is current. Only
 * such a finding has a workaround, and it keeps its id when a built-in probe has since got the
 * same. */
static void add_own_probes(struct libprobe_answers *answers, const struct libprobe_results *set)
{
    for (size_t at = 0; at < set->finding_count; at++) {
        const struct libprobe_finding *finding = &set->findings[at];
        struct libprobe_answer *answer = answer_row(answers, finding->id);
        if (answer->is_built_in && *finding->workaround) {
            answer->is_built_in = answer->needs_device = false;
            answer->hides_built_in = true;
        }
        if (!answer->is_built_in) {
            answer->revision = answer->present_since = finding->revision;
            answer->workaround = finding->workaround;
            answer->depends_on_compiler = finding->depends_on_compiler;
        }
    }
}

static void add_built_in_probes(struct libprobe_answers *answers)
{
    for (size_t at = 0; at < LIBPROBE_COUNT(built_in_probes); at++) {
        const struct built_in_probe *probe = &built_in_probes[at];
        struct libprobe_answer *answer = answer_row(answers, probe->id);
        answer->is_built_in = true;
        answer->workaround = probe->workaround;
        answer->revision = probe->revision;
        answer->present_since = probe->present_since;
        answer->depends_on_compiler = probe->depends_on_compiler;
        answer->needs_device = libprobe_group_needs_device(probe->group);
    }
}

static void apply_overrides(struct libprobe_answers *answers)
{
    struct libprobe_override override;
    for (char *rest = answers->overrides; libprobe_next_override(&rest, &override);) {
        struct libprobe_answer *answer = answer_row(answers, override.id);
        answer->origin = OMPT_PROBE_FROM_OVERRIDE;
        answer->verdict = override.verdict;
        answer->reason = override.is_valid ? "set by OMPT_PROBE_OVERRIDE"
                                           : "OMPT_PROBE_OVERRIDE names it without one of present, "
                                             "absent, not_applicable and unknown";
    }
}

static const char *why_not_this_device(const struct libprobe_process *process,
                                       const struct libprobe_results *set)
{
    if (!*process->device_kind) {
        return "no kind of device is known";
    }
    if (strcmp(set->offload.library.identity, process->offload_library.identity) != 0) {
        return "measured with another libomptarget";
    }
    if (strcmp(set->offload.device_kind, process->device_kind) != 0) {
        return "measured on another kind of device";
    }
    return NULL;
}

/* Results that do not say where libomp.so led hold where this process explains their verdict. */
static bool fits_library_path(const struct libprobe_process *process,
                              const struct libprobe_evidence *evidence)
{
    const char *measured = evidence->set->offload.runtime_name;
    if (evidence->finding->verdict == OMPT_PROBE_NOT_APPLICABLE) {
        return true;
    }
    if (!*measured) {
        measured = evidence->finding->verdict == OMPT_PROBE_ABSENT ? "found" : "missing";
    }
    return strcmp(measured, process->runtime_name) == 0;
}

/* Why a finding for this runtime does not count, whatever made the code; or NULL. */
static const char *why_not_counted(const struct libprobe_process *process,
                                   const struct libprobe_answer *answer,
                                   const struct libprobe_evidence *evidence)
{
    const bool is_preset = evidence->finding->origin == LIBPROBE_PRESET;
    const bool is_present = evidence->finding->verdict == OMPT_PROBE_PRESENT;
    if (answer->hides_built_in && !*evidence->finding->workaround) {
        return "measured by the built-in probe that has the id of the tool's own";
    }
    if (!is_preset &&
        evidence->finding->revision < (is_present ? answer->present_since : answer->revision)) {
        return "measured by an older revision of the probe";
    }
    /* A preset that was given without a device is a claim about the runtime alone. */
    if (!answer->needs_device || (is_preset && !*evidence->set->offload.device_kind)) {
        return NULL;
    }
    const char *objection = why_not_this_device(process, evidence->set);
    if (!objection && !is_preset && strcmp(answer->id, LIBPROBE_RUNTIME_NAME_PROBE) == 0 &&
        !fits_library_path(process, evidence)) {
        return "depends on whether the library path leads to libomp.so, and was measured with "
               "another LD_LIBRARY_PATH than this process has";
    }
    return objection;
}

/* Those whose code the probe is about: for a device, those that offload, if any does. */
static unsigned compilers_concerned(const struct libprobe_used_compilers *compilers,
                                    bool needs_device)
{
    unsigned offloading = 0;
    for (size_t at = 0; needs_device && at < compilers->count; at++) {
        offloading |= (unsigned)compilers->items[at].offloads << at;
    }
    return offloading ? offloading : ((1U << compilers->count) - 1) | 1U;
}

static unsigned compilers_of_set(const struct libprobe_used_compilers *compilers,
                                 const struct libprobe_results *set)
{
    unsigned found = 0;
    for (size_t at = 0; *set->made_by && at < compilers->count; at++) {
        found |= (unsigned)(strcmp(compilers->items[at].name, set->made_by) == 0) << at;
    }
    return found;
}

/* A preset is a claim about the compilers that configure was given, or else about their style. */
static unsigned compilers_of_preset(const struct libprobe_used_compilers *compilers,
                                    const struct libprobe_source *source)
{
    unsigned found = 0;
    for (const struct libprobe_results *set = &source->sets; set; set = set->next) {
        found |= compilers_of_set(compilers, set);
        for (size_t at = 0; !*set->made_by && at < compilers->count; at++) {
            found |= (unsigned)(compilers->items[at].style == set->code_style) << at;
        }
    }
    return found;
}

/* `measured` are the compilers whose code it was measured with. */
static unsigned compilers_covered(const struct libprobe_answers *answers,
                                  struct libprobe_answer *answer,
                                  const struct libprobe_evidence *evidence, unsigned measured)
{
    const struct libprobe_finding *finding = evidence->finding;
    /* What one compiler cannot express is not applicable for its code only. */
    const bool is_limited =
        answer->depends_on_compiler || finding->depends_on_compiler ||
        (finding->verdict == OMPT_PROBE_NOT_APPLICABLE && !answer->needs_device);
    if (finding->origin == LIBPROBE_PRESET) {
        return is_limited ? compilers_of_preset(&answers->compilers, evidence->source) : ~0U;
    }
    answer->is_limited |= is_limited;
    return is_limited || measured ? measured : ~0U;
}

static void weigh_finding(const struct libprobe_answers *answers, struct libprobe_answer *answer,
                          const struct libprobe_evidence *evidence, unsigned covered)
{
    const struct libprobe_finding *finding = evidence->finding;
    covered &= answer->open & compilers_concerned(&answers->compilers, answer->needs_device);
    if (!covered || answer->origin == OMPT_PROBE_FROM_OVERRIDE) {
        return;
    }
    if (finding->verdict == OMPT_PROBE_UNKNOWN) {
        if (!answer->reason && *finding->reason) {
            answer->reason = finding->reason;
        }
        return;
    }
    const char *objection = why_not_counted(&answers->process, answer, evidence);
    if (objection) {
        answer->objection = answer->objection ? answer->objection : objection;
        return;
    }
    answer->settling |= covered;
    if (!answer->evidence.finding) {
        answer->evidence = *evidence;
    } else if (answer->evidence.finding->verdict != finding->verdict) {
        answer->dissent = evidence->set;
    }
}

/* Within a source, each round settles only what the earlier ones left open. */
enum answer_round {
    ROUND_OF_PRESETS,
    ROUND_OF_OWN_COMPILERS,
    ROUND_OF_ANY_COMPILER
};

static void weigh_set(struct libprobe_answers *answers, const struct libprobe_source *source,
                      const struct libprobe_results *set, enum answer_round round)
{
    const unsigned measured = compilers_of_set(&answers->compilers, set);
    answers->measured |= measured;
    for (size_t at = 0; at < set->finding_count; at++) {
        const struct libprobe_finding *finding = &set->findings[at];
        if ((finding->origin == LIBPROBE_PRESET) != (round == ROUND_OF_PRESETS) ||
            (round == ROUND_OF_OWN_COMPILERS && !measured)) {
            continue;
        }
        struct libprobe_answer *answer = answer_row(answers, finding->id);
        if (!answer->is_built_in) {
            answer->needs_device |= libprobe_group_needs_device(finding->group);
            answer->workaround = *answer->workaround ? answer->workaround : finding->workaround;
        }
        const struct libprobe_evidence evidence = {finding, set, source};
        weigh_finding(answers, answer, &evidence,
                      compilers_covered(answers, answer, &evidence,
                                        round == ROUND_OF_OWN_COMPILERS ? measured : 0));
    }
}

static void take_facts(struct libprobe_answers *answers, const struct libprobe_results *set)
{
    const struct libprobe_compiler *measured = &set->compilers[set->language];
    if (!measured->tool_starts && *measured->reason && !answers->why_no_tool) {
        answers->why_no_tool = measured->reason;
    }
    if (!answers->callbacks.count) {
        answers->callbacks = set->callbacks;
    }
    if (!set->entry_points.count || answers->has_device_entry_points) {
        return;
    }
    answers->has_device_entry_points = !why_not_this_device(&answers->process, set);
    if (answers->has_device_entry_points || !answers->entry_points.count) {
        answers->entry_points = set->entry_points;
    }
}

static void weigh_round(struct libprobe_answers *answers, const struct libprobe_source *source,
                        enum answer_round round)
{
    for (const struct libprobe_results *set = &source->sets; set; set = set->next) {
        const char *identity = *set->repairs ? "" : set->runtime.identity;
        if (!*identity || strcmp(identity, answers->process.runtime.identity) != 0) {
            answers->saw_other_runtime |= *identity != '\0';
            continue;
        }
        answers->saw_this_runtime = true;
        take_facts(answers, set);
        weigh_set(answers, source, set, round);
    }
    for (size_t at = 0; at < answers->count; at++) {
        answers->rows[at].open &= ~answers->rows[at].settling;
    }
}

static void finish_answer(struct libprobe_answers *answers, struct libprobe_answer *answer)
{
    const struct libprobe_evidence *evidence = &answer->evidence;
    answer->open &= compilers_concerned(&answers->compilers, answer->needs_device);
    if (answer->open || answer->dissent) {
        answer->reason = libprobe_why_unknown(answers, answer);
        return;
    }
    answer->verdict = evidence->finding->verdict;
    answer->reason = evidence->finding->reason;
    answer->source = evidence->source->name;
    answer->origin = evidence->finding->origin == LIBPROBE_PRESET ? OMPT_PROBE_FROM_PRESET
                                                                  : evidence->source->origin;
}

bool libprobe_answers_make(struct libprobe_answers *answers, const struct libprobe_process *process,
                           struct libprobe_sources sources, const char *overrides)
{
    *answers = (struct libprobe_answers){.process = *process,
                                         .compilers = process->compilers,
                                         .sources = sources,
                                         .overrides = strdup(overrides)};
    if (sources.is_out_of_memory || !answers->overrides || !make_rows(answers, overrides)) {
        return false;
    }
    add_built_in_probes(answers);
    if (sources.passed_in) {
        add_own_probes(answers, &sources.passed_in->sets);
    }
    apply_overrides(answers);
    for (const struct libprobe_source *source = sources.first; source; source = source->next) {
        for (const struct libprobe_results *set = &source->sets; set; set = set->next) {
            libprobe_drop_start_files(&answers->compilers, set);
        }
    }
    for (const struct libprobe_source *source = sources.first; source; source = source->next) {
        weigh_round(answers, source, ROUND_OF_PRESETS);
        weigh_round(answers, source, ROUND_OF_OWN_COMPILERS);
        weigh_round(answers, source, ROUND_OF_ANY_COMPILER);
    }
    for (size_t at = 0; at < answers->count; at++) {
        if (answers->rows[at].origin != OMPT_PROBE_FROM_OVERRIDE) {
            finish_answer(answers, &answers->rows[at]);
        }
    }
    return !answers->is_out_of_memory;
}

const struct libprobe_answer *libprobe_answers_find(const struct libprobe_answers *answers,
                                                    const char *id)
{
    unsigned slot = *libprobe_index_slot(&answers->index, id);
    return slot ? &answers->rows[slot - 1] : NULL;
}

void libprobe_answers_free(struct libprobe_answers *answers)
{
    while (answers->reasons) {
        struct libprobe_reason *reason = answers->reasons;
        answers->reasons = reason->next;
        free(reason->text);
        free(reason);
    }
    libprobe_sources_free(&answers->sources);
    free(answers->index.slots);
    free(answers->overrides);
    free(answers->rows);
}
