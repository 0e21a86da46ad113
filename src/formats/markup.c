#include "markup.h"

#include "base/files.h"

#include <ctype.h>
#include <string.h>

const char *escaped(const char *text, struct words pairs)
{
    struct output output;
    output_open(&output, NULL);
    while (*text != '\0') {
        size_t i = 0;
        while (i < pairs.count && strncmp(text, pairs.items[i], strlen(pairs.items[i])) != 0) {
            i += 2;
        }
        if (i < pairs.count) {
            fputs(pairs.items[i + 1], output.file);
            text += strlen(pairs.items[i]);
        } else {
            fputc(*text++, output.file);
        }
    }
    return output_text(&output);
}

/* XML has no U+FFFE or U+FFFF. */
const char *markup_escaped(const char *text)
{
    return escaped(printable(text),
                   WORDS("&", "&#38;", "<", "&#60;", ">", "&#62;", "\"", "&#34;", "'", "&#39;",
                         "\xef\xbf\xbe", "\xef\xbf\xbd", "\xef\xbf\xbf", "\xef\xbf\xbd"));
}

const char *markdown_escaped(const char *text)
{
    text = printable(text);
    char *result = arena_allocate(&lasting, (5 * strlen(text)) + 1);
    for (char *end = result; *text != '\0'; text++) {
        /* Inside a word an underscore is no markup, and names are full of them. */
        const bool is_inside = *text == '_' && end > result && isalnum((unsigned char)text[-1]) &&
                               isalnum((unsigned char)text[1]);
        if (strchr("<>&", *text) != NULL) {
            end += sprintf(end, "&#%d;", *text);
        } else {
            end += sprintf(end, strchr("\\`*_[]|!#~$", *text) && !is_inside ? "\\%c" : "%c", *text);
        }
    }
    return result;
}

void write_c_string(FILE *file, const char *text, size_t length)
{
    fputc('"', file);
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)text[i];
        if (byte == '\n') {
            fputs("\\n", file);
        } else if (byte == '"' || byte == '\\' || byte == '?') { /* ?? starts a trigraph */
            fprintf(file, "\\%c", byte);
        } else if (byte < ' ' || byte > '~' || byte == '*') {
            fprintf(file, "\\%03o", byte);
        } else {
            fputc(byte, file);
        }
    }
    fputc('"', file);
}
