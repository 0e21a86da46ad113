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

/* Where the declarations start, if only they and the end line follow, spelt as we write them. */
static const char *trailing_declarations(const char *text)
{
    static const char line_start[] = "\ndeclarations ";
    static const char plain[] = "abcdefghijklmnopqrstuvwxyz_0123456789= \n";
    const char *first = strstr(text, "declarations");
    if (!first || first == text)
        return NULL;
    const char *next = first - 1;
    while (next && libprobe_starts_with(next, line_start))
        next = strchr(next + 1, '\n');
    return next && strcmp(next, "\nend\n") == 0 && !first[strspn(first, plain)] ? first : NULL;
}

static struct libprobe_source *source_with_unread(const char *text, size_t size, size_t head_size)
{
    static const char end_line[] = "end";
    const size_t most_rows = (size - head_size) / strlen(" a=1");
    char *copy = malloc(size + sizeof end_line + 1);
    if (!copy)
        return NULL;
    char *unread = mempcpy(mempcpy(copy, text, head_size), end_line, sizeof end_line);
    memcpy(unread, text + head_size, size - head_size + 1);

    struct libprobe_results results;
    struct libprobe_error error;
    if (!libprobe_results_adopt(&results, copy, head_size + strlen(end_line), &error))
        return make_source(&results, &error, "", OMPT_PROBE_FROM_ARGUMENT);
    struct libprobe_table *table = &results.declarations;
    struct libprobe_capability *rows =
        realloc(table->rows, (table->count + most_rows) * sizeof *rows);
    table->rows = rows ? rows : table->rows;
    struct libprobe_source *source = make_source(&results, NULL, "", OMPT_PROBE_FROM_ARGUMENT);
    if (source && rows)
        source->unread_declarations = unread;
    return source;
}

struct libprobe_source *libprobe_source_from_text(const char *text)
{
    size_t size = strlen(text);
    const char *declarations = trailing_declarations(text);
    if (declarations && size <= LIBPROBE_RESULTS_SIZE_LIMIT)
        return source_with_unread(text, size, (size_t)(declarations - text));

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

struct libprobe_source *libprobe_source_from_file(const char *path, ompt_probe_origin_t origin)
{
    int descriptor = libprobe_open_file(path);
    if (descriptor < 0 && (errno == ENOENT || errno == ENOTDIR))
        return NULL;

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
