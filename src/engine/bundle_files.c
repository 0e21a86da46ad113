/* A bundle as a folder. docs/formats.md lists what is in it. */
#include "bundle.h"

#include "base/files.h"
#include "libprobe/lines.h"
#include "engine/judge/old_logs.h"
#include "engine/own/own_probes.h"
#include "base/workspace.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST_SIGNATURE "ompt-probe-bundle"
#define MANIFEST_VERSION "1"

static const char *in_bundle(const struct bundle *bundle, const char *name)
{
    return FORMAT("%s/%s", bundle->folder, name);
}

bool is_bundle(const char *folder)
{
    return is_file(FORMAT("%s/manifest", folder)) && is_file(FORMAT("%s/build.results", folder));
}

static void read_results(struct libprobe_results *results, const char *path)
{
    struct libprobe_error error;
    struct libprobe_results *kept = arena_allocate(&lasting, sizeof *kept);
    if (!libprobe_results_read(kept, path, &error)) {
        fail("%s: %s", path, error.text);
    }
    *results = *kept;
}

static struct log read_log(const char *path, const char *run)
{
    struct libprobe_error error;
    struct log *logs;
    size_t count;
    size_t size;
    char *text = read_text(path, LOG_SIZE_LIMIT, &size);
    if (!log_parse(&lasting, text, size, &logs, &count, &error)) {
        fail("%s: %s", path, error.text);
    }
    if (count != 1 || !same_text(logs->run, run)) {
        fail("%s: this is not the one log of the run %s", path, run);
    }
    return *logs;
}

static void write_results_file(const struct libprobe_results *results, const char *path)
{
    FILE *file = create_file(path);
    struct libprobe_results own = *results;
    own.next = NULL;
    libprobe_results_write(&own, file);
    close_file(file, path);
}

static void write_manifest_line(FILE *file, struct words words)
{
    for (size_t i = 0; i < words.count; i++) {
        libprobe_write_word(file, words.items[i]);
        fputc(i + 1 < words.count ? ' ' : '\n', file);
    }
}

static void write_plan_of_part(const struct bundle *bundle, const struct bundle *further)
{
    const char *path = in_bundle(bundle, "manifest");
    FILE *file = create_file(path);
    write_manifest_line(file, WORDS(MANIFEST_SIGNATURE, MANIFEST_VERSION));
    if (bundle->runtime != NULL) {
        write_manifest_line(file, WORDS("runtime", bundle->runtime));
    }
    for (size_t i = 0; i < bundle->run_count; i++) {
        const struct planned_run *planned = &bundle->runs[i];
        write_manifest_line(file, WORDS(planned->program ? "run" : "unbuilt", planned->run->name,
                                        planned->program ? planned->program : planned->log.reason));
    }
    for (; further != NULL; further = further->next) {
        write_manifest_line(file, WORDS("compiler", base_name(further->folder)));
    }
    write_manifest_line(file, WORDS("end"));
    close_file(file, path);
    write_results_file(&bundle->results, in_bundle(bundle, "build.results"));
}

void bundle_write_plan(const struct bundle *bundle)
{
    write_plan_of_part(bundle, bundle->next);
    for (const struct bundle *part = bundle->next; part != NULL; part = part->next) {
        write_plan_of_part(part, NULL);
    }
    own_probes_store(bundle->folder);
}

static bool read_manifest_line(struct bundle *bundle, const struct libprobe_lines *lines)
{
    char *const *words = lines->words;
    const bool is_built = same_text(words[0], "run");
    if (lines->count == 2 && same_text(words[0], "runtime")) {
        bundle->runtime = words[1];
        return true;
    }
    if (lines->count == 2 && same_text(words[0], "compiler")) {
        return same_text(words[1], base_name(bundle_extend(bundle)->folder));
    }
    if (lines->count != 3 ||
        !(is_built ? !strchr(words[2], '/') : same_text(words[0], "unbuilt"))) {
        return false;
    }
    /* A run that this version no longer has is of no use to its probes. */
    const struct run *run = find_any_run(words[1]);
    if (run != NULL && is_built) {
        bundle_add_run(bundle, run)->program = words[2];
    } else if (run != NULL) {
        plan_failure(bundle_add_run(bundle, run), words[2]);
    }
    return true;
}

