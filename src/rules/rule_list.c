/* The list of all rules, and what it says about which of them apply and what they can name. */
#include "checker.h"

#include "base/text.h"

#include <string.h>

/* Filled before main, and constant from then on. */
static struct rule *rules;

void add_rule(struct rule *rule)
{
    struct rule **link = &rules;
    while (*link != NULL && strcmp((*link)->id, rule->id) < 0) {
        link = &(*link)->next;
    }
    rule->next = *link;
    *link = rule;
}

const struct rule *all_rules(void)
{
    return rules;
}

bool rule_names(const struct rule *rule, enum bug bug)
{
    for (size_t i = 0; i < MOST_BUGS_OF_RULE && bug != NO_BUG; i++) {
        if (rule->bugs[i] == bug) {
            return true;
        }
    }
    return false;
}

bool rule_applies(const struct checker *checker, const struct rule *rule)
{
    return !(rule->needs & (checker->unpromised | checker->absent)) &&
           !(rule->needs_data && checker->data_is_the_tools);
}

/* Whether the rule has this id, or names this probe. */
static bool is_about(const struct rule *rule, const char *id)
{
    bool is_named = same_text(rule->id, id);
    for (size_t i = 0; i < MOST_BUGS_OF_RULE && rule->bugs[i] != NO_BUG; i++) {
        is_named |= same_text(bug_id(rule->bugs[i]), id);
    }
    return is_named;
}

bool checker_can_see(const char *id, bool has_samples)
{
    for (const struct rule *rule = rules; rule != NULL; rule = rule->next) {
        if (is_about(rule, id) && (has_samples || !rule->needs_samples)) {
            return has_samples || !same_text(id, bug_id(BUG_sampled_task_info_invalid));
        }
    }
    return false;
}

static const char *reason_for_skipping(const struct checker *checker, const struct rule *rule)
{
    const uint64_t unpromised = rule->needs & checker->unpromised;
    const uint64_t absent = rule->needs & checker->absent;
    if (unpromised & checker->withheld) {
        return FORMAT("your tool does not register %s, and libomp can die of that callback",
                      event_type_name(__builtin_ctzll(unpromised & checker->withheld)));
    }
    if (unpromised != 0) {
        return FORMAT("the runtime does not promise every %s callback",
                      event_type_name(__builtin_ctzll(unpromised)));
    }
    if (absent != 0) {
        return FORMAT("the runtime sends no %s callback", event_type_name(__builtin_ctzll(absent)));
    }
    return "it writes and reads an ompt_data_t, and those belong to your tool";
}

const char *checker_blind_to(const struct checker *checker, const char *id)
{
    for (const struct rule *rule = rules; rule != NULL; rule = rule->next) {
        if (!checker->is_libomp && !same_text(rule->id, id) && is_about(rule, id)) {
            return "the check knows this bug only by its pattern on libomp, and the runtime is "
                   "another";
        }
        if (!rule_applies(checker, rule) && is_about(rule, id)) {
            return reason_for_skipping(checker, rule);
        }
    }
    return NULL;
}

void write_rules(FILE *file)
{
    fputs("| rule | harm | OpenMP 6.0 | what it asks | probes that it names |\n"
          "|---|---|---|---|---|\n",
          file);
    for (const struct rule *rule = rules; rule != NULL; rule = rule->next) {
        fprintf(file, "| `%s` | %s | %s | %s |", rule->id, harm_name(rule->harm), rule->section,
                rule->text);
        for (size_t i = 0; i < MOST_BUGS_OF_RULE && rule->bugs[i] != NO_BUG; i++) {
            fprintf(file, "%s `%s`", i ? "," : "", bug_id(rule->bugs[i]));
        }
        fputs(" |\n", file);
    }
}
