#include "history.h"

#include "base/files.h"

#include <fnmatch.h>
#include <string.h>

/* A bit for each release of LLVM. */
struct record {
    const char *compilers;
    uint64_t present;
    uint64_t absent;
};

struct records {
    struct record *items;
    size_t count;
};

struct history read_history(const char *folder)
{
    const struct words names = list_folder(folder);
    struct history history = {0};
    for (size_t i = 0; i < names.count; i++) {
        struct libprobe_results *set = arena_allocate(&lasting, sizeof *set);
        struct libprobe_error error;
        const char *path = FORMAT("%s/%s", folder, names.items[i]);
        if (fnmatch("*.results", path, 0) == 0 && is_file(path) &&
            libprobe_results_read(set, path, &error)) {
            for (; set != NULL; set = set->next) {
                set->store = path;
                APPEND(&lasting, history.sets, history.count, set);
            }
        }
    }
    return history;
}

static ompt_probe_verdict_t verdict_in(const struct libprobe_results *set,
                                       const struct probe *probe)
{
    const struct libprobe_finding *finding = libprobe_results_find(set, probe->id);
    const bool counts =
        finding && finding->origin == LIBPROBE_MEASURED &&
        is_still_true(probe, finding->revision, finding->verdict == OMPT_PROBE_PRESENT);
    return counts ? finding->verdict : OMPT_PROBE_UNKNOWN;
}

static struct record *record_for(struct records *records, const char *compilers)
{
    for (size_t i = 0; i < records->count; i++) {
        if (same_text(records->items[i].compilers, compilers)) {
            return &records->items[i];
        }
    }
    APPEND(&lasting, records->items, records->count, (struct record){compilers, 0, 0});
    return &records->items[records->count - 1];
}

static const char *compiler_family(const char *compiler)
{
    return FORMAT("%.*s", (int)strcspn(compiler, "-"), compiler);
}

/* With `families`, releases of a compiler stand apart only where they disagree there. */
static struct records gather_records(const struct history *history, const struct probe *probe,
                                     struct records *families)
{
    struct records records = {0};
    for (size_t i = 0; i < history->count; i++) {
        const struct libprobe_results *set = history->sets[i];
        const struct libprobe_library *library =
            probe_group(probe) == GROUP_HOST ? &set->runtime : &set->offload.library;
        const ompt_probe_verdict_t verdict = verdict_in(set, probe);
        if (!same_text(library->vendor, "LLVM") || library->release_min != library->release_max ||
            library->release_min < 1 || library->release_min > 62 ||
            (verdict != OMPT_PROBE_PRESENT && verdict != OMPT_PROBE_ABSENT)) {
            continue;
        }
        const char *name = probe->depends_on_compiler ? compiler_family(set->made_by) : "";
        const struct record *family = families ? record_for(families, name) : NULL;
        struct record *record = record_for(
            &records, family && (family->present & family->absent) ? set->made_by : name);
        *(verdict == OMPT_PROBE_PRESENT ? &record->present : &record->absent) |=
            UINT64_C(1) << library->release_min;
    }
    return records;
}

/* "9 to 13, 15" */
static const char *releases_text(uint64_t releases)
{
    const char *text = "";
    while (releases != 0) {
        const int first = __builtin_ctzll(releases);
        const int last = first + __builtin_ctzll(~(releases >> first)) - 1;
        text = FORMAT("%s%s%d%s", text, text[0] ? ", " : "", first,
                      last > first ? FORMAT(" to %d", last) : "");
        releases &= ~UINT64_C(0) << (last + 1);
    }
    return text;
}

static const char *sighting_text(const struct record *record, const char *library)
{
    const uint64_t later = record->absent & ~UINT64_C(0) << (64 - __builtin_clzll(record->present));
    const char *fix = "";
    if (later != 0) {
        const uint64_t first = later & -later;
        fix = FORMAT("; %s %d", record->present & first >> 1 ? "fixed in" : "fixed by",
                     __builtin_ctzll(later));
    }
    return FORMAT("%s %s%s%s%s", library, releases_text(record->present),
                  record->compilers[0] ? " with " : "", record->compilers, fix);
}

struct words sightings_of(const struct history *history, const struct probe *probe)
{
    const char *library = probe_group(probe) == GROUP_HOST ? "libomp" : "libomptarget";
    struct records families = gather_records(history, probe, NULL);
    const struct records records = gather_records(history, probe, &families);
    struct words lines = {0};
    uint64_t absent = 0;
    for (size_t i = 0; i < records.count; i++) {
        struct record *record = &records.items[i];
        absent |= record->absent;
        for (struct record *other = record + 1; other < records.items + records.count; other++) {
            if (record->present != 0 && other->present == record->present &&
                other->absent == record->absent) {
                record->compilers = FORMAT("%s, %s", record->compilers, other->compilers);
                other->present = 0;
            }
        }
        if (record->present != 0) {
            words_add(&lines, sighting_text(record, library));
        }
    }
    if (lines.count == 0 && absent != 0) {
        words_add(&lines, FORMAT("none of %s %s", library, releases_text(absent)));
    }
    return lines;
}

struct words compilers_with_bug(const struct history *history, const struct probe *probe,
                                const struct libprobe_library *runtime)
{
    struct words compilers = {0};
    for (size_t i = 0; i < history->count && probe->depends_on_compiler; i++) {
        const struct libprobe_results *set = history->sets[i];
        const bool is_same_release = runtime->release_min != 0 &&
                                     same_text(set->runtime.vendor, runtime->vendor) &&
                                     set->runtime.release_min == runtime->release_min &&
                                     set->runtime.release_max == runtime->release_max;
        if ((is_same_release || same_text(set->runtime.identity, runtime->identity)) &&
            verdict_in(set, probe) == OMPT_PROBE_PRESENT) {
            words_add_new(&compilers, set->made_by);
        }
    }
    return compilers;
}
