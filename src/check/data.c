/* The outcome of a check, for machines: JSON and JUnit. */
#include "formats.h"

#include "engine/coverage.h"
#include "formats/json.h"
#include "formats/junit.h"
#include "ompt/event_text.h"

static void json_number_or_null(struct json *json, const char *name, bool is_known, int64_t number)
{
    if (is_known) {
        json_number(json, name, number);
    } else {
        json_text(json, name, NULL);
    }
}

static void write_json_entry(struct json *json, const struct entry *entry)
{
    const struct finding *finding = &entry->finding;
    const struct probe *probe = entry->probe;
    json_object(json, NULL, JSON_INLINE);
    json_text(json, "rule", finding->rule->id);
    json_text(json, "probe", finding->probe);
    json_text(json, "harm", harm_name(entry->harm));
    json_text(json, "class", probe ? class_name(probe->class) : NULL);
    json_text(json, "repair", probe ? repair_coverage_of(probe->id).status : "none");
    json_number(json, "count", (int64_t)finding->count);
    json_array(json, "ranks", JSON_INLINE);
    for (size_t i = 0; i < entry->ranks.count; i++) {
        json_number(json, NULL, entry->ranks.items[i]);
    }
    json_end(json);
    json_text(json, "file", entry->site.file);
    json_number_or_null(json, "line", entry->site.file != NULL, entry->site.line);
    json_text(json, "place", entry->place[0] ? entry->place : NULL);
    json_number(json, "first", (int64_t)finding->first);
    json_text(json, "message", finding->message);
    json_text(json, "section", FORMAT("OpenMP 6.0, %s", finding->rule->section));
    json_text(json, "workaround", probe ? probe_workaround(probe) : NULL);
    json_end(json);
}

static void write_json_process(struct json *json, const struct watched_process *process)
{
    const uint32_t other_runtime = process->runtime_count ? process->runtimes->object : NO_OBJECT;
    json_object(json, NULL, JSON_INLINE);
    json_number(json, "pid", process->pid);
    json_number_or_null(json, "rank", process->rank >= 0, process->rank);
    json_text(json, "program", object_path(process->program));
    json_text(json, "runtime", object_path(process->is_watched ? process->runtime : other_runtime));
    json_text(json, "tool", object_path(process->tool));
    json_bool(json, "repaired", process->layer != LAYER_NONE);
    json_bool(json, "checked", process->is_watched);
    json_end(json);
}

/* With the threads' places, where the time was up. */
static const char *whole_message(const struct check_outcome *outcome, const struct death *death)
{
    const char *message = blame_for(outcome, death).message;
    const struct words waits =
        death == outcome->deaths.items ? wait_sentences(outcome) : (struct words){0};
    return joined(CHAINED(WORDS(message), waits), "\n");
}

static void write_json_death(struct json *json, const char *name,
                             const struct check_outcome *outcome, const struct death *death)
{
    const struct blame blame = blame_for(outcome, death);
    const struct watched_process *process = death->process;
    json_object(json, name, JSON_INLINE);
    json_number_or_null(json, "pid", process != NULL, process ? process->pid : 0);
    json_number_or_null(json, "rank", process && process->rank >= 0, process ? process->rank : 0);
    json_number(json, "signal", death->signal);
    json_text(json, "where", blame.where);
    json_text(json, "event", event_type_name(death->callback));
    json_text(json, "rule", blame.violation ? blame.violation->rule->id : NULL);
    json_text(json, "probe", blame.violation ? blame.violation->probe : NULL);
    json_text(json, "confirm", blame.confirmation);
    json_text(json, "message", whole_message(outcome, death));
    json_end(json);
}

