/* Excerpts of C source, as text: files joined into one, and only what some names reach. */
#ifndef SOURCE_EXCERPT_H
#define SOURCE_EXCERPT_H

#include "base/text.h"

/* Among `defined`, this makes each `#if HAS_...` true, but for what GCC 12 lacks. */
#define EVERY_FEATURE "HAS_"

struct joining {
    struct words defined; /* PROBE_SCENARIO, PROBE_OFFLOAD, EVERY_FEATURE */
    struct words joined;  /* files that are not taken a second time */
    bool takes_harness;   /* else an #include of our own sources is left out */
    struct words left_out;
};

/* joining.c: a file as compilers read it. Each kind of line end becomes \n, and a NUL a blank. */
const char *read_source(const char *path);

/* The file with each #include "..." replaced by its text, and less the branches of #if that
 * `defined` decides. */
const char *joined_source(struct joining *joining, const char *path);

/* excerpt.c: the declarations that these names reach, and what acts without being called. */
const char *reached_source(const char *text, struct words roots);
const char *without_declarations(const char *text, struct words names);

/* `pairs` has each old text and then its new one, in which a first & stands for what matched. An
 * old text matches token by token. */
const char *with_replacements(const char *text, struct words pairs);

/* The identifiers in the code, and those that it declares at its top level. */
struct words used_names(const char *text);
struct words declared_names(const char *text);

/* forms.c: a form of a sweep is a block `if (form("NAME", ...)) {`, one level deep in a function.
 * This has its lines as the body of a function; none for NULL or a name that `source` lacks. */
const char *body_of_form(const char *source, const char *name);

/* lines.c. Each line has its line end. */
struct words lines_of(const char *text);
const char *text_between(const char *start, const char *end);
bool shares_word(struct words some, struct words others);

/* Drops each line that has this tag and none of `words` after it, and the tag from the others. */
const char *chosen_lines(const char *text, const char *tag, struct words words);
const char *without_lines_using(const char *text, struct words names);

/* The words in lines of up to 100 columns. The first starts with `head`, and others with `margin`.
 */
const char *filled_lines(const char *head, const char *margin, struct words words);

#endif
