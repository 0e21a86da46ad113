/* Joins the harness, one probe's scenarios and judge, and templates/runner.c into one file. */
#include "self_judging.h"

#include "subject.h"

#include "engine/own/own_probes.h"
#include "engine/sources.h"
#include "source/excerpt.h"

#include <string.h>

/* What the probe reaches of the files of its runs: their scenarios, or else their judging half.
 * Each ends with a table for the runner. */
static const char *half_of_probe(const struct probe *probe, const struct run *const *runs,
                                 struct joining *joining)
{
    const bool is_scenario = words_contain(joining->defined, "PROBE_SCENARIO");
    struct words texts = {0};
    struct words roots = {0};
    const char *rows = "";
    for (; *runs != NULL; runs++) {
        words_add(&texts, joined_source(joining, own_probes_source(&(*runs)->source)));
        const char *name = is_scenario ? FORMAT("scenario_%s", run_scenario(*runs))
                                       : FORMAT("run_%s", (*runs)->name);
        words_add(&roots, name);
        rows = is_scenario ? FORMAT("%s    {\"%s\", %s},\n", rows, run_scenario(*runs), name)
                           : FORMAT("%s    &%s,\n", rows, name);
    }
    if (is_scenario) {
        return FORMAT("%s\nconst struct scenario scenario_table[] = {\n%s    {NULL, NULL}};\n",
                      reached_source(joined(texts, ""), roots), rows);
    }
    words_add(&texts, joined_source(joining, own_probes_source(&probe->source)));
    words_add(&roots, FORMAT("judge_%s", probe->id));
    return FORMAT("%s\nconst struct run *const reproduced_runs[] = {\n%s    NULL};\n",
                  reached_source(joined(texts, ""), roots), rows);
}

/* The halves and the plumbing were separate programs, so their names may meet. */
static const char *with_own_names(const char *half, const char *others, const char *suffix)
{
    const struct words own = declared_names(half);
    const struct words taken = declared_names(others);
    struct words pairs = {0};
    for (size_t i = 0; i < own.count; i++) {
        const char *name = own.items[i];
        if (words_contain(taken, name) &&
            !words_contain(WORDS("scenario_table", "reproduced_runs"), name)) {
            words_extend(&pairs, WORDS(name, FORMAT("&_%s", suffix)));
        }
    }
    return with_replacements(half, pairs);
}

/* A runtime may lack teams or devices. Unless the probe is about them, the file must link without.
 */
static const char *optional_constructs(const struct run *const *runs, const char *scenario)
{
    const char *teams = "#define HAS_HOST_TEAMS 0\n";
    bool has_devices = strstr(scenario, "_device") != NULL;
    for (; *runs != NULL; runs++) {
        teams = (*runs)->shapes & SHAPE_TEAMS ? "#define TEAMS_ARE_OPTIONAL\n" : teams;
        has_devices |= ((*runs)->shapes & SHAPE_EACH_DEVICE) != 0;
    }
    return FORMAT("%s%s", words_contain(used_names(scenario), "teams") ? "" : teams,
                  has_devices ? "" : "#define DEVICES_ARE_OPTIONAL\n");
}

static const char *settings_text(const struct probe *probe, double timeout)
{
    const char *folder = probe->source.folder;
    return FORMAT("#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n#define REPRODUCED_ID \"%s\"\n"
                  "#define TIMEOUT_SECONDS %.0f\n%s"
                  "#pragma GCC diagnostic ignored \"-Wunused-function\"\n",
                  probe->id, timeout < 1 ? 1 : timeout,
                  folder ? FORMAT("#define PROBE_FOLDER \"%s\"\n", folder) : "");
}

/* The control run comes first. A sweep that only adds to a probe's own runs is left out, unless it
 * alone shows the bug. */
static void choose_runs(const struct run **runs, const struct probe *probe,
                        const struct run *deciding)
{
    *runs = probe->control;
    runs += probe->control != NULL;
    for (size_t i = 0; i < PROBE_RUN_LIMIT && probe->runs[i] != NULL; i++) {
        if (probe->runs[i] == deciding || !is_added_sweep(probe->runs[i], probe)) {
            *runs++ = probe->runs[i];
        }
    }
}

/* Unless a run traces, these macros stand in for the recorder's files that do. */
static const char *without_tracing(struct joining *harness, const struct run *const *runs)
{
    const struct words files = WORDS("device_tracing.h", "device_tracing.c", "device_records.c");
    for (; *runs != NULL; runs++) {
        if ((*runs)->tracing) {
            return "";
        }
    }
    for (size_t i = 0; i < files.count; i++) {
        words_add(&harness->joined, source_path(FORMAT("src/tool/recorder/%s", files.items[i])));
    }
    return "#define start_device_trace(...) (void)0\n#define forget_device_trace(...) (void)0\n";
}

/* The runner and the harness, whole, with the headers of ours that the probe includes. */
static const char *plumbing_text(const struct run *const *runs, const struct joining *halves)
{
    struct joining harness = {.defined = halves[1].defined, .takes_harness = true};
    struct words texts = {0};
    words_add(&harness.joined, source_path("probes/harness/probe.h"));
    words_add(&texts, without_tracing(&harness, runs));
    words_add(&texts, joined_source(&harness, source_path("src/reproducer/templates/runner.c")));
    const struct words headers = CHAINED(halves[0].left_out, halves[1].left_out);
    for (size_t i = 0; i < headers.count; i++) {
        words_add(&texts, joined_source(&harness, headers.items[i]));
    }
    return joined(texts, "");
}

const char *self_judging_text(const struct probe *probe, const struct run *deciding,
                              const struct settings *settings, const char *source)
{
    const struct run *runs[PROBE_RUN_LIMIT + 2] = {NULL};
    choose_runs(runs, probe, deciding);
    const char *device = probe_group(probe) != GROUP_HOST ? "PROBE_OFFLOAD" : "";
    struct joining halves[] = {{.defined = WORDS("PROBE_SCENARIO", device)},
                               {.defined = WORDS(device)}};
    const char *scenario = half_of_probe(probe, runs, &halves[0]);
    const char *judge = half_of_probe(probe, runs, &halves[1]);
    const char *plumbing = plumbing_text(runs, halves);
    scenario = with_own_names(scenario, plumbing, "of_scenario");
    judge = with_own_names(judge, FORMAT("%s%s", plumbing, scenario), "of_judge");
    return FORMAT(
        "%s%s%s%s\n"
        "/* ===== The scenario. Marks and notes are logged among the OMPT events. */\n\n%s\n"
        "/* ===== The judge. A failed need means unknown, a failed expectation present. */\n\n%s",
        heading_text(probe, runs, long_build_line(settings, probe, source)),
        settings_text(probe, settings->timeout), optional_constructs(runs, scenario), plumbing,
        scenario, judge);
}
