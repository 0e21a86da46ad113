#include "excerpt.h"
#include "syntax.h"

#include <string.h>

static bool is_directive(const struct top_level *item, const char *names)
{
    return item->first->directive != NULL && token_is(item->first + 1, names);
}

static bool has_token(const struct top_level *item, const char *names)
{
    for (const struct token *token = item->first; token <= item->last; token++) {
        if (token_is(token, names)) {
            return true;
        }
    }
    return false;
}

static void find_conditions(struct top_level *items)
{
    struct top_level *open = NULL;
    for (struct top_level *item = items; item->first != NULL; item++) {
        item->condition = open;
        if (is_directive(item, "if ifdef ifndef")) {
            open = item;
        } else if (is_directive(item, "endif") && open != NULL) {
            open = open->condition;
        }
    }
}

static bool uses(const struct top_level *item, const struct top_level *other)
{
    for (const struct token *token = item->first; token <= item->last; token++) {
        if (token->is_word && words_contain(other->names, token->name)) {
            return true;
        }
    }
    return other == item->condition ||
           (other->condition == item && is_directive(other, "elif else endif"));
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as calls nest in a probe file */
static void keep_item(struct top_level *items, struct top_level *item)
{
    item->is_kept = true;
    for (struct top_level *other = items; other->first != NULL; other++) {
        if (!other->is_kept && uses(item, other)) {
            keep_item(items, other);
        }
    }
}

/* Returns whether one of them is a definition. */
static bool keep_declarations(struct top_level *items, const char *name)
{
    bool is_defined = false;
    for (struct top_level *item = items; item->first != NULL; item++) {
        if (words_contain(item->names, name)) {
            keep_item(items, item);
            is_defined |= !token_is(item->first, "SHARED_RUN");
        }
    }
    return is_defined;
}

static bool acts_by_itself(const struct top_level *item)
{
    return is_directive(item, "include undef pragma error") ||
           (!item->is_function && has_token(item, "__asm__")) ||
           has_token(item, "constructor destructor");
}

static const char *kept_text(const struct top_level *items)
{
    struct words parts = {0};
    bool needs_gap = false;
    for (const struct top_level *item = items; item->first != NULL; item++) {
        needs_gap |=
            strstr(text_between(item->first[-1].after, item->first->before), "\n\n") != NULL;
        if (item->is_kept) {
            words_add(&parts, FORMAT("%s%s\n", needs_gap && parts.count > 0 ? "\n" : "",
                                     text_between(item->first->before, item->last->after)));
            needs_gap = false;
        }
    }
    return joined(parts, "");
}

const char *reached_source(const char *text, struct words roots)
{
    struct top_level *items = split_source(text);
    bool lacks_name = false;
    find_conditions(items);
    for (size_t i = 0; i < roots.count; i++) {
        lacks_name |= !keep_declarations(items, roots.items[i]);
    }
    for (const struct top_level *item = items; item->first != NULL; item++) {
        lacks_name |= item->is_kept && has_token(item, "##");
    }
    /* What nothing defines plainly, or a macro pastes together, any call of a macro may define. */
    for (struct top_level *item = items; item->first != NULL; item++) {
        const bool is_macro_call = item->names.count == 0 && item->first->directive == NULL;
        if (acts_by_itself(item) || (lacks_name && is_macro_call)) {
            keep_item(items, item);
        }
    }
    return kept_text(items);
}

const char *without_declarations(const char *text, struct words names)
{
    struct top_level *items = split_source(text);
    for (struct top_level *item = items; item->first != NULL; item++) {
        item->is_kept = !shares_word(item->names, names);
    }
    return kept_text(items);
}

/* The last of the tokens from `token` on that read as `old`, or NULL. */
static const struct token *end_of_match(const struct token *token, const struct token *old)
{
    while (old->name[0] != '\0' && same_text(old->name, token->name)) {
        old++;
        token++;
    }
    return old->name[0] == '\0' ? token - 1 : NULL;
}

const char *with_replacements(const char *text, struct words pairs)
{
    const struct token **olds = NULL;
    struct words parts = {0};
    for (size_t count = 0; 2 * count < pairs.count;) {
        const struct token *old = tokens_of(pairs.items[2 * count]);
        APPEND(&lasting, olds, count, old);
    }
    for (const struct token *token = tokens_of(text); token->name[0] != '\0'; token++) {
        for (size_t i = 0; i < pairs.count / 2 && token->start >= text; i++) {
            const struct token *last = end_of_match(token, olds[i]);
            const char *new = pairs.items[(2 * i) + 1];
            if (last != NULL) {
                words_add(&parts, text_between(text, *new == '&' ? last->end : token->start));
                words_add(&parts, new + (*new == '&'));
                text = last->end;
            }
        }
    }
    words_add(&parts, text);
    return joined(parts, "");
}

struct words used_names(const char *text)
{
    struct words names = {0};
    for (const struct token *token = tokens_of(text); token->name[0] != '\0'; token++) {
        if (token->is_word) {
            words_add(&names, token->name);
        }
    }
    return names;
}

struct words declared_names(const char *text)
{
    struct words names = {0};
    for (const struct top_level *item = split_source(text); item->first != NULL; item++) {
        words_extend(&names, item->names);
    }
    return names;
}