static void read_manifest(struct bundle *bundle, const char *path)
{
    struct libprobe_error error;
    struct libprobe_lines lines;
    size_t size;
    char *text = read_text(path, LOG_SIZE_LIMIT, &size);
    libprobe_lines_start(&lines, text, size);
    if (!libprobe_lines_next(&lines, &error) || lines.count != 2 ||
        !same_text(lines.words[0], MANIFEST_SIGNATURE)) {
        fail("%s: not the manifest of a bundle", path);
    }
    if (!same_text(lines.words[1], MANIFEST_VERSION)) {
        fail("%s: the bundle has format %.20s; a newer ompt-probe is needed", path, lines.words[1]);
    }
    while (libprobe_lines_next(&lines, &error)) {
        if (lines.count == 0) {
            fail("%s: the manifest is cut: it has no end line", path);
        }
        if (same_text(lines.words[0], "end") && bundle_find_run(bundle, HOST_CONTROL) != NULL) {
            return;
        }
        if (!read_manifest_line(bundle, &lines)) {
            fail("%s: line %u is not a line of a manifest", path, lines.number);
        }
    }
    fail("%s: %s", path, error.text);
}

void bundle_read_plan(struct bundle *bundle, const char *folder)
{
    if (!is_bundle(folder)) {
        fail("%s is not a bundle: %s", folder,
             is_folder(folder) ? "--build did not make it" : "there is no such folder");
    }
    *bundle = (struct bundle){.folder = real_path(folder)};
    own_probes_restore(bundle->folder);
    for (struct bundle *part = bundle; part != NULL; part = part->next) {
        read_manifest(part, in_bundle(part, "manifest"));
        read_results(&part->results, in_bundle(part, "build.results"));
    }
    bundle_link_results(bundle);
}

/* All logs are under the first part's logs/, so that they are always of one run. */
static const char *logs_of_part(const char *logs, const struct bundle *first,
                                const struct bundle *part)
{
    return part == first ? logs : FORMAT("%s/%s", logs, base_name(part->folder));
}

static void write_logs_of_part(const struct bundle *bundle, const char *fresh)
{
    mkdir(fresh, 0777);
    for (size_t i = 0; i < bundle->run_count; i++) {
        const char *path = FORMAT("%s/%s.log", fresh, bundle->runs[i].run->name);
        FILE *file = create_file(path);
        log_write(&bundle->runs[i].log, file);
        close_file(file, path);
    }
    write_results_file(&bundle->results, FORMAT("%s/run.results", fresh));
}

/* The new logs take the place of the old all at once. Several ranks of a launcher may race. */
void bundle_write_logs(const struct bundle *bundle)
{
    const char *staging = workspace_folder_in(bundle->folder);
    const char *fresh = FORMAT("%s/logs", staging);
    const char *logs = in_bundle(bundle, "logs");
    for (const struct bundle *part = bundle; part != NULL; part = part->next) {
        write_logs_of_part(part, logs_of_part(fresh, bundle, part));
    }
    for (int attempt = 0; rename(fresh, logs) != 0; attempt++) {
        if (attempt == 100) {
            fail("cannot replace %s: %s", logs, strerror(errno));
        }
        rename(logs, FORMAT("%s/old-%d", staging, attempt));
    }
}

static void read_logs_of_part(struct bundle *bundle, const char *logs)
{
    read_results(&bundle->results, FORMAT("%s/run.results", logs));
    for (size_t i = 0; i < bundle->run_count; i++) {
        const char *run = bundle->runs[i].run->name;
        bundle->runs[i].log = read_log(FORMAT("%s/%s.log", logs, run), run);
    }
}

bool bundle_read_logs(struct bundle *bundle)
{
    const char *logs = in_bundle(bundle, "logs");
    if (!is_folder(logs)) {
        return false;
    }
    for (struct bundle *part = bundle; part != NULL; part = part->next) {
        read_logs_of_part(part, logs_of_part(logs, bundle, part));
    }
    bundle_link_results(bundle);
    return true;
}

/* Signals wait while the workspace is open, so this is not interrupted. */
void replace_bundle(struct bundle *bundle, const char *folder)
{
    static const char built_files[] =
        "logs host-[0-9]* device-[0-9]* start_cxx start_fortran own-probes* compiler-[0-9]*";
    const struct words old = list_folder(folder);
    const struct words fresh = list_folder(bundle->folder);
    mkdir(folder, 0777);
    for (size_t i = 0; i < old.count; i++) {
        if (fits_any(old.items[i], built_files)) {
            remove_tree(FORMAT("%s/%s", folder, old.items[i]));
        }
    }
    for (size_t i = 0; i < fresh.count; i++) {
        const char *path = FORMAT("%s/%s", folder, fresh.items[i]);
        if (rename(in_bundle(bundle, fresh.items[i]), path) != 0) {
            fail("cannot write %s: %s", path, strerror(errno));
        }
    }
    bundle->folder = folder;
    for (struct bundle *part = bundle->next; part != NULL; part = part->next) {
        part->folder = in_bundle(bundle, base_name(part->folder));
    }
}
