#include "syntax.h"

#include <ctype.h>
#include <string.h>

static bool is_word_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || (letter & 0x80);
}

/* Both return `text` itself if there is none. */
static const char *after_comment(const char *text)
{
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? end + 2 : text + strlen(text);
    }
    return strncmp(text, "//", 2) == 0 ? text + strcspn(text, "\n") : text;
}

static const char *after_blank(const char *text)
{
    if (strncmp(text, "\\\n", 2) == 0) {
        return text + 2;
    }
    return isspace((unsigned char)*text) ? text + 1 : after_comment(text);
}

static const char *after_token(const char *text)
{
    if (strncmp(text, "...", 3) == 0) {
        return text + 3;
    }
    const char first = *text;
    text += first != '\0';
    if (first == '"' || first == '\'') {
        while (*text != '\0' && *text != first && *text != '\n') {
            text += text[0] == '\\' && text[1] != '\0' ? 2 : 1;
        }
        return text + (*text == first);
    }
    while (is_word_letter(first) && is_word_letter(*text)) {
        text++;
    }
    return text + ((first == '-' && *text == '>') || (first == '#' && *text == '#'));
}

bool token_is(const struct token *token, const char *names)
{
    while (*names != '\0') {
        const size_t length = strcspn(names, " ");
        if (strncmp(token->name, names, length) == 0 && token->name[length] == '\0') {
            return true;
        }
        names += length + (names[length] == ' ');
    }
    return false;
}

/* Finds the start of the token that follows, and the comment and the directive that it has. */
static struct token token_after(const struct token *previous)
{
    struct token token = {.start = previous->after, .directive = previous->directive};
    for (; after_blank(token.start) != token.start; token.start = after_blank(token.start)) {
        if (*token.start == '/' && token.before == NULL) {
            token.before = token.start;
        } else if (*token.start == '\n') {
            const bool is_gap = token.start[1 + strspn(token.start + 1, " \t")] == '\n';
            token.before = is_gap ? NULL : token.before;
            token.directive = NULL;
        }
    }
    token.before = token.before ? token.before : token.start;
    token.directive = *token.start == '#' && !token.directive ? token.start : token.directive;
    return token;
}

/* Skips blanks, comments and attributes. */
static const char *start_of_tag(const char *text)
{
    int depth = 0;
    while (after_blank(text) != text || (*text != '\0' && depth > 0) || *text == '(' ||
           strncmp(text, "__attribute__", strlen("__attribute__")) == 0) {
        depth += (*text == '(') - (*text == ')');
        text = after_blank(text) != text ? after_blank(text) : after_token(text);
    }
    return text;
}

static void read_token(struct token *token, const struct token *previous)
{
    token->is_word = is_word_letter(*token->start) && !isdigit((unsigned char)*token->start);
    token->end = after_token(token->start);
    token->name = FORMAT("%s%.*s", token->is_word && token_is(previous, ". ->") ? "." : "",
                         (int)(token->end - token->start), token->start);
    if (token_is(token, "struct union enum")) {
        const char *tag = start_of_tag(token->end);
        token->end = is_word_letter(*tag) ? after_token(tag) : tag;
        token->name = FORMAT("struct %.*s", (int)(token->end - tag), tag);
    }
    const char *rest = token->end + strspn(token->end, " \t");
    token->after = after_comment(rest) != rest ? after_comment(rest) : token->end;
    token->depth = previous->depth + (!previous->directive && token_is(previous, "( [ {")) -
                   (!token->directive && token_is(token, ") ] }"));
}

const struct token *tokens_of(const char *text)
{
    struct token token = {.name = "", .start = text, .after = text};
    struct token *tokens = NULL;
    size_t count = 0;
    APPEND(&lasting, tokens, count, token);
    do {
        token = token_after(&tokens[count - 1]);
        read_token(&token, &tokens[count - 1]);
        APPEND(&lasting, tokens, count, token);
    } while (token.name[0] != '\0');
    return tokens + 1;
}

/* TABLE(DEFINE_ROW), which needs no semicolon. */
static bool is_bare_macro_call(const struct token *first, const struct token *last)
{
    return first->is_word && token_is(first + 1, "(") && last > first + 2 && token_is(last, ")") &&
           last->end[0] == '\n' && strchr("\n#", last->end[1]) != NULL && !token_is(last + 1, "{");
}

