/* The results of --test-tool, for people and for machines. */
#include "trial.h"

#include "formats/json.h"
#include "formats/junit.h"
#include "formats/terminal.h"

#include <strings.h>

enum {
    MOST_NAMES = 6,
    SHAPE_BITS = 32
};

static bool is_blamed_on(const struct failure *failure, const char *blame)
{
    return blame == NULL || same_text(failure->blame, blame);
}

/* The failures of one trial stand together. */
size_t count_failed(const struct tool_test *test, const char *blame)
{
    const struct tool_trial *counted = NULL;
    size_t count = 0;
    for (size_t i = 0; i < test->failure_count; i++) {
        if (is_blamed_on(&test->failures[i], blame)) {
            count += test->failures[i].attempt->trial != counted;
            counted = test->failures[i].attempt->trial;
        }
    }
    return count;
}

static size_t count_run(const struct tool_test *test)
{
    size_t count = 0;
    for (size_t i = 0; i < test->trial_count; i++) {
        count += test->trials[i]->has_run;
    }
    return count;
}

static const char *ending_text(const struct attempt *attempt)
{
    const char *frame = attempt->lines[LINE_FRAME];
    return FORMAT("%s%s%s", attempt->lines[LINE_ENDING], frame ? ", at " : "", frame ? frame : "");
}

static const char *proof_text(const struct failure *failure)
{
    static const char *const results[] = {
        [PROOF_NOT_CURED] = "A rerun behind the repairs did not cure it.",
        [PROOF_CHANGED] =
            "That was in a rerun behind the repairs; without them it fails elsewhere.",
        [PROOF_UNSTEADY] = "It fails only in some reruns, so they prove nothing."};
    const char *suspect = failure->probe ? failure->probe : failure->rule;
    if (failure->proof == PROOF_CURED) {
        return FORMAT("%s cause is %s%s: a rerun with --repair=%s cured it.",
                      same_text(failure->cure, failure->probe) ? "The" : "One", failure->probe,
                      same_text(failure->blame, "tool") ? ", which is legal" : "", failure->cure);
    }
    const char *reruns = results[failure->proof];
    const char *unchecked = failure->attempt->lines[LINE_UNCHECKED];
    if (suspect == NULL && unchecked != NULL) {
        return FORMAT("%s Its last events were not checked: %s.", reruns, unchecked);
    }
    return suspect ? FORMAT("%s The runtime had broken a rule: %s.", reruns, suspect) : reruns;
}

static const char *failure_text(const struct failure *failure)
{
    const struct attempt *attempt = failure->attempt;
    const char *last_event = attempt->lines[LINE_LAST_EVENT];
    return FORMAT("It %s.%s%s %s", ending_text(attempt),
                  attempt->message ? FORMAT(" It said: \"%s\".", attempt->message) : "",
                  last_event ? FORMAT(" Last event: %s.", last_event) : "", proof_text(failure));
}

static bool is_same_failure(const struct failure *one, const struct failure *other)
{
    return same_text(one->blame, other->blame) && same_text(proof_text(one), proof_text(other)) &&
           failed_alike(one->attempt, other->attempt);
}

static const char *shape_text(int shape)
{
    return shape ? shape_id(shape) : "none";
}

/* The commonest first: "foreign (98), teams (2)". `counts` is by bit, from 1, and is used up. */
static const char *shapes_text(size_t counts[SHAPE_BITS], size_t total)
{
    const char *text = NULL;
    for (size_t left = total; left > 0;) {
        int most = 0;
        for (int bit = 1; bit < SHAPE_BITS; bit++) {
            most = counts[bit] > counts[most] ? bit : most;
        }
        const char *name = shape_text(most ? 1 << (most - 1) : 0);
        if (counts[most] == total) {
            return FORMAT("shape %s", name);
        }
        text = FORMAT("%s %s (%zu)", text ? FORMAT("%s,", text) : "shapes", name, counts[most]);
        left -= counts[most];
        counts[most] = 0;
    }
    return text;
}

static void write_names(FILE *file, struct words names, bool verbose)
{
    const size_t more = verbose || names.count <= MOST_NAMES ? 0 : names.count - MOST_NAMES;
    names.count -= more;
    const char *text =
        FORMAT("Scenarios: %s%s", joined(names, ", "), more ? FORMAT(" and %zu more", more) : "");
    write_paragraph(file, 6, "", text);
}

/* One line for this failure and all later ones like it, which it marks as written. */
static void write_distinct(FILE *file, const struct tool_test *test, size_t first, bool *is_written)
{
    const bool verbose = test->options->settings.verbose;
    const struct failure *failure = &test->failures[first];
    struct words names = {0};
    size_t count = 0;
    size_t shapes[SHAPE_BITS] = {0};
    for (size_t i = first; i < test->failure_count; i++) {
        const struct attempt *attempt = test->failures[i].attempt;
        if (!is_written[i] && is_same_failure(failure, &test->failures[i])) {
            is_written[i] = true;
            count++;
            shapes[ffs(failed_shape(attempt))]++;
            words_add_new(&names, attempt->trial->name);
        }
    }
    fprintf(file, "  %s, %s: %s\n", count == 1 ? "once" : FORMAT("%zu times", count),
            shapes_text(shapes, count), printable(failure_text(failure)));
    write_names(file, names, verbose);
    const struct words output = words_of_list(failure->attempt->output, "\n");
    for (size_t line = 0; verbose && line < output.count; line++) {
        fprintf(file, "      | %s\n", printable(output.items[line]));
    }
}

