#include "../lines.h"

static bool needs_quotes(const char *text)
{
    for (const unsigned char *next = (const unsigned char *)text; *next; next++) {
        if (*next <= ' ' || *next > '~' || *next == '"' || *next == '\\') {
            return true;
        }
    }
    return !*text || *text == '#';
}

void libprobe_write_word(FILE *file, const char *text)
{
    if (!needs_quotes(text)) {
        fputs(text, file);
        return;
    }
    fputc('"', file);
    for (const unsigned char *next = (const unsigned char *)text; *next; next++) {
        if (*next == '"' || *next == '\\') {
            fprintf(file, "\\%c", *next);
        } else if (*next == '\n' || *next == '\t') {
            fputs(*next == '\n' ? "\\n" : "\\t", file);
        } else if (*next < ' ' || *next > '~') {
            fprintf(file, "\\x%02x", *next);
        } else {
            fputc(*next, file);
        }
    }
    fputc('"', file);
}
