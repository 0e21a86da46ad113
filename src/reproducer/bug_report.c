#include "bug_report.h"

#include "sample.h"
#include "self_judging.h"
#include "subject.h"

#include "base/version.h"
#include "command/findings.h"
#include "formats/markup.h"
#include "ompt/event_text.h"
#include "views/evidence.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

enum {
    MOST_OUTPUT_LINES = 40
};

static void write_cells(FILE *file, const char *left, const char *right)
{
    if (right != NULL && right[0] != '\0') {
        fprintf(file, "| %s | %s |\n", markdown_escaped(left), markdown_escaped(right));
    }
}

static void write_versions(FILE *file, const struct probe *probe,
                           const struct libprobe_results *results)
{
    struct utsname machine;
    uname(&machine);
    fputs("\n## Versions\n\n| | |\n|---|---|\n", file);
    write_cells(file, "Runtime",
                FORMAT("%s: %s", release_text(&results->runtime), results->runtime.path));
    write_cells(file, "Its version string", results->reported_version);
    write_cells(file, "Its identity", results->runtime.identity);
    if (probe_group(probe) != GROUP_HOST) {
        write_cells(file, "Offload runtime",
                    FORMAT("%s: %s", release_text(&results->offload.library),
                           results->offload.library.path));
        write_cells(file, "Device",
                    FORMAT("%s %s", results->offload.device_kind, results->offload.architecture));
    }
    write_cells(file, "Compiler", compiler_of(results)->version);
    write_cells(file, "System", FORMAT("%s %s", machine.sysname, machine.machine));
    const struct words sightings = sightings_of(installed_history(), probe);
    for (size_t i = 0; i < sightings.count; i++) {
        write_cells(file, i ? "" : "Seen on", sightings.items[i]);
    }
}

static const char *event_text(const struct event *event, const char *claim)
{
    const char *text = event_type_name(event->type);
    if (event->type == EVENT_note) {
        const char *meaning = meaning_of_note(event, claim);
        return FORMAT("note '%s' is %s", event->name,
                      meaning ? meaning : FORMAT("%lld", (long long)event->value));
    }
    if (event->name[0] != '\0') {
        text = FORMAT("%s '%s'", text, event->name);
    }
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        char value[FIELD_TEXT_SIZE];
        field_text(value, event->type, field, field_value(event, field));
        if (field_value(event, field) != 0) {
            text = FORMAT("%s %s=%s", text, field_name(field), value);
        }
    }
    return text;
}

/* What came instead, where no one event is to blame. */
static const char *count_text(const char *observed)
{
    const long count = observed ? strtol(observed, NULL, 10) : 0;
    return count > 0 ? FORMAT("only %ld", count) : "none: no such event came";
}

/* From the report's own program if that shows the bug, so that the ids are those of its output. */
static const char *observed_text(const struct judgement *judgement, const struct sample *sample)
{
    const struct check *failed = failed_check(judgement);
    const struct event *event = sample->shows_bug ? sample->offender : failed->event;
    const char *text = NULL;
    if (event != NULL && event->type != EVENT_mark && event->type != EVENT_scenario) {
        text = sample->offending_line != SIZE_MAX && event->type != EVENT_note
                   ? strchr(sample->output.items[sample->offending_line], ' ') + 1
                   : event_text(event, failed->text);
        text = FORMAT("%s (thread %lld)", text, (long long)event->thread);
    }
    if (judgement->flawed_type != EVENT_none) {
        const char *flaw = judgement->observed;
        return event != NULL && event->type <= LAST_CALLBACK ? FORMAT("%s: %s", flaw, text) : flaw;
    }
    if (judgement->trial.outcome == OUTCOME_FINISHED) {
        return text ? text : count_text(judgement->observed);
    }
    return FORMAT("%s%s%s%s%s", text ? text : "", text ? "; then " : "", judgement->trial.reason,
                  sample->errors.count > 0 ? ". " : "",
                  sample->errors.count > 0 ? sample->errors.items[0] : "");
}

static void write_expectation(FILE *file, const struct probe *probe,
                              const struct judgement *judgement, const struct sample *sample)
{
    fputs("\n## Expected and observed\n\n", file);
    if (probe->section != NULL || probe->requirement != NULL) {
        fprintf(file, "%s: %s\n\n",
                markdown_escaped(probe->section ? probe->section : "The specification"),
                markdown_escaped(probe->requirement ? probe->requirement : ""));
    }
    fputs("| Expected | Observed |\n|---|---|\n", file);
    write_cells(file, claim_of(judgement), observed_text(judgement, sample));
}