static void write_blamed(FILE *file, const struct tool_test *test, const char *blame,
                         const char *heading)
{
    bool *is_written = arena_allocate(&lasting, test->failure_count + 1);
    if (count_failed(test, blame) > 0) {
        fprintf(file, "\n%s\n", heading);
    }
    for (size_t i = 0; i < test->failure_count; i++) {
        if (!is_written[i] && is_blamed_on(&test->failures[i], blame)) {
            write_distinct(file, test, i, is_written);
        }
    }
}

static void write_text(FILE *file, const struct tool_test *test)
{
    const bool verbose = test->options->settings.verbose;
    fprintf(file, "%s: %zu of %zu scenarios failed, %zu by the tool's fault\n",
            printable(test->tool), count_failed(test, NULL), count_run(test),
            count_failed(test, "tool"));
    write_blamed(file, test, "tool", "The tool is to blame: its events were legal");
    write_blamed(file, test, "runtime", "The runtime is to blame");
    write_blamed(file, test, "unknown", "The blame is unknown");
    if (count_failed(test, "tool") > 0) {
        fputs("\nIf the tool is not meant for a shape, leave that out with --shapes -NAME.\n",
              file);
    }
    struct words reasons = {0};
    for (size_t i = 0; i < test->trial_count; i++) {
        if (test->trials[i]->not_run != NULL) {
            words_add(&reasons, FORMAT("%s: %s", test->trials[i]->name, test->trials[i]->not_run));
        }
    }
    if (reasons.count > 0) {
        fprintf(file, "\n%zu cannot run here, or not in every shape%s\n", reasons.count,
                verbose ? "" : "; -v says why");
    }
    for (size_t i = 0; verbose && i < reasons.count; i++) {
        fprintf(file, "  %s\n", printable(reasons.items[i]));
    }
}

static void write_json_failure(struct json *json, const struct failure *failure)
{
    const struct attempt *attempt = failure->attempt;
    json_object(json, NULL, JSON_INLINE);
    json_text(json, "scenario", attempt->trial->name);
    json_text(json, "shape", shape_id(failed_shape(attempt)));
    json_text(json, "ending", ending_text(attempt));
    json_text(json, "frame", attempt->lines[LINE_FRAME]);
    json_text(json, "message", attempt->message);
    json_text(json, "blame", failure->blame);
    json_text(json, "event", attempt->lines[LINE_CALLBACK]);
    json_text(json, "last_event", attempt->lines[LINE_LAST_EVENT]);
    json_text(json, "rule", is_blamed_on(failure, "tool") ? NULL : failure->rule);
    json_text(json, "probe", is_blamed_on(failure, "tool") ? NULL : failure->probe);
    json_bool(json, "cured", failure->proof == PROOF_CURED);
    json_text(json, "repair", failure->cure);
    json_end(json);
}

static void write_json(FILE *file, const struct tool_test *test)
{
    struct json json = {.file = file};
    json_object(&json, NULL, JSON_LINES);
    json_number(&json, "schema", 1);
    json_text(&json, "tool", test->tool);
    json_number(&json, "scenarios", (int64_t)count_run(test));
    json_array(&json, "failures", JSON_LINES);
    for (size_t i = 0; i < test->failure_count; i++) {
        write_json_failure(&json, &test->failures[i]);
    }
    json_end(&json);
    json_array(&json, "not_run", JSON_LINES);
    for (size_t i = 0; i < test->trial_count; i++) {
        if (test->trials[i]->not_run != NULL) {
            json_object(&json, NULL, JSON_INLINE);
            json_text(&json, "scenario", test->trials[i]->name);
            json_text(&json, "reason", test->trials[i]->not_run);
            json_end(&json);
        }
    }
    json_end(&json);
    json_end(&json);
}

/* Only the tool's own failures fail, as in the exit status. */
static void add_junit_case(struct junit *suite, const struct tool_test *test,
                           const struct tool_trial *trial)
{
    enum junit_result result = trial->has_run ? JUNIT_PASSED : JUNIT_SKIPPED;
    const char *message = trial->has_run ? NULL : trial->not_run;
    const char *details = NULL;
    for (size_t i = 0; i < test->failure_count; i++) {
        const struct failure *failure = &test->failures[i];
        if (failure->attempt->trial != trial) {
            continue;
        }
        const char *text =
            FORMAT("Blame: %s, shape %s. %s", failure->blame,
                   shape_text(failed_shape(failure->attempt)), failure_text(failure));
        details = FORMAT("%s%s\n%s", details ? details : "", text, failure->attempt->output);
        if (result != JUNIT_FAILED) {
            result = is_blamed_on(failure, "tool") ? JUNIT_FAILED : JUNIT_SKIPPED;
            message = text;
        }
    }
    junit_add(suite, NULL, trial->name, result, "tool", message, details);
}

void write_tool_test(FILE *file, const struct tool_test *test)
{
    if (same_text(test->options->format, "json")) {
        write_json(file, test);
    } else if (same_text(test->options->format, "junit")) {
        struct junit suite = {.name = "ompt-probe.test-tool"};
        junit_add_property(&suite, "tool", test->tool);
        for (size_t i = 0; i < test->trial_count; i++) {
            add_junit_case(&suite, test, test->trials[i]);
        }
        junit_write(file, &suite);
    } else {
        write_text(file, test);
    }
}
