/* Splits C source into tokens and top-level declarations, without preprocessing it. */
#ifndef SOURCE_SYNTAX_H
#define SOURCE_SYNTAX_H

#include "base/text.h"

struct token {
    /* Its text. But members and tags have name spaces of their own: a member is ".name", and a tag
     * is one token with its keyword, "struct name", also for a union or an enum. A type without
     * a tag is "struct ". */
    const char *name;
    const char *start;
    const char *end;
    const char *before;    /* the start of the comment right above it, or else `start` */
    const char *after;     /* the end of the comment that follows on its line, or else `end` */
    const char *directive; /* the # of the one that it is in, or NULL */
    int depth;             /* of the brackets around it */
    bool is_word;
};

/* They point into `text`. Before the first and after the last is one with an empty name. */
const struct token *tokens_of(const char *text);

/* `names` are separated by blanks. */
bool token_is(const struct token *token, const char *names);

/* A function, a declaration up to its semicolon, or a directive between two of those. */
struct top_level {
    const struct token *first;
    const struct token *last;
    bool is_function;

    /* What it declares. SCENARIO, RUN and PROBE declare scenario_NAME, run_NAME and judge_ID. A
     * call of another macro has no names. */
    struct words names;

    /* For excerpt.c. */
    struct top_level *condition; /* the #if that it is under, or that it continues */
    bool is_kept;
};

/* After the last is one whose `first` is NULL. */
struct top_level *split_source(const char *text);

#endif
