/* Cuts one form out of a sweep. */
#include "excerpt.h"

#include <string.h>

/* The lines between a function's brace and its first form, less variables that `block` lacks. */
static const char *opening_lines(const char *form, const char *block)
{
    const char *text = "";
    while (strncmp(form, "\n{\n", 3) != 0) {
        form--;
    }
    for (const char **line = lines_of(form + 3).items; !strstr(*line, "form(\""); line++) {
        const struct words declared = declared_names(*line);
        if (strchr("#\n", **line) == NULL &&
            (declared.count == 0 || words_contain(used_names(block), declared.items[0]))) {
            text = FORMAT("%s%s", text, *line);
        }
    }
    return text;
}

static const char *less_indented(const char *block)
{
    const struct words lines = lines_of(block);
    for (size_t i = 0; i < lines.count; i++) {
        lines.items[i] += lines.items[i][0] == ' ' ? 4 : 0;
    }
    return joined(lines, "");
}

const char *body_of_form(const char *source, const char *name)
{
    const char *form = name ? strstr(source, FORMAT("form(\"%s\"", name)) : NULL;
    if (form == NULL) {
        return "";
    }
    const char *start = strstr(form, "{\n") + 2;
    const char *block = text_between(start, strstr(start, "\n    }\n") + 1);
    const bool is_task_form = form[-1] == '_';
    return FORMAT("%s%s", opening_lines(form, block),
                  is_task_form
                      ? FORMAT("    if (is_last_thread()) {\n%s    }\n#pragma omp barrier\n"
                               "    passed(EVENT_sync_region, SYNC_BARRIER_EXPLICIT, ANY_COUNT);\n",
                               block)
                      : less_indented(block));
}
