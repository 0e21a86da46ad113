/* Puts the stages together. */
#include "stages.h"

#include "engine/judge/facts.h"
#include "engine/judge/old_logs.h"
#include "base/files.h"
#include "libprobe/lines.h"
#include "selection.h"
#include "base/workspace.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void conclude_bundle(struct bundle *bundle)
{
    for (struct bundle *part = bundle; part != NULL; part = part->next) {
        gather_facts(part);
        judge_bundle(part);
    }
}

static void keep_selected(struct libprobe_results *results, const char *list)
{
    const struct words ids = select_ids(list, "--only", results);
    for (struct libprobe_results *set = results; set != NULL; set = set->next) {
        size_t kept = 0;
        for (size_t i = 0; i < set->finding_count; i++) {
            if (words_contain(ids, set->findings[i].id)) {
                set->findings[kept++] = set->findings[i];
            }
        }
        set->finding_count = kept;
    }
}

/* A probe that was asked for must not just vanish from the report. */
static void add_missing_as_unknown(struct libprobe_results *results, const char *list)
{
    const struct words ids = select_ids(list, "--only", results);
    for (size_t i = 0; i < ids.count; i++) {
        if (libprobe_results_find(results, ids.items[i]) == NULL) {
            add_finding(results, catalogue_find_probe(ids.items[i]))->reason =
                "it was not selected when these results were measured";
        }
    }
}

static bool uses_log(const struct probe *probe, const struct log *logs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (is_former_run_of(find_any_run(logs[i].run), probe)) {
            return true;
        }
        for (size_t run = 0; run < PROBE_RUN_LIMIT && probe->runs[run] != NULL; run++) {
            if (same_text(probe->runs[run]->name, logs[i].run)) {
                return true;
            }
        }
    }
    return false;
}

/* Logs alone do not identify their runtime, so libprobe never takes these results for one. */
static void judge_logs(struct bundle *bundle, const char *path, const struct log *logs,
                       size_t count)
{
    size_t probe_count;
    const struct probe *const *probes = catalogue_probes(&probe_count);
    bundle_start(bundle, folder_name(path));
    for (size_t i = 0; i < probe_count; i++) {
        if (uses_log(probes[i], logs, count)) {
            bundle_add_probe(bundle, probes[i]);
        }
    }
    for (size_t i = 0; i < bundle->run_count; i++) {
        plan_failure(&bundle->runs[i], FORMAT(NO_LOG_OF "%s", bundle->runs[i].run->name));
    }
    struct libprobe_compiler *compiler = &bundle->results.compilers[LIBPROBE_C];
    for (size_t i = 0; i < count; i++) {
        const struct run *run = find_any_run(logs[i].run);
        if (run == NULL) {
            fail("%s: no probe has a run named '%s'", path, logs[i].run);
        }
        bundle_add_run(bundle, run)->log = logs[i];
        if (!compiler->tool_starts) {
            const char *failure = why_no_tool(&logs[i]);
            compiler->tool_starts = failure == NULL;
            compiler->reason = failure ? failure : "";
        }
    }
    judge_bundle(bundle);
}

/* The first word. Empty if there is no line, and "?" if the first does not split into words. */
static const char *signature_of(const char *text)
{
    struct libprobe_lines lines;
    char *start = FORMAT("%.4096s", text);
    libprobe_lines_start(&lines, start, strlen(start));
    if (!libprobe_lines_next(&lines, NULL)) {
        return "?";
    }
    return lines.count > 0 ? lines.words[0] : "";
}

