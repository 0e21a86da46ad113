/* Identifiers, compared in any letter case and whatever the application's locale is. */
#ifndef LIBPROBE_NAMES_H
#define LIBPROBE_NAMES_H

#include <stdbool.h>
#include <stddef.h>

size_t libprobe_identifier_length(const char *text); /* of the one that the text starts with */
bool libprobe_is_identifier(const char *text);
bool libprobe_same_name(const char *left, const char *right);
bool libprobe_starts_with(const char *text, const char *prefix);

/* The lists end with NULL. */
int libprobe_find_name(const char *name, const char *const *names); /* its place, or -1 */
bool libprobe_contains_any(const char *text, const char *const *parts);

/* Joins texts up to a NULL. False if they had to be cut. */
bool libprobe_join(char *buffer, size_t size, ...) __attribute__((sentinel));

/* A hash table over an array of structures whose first member is their name. */
struct libprobe_index {
    const char *rows;
    size_t row_size;
    unsigned *slots; /* from calloc; each is a row's number plus 1, or 0 */
    size_t mask;
};

/* Makes room for `capacity` rows. False without memory. */
bool libprobe_index_init(struct libprobe_index *index, void *rows, size_t row_size,
                         size_t capacity);

/* The slot that holds the row of this name, else the empty one where it belongs. */
unsigned *libprobe_index_slot(const struct libprobe_index *index, const char *name);

#endif
