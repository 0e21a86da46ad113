/* Joins a source file and those that it includes, line by line. */
#include "excerpt.h"
#include "syntax.h"

#include "base/files.h"
#include "engine/sources.h"

#include <fnmatch.h>
#include <string.h>

enum {
    SOURCE_SIZE_LIMIT = 16 * 1024 * 1024
};

const char *read_source(const char *path)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t size;
    char *text = read_text(path, SOURCE_SIZE_LIMIT, &size);
    char *end = text;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\r') {
            i += text[i + 1] == '\n';
            *end++ = '\n';
        } else {
            *end++ = (char)(text[i] ? text[i] : ' ');
        }
    }
    *end = '\0';
    return strncmp(text, byte_order_mark, 3) == 0 ? text + 3 : text;
}

enum branch {
    BRANCH_UNDECIDED, /* left to the compiler */
    BRANCH_TAKEN,
    BRANCH_WAITING, /* for its #else */
    BRANCH_OVER
};

struct branches {
    enum branch *open;
    size_t depth;
};

/* Each file is joined once, so its guard has no work left. */
static bool is_include_guard(const struct token *word, const char *directive)
{
    return token_is(word, directive) && fnmatch("*_H", word[1].name, 0) == 0 && !*word[2].name;
}

/* Understands #ifdef X, #ifndef X, #if defined X and #if !defined(X). `word` follows the #. */
static enum branch decide_branch(const struct token *word, struct words defined)
{
    const bool is_feature = token_is(word, "if") &&
                            fnmatch(EVERY_FEATURE "*", word[1].name, 0) == 0 && !*word[2].name &&
                            !token_is(word + 1, "HAS_INOUTSET HAS_ALL_MEMORY");
    if (is_include_guard(word, "ifndef") || (is_feature && words_contain(defined, EVERY_FEATURE))) {
        return BRANCH_TAKEN;
    }
    bool wanted = true;
    for (; token_is(word, "if ifdef ifndef ! defined ("); word++) {
        wanted ^= token_is(word, "ifndef !");
    }
    if (!token_is(word, "PROBE_SCENARIO PROBE_OFFLOAD __cplusplus") ||
        *word[1 + token_is(word + 1, ")")].name) {
        return BRANCH_UNDECIDED;
    }
    return words_contain(defined, word->name) == wanted ? BRANCH_TAKEN : BRANCH_WAITING;
}

static bool is_live(const struct branches *branches)
{
    for (size_t i = 0; i < branches->depth; i++) {
        if (branches->open[i] > BRANCH_TAKEN) {
            return false;
        }
    }
    return true;
}

/* Returns whether the directive has done its work, and can go. */
static bool follow_branch(struct branches *branches, const struct token *word, struct words defined)
{
    if (token_is(word, "if ifdef ifndef")) {
        APPEND(&lasting, branches->open, branches->depth, decide_branch(word, defined));
        return branches->open[branches->depth - 1] != BRANCH_UNDECIDED;
    }
    if (branches->depth == 0 || !token_is(word, "elif else endif")) {
        return is_include_guard(word, "define");
    }
    enum branch *branch = &branches->open[branches->depth - 1];
    branches->depth -= token_is(word, "endif");
    if (*branch == BRANCH_UNDECIDED) {
        return false;
    }
    *branch = *branch == BRANCH_WAITING ? BRANCH_TAKEN : BRANCH_OVER;
    return true;
}

/* NULL for any other line, and for a header that the compiler must find by itself. */
static const char *included_file(const struct token *word, const char *folder)
{
    if (!token_is(word, "include") || word[1].name[0] != '"') {
        return NULL;
    }
    const char *name = FORMAT("%.*s", (int)strcspn(word[1].name + 1, "\""), word[1].name + 1);
    const char *path = real_path(name[0] == '/' ? name : FORMAT("%s/%s", folder, name));
    const struct words searched = WORDS("probes/harness/", "src/", "", "libprobe/");
    for (size_t i = 0; path == NULL && i < searched.count; i++) {
        path = real_path(source_path(FORMAT("%s%s", searched.items[i], name)));
    }
    return path;
}

static bool is_in_harness(const char *path)
{
    return strstr(path, source_path("probes/harness/")) == path ||
           strstr(path, source_path("src/")) == path;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as includes nest */
const char *joined_source(struct joining *joining, const char *path)
{
    struct branches branches = {0};
    if (words_contain(joining->joined, path)) {
        return "";
    }
    if (!same_text(base_name(path), "catalogue.def")) { /* a table, for several macros */
        words_add(&joining->joined, path);
    }
    const struct words lines = lines_of(read_source(path));
    for (size_t i = 0; i < lines.count; i++) {
        const char *start = lines.items[i] + strspn(lines.items[i], " \t");
        const struct token *word = tokens_of(*start == '#' ? start + 1 : "");
        const char *included = included_file(word, folder_name(path));
        if (follow_branch(&branches, word, joining->defined) || !is_live(&branches)) {
            lines.items[i] = "";
        } else if (included != NULL && (joining->takes_harness || !is_in_harness(included))) {
            lines.items[i] = joined_source(joining, included);
        } else if (included != NULL) {
            lines.items[i] = "";
            words_add(&joining->left_out, included);
        }
    }
    return joined(lines, "");
}
