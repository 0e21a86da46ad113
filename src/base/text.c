#include "text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(&lasting, format, arguments);
    va_end(arguments);
    show_progress(NULL);
    fprintf(stderr, "ompt-probe: %s\n", printable(message));
    exit(STATUS_BAD_INPUT);
}

void show_progress(const char *text)
{
    static bool showing;
    const char *terminal = getenv("TERM");
    if ((text != NULL || showing) && isatty(STDERR_FILENO) && terminal != NULL &&
        !same_text(terminal, "dumb")) {
        fprintf(stderr, "\r\033[K%.70s", text ? printable(text) : "");
        showing = text != NULL;
    }
}

size_t utf8_length(const char *text)
{
    static const unsigned long least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4) {
        return 0;
    }
    const size_t length = 2 + (size_t)(bytes[0] >= 0xe0) + (size_t)(bytes[0] >= 0xf0);
    unsigned long code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least[length] || code > 0x10ffff || is_surrogate ? 0 : length;
}

const char *printable(const char *text)
{
    char *result = arena_allocate(&lasting, 4 * strlen(text) + 1);
    for (char *end = result; *text != '\0';) {
        const unsigned char byte = (unsigned char)*text;
        const size_t length = utf8_length(text);
        if (length == 0 || byte < ' ' || byte == 0x7f ||
            (byte == 0xc2 && (unsigned char)text[1] < 0xa0)) {
            end += sprintf(end, "\\x%02x", byte);
            text++;
        } else {
            end = mempcpy(end, text, length);
            text += length;
        }
    }
    return result;
}

bool same_text(const char *left, const char *right)
{
    return strcmp(left, right) == 0;
}

bool fits_any(const char *text, const char *patterns)
{
    const struct words list = words_of_list(patterns, " ");
    for (size_t i = 0; i < list.count; i++) {
        if (fnmatch(list.items[i], text, 0) == 0) {
            return true;
        }
    }
    return false;
}

const char *in_lower_case(const char *text)
{
    char *lowered = FORMAT("%s", text);
    for (char *letter = lowered; *letter != '\0'; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return lowered;
}

const char *first_line(const char *text)
{
    text += strspn(text, " \t\r\n");
    return FORMAT("%.*s", (int)strcspn(text, "\r\n"), text);
}

const char *variable_value(const char *name)
{
    const char *value = getenv(name);
    return value != NULL && value[0] != '\0' ? value : NULL;
}

void words_add(struct words *words, const char *word)
{
    APPEND(&lasting, words->items, words->count, word);
}

void words_add_new(struct words *words, const char *word)
{
    if (!words_contain(*words, word)) {
        words_add(words, word);
    }
}

void words_extend(struct words *words, struct words more)
{
    for (size_t i = 0; i < more.count; i++) {
        words_add(words, more.items[i]);
    }
}

struct words words_chained(const struct words *lists, size_t count)
{
    struct words all = {0};
    for (size_t i = 0; i < count; i++) {
        words_extend(&all, lists[i]);
    }
    return all;
}

bool words_contain(struct words words, const char *word)
{
    for (size_t i = 0; i < words.count; i++) {
        if (*words.items[i] == *word && same_text(words.items[i], word)) {
            return true;
        }
    }
    return false;
}

static bool escapes_next(const char *text, char quote)
{
    return text[0] == '\\' && text[1] != '\0' && quote != '\'' &&
           (quote == '\0' || strchr("\"\\$`", text[1]) != NULL);
}

struct words words_split(const char *text, const char *what)
{
    struct words words = {0};
    text = text ? text : "";
    char *end = arena_allocate(&lasting, strlen(text) + 1);
    while (*(text += strspn(text, " \t\r\n")) != '\0') {
        char quote = '\0';
        words_add(&words, end);
        for (; *text != '\0' && (quote != '\0' || !strchr(" \t\r\n", *text)); text++) {
            if (escapes_next(text, quote)) {
                *end++ = *++text;
            } else if (quote == '\0' && (*text == '\'' || *text == '"')) {
                quote = *text;
            } else if (*text == quote) {
                quote = '\0';
            } else {
                *end++ = *text;
            }
        }
        if (quote != '\0') {
            fail("%s has a %c that is not closed", what, quote);
        }
        end++;
    }
    return words;
}

struct words words_of_list(const char *text, const char *separators)
{
    struct words words = {0};
    while (text != NULL && *text != '\0') {
        const char *end = text + strcspn(text, separators);
        const char *next = *end ? end + 1 : end;
        while (text < end && isspace((unsigned char)*text)) {
            text++;
        }
        while (end > text && isspace((unsigned char)end[-1])) {
            end--;
        }
        if (end > text) {
            words_add(&words, FORMAT("%.*s", (int)(end - text), text));
        }
        text = next;
    }
    return words;
}

const char *shell_quoted(const char *word)
{
    size_t plain = 0;
    while (word[plain] &&
           (isalnum((unsigned char)word[plain]) || strchr("+,-./:=@_", word[plain]))) {
        plain++;
    }
    if (plain > 0 && word[plain] == '\0') {
        return word;
    }
    char *result = arena_allocate(&lasting, 4 * strlen(word) + 3);
    char *end = stpcpy(result, "'");
    for (; *word != '\0'; word++) {
        end = *word == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, word, 1);
    }
    *end = '\'';
    return result;
}

const char *joined(struct words words, const char *separator)
{
    size_t size = 1;
    for (size_t i = 0; i < words.count; i++) {
        size += strlen(words.items[i]) + strlen(separator);
    }
    char *result = arena_allocate(&lasting, size);
    char *end = result;
    for (size_t i = 0; i < words.count; i++) {
        end = stpcpy(stpcpy(end, i > 0 ? separator : ""), words.items[i]);
    }
    return result;
}

const char *words_join(struct words words)
{
    struct words quoted = {0};
    for (size_t i = 0; i < words.count; i++) {
        words_add(&quoted, shell_quoted(words.items[i]));
    }
    return joined(quoted, " ");
}
