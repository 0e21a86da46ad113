#include "terminal.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_colour;

void choose_colour(const char *output)
{
    const char *terminal = getenv("TERM");
    has_colour = (output == NULL || same_text(output, "-")) && isatty(STDOUT_FILENO) &&
                 variable_value("NO_COLOR") == NULL && !(terminal && same_text(terminal, "dumb"));
}

const char *styled(const char *style, const char *text)
{
    return has_colour ? FORMAT("\033[%sm%s\033[0m", style, text) : text;
}

void write_paragraph(FILE *file, int indent, const char *label, const char *text)
{
    const int width = 100;
    if (text == NULL || text[0] == '\0') {
        return;
    }
    const struct words words = words_of_list(printable(text), " ");
    int column = fprintf(file, "%-*s", indent, label);
    for (size_t i = 0; i < words.count; i++) {
        if (i > 0 && column + 1 + (int)strlen(words.items[i]) > width) {
            fprintf(file, "\n%*s", indent, "");
            column = indent;
        } else if (i > 0) {
            column += fprintf(file, " ");
        }
        column += fprintf(file, "%s", words.items[i]);
    }
    fputc('\n', file);
}
