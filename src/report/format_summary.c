/* The short report: what can hurt a tool, the worst first and a line each. The rest is counted. */
#include "formats.h"

#include "engine/coverage.h"
#include "formats/terminal.h"

#include <string.h>

enum {
    MOST_REASONS = 4
};

static bool is_open(const struct libprobe_finding *finding)
{
    return finding->verdict == OMPT_PROBE_UNKNOWN && !finding->is_irrelevant;
}

static const char *repair_mark(const struct libprobe_results *results,
                               const struct libprobe_finding *finding)
{
    const char *status = repair_coverage_on(finding->id, results).status;
    if (same_text(status, "none")) {
        return " ";
    }
    return same_text(status, "repaired") ? "R" : "r";
}

static void write_rank(FILE *file, const struct libprobe_results *results, const struct rank *rank,
                       int width)
{
    bool has_heading = false;
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct libprobe_finding *finding = &results->findings[i];
        if (!can_hurt(finding) || describe_finding(finding).rank != rank) {
            continue;
        }
        if (!has_heading) {
            fprintf(file, "\n%s: %s\n", styled("1;31", rank->title), rank->meaning);
            has_heading = true;
        }
        const struct libprobe_results *deciding = deciding_set(results->next, finding->id);
        const bool is_of_one = deciding && strstr(verdicts_by_compiler(results->next, finding->id),
                                                  verdict_words(OMPT_PROBE_ABSENT));
        fprintf(file, "%s %-*s %s%s%s\n", styled("32", repair_mark(results, finding)), width,
                finding->id, printable(describe_finding(finding).symptom),
                is_of_one ? FORMAT(" [%s]", printable(compiler_label(deciding))) : "",
                finding->origin == LIBPROBE_PRESET ? " [preset]" : "");
    }
}

static void write_harmful(FILE *file, const struct libprobe_results *results)
{
    size_t count = 0;
    size_t cured = 0;
    int width = 0;
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct libprobe_finding *finding = &results->findings[i];
        if (can_hurt(finding)) {
            count++;
            cured += same_text(repair_mark(results, finding), "R");
            width = (int)strlen(finding->id) > width ? (int)strlen(finding->id) : width;
        }
    }
    if (count == 0) {
        fputs("\nNo bug that can hurt a tool was found.\n", file);
        return;
    }
    fprintf(file, "\n%s",
            styled("1", FORMAT("%zu bug%s can hurt a tool.", count, count == 1 ? "" : "s")));
    if (results->repairs[0] == '\0') {
        fprintf(file,
                " `ompt-probe --repair -- PROGRAM` cures %zu, marked R (r: not fully, or not by "
                "default).",
                cured);
    }
    fputs("\n`ompt-probe --explain ID` gives the workaround for each.\n", file);
    for (size_t i = 0; i < LENGTH(ranks); i++) {
        write_rank(file, results, &ranks[i], width);
    }
}

/* Unknown is never folded away: each reason is given, with its probes or their number. */
static void write_unknown(FILE *file, const struct libprobe_results *results)
{
    struct words reasons = {0};
    size_t others = 0;
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct libprobe_finding *finding = &results->findings[i];
        size_t count = 0;
        if (!is_open(finding) || words_contain(reasons, finding->reason)) {
            continue;
        }
        if (reasons.count == MOST_REASONS) {
            others++;
            continue;
        }
        for (size_t later = i; later < results->finding_count; later++) {
            count += is_open(&results->findings[later]) &&
                     same_text(results->findings[later].reason, finding->reason);
        }
        if (reasons.count == 0) {
            fprintf(file, "\n%s: these could not be measured\n", styled("33", "Unknown"));
        }
        words_add(&reasons, finding->reason);
        fprintf(file, "  %s%s: %s\n", finding->id,
                count > 1 ? FORMAT(" and %zu more", count - 1) : "", printable(finding->reason));
    }
    if (others > 0) {
        fprintf(file, "  %zu more, for other reasons\n", others);
    }
}

void write_summary(FILE *file, const struct libprobe_results *results,
                   const struct options *options)
{
    size_t counts[OMPT_PROBE_NOT_APPLICABLE + 1] = {0};
    size_t irrelevant[OMPT_PROBE_NOT_APPLICABLE + 1] = {0};
    size_t elsewhere = 0;
    write_harmful(file, results);
    write_unknown(file, results);
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct libprobe_finding *finding = &results->findings[i];
        counts[finding->verdict] += !can_hurt(finding);
        irrelevant[finding->verdict] += finding->is_irrelevant;
        elsewhere += other_compilers_with(results, finding)[0] != '\0';
    }
    fprintf(
        file,
        "\nNot shown: %zu cosmetic, %zu absent, %zu not applicable. --verbose has everything.\n",
        counts[OMPT_PROBE_PRESENT] - irrelevant[OMPT_PROBE_PRESENT], counts[OMPT_PROBE_ABSENT],
        counts[OMPT_PROBE_NOT_APPLICABLE]);
    if (options->for_program != NULL) {
        fprintf(file,
                "Also not shown: %zu present and %zu unknown in constructs that this program does "
                "not use.\n",
                irrelevant[OMPT_PROBE_PRESENT], irrelevant[OMPT_PROBE_UNKNOWN]);
    } else if (elsewhere > 0) {
        fprintf(file, "Of the absent, %zu show on this runtime with another compiler's code.\n",
                elsewhere);
    }
}
