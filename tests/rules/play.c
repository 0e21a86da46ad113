/*
 * Usage: play [--cover] FILE...
 *
 * Feeds the checker the streams in these files, with no runtime, and prints each case whose
 * findings are not the expected ones. With --cover, it also prints each rule that no case breaks,
 * and each probe that a rule lists and no case names. A line of a file is one of
 *
 *     part NAME                   starts lines that later ones can use
 *     case TITLE                  starts a stream
 *     use NAME...                 stands for the lines of those parts
 *     THREAD TYPE [begin|end] FIELD=VALUE...   a message; see event_parse.h and message_text.c
 *     blind ID                    expects that this rule or probe cannot be seen
 *     => RULE[:PROBE]... | clean | incomplete  ends a stream, with all its findings
 *
 * Each stream is played once more as if another runtime had sent it, which must name no probe.
 */
#include "message_text.h"

#include "base/text.h"
#include "rules/checker.h"

#include <stdlib.h>
#include <string.h>

struct part {
    const char *name;
    struct words lines;
};

static struct part *parts;
static size_t part_count;
static struct words covered; /* ids of rules and probes */
static int failures;

static void report(const char *where, const char *trouble)
{
    printf("%s: %s\n", where, trouble);
    failures++;
}

static struct words lines_of_part(const char *name)
{
    for (size_t i = 0; i < part_count; i++) {
        if (same_text(parts[i].name, name)) {
            return parts[i].lines;
        }
    }
    fail("no part is called '%s'", name);
}

static struct checker *play(struct words lines, bool as_other_runtime)
{
    struct checker *checker = arena_allocate(&lasting, sizeof *checker);
    for (size_t i = 0; i < lines.count; i++) {
        if (strncmp(lines.items[i], "blind ", strlen("blind ")) != 0) {
            struct message message = message_of_text(lines.items[i]);
            if (as_other_runtime && message.event.type == EVENT_start_tool) {
                strcpy(message.event.name, "another runtime");
            }
            checker_feed(checker, &message);
        }
    }
    return checker;
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static const char *sorted_line(struct words words)
{
    qsort((void *)words.items, words.count, sizeof *words.items, compare_texts);
    return words_join(words);
}

static struct words outcome_of(struct checker *checker)
{
    struct words outcome = {0};
    if (checker_finish(checker) != NULL) {
        words_add(&outcome, "incomplete");
    }
    for (const struct finding *each = checker->results.findings; each; each = each->next) {
        const char *name =
            each->probe ? FORMAT("%s:%s", each->rule->id, each->probe) : each->rule->id;
        if (!words_contain(outcome, name)) {
            words_add(&outcome, name);
            words_extend(&covered, words_of_list(name, ":"));
        }
    }
    if (outcome.count == 0) {
        words_add(&outcome, "clean");
    }
    return outcome;
}

static void check_blindness(const char *where, const struct checker *checker, struct words lines)
{
    for (size_t i = 0; i < lines.count; i++) {
        const struct words words = words_of_list(lines.items[i], " ");
        if (same_text(words.items[0], "blind") && !checker_blind_to(checker, words.items[1])) {
            report(where, FORMAT("the checker claims to see %s", words.items[1]));
        }
    }
}

static void check_case(const char *where, struct words lines, struct words expected)
{
    struct checker *checker = play(lines, false);
    const char *found = sorted_line(outcome_of(checker));
    if (!same_text(found, sorted_line(expected))) {
        report(where, FORMAT("expected %s, got %s", sorted_line(expected), found));
        for (const struct finding *f = checker->results.findings; f; f = f->next) {
            printf("    event %llu: %s\n", (unsigned long long)f->first, f->message);
        }
    }
    check_blindness(where, checker, lines);

    checker = play(lines, true);
    checker_finish(checker);
    for (const struct finding *each = checker->results.findings; each; each = each->next) {
        if (each->probe != NULL) {
            report(where, FORMAT("%s is named on another runtime", each->probe));
        }
    }
}

static void read_cases(const char *path)
{
    FILE *file = fopen(path, "r");
    struct part open_case = {0};
    struct part *open = NULL;
    char line[1000];
    if (file == NULL) {
        fail("cannot read %s", path);
    }
    for (int number = 1; fgets(line, sizeof line, file) != NULL; number++) {
        line[strcspn(line, "#\n")] = '\0';
        const struct words words = words_of_list(line, " ");
        const char *keyword = words.count ? words.items[0] : "";
        const struct words rest = {words.items + (words.count > 0),
                                   words.count - (words.count > 0)};
        const bool starts = same_text(keyword, "part") || same_text(keyword, "case");
        if (words.count == 0) {
            continue;
        }
        if (starts ? open == &open_case || rest.count == 0 : open == NULL) {
            fail("%s:%d: a case starts with `case TITLE` and ends with `=>`", path, number);
        }
        if (same_text(keyword, "part")) {
            APPEND(&lasting, parts, part_count, (struct part){.name = rest.items[0]});
            open = &parts[part_count - 1];
        } else if (starts) {
            open_case = (struct part){.name = FORMAT("%s:%d: %s", path, number, line)};
            open = &open_case;
        } else if (same_text(keyword, "use")) {
            for (size_t i = 0; i < rest.count; i++) {
                words_extend(&open->lines, lines_of_part(rest.items[i]));
            }
        } else if (same_text(keyword, "=>")) {
            check_case(open->name, open->lines, rest);
            open = NULL;
        } else {
            words_add(&open->lines, FORMAT("%s", line + strspn(line, " ")));
        }
    }
    if (open == &open_case) {
        fail("%s: its last case has no `=>`", path);
    }
    fclose(file);
}

static void check_coverage(void)
{
    for (const struct rule *rule = all_rules(); rule != NULL; rule = rule->next) {
        if (!words_contain(covered, rule->id)) {
            report(rule->id, "no case breaks this rule");
        }
    }
    for (enum bug bug = NO_BUG + 1; bug < BUG_COUNT; bug++) {
        if (checker_can_see(bug_id(bug), true) != words_contain(covered, bug_id(bug))) {
            report(bug_id(bug), "a rule lists this probe, and no case names it");
        }
    }
}

int main(int count, char **arguments)
{
    const bool covers = count > 1 && same_text(arguments[1], "--cover");
    for (int i = 1 + covers; i < count; i++) {
        read_cases(arguments[i]);
    }
    if (covers) {
        check_coverage();
    }
    return failures > 0;
}
