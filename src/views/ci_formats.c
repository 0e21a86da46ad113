/* TAP and JUnit XML. absent passes and present fails, but for a quirk, which is legal. What was not
 * decided is skipped. */
#include "views.h"

#include "columns.h"
#include "formats/junit.h"
#include "formats/json.h"

static const char *skip_reason(const struct libprobe_finding *finding)
{
    return finding->is_irrelevant ? "the program does not use this construct"
                                  : FORMAT("%s: %s", cell_words(finding), finding->reason);
}

static bool is_met(const struct libprobe_finding *finding)
{
    return finding->verdict == OMPT_PROBE_PRESENT && !finding->is_irrelevant;
}

static bool is_present_quirk(const struct libprobe_finding *finding)
{
    return is_met(finding) && same_text(finding->class_name, class_name(QUIRK));
}

static void write_tap_field(FILE *file, const char *name, const char *text)
{
    fprintf(file, "  %s: ", name);
    write_json_string(file, printable(text));
    fputc('\n', file);
}

void write_tap(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    const struct libprobe_compiler *compiler = compiler_of(results);
    (void)options;
    fprintf(file, "TAP version 13\n1..%zu\n# compiler: %s\n# runtime: %s %s\n",
            results->finding_count, printable(compiler->version),
            printable(release_text(&results->runtime)), printable(results->runtime.path));
    if (results->repairs[0] != '\0') {
        fprintf(file, "# repaired: %s\n", printable(results->repairs));
    }
    if (!compiler->tool_starts) {
        fprintf(file, "Bail out! No OMPT tool could be started: %s\n", printable(compiler->reason));
        return;
    }
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct libprobe_finding *finding = &results->findings[i];
        const bool is_present = is_met(finding);
        fprintf(file, "%s %zu - %s", is_present ? "not ok" : "ok", i + 1, finding->id);
        if (!is_present && finding->verdict != OMPT_PROBE_ABSENT) {
            fprintf(file, " # SKIP %s", printable(skip_reason(finding)));
        }
        fputs(is_present_quirk(finding) ? " # TODO a quirk, which is legal\n" : "\n", file);
        if (is_present) {
            fputs("  ---\n", file);
            write_tap_field(file, "message", describe_finding(finding).summary);
            write_tap_field(file, "class", finding->class_name);
            write_tap_field(file, "reason", finding->reason);
            fputs("  ...\n", file);
        }
    }
}

void write_junit(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    const struct libprobe_compiler *compiler = compiler_of(results);
    struct junit suite = {.name = "ompt-probe"};
    (void)options;
    junit_add_property(&suite, "compiler", compiler->version);
    junit_add_property(&suite, "runtime", release_text(&results->runtime));
    junit_add_property(&suite, "runtime.path", results->runtime.path);
    junit_add_property(&suite, "runtime.identity", results->runtime.identity);
    junit_add_property(&suite, "device", results->offload.device_kind);
    if (results->repairs[0] != '\0') {
        junit_add_property(&suite, "repairs", results->repairs);
    }
    if (!compiler->tool_starts) {
        junit_add(&suite, NULL, "tool_starts", JUNIT_ERROR, NULL, compiler->reason, NULL);
    }
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct libprobe_finding *finding = &results->findings[i];
        if (is_present_quirk(finding)) {
            junit_add(&suite, finding->group, finding->id, JUNIT_SKIPPED, NULL,
                      FORMAT("a quirk, which is legal: %s", describe_finding(finding).summary),
                      finding->reason);
        } else if (is_met(finding)) {
            junit_add(&suite, finding->group, finding->id, JUNIT_FAILED, finding->class_name,
                      describe_finding(finding).summary, finding->reason);
        } else {
            junit_add(&suite, finding->group, finding->id,
                      finding->verdict == OMPT_PROBE_ABSENT ? JUNIT_PASSED : JUNIT_SKIPPED, NULL,
                      skip_reason(finding), NULL);
        }
    }
    junit_write(file, &suite);
}
