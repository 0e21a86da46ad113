/* --report, and its stages apart: --build and --run. */
#include "command/commands.h"
#include "formats.h"

#include "engine/cache.h"
#include "base/files.h"
#include "engine/selection.h"
#include "engine/stages.h"
#ifndef OMPT_PROBE_MINIMAL
#include "store/for_program.h"
#include "views/views.h"
#endif

static void write_results(FILE *file, const struct libprobe_results *results,
                          const struct options *options)
{
    (void)options;
    libprobe_results_write(results->next, file);
}

static format_writer *report_writer(const char *format)
{
    static const struct {
        const char *name;
        format_writer *write;
    } writers[] = {
        {"text", write_text},       {"json", write_json},   {"header", write_header},
        {"results", write_results}, {"shell", write_shell}, {"cmake", write_cmake},
#ifndef OMPT_PROBE_MINIMAL
        {"tap", write_tap},         {"junit", write_junit}, {"html", write_html},
#endif
    };
    for (size_t i = 0; i < LENGTH(writers); i++) {
        if (same_text(format, writers[i].name)) {
            return writers[i].write;
        }
    }
    fail("this copy was built for a configure script and lacks the format %s", format);
}

static void apply_preset(struct libprobe_results *results, const char *id,
                         ompt_probe_verdict_t verdict)
{
    struct libprobe_finding *finding = libprobe_results_find(results, id);
    finding = finding ? finding : add_finding(results, catalogue_find_probe(id));
    finding->verdict = verdict;
    finding->stored = OMPT_PROBE_UNKNOWN;
    finding->origin = LIBPROBE_PRESET;
    finding->reason = "preset by the user";
}

static void apply_presets(struct libprobe_results *results, const char *list)
{
    const struct words presets = words_of_list(list, ", \t\n");
    for (size_t i = 0; i < presets.count; i++) {
        const struct words sides = words_of_list(presets.items[i], "=");
        ompt_probe_verdict_t verdict;
        if (sides.count != 2 || !libprobe_parse_verdict(sides.items[1], &verdict)) {
            fail("--preset takes ID=present, absent, not_applicable or unknown, not '%s'",
                 presets.items[i]);
        }
        const struct words ids = select_ids(sides.items[0], "--preset", results);
        for (size_t id = 0; id < ids.count; id++) {
            apply_preset(results, ids.items[id], verdict);
        }
    }
}

static bool requirements_met(const struct libprobe_results *results, struct words required)
{
    bool met = true;
    for (size_t i = 0; i < required.count; i++) {
        const struct libprobe_finding *finding = libprobe_results_find(results, required.items[i]);
        if (finding == NULL || finding->verdict != OMPT_PROBE_ABSENT) {
            const char *each = verdicts_by_compiler(results->next, required.items[i]);
            fprintf(stderr, "ompt-probe: --require: %s is %s%s\n", required.items[i],
                    finding ? verdict_words(finding->verdict) : "not in these results",
                    each[0] ? FORMAT(" (%s)", printable(each)) : "");
            met = false;
        }
    }
    return met;
}

static struct words required_ids(const struct options *options,
                                 const struct libprobe_results *results)
{
    return options->require ? select_ids(options->require, "--require", results)
                            : (struct words){0};
}

int command_report(const struct options *options)
{
    format_writer *write = report_writer(options->format);
    struct settings settings = options->settings;
    struct output output;
    struct bundle bundle;
    output_open(&output, options->output);
    if (settings.from == NULL) {
        /* A mistake in a list should not cost a measurement. */
        libprobe_results_init(&bundle.results);
        required_ids(options, NULL);
        apply_presets(&bundle.results, options->presets);
    }
    if (settings.only != NULL && options->require != NULL) {
        settings.only = FORMAT("%s,%s", settings.only, options->require);
    }
    if (options->for_program != NULL) {
#ifdef OMPT_PROBE_MINIMAL
        fail("this copy was built for a configure script and lacks --for");
#else
        measure_for_program(&bundle, &settings, options->for_program, TO_REPORT);
#endif
    } else if (options->cache != NULL) {
        measure_with_cache(&bundle, &settings, options->cache);
    } else {
        measure(&bundle, &settings);
    }
    withdraw_outdated(&bundle.results);
    apply_presets(&bundle.results, options->presets);
    const struct libprobe_results *combined = combine_results(&bundle.results, &settings);
    if (combined->repairs[0] && words_contain(WORDS("header", "shell", "cmake"), options->format)) {
        fail("results of --repair do not go with --format %s, which a build would take for the "
             "runtime's own verdicts",
             options->format);
    }
    const struct words required = required_ids(options, combined);
    write(output.file, combined, options);
    output_commit(&output);

    const struct libprobe_compiler *compiler = compiler_of(&bundle.results);
    if (!compiler->tool_starts) {
        if (output.path != NULL || write != write_text) {
            fprintf(stderr, "ompt-probe: no OMPT tool could be started: %s\n",
                    printable(compiler->reason));
        }
        return STATUS_NO_OMPT;
    }
    return requirements_met(combined, required) ? STATUS_DONE : STATUS_UNMET;
}

int command_build(const struct options *options)
{
    struct bundle bundle;
    size_t built = 0;
    size_t planned_count = 0;
    const char *told = "";
    build_into_folder(&bundle, &options->settings, options->subject);
    for (const struct bundle *part = &bundle; part != NULL; part = part->next) {
        planned_count += part->run_count;
        for (size_t i = 0; i < part->run_count; i++) {
            const struct planned_run *planned = &part->runs[i];
            built += planned->program != NULL;
            if (planned->program == NULL && !same_text(planned->log.reason, told)) {
                told = planned->log.reason;
                printf("Not built%s: %s\n",
                       bundle.next ? FORMAT(" with %s", printable(compiler_label(&part->results)))
                                   : "",
                       printable(told));
            }
        }
    }
    printf("Built %zu of %zu runs in %s.\n", built, planned_count, printable(options->subject));
    return built > 0 ? STATUS_DONE : STATUS_NO_OMPT;
}

int command_run(const struct options *options)
{
    struct bundle bundle;
    run_in_folder(&bundle, &options->settings, options->subject);
    const struct libprobe_compiler *compiler = compiler_of(&bundle.results);
    if (!compiler->tool_starts) {
        printf("No OMPT tool could be started: %s\n", printable(compiler->reason));
        return STATUS_NO_OMPT;
    }
    withdraw_outdated(&bundle.results);
    printf("Ran on %s: %s.\nSee them with: ompt-probe --report --from %s\n",
           printable(release_text(&bundle.results.runtime)),
           totals_text(combine_results(&bundle.results, &options->settings), NULL),
           printable(shell_quoted(options->subject)));
    return STATUS_DONE;
}
