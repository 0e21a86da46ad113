#include "prelude.h"

#include "lines.h"
#include "names.h"
#include "source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *describe_problem(const char *name, const struct libprobe_error *error)
{
    size_t size = strlen(name) + strlen(error->text) + sizeof "cannot use the results passed in: ";
    char *problem = malloc(size);
    if (problem)
        libprobe_join(problem, size, "cannot use ", *name ? name : "the results passed in", ": ",
                      error->text, NULL);
    return problem;
}

/* Takes over the results. With an error they are empty. */
static struct libprobe_source *make_source(struct libprobe_results *results,
                                           const struct libprobe_error *error, const char *name,
                                           ompt_probe_origin_t origin)
{
    struct libprobe_source *source = malloc(sizeof *source);
    if (!source) {
        libprobe_results_free(results);
        return NULL;
    }
    const struct libprobe_compiler *compiler = &results->compilers[LIBPROBE_C];
    *source = (struct libprobe_source){
        .origin = origin,
        .name = strdup(name),
        .problem = error ? describe_problem(name, error) : NULL,
        .device_kind = results->offload.device_kind,
        .why_no_tool = compiler->tool_starts ? "" : compiler->reason,
        .code_style = results->code_style,
        .findings = results->findings,
        .finding_count = results->finding_count,
        .tables = {[OMPT_PROBE_CALLBACKS] = results->callbacks,
                   [OMPT_PROBE_ENTRY_POINTS] = results->entry_points,
                   [OMPT_PROBE_DECLARATIONS] = results->declarations},
        .storage = results->storage,
    };
    memcpy(source->identity, results->runtime.identity, sizeof source->identity);
    memcpy(source->offload_identity, results->offload.library.identity, sizeof source->identity);
    if (source->name && (!error || source->problem))
        return source;
    libprobe_source_free(source);
    return NULL;
}

/* In blocks of a fixed size and without an early exit, so that compilers use vector code. */
static bool is_plain_table(const char *text, size_t size)
{
    enum {
        BLOCK = 16
    };
    unsigned char has_other[BLOCK] = {0};
    if (size < BLOCK)
        return false;
    for (size_t start = 0; start < size; start += BLOCK) {
        const char *block = text + (size - start < BLOCK ? size - BLOCK : start);
        for (size_t at = 0; at < BLOCK; at++) {
            unsigned char byte = (unsigned char)block[at];
            has_other[at] |= ((unsigned char)(byte - 'a') > 'z' - 'a') &
                             ((unsigned char)(byte - '0') > 9) & (byte != '_') & (byte != '=') &
                             (byte != ' ') & (byte != '\n');
        }
    }
    return !memchr(has_other, 1, BLOCK);
}

/* Where the declarations start, if only they and the end line follow. */
static const char *trailing_declarations(const char *text)
{
    static const char line_start[] = "\ndeclarations ";
    const char *first = strchr(text, '\n');
    while (first && !libprobe_starts_with(first, line_start))
        first = strchr(first + 1, '\n');
    const char *next = first;
    while (next && libprobe_starts_with(next, line_start))
        next = strchr(next + 1, '\n');
    return next && strcmp(next, "\nend\n") == 0 ? first + 1 : NULL;
}

/* One block takes the table's rows, which cost no page until they are written, and their text. */
static bool keep_declarations(struct libprobe_source *source, const char *text, size_t size)
{
    struct libprobe_table *table = &source->tables[OMPT_PROBE_DECLARATIONS];
    const size_t most_rows = table->count + (size / strlen(" a=1"));
    struct libprobe_capability *rows = realloc(table->rows, (most_rows * sizeof *rows) + size + 1);
    if (!rows)
        return false;
    table->rows = rows;
    source->unread_declarations = (char *)(rows + most_rows);
    memcpy(source->unread_declarations, text, size + 1);
    return true;
}

static struct libprobe_source *source_with_unread(const char *text, size_t size, size_t head_size)
{
    static const char end_line[] = "end";
    char *head = malloc(head_size + sizeof end_line);
    if (!head)
        return NULL;
    memcpy(mempcpy(head, text, head_size), end_line, sizeof end_line);

    struct libprobe_results results;
    struct libprobe_error error;
    if (!libprobe_results_adopt(&results, head, head_size + strlen(end_line), &error))
        return make_source(&results, &error, "", OMPT_PROBE_FROM_ARGUMENT);
    struct libprobe_source *source = make_source(&results, NULL, "", OMPT_PROBE_FROM_ARGUMENT);
    if (!source || keep_declarations(source, text + head_size, size - head_size))
        return source;
    libprobe_source_free(source);
    return NULL;
}

struct libprobe_source *libprobe_source_from_text(const char *text)
{
    size_t size = strlen(text);
    const char *declarations = trailing_declarations(text);
    size_t head_size = declarations ? (size_t)(declarations - text) : size;
    if (declarations && size <= LIBPROBE_RESULTS_SIZE_LIMIT &&
        is_plain_table(declarations, size - head_size))
        return source_with_unread(text, size, head_size);

    struct libprobe_results results;
    struct libprobe_error error;
    bool parsed = libprobe_results_parse(&results, text, size, &error);
    return make_source(&results, parsed ? NULL : &error, "", OMPT_PROBE_FROM_ARGUMENT);
}

void libprobe_source_read_declarations(struct libprobe_source *source)
{
    struct libprobe_table *table = &source->tables[OMPT_PROBE_DECLARATIONS];
    for (char *word; (word = strsep(&source->unread_declarations, " \n"));) {
        char *equals = word + libprobe_identifier_length(word);
        if (equals == word || (strcmp(equals, "=0") != 0 && strcmp(equals, "=1") != 0))
            continue;
        table->rows[table->count++] = (struct libprobe_capability){word, equals[1] - '0'};
        *equals = '\0';
    }
}

/* Apart from its caller, so that a file that is not there costs no new pages of stack. */
__attribute__((noinline)) static struct libprobe_source *
source_from_descriptor(int descriptor, const char *path, ompt_probe_origin_t origin)
{
    struct libprobe_results results;
    struct libprobe_error error;
    bool parsed = false;
    if (descriptor < 0) {
        libprobe_fail(&error, "%s", strerror(errno));
        libprobe_results_init(&results);
    } else {
        parsed = libprobe_results_read_descriptor(&results, descriptor, &error);
        close(descriptor);
    }
    return make_source(&results, parsed ? NULL : &error, path, origin);
}

struct libprobe_source *libprobe_source_from_file(const char *path, ompt_probe_origin_t origin)
{
    int descriptor = libprobe_open_file(path);
    if (descriptor < 0 && (errno == ENOENT || errno == ENOTDIR))
        return NULL;
    return source_from_descriptor(descriptor, path, origin);
}

void libprobe_source_free(struct libprobe_source *source)
{
    while (source) {
        struct libprobe_source *next = source->next;
        for (size_t at = 0; at < LIBPROBE_TABLE_COUNT; at++)
            free(source->tables[at].rows);
        free(source->findings);
        free(source->storage);
        free(source->problem);
        free(source->name);
        free(source);
        source = next;
    }
}