static void write_json_job(struct json *json, const struct check_outcome *outcome)
{
    const struct watch *watch = outcome->watch;
    json_array(json, "processes", JSON_LINES);
    for (size_t i = 0; i < watch->processes.count; i++) {
        write_json_process(json, watch->processes.items[i]);
    }
    json_end(json);
    if (outcome->deaths.count > 0) {
        write_json_death(json, "death", outcome, outcome->deaths.items);
    } else {
        json_text(json, "death", NULL);
    }
    json_array(json, "deaths", JSON_LINES);
    for (size_t i = 0; i < outcome->deaths.count; i++) {
        write_json_death(json, NULL, outcome, &outcome->deaths.items[i]);
    }
    json_end(json);
}

void write_check_json(FILE *file, const struct check_outcome *outcome)
{
    struct json json = {.file = file};
    json_object(&json, NULL, JSON_LINES);
    json_number(&json, "schema", 1);
    json_number(&json, "events", (int64_t)outcome->totals.events);
    json_number(&json, "samples", (int64_t)outcome->totals.samples);
    json_number(&json, "lost", (int64_t)reader_losses(&outcome->watch->reader));
    json_bool(&json, "complete", outcome->gaps.count == 0);
    json_array(&json, "incomplete", JSON_LINES);
    for (size_t i = 0; i < outcome->gaps.count; i++) {
        json_text(&json, NULL, outcome->gaps.items[i]);
    }
    json_end(&json);
    json_object(&json, "not_applied", JSON_LINES);
    for (const struct rule *rule = all_rules(); rule != NULL; rule = rule->next) {
        if (why_not_applied(outcome, rule->id) != NULL) {
            json_text(&json, rule->id, why_not_applied(outcome, rule->id));
        }
    }
    json_end(&json);
    write_json_job(&json, outcome);
    json_array(&json, "findings", JSON_LINES);
    for (size_t i = 0; i < outcome->count; i++) {
        write_json_entry(&json, &outcome->entries[i]);
    }
    json_end(&json);
    json_end(&json);
}

/* Without the whole run no rule has passed. A cosmetic or legal finding fails none. */
static void add_rule_case(struct junit *suite, const struct check_outcome *outcome,
                          const struct rule *rule, const char *trouble)
{
    const struct entry *worst = NULL;
    const char *breaches = "";
    bool has_failed = false;
    for (size_t i = 0; i < outcome->count; i++) {
        const struct entry *entry = &outcome->entries[i];
        if (entry->finding.rule == rule) {
            worst = worst ? worst : entry;
            has_failed |= is_harmful(entry);
            breaches = FORMAT("%s%s. %s\n", breaches, entry_text(entry), advice_text(entry));
        }
    }
    if (worst != NULL) {
        junit_add(suite, "rule", rule->id, has_failed ? JUNIT_FAILED : JUNIT_SKIPPED,
                  harm_name(worst->harm), rule->text, breaches);
    } else {
        const char *reason = trouble ? trouble : why_not_applied(outcome, rule->id);
        junit_add(suite, "rule", rule->id, reason ? JUNIT_SKIPPED : JUNIT_PASSED, NULL, reason,
                  NULL);
    }
}

void write_check_junit(FILE *file, const struct check_outcome *outcome)
{
    struct junit suite = {.name = "ompt-probe.check"};
    const struct words coverage = coverage_sentences(outcome);
    for (size_t i = 0; i < coverage.count; i++) {
        junit_add_property(&suite, "coverage", coverage.items[i]);
    }
    const char *troubles = "";
    for (size_t i = 0; i < outcome->deaths.count; i++) {
        troubles = FORMAT("%s%s\n", troubles, whole_message(outcome, &outcome->deaths.items[i]));
    }
    for (size_t i = 0; i < outcome->gaps.count; i++) {
        troubles = FORMAT("%sThe check is incomplete: %s.\n", troubles, outcome->gaps.items[i]);
    }
    const char *trouble = troubles[0] ? first_line(troubles) : NULL;
    junit_add(&suite, "run", "is_complete", trouble ? JUNIT_ERROR : JUNIT_PASSED, NULL, trouble,
              trouble ? troubles : NULL);
    for (const struct rule *rule = all_rules(); rule != NULL; rule = rule->next) {
        add_rule_case(&suite, outcome, rule, trouble);
    }
    junit_write(file, &suite);
}