/* The fence is longer than any run of backticks inside. */
static void write_fenced(FILE *file, const char *language, const char *text)
{
    const char *fence = "```";
    while (strstr(text, fence) != NULL) {
        fence = FORMAT("%s`", fence);
    }
    fprintf(file, "\n%s%s\n%s%s\n", fence, language, text, fence);
}

static const char *pointer_text(const struct event *offender, const char *claim)
{
    const char *meaning = offender->type == EVENT_note ? meaning_of_note(offender, claim) : NULL;
    return FORMAT("   <-- %s", meaning ? meaning : "here");
}

/* Of a long output, the lines around the offending one, or else the last. */
static void write_output(FILE *file, const struct sample *sample, const char *claim)
{
    const size_t count = sample->output.count;
    const size_t focus = sample->offending_line < count ? sample->offending_line : count;
    const size_t first = count > MOST_OUTPUT_LINES && focus > MOST_OUTPUT_LINES * 3 / 4
                             ? focus - (MOST_OUTPUT_LINES * 3 / 4)
                             : 0;
    const char *text = first > 0 ? FORMAT("[%zu earlier lines]\n", first) : "";
    for (size_t i = first; i < count && i < first + MOST_OUTPUT_LINES; i++) {
        text = FORMAT("%s%s%s\n", text, printable(sample->output.items[i]),
                      i == focus ? pointer_text(sample->offender, claim) : "");
    }
    if (count > first + MOST_OUTPUT_LINES) {
        text = FORMAT("%s[%zu more lines]\n", text, count - first - MOST_OUTPUT_LINES);
    }
    for (size_t i = 0; i < sample->errors.count && i < MOST_OUTPUT_LINES; i++) {
        text = FORMAT("%s%s\n", text, printable(sample->errors.items[i]));
    }
    fputs(
        "\nIt prints this. Each line starts with a number for its thread. The `scenario`, `mark` "
        "and `note` lines come from the program itself, and the table above quotes their names.\n",
        file);
    write_fenced(file, "text",
                 sample->ending ? FORMAT("%s[%s]\n", text, printable(sample->ending)) : text);
    if (sample->backtrace.count > 0) {
        fputs("\nThe backtrace of the crash:\n", file);
        write_fenced(file, "text", joined(sample->backtrace, ""));
    }
}

/* For a user's probe that needs more of the harness than the templates have. */
static struct sample self_judging_sample(const struct probe *probe, const struct run *run,
                                         const struct settings *settings)
{
    const char *source = FORMAT("%s.c", probe->id);
    return (struct sample){.program = self_judging_text(probe, run, settings, source),
                           .build = long_build_line(settings, probe, source),
                           .run = FORMAT("./%s", probe->id),
                           .offending_line = SIZE_MAX};
}

void write_bug_report(FILE *file, const struct probe *probe, const struct judgement *judgement,
                      const struct libprobe_results *results, const struct settings *settings)
{
    struct sample sample = find_sample(&(struct search){probe, judgement, settings});
    const bool is_short = sample.program != NULL;
    sample = is_short
                 ? sample
                 : self_judging_sample(probe, catalogue_find_run(judgement->log->run), settings);
    fprintf(file, "# [OMPT] %s\n", markdown_escaped(probe->summary));
    if (probe->symptom != NULL) {
        fprintf(file, "\n%s\n", markdown_escaped(probe->symptom));
    }
    write_versions(file, probe, results);
    write_expectation(file, probe, judgement, &sample);
    fprintf(file,
            "\n## How to reproduce\n\nSave this as `%s.c`. The tool comes first, and the OpenMP "
            "code last.%s\n",
            probe->id, sample.shape ? FORMAT(" It runs `scenario` %s.", sample.shape) : "");
    write_fenced(file, "c", sample.program);
    write_fenced(file, "sh", FORMAT("%s\n%s\n", sample.build, sample.run));
    if (is_short) {
        write_output(file, &sample, failed_check(judgement)->text);
    }
    if (is_short && !sample.shows_bug) {
        fprintf(file,
                "\nThis short program did not show the bug in its trial run. The probe did: "
                "`ompt-probe --reproducer %s` writes all of it.\n",
                probe->id);
    }
    for (size_t i = 0; i < LENGTH(probe->reports) && probe->reports[i] != NULL; i++) {
        fprintf(file, "%s- %s\n", i ? "" : "\n## Related reports\n\n",
                markup_escaped(probe->reports[i]));
    }
    fprintf(file, "\nFound by ompt-probe " OMPT_PROBE_VERSION ", as `%s`.\n", probe->id);
}
