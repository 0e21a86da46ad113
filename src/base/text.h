/* Texts and lists of words. All of them last as long as the process. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "arena.h"

#include <stdbool.h>
#include <stdio.h>

#define FORMAT(...) arena_format(&lasting, __VA_ARGS__)

/* The exit statuses of the program. */
enum status {
    STATUS_DONE = 0,
    STATUS_UNMET = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_NO_OMPT = 3
};

/* Prints one line that names the cause, cleans up, and exits with STATUS_BAD_INPUT. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A line that later ones replace. Shown only on a terminal; NULL clears it. */
void show_progress(const char *text);

/* The length of the valid UTF-8 character at `text`, or 0. */
size_t utf8_length(const char *text);

/* For a terminal: control characters and bytes that are not UTF-8 become \xHH. */
const char *printable(const char *text);

bool same_text(const char *left, const char *right);
bool fits_any(const char *text, const char *patterns); /* a shell's, with blanks between */
const char *in_lower_case(const char *text) __attribute__((returns_nonnull));
const char *first_line(const char *text);

/* Of the environment; NULL if it is not set, or empty. */
const char *variable_value(const char *name);

struct words {
    const char **items;
    size_t count;
};

void words_add(struct words *words, const char *word);
void words_add_new(struct words *words, const char *word); /* unless it is among them */
void words_extend(struct words *words, struct words more);
bool words_contain(struct words words, const char *word);
#define WORDS(...) \
    ((struct words){(const char *[]){__VA_ARGS__}, LENGTH(((const char *[]){__VA_ARGS__}))})

/* A new list with the words of these lists. Unlike one of WORDS, it lasts and may grow. */
struct words words_chained(const struct words *lists, size_t count);
#define CHAINED(...) \
    words_chained((struct words[]){__VA_ARGS__}, LENGTH(((struct words[]){__VA_ARGS__})))

/* Splits as a shell does, with quotes and backslashes, but expands nothing. `what` names the text
 * in the error for an open quote. NULL has no words. */
struct words words_split(const char *text, const char *what);

/* Splits at any of the separators, and drops blanks around items and empty items. NULL has none. */
struct words words_of_list(const char *text, const char *separators);

const char *joined(struct words words, const char *separator);

/* Text that a shell reads back as these words. */
const char *words_join(struct words words);
const char *shell_quoted(const char *word);

#endif
