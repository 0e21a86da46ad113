#include "repairing.h"

#include "modules.h"
#include "selection.h"
#include "probes/harness/judge/catalogue.h"
#include "coverage.h"
#include "tool/repaired_recorder.h"
#include "repair/choice.h"

const char *checked_repairs(const char *typed)
{
    const char *inherited = getenv(REPAIR_LIST_VARIABLE);
    const char *source = typed[0] ? "--repair" : REPAIR_LIST_VARIABLE;
    const char *list = typed[0] || inherited == NULL ? typed : inherited;
    const struct repair_choice choice = choose_repairs(list);
    const char *name = in_lower_case(choice.mistake + (choice.mistake[0] == '-'));
    struct words known = {0};
    if (choice.mistake[0] == '\0') {
        return words_of_list(list, ", \t\r\n").count ? list : "default";
    }
    if (catalogue_find_probe(name) != NULL) {
        fail("%s: %s has no repair. %s", source, name, repair_coverage_of(name).note);
    }
    for (int i = 0; i < REPAIR_COUNT; i++) {
        words_add(&known, repair_id(i));
    }
    fail("%s: '%s' names no repair%s", source, printable(choice.mistake), suggestion(name, known));
}

const char *repair_library(void)
{
    return library_path_of(REPAIR_LIBRARY);
}

struct words repair_settings(const struct settings *settings)
{
    struct words changes = {0};
    words_add(&changes, FORMAT(REPAIR_LIST_VARIABLE "=%s", settings->repairs));
    if (settings->verbose) {
        words_add(&changes, REPAIR_VERBOSE_VARIABLE "=1");
    }
    return changes;
}

struct words recorder_repair_settings(const struct settings *settings)
{
    struct words changes = {0};
    if (settings->repairs != NULL) {
        changes = repair_settings(settings);
        words_add(&changes, FORMAT(REPAIRED_RECORDER_VARIABLE "=%s", repair_library()));
    }
    return changes;
}

const char *verdicts_for_repairs(const struct libprobe_results *results)
{
    struct words verdicts = {0};
    for (int i = 0; i < REPAIR_COUNT; i++) {
        const struct libprobe_finding *finding = libprobe_results_find(results, repair_id(i));
        if (finding != NULL && finding->verdict != OMPT_PROBE_UNKNOWN) {
            words_add(&verdicts,
                      FORMAT("%s=%s", finding->id, ompt_probe_verdict_name(finding->verdict)));
        }
    }
    return FORMAT("OMPT_PROBE_OVERRIDE=%s", joined(verdicts, ","));
}
