#include "prelude.h"

#include "names.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static int lower_case(int letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* strspn would build a table of the 63 characters at each call, a quarter of libprobe's start. */
size_t libprobe_identifier_length(const char *text)
{
    const char *end = text;
    while ((unsigned)((*end | 0x20) - 'a') <= 'z' - 'a' || *end == '_' ||
           (end > text && *end >= '0' && *end <= '9')) {
        end++;
    }
    return (size_t)(end - text);
}

bool libprobe_is_identifier(const char *text)
{
    return *text && !text[libprobe_identifier_length(text)];
}

bool libprobe_same_name(const char *left, const char *right)
{
    for (; lower_case(*left) == lower_case(*right); left++, right++) {
        if (!*left) {
            return true;
        }
    }
    return false;
}

bool libprobe_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

int libprobe_find_name(const char *name, const char *const *names)
{
    for (int at = 0; names[at]; at++) {
        if (libprobe_same_name(name, names[at])) {
            return at;
        }
    }
    return -1;
}

bool libprobe_contains_any(const char *text, const char *const *parts)
{
    while (*parts && !strstr(text, *parts)) {
        parts++;
    }
    return *parts != NULL;
}

bool libprobe_join(char *buffer, size_t size, ...)
{
    va_list texts;
    size_t used = 0;
    bool whole = true;
    va_start(texts, size);
    for (const char *text; (text = va_arg(texts, const char *));) {
        size_t length = strlen(text);
        if (length >= size - used) {
            length = size - used - 1;
            whole = false;
        }
        memcpy(buffer + used, text, length);
        used += length;
    }
    va_end(texts);
    buffer[used] = '\0';
    return whole;
}

/* Takes eight bytes a step, each with the bit set that tells the letter cases apart. */
static size_t hash_name(const char *name)
{
    const uint64_t case_bits = 0x2020202020202020U;
    const uint64_t multiplier = 0x9e3779b97f4a7c15U;
    size_t length = strlen(name);
    uint64_t hash = length;
    uint64_t word = 0;

    if (length < sizeof word) {
        memcpy(&word, name, length);
    } else {
        for (size_t at = 0; at + sizeof word < length; at += sizeof word) {
            memcpy(&word, name + at, sizeof word);
            hash = (hash ^ (word | case_bits)) * multiplier;
            hash ^= hash >> 32;
        }
        memcpy(&word, name + length - sizeof word, sizeof word);
    }
    hash = (hash ^ (word | case_bits)) * multiplier;
    return (size_t)(((hash ^ (hash >> 32)) * multiplier) >> 32);
}

bool libprobe_index_init(struct libprobe_index *index, void *rows, size_t row_size, size_t capacity)
{
    size_t slot_count = 4;
    while (slot_count <= capacity + (capacity / 4)) {
        slot_count *= 2;
    }
    *index = (struct libprobe_index){rows, row_size, calloc(slot_count, sizeof *index->slots),
                                     slot_count - 1};
    return index->slots != NULL;
}

unsigned *libprobe_index_slot(const struct libprobe_index *index, const char *name)
{
    for (size_t at = hash_name(name);; at++) {
        unsigned *slot = &index->slots[at & index->mask];
        const char *known =
            *slot ? *(const char *const *)(index->rows + ((*slot - 1) * index->row_size)) : NULL;
        if (!known || strcmp(known, name) == 0 || libprobe_same_name(known, name)) {
            return slot;
        }
    }
}
