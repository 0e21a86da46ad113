/* The comment at the top of a reproducer: what is wrong, and how to build and run it. */
#include "self_judging.h"

#include "base/version.h"
#include "source/excerpt.h"

#include <string.h>

/* A blank breaks up what would end the comment, begin another, or be a trigraph. */
static const char *safe_in_comment(const char *text)
{
    text = printable(text);
    char *safe = arena_allocate(&lasting, (2 * strlen(text)) + 1);
    for (char *end = safe; *text != '\0'; text++) {
        *end++ = *text;
        if (!strncmp(text, "*/", 2) || !strncmp(text, "/*", 2) || !strncmp(text, "??", 2)) {
            *end++ = ' ';
        }
    }
    return safe;
}

/* Adds nothing for NULL. */
static void add_prose(struct words *lines, const char *label, const char *text)
{
    const struct words words = words_of_list(safe_in_comment(text ? text : ""), " ");
    if (words.count > 0) {
        words_add(lines, filled_lines(FORMAT(" * %-10s", label), " *           ", words));
    }
}

const char *heading_text(const struct probe *probe, const struct run *const *runs,
                         const char *build)
{
    struct words lines = {0};
    add_prose(&lines, "Settings:", "The program clears OMP_*, KMP_* and the like.");
    for (; *runs != NULL; runs++) {
        const struct run *run = *runs;
        for (size_t i = 0; i < LENGTH(run->environment) && run->environment[i] != NULL; i++) {
            add_prose(&lines, "", FORMAT("The run %s gets %s.", run->name, run->environment[i]));
        }
    }
    words_add(&lines, " *\n");
    add_prose(&lines, "Trouble:", probe->summary);
    add_prose(&lines, "Expected:", probe->requirement);
    add_prose(&lines, "Section:", probe->section);
    for (size_t i = 0; i < LENGTH(probe->reports); i++) {
        add_prose(&lines, i == 0 ? "Reports:" : "", probe->reports[i]);
    }
    add_prose(&lines, "Output:",
              "The events of each run, and as the last word the verdict: present if the trouble is "
              "there, absent if it is not, else not_applicable or unknown.");
    add_prose(&lines, "",
              probe->runs[0]->optimized
                  ? "Only optimized code shows it."
                  : "Build without optimization, which removes OpenMP constructs.");
    add_prose(&lines, "Read:",
              "The end of this file, from \"===== The scenario\". All before it is ompt-probe's "
              "recorder and the words of its judges.");
    return FORMAT(
        "/*\n * %s (OMPT %s)\n *\n * Build:    %s\n * Run:      ./%s\n%s *\n"
        " * Written by ompt-probe " OMPT_PROBE_VERSION ". This file carries no conditions.\n */\n",
        probe->id, class_name(probe->class), safe_in_comment(build), probe->id, joined(lines, ""));
}
