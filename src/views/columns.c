#include "columns.h"

#include "base/files.h"
#include "base/table.h"
#include "engine/selection.h"
#include "engine/stages.h"

#include <stdlib.h>
#include <string.h>

/* Returns all findings as one results, so that a list can name a probe that only one file has. */
static struct libprobe_results index_rows(const struct columns *columns, struct table *rows)
{
    struct libprobe_results all;
    libprobe_results_init(&all);
    for (size_t i = 0; i < columns->count; i++) {
        const struct libprobe_results *results = columns->items[i].results;
        for (size_t at = 0; at < results->finding_count; at++) {
            const struct libprobe_finding *finding = &results->findings[at];
            struct row *row = table_find(rows, 0, name_key(finding->id));
            if (row == NULL) {
                row = table_add(rows, 0, name_key(finding->id), sizeof *row);
                row->first = finding;
                row->cells = (const struct libprobe_finding **)arena_allocate(
                    &lasting, columns->count * sizeof(void *));
                APPEND(&lasting, all.findings, all.finding_count, *finding);
            }
            row->cells[i] = finding;
        }
    }
    return all;
}

static void gather_rows(struct columns *columns, const char *only)
{
    static struct table rows;
    const struct libprobe_results all = index_rows(columns, &rows);
    const struct words ids = select_ids(only, "--only", &all);
    struct words groups = {0};
    for (size_t i = 0; i < ids.count; i++) {
        const struct row *leader = table_find(&rows, 0, name_key(ids.items[i]));
        if (leader == NULL || words_contain(groups, leader->first->group)) {
            continue;
        }
        words_add(&groups, leader->first->group);
        for (size_t later = i; later < ids.count; later++) {
            const struct row *row = table_find(&rows, 0, name_key(ids.items[later]));
            if (row != NULL && same_text(row->first->group, leader->first->group)) {
                APPEND(&lasting, columns->rows, columns->row_count, row);
            }
        }
    }
}

/* A runtime that is not known comes last. */
static const char *order_of(const struct libprobe_library *runtime, size_t position)
{
    return FORMAT("%s\t%09d %09d %09zu", runtime->vendor[0] ? runtime->vendor : "~",
                  runtime->release_min ? runtime->release_min : runtime->release_max,
                  runtime->release_max ? runtime->release_max : 999999999, position);
}

static int compare_columns(const void *left, const void *right)
{
    return strcmp(((const struct column *)left)->order, ((const struct column *)right)->order);
}

struct columns read_columns(const struct options *options, bool by_release)
{
    struct columns columns = {0};
    for (size_t i = 0; i < options->operands.count; i++) {
        struct bundle *bundle = arena_allocate(&lasting, sizeof *bundle);
        struct settings settings = options->settings;
        settings.from = options->operands.items[i];
        settings.only = NULL;
        measure(bundle, &settings);
        APPEND(&lasting, columns.items, columns.count,
               (struct column){settings.from, combine_results(&bundle->results, &settings),
                               order_of(&bundle->results.runtime, i)});
    }
    if (by_release && columns.count > 0) {
        qsort(columns.items, columns.count, sizeof *columns.items, compare_columns);
    }
    gather_rows(&columns, options->settings.only);
    return columns;
}

struct columns one_column(const struct libprobe_results *results)
{
    struct columns columns = {0};
    APPEND(&lasting, columns.items, columns.count, (struct column){"", results, ""});
    gather_rows(&columns, NULL);
    return columns;
}

const char *column_runtime(const struct column *column)
{
    return release_text(&column->results->runtime);
}

const char *column_code(const struct column *column)
{
    const struct libprobe_results *sets = column->results->next;
    const char *style = libprobe_code_style_name(column->results->code_style);
    const char *device = column->results->offload.device_kind;
    const char *code = style && style[0] ? style : "unknown";
    for (const struct libprobe_results *set = sets; sets->next && set != NULL; set = set->next) {
        code = set == sets ? compiler_label(set) : FORMAT("%s + %s", code, compiler_label(set));
    }
    return FORMAT("%s code%s%s", code, device[0] ? FORMAT(", %s device", device) : "",
                  column->results->repairs[0] ? ", repaired" : "");
}

const char *column_text(const struct column *column)
{
    return FORMAT("%s, %s (%s)", column_runtime(column), column_code(column), column->file);
}

const char *cell_words(const struct libprobe_finding *finding)
{
    if (finding == NULL) {
        return "not measured";
    }
    if (finding->stored != OMPT_PROBE_UNKNOWN) {
        return FORMAT("unknown (%s by an older revision)", verdict_words(finding->stored));
    }
    return FORMAT("%s%s", verdict_words(finding->verdict),
                  is_outdated(finding) ? " (by an older revision)" : "");
}
