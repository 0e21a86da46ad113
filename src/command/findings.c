#include "findings.h"

#include "base/files.h"
#include "engine/sources.h"

#include <stdlib.h>

const char *release_text(const struct libprobe_library *library)
{
    const char *vendor = library->vendor[0] ? library->vendor : "unknown vendor";
    const int least = library->release_min;
    const int most = library->release_max;
    if (least == 0) {
        return most ? FORMAT("%s %d or earlier", vendor, most) : vendor;
    }
    if (most == 0) {
        return FORMAT("%s %d or later", vendor, least);
    }
    return least == most ? FORMAT("%s %d", vendor, least)
                         : FORMAT("%s %d to %d", vendor, least, most);
}

bool is_same_runtime(const struct libprobe_results *left, const struct libprobe_results *right)
{
    return same_text(left->runtime.path, right->runtime.path) &&
           same_text(left->runtime.vendor, right->runtime.vendor);
}

const char *verdicts_by_compiler(const struct libprobe_results *sets, const char *id)
{
    struct words verdicts = {0};
    for (const struct libprobe_results *set = sets; set != NULL; set = set->next) {
        const struct libprobe_finding *finding = measured_finding(set, id);
        if (finding != NULL && finding->origin == LIBPROBE_PRESET) {
            return "";
        }
        if (finding != NULL) {
            words_add(&verdicts,
                      FORMAT("%s: %s", compiler_label(set), verdict_words(finding->verdict)));
        }
    }
    return verdicts.count > 1 ? joined(verdicts, "; ") : "";
}

const struct rank ranks[] = {
    {"crash", "Crashes", "something dies or hangs"},
    {"structure", "Broken structure", "begins, ends or ids do not match, so tools abort or stop"},
    {"data", "Wrong data", "a wrong time, address, count or kind"},
    {"", "Other probes", "they do not state their harm"},
    {"cosmetic", "Cosmetic", "few tools will notice"},
};

static const struct rank *rank_of(enum harm harm)
{
    const struct rank *rank = ranks;
    while (!same_text(rank->harm, harm == HARM_UNSTATED ? "" : harm_name(harm))) {
        rank++;
    }
    return rank;
}

/* Results may hold a user's probe, which has its workaround with it, under a built-in one's id. */
struct description describe_finding(const struct libprobe_finding *finding)
{
    const struct probe *probe = catalogue_find_probe(finding->id);
    if (probe == NULL || (probe->source.folder != NULL && finding->workaround[0] != '\0')) {
        return (struct description){NULL, rank_of(HARM_UNSTATED), "", "", finding->workaround};
    }
    return (struct description){probe, rank_of(probe->harm), probe->summary,
                                probe->symptom ? probe->symptom : probe->summary,
                                probe_workaround(probe)};
}

bool can_hurt(const struct libprobe_finding *finding)
{
    return finding->verdict == OMPT_PROBE_PRESENT && !finding->is_irrelevant &&
           describe_finding(finding).rank != rank_of(HARM_COSMETIC);
}

const char *totals_text(const struct libprobe_results *results, const char *group)
{
    size_t counts[OMPT_PROBE_NOT_APPLICABLE + 1] = {0};
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct libprobe_finding *finding = &results->findings[i];
        counts[finding->verdict] += group == NULL || same_text(finding->group, group);
    }
    return FORMAT("%zu present, %zu absent, %zu not applicable, %zu unknown",
                  counts[OMPT_PROBE_PRESENT], counts[OMPT_PROBE_ABSENT],
                  counts[OMPT_PROBE_NOT_APPLICABLE], counts[OMPT_PROBE_UNKNOWN]);
}

const char *verdict_words(ompt_probe_verdict_t verdict)
{
    return verdict == OMPT_PROBE_NOT_APPLICABLE ? "not applicable"
                                                : ompt_probe_verdict_name(verdict);
}

const struct history *installed_history(void)
{
    static struct history history;
    if (history.count == 0) {
        const char *chosen = getenv("OMPT_PROBE_INSTALLED");
        const char *folder =
            source_path(is_folder(source_path("data")) ? "data/results" : "results");
        history = read_history(chosen ? chosen : folder);
    }
    return &history;
}

const char *other_compilers_with(const struct libprobe_results *results,
                                 const struct libprobe_finding *finding)
{
    const struct probe *probe = describe_finding(finding).probe;
    if (probe == NULL || finding->verdict != OMPT_PROBE_ABSENT || results->repairs[0] != '\0') {
        return "";
    }
    const struct words compilers =
        compilers_with_bug(installed_history(), probe, &results->runtime);
    struct words others = {0};
    for (size_t i = 0; i < compilers.count; i++) {
        if (!same_text(compilers.items[i], results->made_by)) {
            words_add(&others, compilers.items[i]);
        }
    }
    return joined(others, ", ");
}

static void json_bound(struct json *json, const char *name, int release)
{
    if (release == 0) {
        json_text(json, name, NULL);
    } else {
        json_number(json, name, release);
    }
}

void json_library_members(struct json *json, const struct libprobe_library *library)
{
    json_text(json, "path", library->path);
    json_text(json, "identity", library->identity);
    json_text(json, "vendor", library->vendor);
    json_bound(json, "release_min", library->release_min);
    json_bound(json, "release_max", library->release_max);
    json_text(json, "evidence", library->evidence);
}

void json_runtime(struct json *json, const struct libprobe_library *runtime,
                  const char *reported_version)
{
    json_object(json, "runtime", JSON_INLINE);
    json_library_members(json, runtime);
    json_text(json, "reported_version", reported_version);
    json_end(json);
}
