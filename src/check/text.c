/* The outcome of a check, for people. */
#include "formats.h"

#include "engine/coverage.h"
#include "formats/terminal.h"

enum {
    MOST_PLACES = 4,
    MOST_SENTENCES = 12,
    INDENT = 4
};

static size_t end_of_cause(const struct check_outcome *outcome, size_t start)
{
    size_t end = start;
    while (end < outcome->count && outcome->entries[end].cause == outcome->entries[start].cause) {
        end++;
    }
    return end;
}

const char *entry_text(const struct entry *entry)
{
    const uint64_t count = entry->finding.count;
    return FORMAT("%s%s%s (%s%s)", entry->place, entry->place[0] ? ": " : "",
                  entry->finding.message,
                  count == 1 ? "once" : FORMAT("%llu times", (unsigned long long)count),
                  entry->ranks.count ? FORMAT(", %s", numbers_text("rank", entry->ranks)) : "");
}

static const char *cure_text(const struct entry *entry)
{
    const char *id = entry->probe->id;
    const char *status = repair_coverage_of(id).status;
    if (same_text(status, "none")) {
        return "--repair does not cure it.";
    }
    if (same_text(status, "partial")) {
        return "--repair cures it in part.";
    }
    if (same_text(status, "needs_save")) {
        return "--repair cures it after --save.";
    }
    if (!same_text(status, "repaired")) {
        return FORMAT("--repair=default,%s cures it.", id);
    }
    return entry->is_behind_layer ? "The repair layer did not cure it here; -v says what was on."
                                  : "--repair cures it.";
}

const char *advice_text(const struct entry *entry)
{
    const struct rule *rule = entry->finding.rule;
    if (entry->probe == NULL) {
        return FORMAT("No probe has this pattern, so it may be a new bug. OpenMP 6.0, %s: %s",
                      rule->section, rule->text);
    }
    return FORMAT("Known as %s, a %s%s. %s\nWorkaround: %s", entry->probe->id,
                  class_name(entry->probe->class),
                  is_quirk(entry->probe) ? ", which is legal or disputed" : "", cure_text(entry),
                  probe_workaround(entry->probe));
}

static void write_indented(FILE *file, const char *text)
{
    const struct words paragraphs = words_of_list(text, "\n");
    for (size_t i = 0; i < paragraphs.count; i++) {
        write_paragraph(file, INDENT, "", paragraphs.items[i]);
    }
}

static void write_cause(FILE *file, const struct entry *entries, size_t count, bool verbose)
{
    fprintf(file, "\n%s: %s\n", harm_name(entries->harm), entries->finding.rule->id);
    for (size_t i = 0; i < count && (verbose || i < MOST_PLACES); i++) {
        fprintf(file, "%*s%s\n", INDENT, "", printable(entry_text(&entries[i])));
    }
    if (count > MOST_PLACES && !verbose) {
        write_indented(file, FORMAT("and at %zu more places", count - MOST_PLACES));
    }
    write_indented(file, advice_text(entries));
}

static const char *verdict_text(const struct check_outcome *outcome, size_t causes)
{
    const struct checked *totals = &outcome->totals;
    const char *events = FORMAT(
        "%llu events%s", (unsigned long long)totals->events,
        totals->samples ? FORMAT(" and %llu samples", (unsigned long long)totals->samples) : "");
    if (causes > 0) {
        return FORMAT("%zu finding%s in %s", causes, causes == 1 ? "" : "s", events);
    }
    if (outcome->gaps.count > 0 || outcome->deaths.count > 0) {
        return outcome->watch->reader.channel->recorders > 0 ? FORMAT("no verdict after %s", events)
                                                             : "nothing was checked";
    }
    return FORMAT("clean: no %sfinding in %s", outcome->count ? "harmful " : "", events);
}

/* Each stays on one line, where grep finds it. A job of many ranks can have thousands. */
static void write_sentences(FILE *file, const char *start, struct words sentences, const char *end,
                            bool verbose)
{
    for (size_t i = 0; i < sentences.count && (verbose || i < MOST_SENTENCES); i++) {
        fprintf(file, "%s%s%s\n", start, printable(sentences.items[i]), end);
    }
    if (sentences.count > MOST_SENTENCES && !verbose) {
        fprintf(file, "(%zu more such lines; -v shows them)\n", sentences.count - MOST_SENTENCES);
    }
}

static void write_deaths(FILE *file, const struct check_outcome *outcome, bool verbose)
{
    struct words messages = {0};
    struct words commands = {0};
    for (size_t i = 0; i < outcome->deaths.count; i++) {
        const struct blame blame = blame_for(outcome, &outcome->deaths.items[i]);
        words_add(&messages, blame.message);
        if (blame.confirmation != NULL) {
            words_add_new(&commands, blame.confirmation);
        }
    }
    write_sentences(file, "", messages, "", verbose);
    write_sentences(file, "    To confirm: ", commands, "", verbose);
    write_sentences(file, "    ", wait_sentences(outcome), "", true);
}

/* One line for the causes that do no harm, or for those that do and are legal. */
static void write_minor(FILE *file, const struct check_outcome *outcome, bool are_legal)
{
    const char *names = NULL;
    for (size_t i = 0; i < outcome->count; i = end_of_cause(outcome, i)) {
        const struct entry *entry = &outcome->entries[i];
        const char *name = entry->probe ? entry->probe->id : entry->finding.rule->id;
        if (!is_harmful(entry) && are_legal == (entry->harm > HARM_COSMETIC)) {
            names = names ? FORMAT("%s, %s", names, name) : name;
        }
    }
    if (names != NULL) {
        fprintf(file, "%s: %s\n", are_legal ? "legal or disputed" : "cosmetic", names);
    }
}

void write_check_text(FILE *file, const struct check_outcome *outcome)
{
    const bool verbose = outcome->watch->options->settings.verbose;
    size_t causes = 0;
    bool has_minor = false;
    for (size_t i = 0; i < outcome->count; i = end_of_cause(outcome, i)) {
        causes += is_harmful(&outcome->entries[i]);
        has_minor |= !is_harmful(&outcome->entries[i]);
    }
    fprintf(file, "ompt-probe: %s\n", verdict_text(outcome, causes));
    write_sentences(file, "", coverage_sentences(outcome), "", verbose);
    write_deaths(file, outcome, verbose);
    write_sentences(file, "The check is incomplete: ", outcome->gaps, ".", verbose);
    for (size_t i = 0; i < outcome->count; i = end_of_cause(outcome, i)) {
        if (is_harmful(&outcome->entries[i]) || verbose) {
            write_cause(file, &outcome->entries[i], end_of_cause(outcome, i) - i, verbose);
        }
    }
    if (has_minor && !verbose) {
        fputs(causes ? "\n" : "", file);
        write_minor(file, outcome, true);
        write_minor(file, outcome, false);
    }
    if (outcome->totals.consequences > 0 && verbose) {
        fprintf(file, "\nLeft out, as they follow from a finding: %llu breaches.\n",
                (unsigned long long)outcome->totals.consequences);
    }
}
