/* Source text, line by line. */
#include "excerpt.h"

#include <string.h>

enum {
    LINE_WIDTH = 100
};

const char *text_between(const char *start, const char *end)
{
    return FORMAT("%.*s", (int)(end - start), start);
}

struct words lines_of(const char *text)
{
    struct words lines = {0};
    for (char *rest = FORMAT("%s", text); rest != NULL && *rest != '\0';) {
        words_add(&lines, FORMAT("%s\n", strsep(&rest, "\n")));
    }
    return lines;
}

bool shares_word(struct words some, struct words others)
{
    for (size_t i = 0; i < some.count; i++) {
        if (words_contain(others, some.items[i])) {
            return true;
        }
    }
    return false;
}

const char *chosen_lines(const char *text, const char *tag, struct words words)
{
    const struct words lines = lines_of(text);
    for (const char **line = lines.items; line < lines.items + lines.count; line++) {
        const char *end = strstr(*line, tag);
        if (end != NULL) {
            const bool is_chosen = shares_word(words_of_list(end + strlen(tag), " "), words);
            while (end > *line && end[-1] == ' ') {
                end--;
            }
            *line = is_chosen ? FORMAT("%s\n", text_between(*line, end)) : "";
        }
    }
    return joined(lines, "");
}

const char *without_lines_using(const char *text, struct words names)
{
    const struct words lines = lines_of(text);
    for (size_t i = 0; i < lines.count; i++) {
        lines.items[i] = shares_word(used_names(lines.items[i]), names) ? "" : lines.items[i];
    }
    return joined(lines, "");
}

const char *filled_lines(const char *head, const char *margin, struct words words)
{
    const char *text = "";
    const char *line = head;
    for (size_t i = 0; i < words.count; i++) {
        if (i > 0 && strlen(line) + strlen(words.items[i]) >= LINE_WIDTH) {
            text = FORMAT("%s%s\n", text, line);
            line = FORMAT("%s%s", margin, words.items[i]);
        } else {
            line = FORMAT("%s%s%s", line, i > 0 ? " " : "", words.items[i]);
        }
    }
    return FORMAT("%s%s\n", text, line);
}
