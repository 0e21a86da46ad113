#include "combined.h"

#include "base/table.h"
#include "engine/languages.h"

const struct libprobe_finding *measured_finding(const struct libprobe_results *set, const char *id)
{
    const struct libprobe_finding *finding = libprobe_results_find(set, id);
    return finding && !same_text(finding->reason, NO_FORTRAN_SCENARIO) ? finding : NULL;
}

bool is_outdated(const struct libprobe_finding *finding)
{
    const struct probe *probe = catalogue_find_probe(finding->id);
    return probe != NULL && finding->origin == LIBPROBE_MEASURED &&
           finding->verdict != OMPT_PROBE_UNKNOWN &&
           !is_still_true(probe, finding->revision, finding->verdict == OMPT_PROBE_PRESENT);
}

void withdraw_outdated(struct libprobe_results *sets)
{
    for (struct libprobe_results *set = sets; set != NULL; set = set->next) {
        for (size_t i = 0; i < set->finding_count; i++) {
            struct libprobe_finding *finding = &set->findings[i];
            if (is_outdated(finding)) {
                finding->stored = finding->verdict;
                finding->verdict = OMPT_PROBE_UNKNOWN;
                finding->reason = FORMAT(
                    "stored as %s, but measured by an older revision of the probe; measure again",
                    ompt_probe_verdict_name(finding->stored));
            }
        }
    }
}

/* Absent weighs least, as it must hold for each compiler. A preset is for all of them. Between
 * unknowns, what was stored decides in the same way. */
static int weight_of(const struct libprobe_finding *finding)
{
    static const int weights[] = {[OMPT_PROBE_ABSENT] = 1,
                                  [OMPT_PROBE_NOT_APPLICABLE] = 2,
                                  [OMPT_PROBE_UNKNOWN] = 3,
                                  [OMPT_PROBE_PRESENT] = 4};
    if (finding == NULL || same_text(finding->reason, NO_FORTRAN_SCENARIO)) {
        return 0;
    }
    const int weight = finding->origin == LIBPROBE_PRESET ? 5 : weights[finding->verdict];
    return (weight * (int)LENGTH(weights)) + weights[finding->stored];
}

const struct libprobe_results *deciding_set(const struct libprobe_results *sets, const char *id)
{
    const struct libprobe_results *deciding = NULL;
    int most = 0;
    for (const struct libprobe_results *set = sets; set != NULL; set = set->next) {
        const int weight = weight_of(libprobe_results_find(set, id));
        if (weight > most) {
            most = weight;
            deciding = set;
        }
    }
    return deciding;
}

const char *compiler_label(const struct libprobe_results *set)
{
    /* libprobe does not tell C++ from C, and a reader must. */
    if (set->language == LIBPROBE_CXX && set->made_by[0] != '\0') {
        return FORMAT("%s (C++)", set->made_by);
    }
    return set->made_by[0] ? set->made_by : compiler_of(set)->command;
}

/* What the sets so far say of one probe. A table of these keeps large files from costing the
 * square of their size, as deciding_set would. */
struct vote {
    const struct libprobe_finding *finding; /* that weighs most */
    const struct libprobe_results *set;
    unsigned verdicts; /* a bit for each */
};

static void combine_findings(struct libprobe_results *combined, const struct libprobe_results *sets)
{
    struct table votes = {0};
    for (const struct libprobe_results *set = sets; set != NULL; set = set->next) {
        for (size_t i = 0; i < set->finding_count; i++) {
            const struct libprobe_finding *finding = &set->findings[i];
            struct vote *vote = table_find(&votes, 0, name_key(finding->id));
            if (vote == NULL) {
                vote = table_add(&votes, 0, name_key(finding->id), sizeof *vote);
                APPEND(&lasting, combined->findings, combined->finding_count, *finding);
            }
            if (vote->finding == NULL || weight_of(finding) > weight_of(vote->finding)) {
                *vote = (struct vote){finding, set, vote->verdicts};
            }
            vote->verdicts |= weight_of(finding) > 0 ? 1U << finding->verdict : 0;
        }
    }
    for (size_t i = 0; i < combined->finding_count; i++) {
        struct libprobe_finding *finding = &combined->findings[i];
        const struct vote *vote = table_find(&votes, 0, name_key(finding->id));
        *finding = *vote->finding;
        if (finding->origin == LIBPROBE_MEASURED && __builtin_popcount(vote->verdicts) > 1) {
            finding->reason = FORMAT("with %s: %s", compiler_label(vote->set), finding->reason);
        }
    }
    table_clear(&votes);
}

const struct libprobe_results *first_in_language(const struct libprobe_results *sets,
                                                 enum libprobe_language language)
{
    while (sets != NULL && sets->language != language) {
        sets = sets->next;
    }
    return sets;
}

/* Release 0.1.0 named C++ and Fortran compilers, and measured only C. That still holds for the C++
 * compiler of the same installation. */
static bool is_left_out(const struct libprobe_results *sets, const struct settings *settings,
                        enum libprobe_language language)
{
    const struct libprobe_compiler *named = &sets->compilers[language];
    if (sets->language == LIBPROBE_C && named->command[0] != '\0') {
        return named->version[0] == '\0' || !same_text(named->version, compiler_of(sets)->version);
    }
    return settings->from != NULL && project_uses(settings, language);
}

static void withdraw_absences(struct libprobe_results *combined, enum libprobe_language language)
{
    for (size_t i = 0; i < combined->finding_count; i++) {
        struct libprobe_finding *finding = &combined->findings[i];
        if (finding->depends_on_compiler && finding->verdict == OMPT_PROBE_ABSENT &&
            finding->origin == LIBPROBE_MEASURED) {
            finding->verdict = OMPT_PROBE_UNKNOWN;
            finding->reason =
                FORMAT("these results lack the code in %s; measure again with --%s",
                       known_languages[language].title, known_languages[language].option);
        }
    }
}

struct libprobe_results *combine_results(struct libprobe_results *sets,
                                         const struct settings *settings)
{
    struct libprobe_results *combined = arena_allocate(&lasting, sizeof *combined);
    struct libprobe_results nothing;
    libprobe_results_init(&nothing);
    *combined = *sets;
    combined->next = sets;
    combined->findings = NULL;
    combined->finding_count = 0;
    combine_findings(combined, sets);
    for (enum libprobe_language language = 0; language < LIBPROBE_LANGUAGE_COUNT; language++) {
        const struct libprobe_results *set = first_in_language(sets, language);
        if (set != NULL || sets->language != LIBPROBE_C) {
            combined->compilers[language] = *compiler_of(set ? set : &nothing);
        }
        if (set == NULL && is_left_out(sets, settings, language)) {
            withdraw_absences(combined, language);
        }
    }
    return combined;
}
