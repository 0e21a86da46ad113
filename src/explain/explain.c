/* --explain: one verdict, with what was asked, what was run and what was seen. */
#include "command/commands.h"
#include "command/findings.h"
#include "engine/coverage.h"
#include "events.h"
#include "source/excerpt.h"
#include "views/evidence.h"

#include "base/files.h"
#include "engine/run/scenario_process.h"
#include "engine/build/native_code.h"
#include "engine/own/own_probes.h"
#include "engine/selection.h"
#include "engine/sources.h"
#include "engine/stages.h"
#include "store/for_program.h"
#include "ompt/event_text.h"
#include "formats/markup.h"
#include "formats/terminal.h"

#include <string.h>

enum {
    TOPIC_WIDTH = 15
};

static void write_topic(FILE *file, const char *label, const char *text)
{
    write_paragraph(file, TOPIC_WIDTH, label, text);
}

/* Paths and links stay on one line, so that they can be copied. */
static void write_verbatim(FILE *file, const char *label, const char *text)
{
    fprintf(file, "%-*s%s\n", TOPIC_WIDTH, label, printable(text));
}

static void write_verdict(FILE *file, const struct libprobe_results *sets,
                          const struct libprobe_results *results,
                          const struct libprobe_finding *finding)
{
    const struct description about = describe_finding(finding);
    const struct libprobe_compiler *compiler = compiler_of(results);
    const struct libprobe_library *offload = &results->offload.library;
    fprintf(file, "%s: %s\n\n", finding->id, verdict_words(finding->verdict));
    write_topic(file, "Probe",
                FORMAT("%s (%s %s)", about.summary, finding->group, finding->class_name));
    if (about.rank->harm[0] != '\0') {
        write_topic(file, "Harm", FORMAT("%s. %s", about.rank->harm, about.symptom));
    }
    write_topic(file, "Reason", finding->reason);
    if (other_compilers_with(results, finding)[0] != '\0') {
        write_topic(file, "But",
                    FORMAT("it is present on this runtime with the code of %s.",
                           other_compilers_with(results, finding)));
    }
    write_topic(file, "Compilers", verdicts_by_compiler(sets, finding->id));
    if (compiler->command[0] != '\0') {
        write_verbatim(file, "Compiler", FORMAT("%s: %s", compiler->command, compiler->version));
    }
    if (results->runtime.path[0] != '\0') {
        write_verbatim(file, "Runtime",
                       FORMAT("%s: %s", release_text(&results->runtime), results->runtime.path));
    }
    if (offload->path[0] != '\0' && !same_text(finding->group, group_name(GROUP_HOST))) {
        write_verbatim(file, "Offload", FORMAT("%s: %s", release_text(offload), offload->path));
    }
    if (!compiler->tool_starts) {
        write_topic(file, "Try", results->advice);
    }
    if (about.probe != NULL) {
        const struct words sightings = sightings_of(installed_history(), about.probe);
        for (size_t i = 0; i < sightings.count; i++) {
            write_topic(file, i ? "" : "Seen on", sightings.items[i]);
        }
        write_topic(file, "Specification", about.probe->section);
        write_topic(file, about.probe->section ? "" : "Specification", about.probe->requirement);
    }
}

static void write_source(FILE *file, const char *source)
{
    fputc('\n', file);
    source = escaped(source, WORDS("\t", " "));
    for (char *rest = FORMAT("%s", source); rest != NULL && *rest != '\0';) {
        const char *line = strsep(&rest, "\n");
        fprintf(file, "%s%s\n", line[0] ? "    " : "", printable(line));
    }
}

static const char *callback_names(uint64_t callbacks)
{
    const char *text = "";
    for (int type = 1; type <= LAST_CALLBACK; type++) {
        if (callbacks >> type & 1) {
            text = FORMAT("%s %s", text, event_type_name(type));
        }
    }
    return callbacks == ALL_CALLBACKS ? "all" : text;
}

/* The scenario with the functions of its own file that it calls; or one form of a sweep. */
static void write_scenario(FILE *file, const struct run *run, enum libprobe_language language,
                           const struct event *form)
{
    const bool is_twin = language == LIBPROBE_FORTRAN && is_native(language, run);
    const char *path =
        is_twin ? fortran_twin(source_file(&run->source)) : own_probes_source(&run->source);
    const struct source *source = &run->source;
    const char *own_file = is_twin ? path : source->file;
    fputc('\n', file);
    write_verbatim(file, "Scenario",
                   source->folder ? FORMAT("probes/%s/%s", source->folder, base_name(path))
                                  : own_file);
    write_topic(file, "Callbacks", callback_names(run->callbacks | run->optional_callbacks));
    const struct words settings = run_environment(run);
    for (size_t i = 0; i < settings.count; i++) {
        write_verbatim(file, i ? "" : "Settings", settings.items[i]);
    }
    if (run->setting != 0) {
        write_topic(file, "run_setting()", FORMAT("%lld", (long long)run->setting));
    }
    if (!is_file(path)) {
        write_topic(file, "", "Its source is not here.");
        return;
    }
    struct joining joining = {
        .defined = WORDS("PROBE_SCENARIO", run->group != GROUP_HOST ? "PROBE_OFFLOAD" : "")};
    if (form != NULL) {
        write_topic(file, "Form", form->name);
        write_source(file, body_of_form(read_source(path), form->name));
        return;
    }
    write_source(file, is_twin ? read_source(path)
                               : reached_source(joined_source(&joining, path),
                                                WORDS(FORMAT("scenario_%s", run_scenario(run)))));
}