/* The last token of a declaration, or the brace that opens a function's body. */
static const struct token *end_of_head(const struct token *first)
{
    const struct token *token = first;
    bool initializes = false;
    bool may_be_body = false;
    for (; token[1].name[0] != '\0'; token++) {
        if (token->depth != 0 || token->directive != NULL) {
            continue;
        }
        if (token_is(token, may_be_body ? "; {" : ";") || is_bare_macro_call(first, token)) {
            break;
        }
        initializes |= token_is(token, "=");
        may_be_body = token_is(token, ")") && !initializes;
    }
    return token;
}

static bool is_declarator(const struct token *token)
{
    if (!token->is_word ||
        token_is(token, "__attribute__ __typeof__ _Alignas _Atomic const volatile")) {
        return false;
    }
    if (token->depth == 1) {
        const struct token *star = token_is(token - 1, "const") ? token - 2 : token - 1;
        return token_is(star, "*") && token_is(star - 1, "(");
    }
    const bool is_type_of_pointer = token_is(token + 1, "(") && token_is(token + 2, "*");
    return token->depth == 0 && !is_type_of_pointer &&
           token_is(token + 1, "( [ = ; , __attribute__ __asm__");
}

/* Wherever they are nested, outside a function, tags and enumerators have the file's scope. */
static struct words names_in_head(const struct token *token, const struct token *last)
{
    struct words names = {0};
    bool is_named = false;
    bool is_first = false; /* of an item in a list */
    int enum_depth = -1;
    for (; token <= last; token++) {
        if (token->directive != NULL) {
            continue;
        }
        const bool opens_type =
            strncmp(token->name, "struct ", strlen("struct ")) == 0 && token_is(token + 1, "{");
        const bool is_enumerator =
            token->depth == enum_depth && is_first && token->is_word && !token_is(token + 1, "(");
        if (is_enumerator || (opens_type && !same_text(token->name, "struct "))) {
            words_add(&names, token->name);
        } else if (!is_named && is_declarator(token)) {
            words_add(&names, token->name);
            is_named = true;
        }
        if (opens_type || token_is(token, "}")) {
            enum_depth = *token->start == 'e' ? token->depth + 1 : -1;
        }
        is_first = token_is(token, "{ ,");
        is_named &= token->depth != 0 || !token_is(token, ",");
    }
    return names;
}

static struct words names_of_macro_call(const struct token *macro)
{
    static const char *const prefixes[][2] = {
        {"SCENARIO", "scenario_"}, {"RUN SWEEP SHARED_RUN", "run_"}, {"PROBE", "judge_"}};
    struct words names = {0};
    for (size_t i = 0; i < LENGTH(prefixes); i++) {
        if (token_is(macro, prefixes[i][0])) {
            words_add(&names, FORMAT("%s%s", prefixes[i][1], macro[2].name));
        }
    }
    return names;
}

static struct top_level take_directive(const struct token *first)
{
    struct top_level item = {.first = first, .last = first};
    while (item.last[1].directive == first->directive && item.last[1].name[0] != '\0') {
        item.last++;
    }
    if (token_is(first + 1, "define")) {
        words_add(&item.names, first[2].name);
    }
    return item;
}

static struct top_level take_declaration(const struct token *first)
{
    struct top_level item = {.first = first, .last = end_of_head(first)};
    const bool is_macro_call = token_is(first + 1, "(") && !token_is(first + 2, "*") &&
                               !token_is(first, "__attribute__ __typeof__ _Alignas _Atomic");
    item.names = is_macro_call ? names_of_macro_call(first) : names_in_head(first, item.last);
    item.is_function = token_is(item.last, "{");
    while (item.is_function && item.last[1].name[0] != '\0' &&
           (item.last->depth != 0 || !token_is(item.last, "}"))) {
        item.last++;
    }
    return item;
}

struct top_level *split_source(const char *text)
{
    struct top_level *items = NULL;
    size_t count = 0;
    for (const struct token *at = tokens_of(text); *at->name; at = items[count - 1].last + 1) {
        APPEND(&lasting, items, count, at->directive ? take_directive(at) : take_declaration(at));
    }
    APPEND(&lasting, items, count, (struct top_level){0});
    return items;
}