/* The file is read once, as it may be a pipe. */
static void load_file(struct bundle *bundle, const char *path)
{
    struct libprobe_error error;
    size_t size;
    char *text = read_text(path, LOG_SIZE_LIMIT, &size);
    const char *signature = signature_of(text);
    if (same_text(signature, LOG_SIGNATURE)) {
        struct log *logs;
        size_t count;
        if (!log_parse(&lasting, text, size, &logs, &count, &error)) {
            fail("%s: %s", path, error.text);
        }
        judge_logs(bundle, path, logs, count);
        return;
    }
    struct libprobe_results *kept = arena_allocate(&lasting, sizeof *kept);
    if (!libprobe_results_parse(kept, text, size, &error)) {
        fail("%s: %s%s", path, error.text,
             signature[0] != '\0' && !same_text(signature, "ompt-probe-results")
                 ? "; if it is quoted as in a mail, inside a Markdown fence or saved as UTF-16, "
                   "undo that"
                 : "");
    }
    for (struct libprobe_results *set = kept; set != NULL; set = set->next) {
        for (size_t i = 0; i < set->finding_count; i++) {
            set->findings[i].id = in_lower_case(set->findings[i].id);
        }
    }
    *bundle = (struct bundle){.folder = folder_name(path), .results = *kept};
}

static void load(struct bundle *bundle, const struct settings *settings)
{
    if (is_folder(settings->from)) {
        bundle_read_plan(bundle, settings->from);
        bundle_read_logs(bundle);
        conclude_bundle(bundle);
    } else {
        load_file(bundle, settings->from);
    }
    if (settings->only != NULL) {
        add_missing_as_unknown(&bundle->results, settings->only);
        keep_selected(&bundle->results, settings->only);
    }
}

/* Some repairs of devices act only where libprobe knows of the trouble, and it may know nothing of
 * this runtime yet. */
static void measure_for_repairs(struct bundle *bundle, const struct settings *settings)
{
    struct settings unrepaired = *settings;
    unrepaired.repairs = NULL;
    if (settings->repairs != NULL && built_program(bundle, DEVICE_CONTROL) != NULL) {
        run_bundle(bundle, &unrepaired);
        conclude_bundle(bundle);
    }
}

void measure(struct bundle *bundle, const struct settings *settings)
{
    if (settings->from != NULL) {
        load(bundle, settings);
    } else if (settings->launcher != NULL || settings->cross) {
        /* A compute node has its own /tmp, but usually sees the current folder. */
        build_with_all(bundle, settings, access(".", W_OK) == 0 ? "." : workspace_folder(), false);
        bundle_write_plan(bundle);
        launch_bundle(bundle, settings);
        conclude_bundle(bundle);
    } else {
        build_with_all(bundle, settings, workspace_folder(), true);
        measure_for_repairs(bundle, settings);
        run_bundle(bundle, settings);
        conclude_bundle(bundle);
    }
    workspace_close();
}

void build_into_folder(struct bundle *bundle, const struct settings *settings, const char *folder)
{
    char *target = FORMAT("%s", real_path(folder) ? real_path(folder) : folder);
    for (size_t end = strlen(target); end > 1 && target[end - 1] == '/'; end--) {
        target[end - 1] = '\0';
    }
    if (access(target, F_OK) == 0 && !is_bundle(target) &&
        (!is_folder(target) || list_folder(target).count > 0)) {
        fail("--build: %s exists, and is neither an empty folder nor a bundle", folder);
    }
    build_with_all(bundle, settings, is_folder(target) ? target : folder_name(target), false);
    bundle_write_plan(bundle);
    workspace_check_signals();
    replace_bundle(bundle, target);
    conclude_bundle(bundle);
    workspace_close();
}

void run_in_folder(struct bundle *bundle, const struct settings *settings, const char *folder)
{
    bundle_read_plan(bundle, folder);
    if (access(folder, W_OK) != 0) {
        fail("--run: cannot write the logs to %s: %s", folder, strerror(errno));
    }
    keep_selected(&bundle->results, settings->only);
    if (settings->only != NULL && bundle->results.finding_count == 0) {
        fail("--only: %s was built without %s", folder, settings->only);
    }
    for (struct bundle *part = bundle; part != NULL; part = part->next) {
        bundle_skip_unneeded_runs(part);
    }
    if (settings->launcher != NULL) {
        launch_bundle(bundle, settings);
        conclude_bundle(bundle);
    } else {
        run_bundle(bundle, settings);
        conclude_bundle(bundle);
        workspace_check_signals();
        bundle_write_logs(bundle);
    }
    workspace_close();
}