static void write_log(const struct event_page *page, const char *label, const struct log *log,
                      const struct trial *trial)
{
    const bool is_shaped = trial->shape != 0;
    const char *text = FORMAT("%s of the run %s", log->count ? "those" : "none", log->run);
    if (is_shaped && !page->shows_all) {
        text = FORMAT("%s, %s", text, trial->name);
    }
    if (log->label[0] != '\0') {
        text = FORMAT("%s (%s)", text, log->label);
    }
    if ((is_shaped ? trial->outcome : log->outcome) != OUTCOME_FINISHED) {
        text = FORMAT("%s; %s", text, is_shaped ? trial->reason : log->reason);
    }
    fputc('\n', page->file);
    write_topic(page->file, label, text);
    if (log->count > 0) {
        write_events(page, log, trial);
    }
}

/* A reason is given where the verdict does not speak for itself, and once for like ones. */
static void write_shapes_of_run(FILE *file, const struct judgement *judgement,
                                const struct run *run)
{
    const char *said = "";
    fputc('\n', file);
    write_topic(file, "Shapes",
                FORMAT("of the run %s%s%s%s", run->name, run->form ? ", " : "",
                       run->form ? run->form : "", run->optimized ? ", at -O2" : ""));
    for (size_t i = 0; i < judgement->shapes.count; i++) {
        const struct shape_verdict *shape = &judgement->shapes.items[i];
        fprintf(file, "   %-32s%s\n", printable(shape->name), verdict_words(shape->verdict));
        if (shape->reason[0] != '\0' && !same_text(shape->reason, said)) {
            write_topic(file, "", said = shape->reason);
        }
    }
}

static void write_shapes(FILE *file, const struct bundle *bundle, const struct probe *probe)
{
    for (size_t i = 0; i < PROBE_RUN_LIMIT && probe->runs[i] != NULL; i++) {
        struct judgement judgement;
        judge_run(&judgement, bundle, probe, probe->runs[i]);
        if (judgement.trial.shape != 0) {
            write_shapes_of_run(file, &judgement, probe->runs[i]);
        }
        arena_release(&judgement.arena);
    }
}

/* The run that decided, and the control run if that may have. */
static void write_observation(FILE *file, const struct bundle *bundle, const struct probe *probe,
                              const struct options *options)
{
    struct judgement judgement;
    judge_probe(&judgement, bundle, probe);
    const struct event_page page = {file, &judgement, options->settings.verbose};
    write_scenario(file, catalogue_find_run(judgement.log->run), bundle->results.language,
                   form_of_trial(&judgement));
    write_shapes(file, bundle, probe);
    if (judgement.check_count > 0) {
        fputc('\n', file);
        write_checks(&page);
    }
    write_log(&page, "Events", judgement.log, &judgement.trial);
    if (judgement.control != NULL) {
        write_log(&page, "Control", judgement.control, &judgement.control_trial);
    }
    arena_release(&judgement.arena);
}

/* The part that has the logs of this set; NULL for a results file. */
static const struct bundle *part_of_set(const struct bundle *part,
                                        const struct libprobe_results *set)
{
    while (part != NULL && &part->results != set) {
        part = part->next;
    }
    return part && part->run_count > 0 ? part : NULL;
}

/* Of several compilers, the one that decided the verdict is shown. */
static void write_explanation(FILE *file, const struct bundle *bundle,
                              const struct libprobe_finding *finding, const struct options *options)
{
    const struct probe *probe = describe_finding(finding).probe;
    const struct libprobe_results *set = deciding_set(&bundle->results, finding->id);
    const struct bundle *part = part_of_set(bundle, set);
    write_verdict(file, &bundle->results, set ? set : &bundle->results, finding);
    if (probe == NULL) {
        write_topic(file, "Scenario", "This is not a built-in probe; name its --probe-dir.");
    } else if (probe->revision != finding->revision) {
        write_topic(file, "Scenario",
                    "Another revision of this probe was measured; measure again.");
    } else if (set == NULL) {
        write_scenario(file, probe->runs[0], LIBPROBE_C, NULL);
    } else if (part == NULL) {
        write_scenario(file, probe->runs[0], set->language, NULL);
        fputc('\n', file);
        write_topic(file, "Events", "A results file has none; use --from with a bundle.");
    } else {
        write_observation(file, part, probe, options);
    }
    fputc('\n', file);
    write_topic(file, "Workaround", describe_finding(finding).workaround);
    const struct repair_coverage repair = repair_coverage_on(finding->id, &bundle->results);
    write_topic(file, "--repair", FORMAT("%s. %s", repair.words, repair.note));
    for (size_t i = 0; probe && i < LENGTH(probe->reports) && probe->reports[i] != NULL; i++) {
        write_verbatim(file, i ? "" : "Reports", probe->reports[i]);
    }
}

int command_explain(const struct options *options)
{
    struct settings settings = options->settings;
    struct output output;
    struct bundle bundle;
    output_open(&output, options->output);
    /* A bundle or a results file can hold probes that are not in the catalogue yet. */
    settings.only = settings.from ? NULL : select_probe(options->subject, "--explain")->id;
    if (options->for_program != NULL) {
        measure_for_program(&bundle, &settings, options->for_program, TO_EXPLAIN);
    } else {
        measure(&bundle, &settings);
    }
    const struct words ids = select_ids(options->subject, "--explain", &bundle.results);
    if (ids.count != 1) {
        fail("--explain takes one probe, and '%s' names %zu", options->subject, ids.count);
    }
    const struct libprobe_finding *finding =
        libprobe_results_find(combine_results(&bundle.results, &settings), ids.items[0]);
    if (finding == NULL) {
        fail("--explain: %s has no measurement of %s", settings.from, ids.items[0]);
    }
    write_explanation(output.file, &bundle, finding, options);
    output_commit(&output);
    return compiler_of(&bundle.results)->tool_starts ? STATUS_DONE : STATUS_NO_OMPT;
}
