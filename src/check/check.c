/* --check: runs a program, and holds its events to the rules. --rules lists those. */
#include "formats.h"

#include "base/files.h"
#include "command/commands.h"
#include "engine/selection.h"
#include "watch/program.h"

#include <errno.h>
#include <string.h>

#define HARMS WORDS("all", "crash", "structure", "data", "cosmetic")

/* An id that no run can show would pass every time. */
static void check_required_name(const char *name, const struct options *options)
{
    if (words_contain(HARMS, name) || checker_can_see(name, options->samples)) {
        return;
    }
    if (checker_can_see(name, true)) {
        fail("--require: --check cannot see %s without --sample", name);
    }
    struct words known = select_ids(NULL, "--require", NULL);
    if (words_contain(known, name)) {
        fail("--require: --check cannot see %s in a program's events. Measure it with --report "
             "--require %s",
             name, name);
    }
    words_extend(&known, HARMS);
    for (const struct rule *rule = all_rules(); rule != NULL; rule = rule->next) {
        words_add(&known, rule->id);
    }
    fail("--require: '%s' is no harm, rule or probe%s", name, suggestion(name, known));
}

/* The list of --require, in small letters; empty if it has none. */
static struct words required_names(const struct options *options)
{
    const char *list = options->require ? options->require : "";
    const struct words names = words_of_list(in_lower_case(list), ",");
    for (size_t i = 0; i < names.count; i++) {
        check_required_name(names.items[i], options);
    }
    if (names.count == 0 && list[0] != '\0') {
        fail("--require names nothing");
    }
    return names;
}

static bool is_required(const struct entry *entry, struct words required)
{
    if (required.count == 0) {
        return is_harmful(entry);
    }
    return words_contain(required, "all") || words_contain(required, entry->finding.rule->id) ||
           words_contain(required, harm_name(entry->harm)) ||
           (entry->probe && words_contain(required, entry->probe->id));
}

static bool is_unmet(const struct check_outcome *outcome, struct words required)
{
    bool is_found = false;
    for (size_t i = 0; i < outcome->count; i++) {
        is_found |= is_required(&outcome->entries[i], required);
    }
    return is_found || outcome->gaps.count > 0 || outcome->deaths.count > 0;
}

static void add_unchecked_names(struct check_outcome *outcome, struct words required)
{
    for (size_t i = 0; i < required.count; i++) {
        const char *name = required.items[i];
        const char *reason = words_contain(HARMS, name) ? NULL : why_not_applied(outcome, name);
        if (reason != NULL) {
            words_add(&outcome->gaps,
                      FORMAT("%s is required, and was not checked: %s", name, reason));
        }
    }
}

static void write_outcome(struct destination *destination, const struct check_outcome *outcome)
{
    const char *format = outcome->watch->options->format;
    const bool is_text = same_text(format, "text");
    check_writer *writer = same_text(format, "json") ? write_check_json : write_check_junit;
    struct output output;
    output_open(&output, NULL);
    (is_text ? write_check_text : writer)(output.file, outcome);
    destination_begin(destination);
    for (char *rest = FORMAT("%s", output_text(&output)); rest != NULL && *rest != '\0';) {
        fprintf(destination->lines.file, "%s%s\n", is_text ? rank_prefix() : "",
                strsep(&rest, "\n"));
    }
    destination_close(destination);
    if (destination->error != 0) {
        tell_user(FORMAT("cannot write %s: %s", destination->name, strerror(destination->error)));
    }
}

int command_check(const struct options *options)
{
    static struct destination destination;
    static struct watch watch;
    open_check(&watch, options);
    const struct words required = required_names(options);
    destination_open(&destination, options->output, watch.launch.path);
    watch_start(&watch, &destination);
    struct check_outcome outcome = finish_check(&watch);
    add_unchecked_names(&outcome, required);
    write_outcome(&destination, &outcome);
    symbolizers_end();
    if (watch.status != 0) {
        return program_pass_on(watch.status);
    }
    if (destination.error != 0 && destination.error != EPIPE) {
        return STATUS_BAD_INPUT;
    }
    return options->require && is_unmet(&outcome, required) ? STATUS_UNMET : STATUS_DONE;
}

int command_rules(const struct options *options)
{
    struct output output;
    output_open(&output, options->output);
    write_rules(output.file);
    output_commit(&output);
    return STATUS_DONE;
}
