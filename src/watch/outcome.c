#include "outcome.h"

#include "ompt/event_text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static void feed_checker(struct watched_process *process, const struct message *message)
{
    if (process->checker == NULL) {
        process->checker = arena_allocate(&lasting, sizeof *process->checker);
    }
    checker_feed(process->checker, message);
}

void open_check(struct watch *watch, const struct options *options)
{
    watch_open(watch, options, feed_checker);
    watch->seconds = options->has_timeout ? options->settings.timeout : 0;
    watch->reader.channel->inquires = true;
    watch->reader.channel->samples = options->samples;
}

bool is_quirk(const struct probe *probe)
{
    return probe != NULL && probe->class == QUIRK;
}

/* A rule that asks for what only a newer specification has is cosmetic, and its probe is a gap. */
bool is_harmful(const struct entry *entry)
{
    const bool is_older_standard =
        entry->probe && entry->probe->class == GAP && entry->finding.rule->harm == HARM_COSMETIC;
    return entry->harm > HARM_COSMETIC && !is_quirk(entry->probe) && !is_older_standard;
}

const struct probe *probe_of(const struct finding *finding)
{
    return finding->probe ? catalogue_find_probe(finding->probe) : NULL;
}

static int compare_numbers(uint64_t left, uint64_t right)
{
    return (left > right) - (left < right);
}

static int compare_entries(const void *one, const void *other)
{
    const struct entry *left = one;
    const struct entry *right = other;
    int order = compare_numbers(right->harm, left->harm);
    order = order ? order : compare_numbers(left->cause->first, right->cause->first);
    order = order ? order : strcmp(left->finding.rule->id, right->finding.rule->id);
    order = order ? order : compare_numbers((uintptr_t)left->cause, (uintptr_t)right->cause);
    return order ? order : compare_numbers(left->finding.first, right->finding.first);
}

/* One line has several addresses. */
static bool is_same_place(const struct entry *left, const struct entry *right)
{
    return left->site.file && right->site.file
               ? left->site.line == right->site.line && same_text(left->site.file, right->site.file)
               : same_text(left->place, right->place);
}

/* The entry that a finding counts towards. A new one has a count of 0. */
static struct entry *entry_for(struct check_outcome *outcome, const struct finding *finding)
{
    struct entry added = {.finding = *finding, .cause = finding, .probe = probe_of(finding)};
    added.finding.count = 0;
    added.harm = added.probe ? added.probe->harm : finding->rule->harm;
    added.site = *find_code_site(finding->site);
    added.place = added.site.text ? added.site.text : "";
    for (size_t i = 0; i < outcome->count; i++) {
        struct entry *entry = &outcome->entries[i];
        if (entry->finding.rule != finding->rule || entry->probe != added.probe) {
            continue;
        }
        added.cause = entry->cause;
        if (is_same_place(entry, &added) &&
            (added.probe || same_text(finding->finding_kind, entry->finding.finding_kind))) {
            return entry;
        }
    }
    APPEND(&lasting, outcome->entries, outcome->count, added);
    return &outcome->entries[outcome->count - 1];
}

static void add_results(struct check_outcome *outcome, const struct watched_process *process)
{
    const struct checked *results = &process->checker->results;
    outcome->totals.events += results->events;
    outcome->totals.samples += results->samples;
    outcome->totals.consequences += results->consequences;
    for (const struct finding *finding = results->findings; finding; finding = finding->next) {
        struct entry *entry = entry_for(outcome, finding);
        entry->finding.count += finding->count;
        entry->is_behind_layer |= process->layer == LAYER_BEFORE_RECORDER;
        numbers_add(&entry->ranks, process->rank);
    }
}

static const char *why_not_finalized(const struct check_outcome *outcome,
                                     const struct watched_process *process)
{
    const struct death *death = death_of(&outcome->deaths, process);
    if (process->was_running) {
        return "it ran out of time";
    }
    if (death != NULL) {
        return FORMAT("it %s", death->ending);
    }
    if (process->has_status && WIFSIGNALED(process->status)) {
        const int signal = WTERMSIG(process->status);
        return FORMAT("it was ended by signal %d (%s)", signal, strsignal(signal));
    }
    if (process->has_exited) {
        return "it called exit, and runtimes skip their shutdown while a parallel region is active";
    }
    if (process->has_status) {
        return "it called _exit or exec, which skip the runtime's shutdown";
    }
    const struct tool_visit *visit = open_visit(outcome->watch, process);
    const char *callback = visit ? event_type_name(visit->callback) : NULL;
    return FORMAT("it was killed, called _exit or exec, or still runs%s",
                  callback ? FORMAT("; it was last in the tool's %s callback", callback) : "");
}

/* A tool may have itself finalized when the program's OpenMP code has ended, as TAU does. */
static bool missed_code_after_finalizer(const struct watched_process *process)
{
    return process->finalized_at == EXIT_NOT_BEGUN ||
           (process->finalized_at == EXIT_BY_TOOL && process->restart != RESTART_NONE);
}

/* Ends the process's checker. Returns why not all of the process was checked, or NULL. */
static const char *finish_process(const struct check_outcome *outcome,
                                  const struct watched_process *process)
{
    const char *name = process_name(process);
    const char *gap = checker_finish(process->checker);
    if (gap != NULL) {
        return FORMAT("%s, in %s", gap, name);
    }
    if (!process->is_finalized) {
        return FORMAT(
            "the runtime did not finalize its tool in %s, so the last ends never came: %s", name,
            why_not_finalized(outcome, process));
    }
    if (missed_code_after_finalizer(process)) {
        return FORMAT("the tool was finalized before the program's exit in %s, %s, and OpenMP code "
                      "after that has no events",
                      name,
                      process->finalized_at == EXIT_BY_TOOL ? "by ompt_finalize_tool"
                                                            : "as after a hard pause");
    }
    if (process->offloads && !process->has_device_event) {
        return FORMAT("%s has code for a device, and sent no device event. It used no device, or "
                      "its libomptarget has no OMPT",
                      name);
    }
    return NULL;
}

static bool has_work(const struct watched_process *process)
{
    return process->is_watched && !process->is_idle_fork;
}

struct check_outcome finish_check(struct watch *watch)
{
    watch_follow(watch);
    struct check_outcome outcome = {.watch = watch, .deaths = find_deaths(watch)};
    outcome.gaps = unseen_parts(watch);
    for (size_t i = 0; i < watch->processes.count; i++) {
        const struct watched_process *process = watch->processes.items[i];
        const char *gap = has_work(process) ? finish_process(&outcome, process) : NULL;
        if (gap != NULL) {
            words_add(&outcome.gaps, gap);
        }
        add_results(&outcome, process);
    }
    if (watch->timed_out && outcome.gaps.count == 0) {
        words_add(&outcome.gaps, "the program ran out of time");
    }
    if (watch->options->samples && outcome.totals.samples == 0 &&
        watch->reader.channel->recorders > 0) {
        words_add(&outcome.gaps, "--sample took no sample: the program ended too soon, or blocks "
                                 "or handles SIGURG itself");
    }
    if (outcome.count > 0) {
        qsort(outcome.entries, outcome.count, sizeof *outcome.entries, compare_entries);
    }
    return outcome;
}

const char *why_not_applied(const struct check_outcome *outcome, const char *rule_or_probe)
{
    const struct processes *processes = &outcome->watch->processes;
    const char *reason = NULL;
    for (size_t i = 0; i < processes->count && reason == NULL; i++) {
        const struct watched_process *process = processes->items[i];
        reason = has_work(process) ? checker_blind_to(process->checker, rule_or_probe) : NULL;
    }
    return reason;
}
