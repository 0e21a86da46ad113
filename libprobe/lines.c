#include "prelude.h"

#include "lines.h"
#include "names.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The buffer grows, since a pipe does not tell its size. Returns 0, or the number of an error. */
static int read_to_end(int descriptor, size_t limit, char **text, size_t *size)
{
    struct stat status;
    const bool is_regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (is_regular && (unsigned long long)status.st_size > limit) {
        return EFBIG;
    }
    const size_t expected = is_regular ? (size_t)status.st_size : BUFSIZ;
    for (size_t capacity = 0; *size <= limit;) {
        if (*size == capacity) {
            capacity = capacity ? 2 * capacity : expected + 1;
            capacity = capacity > limit ? limit + 1 : capacity;
            char *larger = realloc(*text, capacity);
            if (!larger) {
                return ENOMEM;
            }
            *text = larger;
        }
        const ssize_t count = read(descriptor, *text + *size, capacity - *size);
        if (count == 0) {
            (*text)[*size] = '\0';
            return 0;
        }
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        *size += count > 0 ? (size_t)count : 0;
    }
    return EFBIG;
}

int libprobe_open_file(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
}

bool libprobe_read_descriptor(int descriptor, size_t limit, char **text, size_t *size,
                              struct libprobe_error *error)
{
    *text = NULL;
    *size = 0;
    const int cause = read_to_end(descriptor, limit, text, size);
    if (cause == 0) {
        return true;
    }
    free(*text);
    *text = NULL;
    return cause == EFBIG ? libprobe_fail(error, "larger than the limit of %zu bytes", limit)
                          : libprobe_fail(error, "%s", strerror(cause));
}

bool libprobe_read_file(const char *path, size_t limit, char **text, size_t *size,
                        struct libprobe_error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0) {
        return libprobe_fail(error, "%s", strerror(errno));
    }
    bool done = libprobe_read_descriptor(descriptor, limit, text, size, error);
    close(descriptor);
    return done;
}

void libprobe_lines_start(struct libprobe_lines *lines, char *text, size_t size)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    *lines = (struct libprobe_lines){.next = text, .end = text + size};
    if (libprobe_starts_with(text, byte_order_mark)) {
        lines->next += strlen(byte_order_mark);
    }
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

/* Decodes what follows a backslash, and moves past it. 0 if it is no escape. */
static int decode_escape(char **from)
{
    char *escape = (*from)++;
    switch (*escape) {
    case '\\':
    case '"':
        return *escape;
    case 'n':
        return '\n';
    case 't':
        return '\t';
    case 'x':
        if (!isxdigit((unsigned char)escape[1]) || !isxdigit((unsigned char)escape[2])) {
            return 0;
        }
        *from += 2;
        return (int)strtol((char[]){escape[1], escape[2], '\0'}, NULL, 16);
    default:
        return 0;
    }
}

/* Decodes the rest of a word, from its first quote on, and ends it. Returns what is wrong. */
static const char *decode_quoted(char **position)
{
    char *from = *position;
    char *to = from;
    bool quoted = false;
    while (*from && (quoted || !is_blank(*from))) {
        char byte = *from++;
        if (byte == '"') {
            quoted = !quoted;
            continue;
        }
        if (quoted && byte == '\\') {
            byte = (char)decode_escape(&from);
        }
        if (!byte) {
            return "a backslash starts no valid escape";
        }
        *to++ = byte;
    }
    *to = '\0';
    *position = from;
    return quoted ? "a quote is not closed" : NULL;
}

static bool split_words(struct libprobe_lines *lines, char *next, struct libprobe_error *error)
{
    for (;;) {
        while (is_blank(*next)) {
            next++;
        }
        if (!*next || (*next == '#' && lines->count == 0)) {
            return true;
        }
        if (lines->count == LIBPROBE_WORD_LIMIT) {
            return libprobe_fail(error, "line %u: more than %d words", lines->number,
                                 LIBPROBE_WORD_LIMIT);
        }
        lines->words[lines->count++] = next;
        next += strcspn(next, " \t\r\"");
        const char *problem = *next == '"' ? decode_quoted(&next) : NULL;
        if (problem) {
            return libprobe_fail(error, "line %u: %s", lines->number, problem);
        }
        if (*next) {
            *next++ = '\0';
        }
    }
}

bool libprobe_lines_next(struct libprobe_lines *lines, struct libprobe_error *error)
{
    lines->count = 0;
    while (lines->count == 0 && lines->next < lines->end) {
        char *start = lines->next;
        char *stop = strchrnul(start, '\n');
        lines->number++;
        if (!*stop && stop != lines->end) {
            return libprobe_fail(error, "line %u: binary data, where text is expected",
                                 lines->number);
        }
        if (stop - start > LIBPROBE_LINE_LIMIT) {
            return libprobe_fail(error, "line %u: longer than the limit of %d bytes", lines->number,
                                 LIBPROBE_LINE_LIMIT);
        }
        lines->next = *stop ? stop + 1 : stop;
        *stop = '\0';
        if (!split_words(lines, start, error)) {
            return false;
        }
    }
    return true;
}
