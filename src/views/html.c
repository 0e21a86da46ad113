/* One page for a matrix or for a single report. It needs its script only for the filter. */
#include "views.h"

#include "columns.h"

#include "engine/coverage.h"
#include "formats/markup.h"

#include <string.h>

enum {
    MOST_WIDE_COLUMNS = 8
};

static void write_term(FILE *file, const char *term, const char *text)
{
    if (text != NULL && text[0] != '\0') {
        fprintf(file, "<dt>%s<dd>%s", markup_escaped(term), markup_escaped(text));
    }
}

static void write_lacking(FILE *file, const char *term, const struct libprobe_table *table,
                          int best)
{
    struct words names = {0};
    for (size_t i = 0; i < table->count; i++) {
        const struct libprobe_capability *row = &table->rows[i];
        if (row->value != best) {
            words_add(&names, best == 1 ? row->name
                                        : FORMAT("%s=%s", row->name,
                                                 libprobe_registration_name(row->value)));
        }
    }
    if (table->count > 0) {
        const bool name_them = names.count > 0 && names.count < table->count;
        write_term(file, term,
                   FORMAT("%zu of %zu%s%s", table->count - names.count, table->count,
                          name_them ? ", but not: " : "", name_them ? words_join(names) : ""));
    }
}

static void write_column_facts(FILE *file, const struct column *column)
{
    const struct libprobe_results *results = column->results;
    const struct libprobe_compiler *compiler = compiler_of(results);
    const struct libprobe_offload *offload = &results->offload;
    fputs("<dl>", file);
    write_term(file, "File", column->file);
    write_term(file, "Stored in", results->store);
    write_term(file, "Compiler", compiler->version[0] ? compiler->version : compiler->command);
    write_term(file, "Runtime", FORMAT("%s %s", column_runtime(column), results->runtime.path));
    for (const struct libprobe_results *set = results->next->next; set != NULL; set = set->next) {
        write_term(file, compiler_label(set),
                   compiler_of(set)->tool_starts
                       ? FORMAT("on %s %s", release_text(&set->runtime), set->runtime.path)
                       : compiler_of(set)->reason);
    }
    write_term(file, "Offload",
               offload->device_kind[0]
                   ? FORMAT("%d × %s, %s", offload->devices, offload->device_kind,
                            release_text(&offload->library))
                   : offload->reason);
    write_term(file, "Repairs",
               results->repairs[0]
                   ? FORMAT("%s; these verdicts are not the runtime's own", results->repairs)
                   : "");
    write_term(file, "No OMPT", compiler->reason);
    write_term(file, "What to try", results->advice);
    write_term(file, "Total", totals_text(results, NULL));
    fputs("</dl>\n", file);
}

static void write_column_tables(FILE *file, const struct libprobe_results *results)
{
    fputs("<dl>", file);
    write_term(file, "Runtime known by", results->runtime.evidence);
    write_lacking(file, "Callbacks (always)", &results->callbacks, SET_ALWAYS);
    write_lacking(file, "Entry points", &results->entry_points, 1);
    write_lacking(file, "Declarations", &results->declarations, 1);
    fputs("</dl>\n", file);
}

/* Each reason once, with the columns that have it. */
static void write_reasons(FILE *file, const struct columns *columns, const struct row *row)
{
    struct words written = {0};
    for (size_t i = 0; i < columns->count; i++) {
        const struct libprobe_finding *finding = row->cells[i];
        if (finding == NULL || finding->reason[0] == '\0' ||
            words_contain(written, finding->reason)) {
            continue;
        }
        const char *numbers = "";
        words_add(&written, finding->reason);
        for (size_t later = i; columns->count > 1 && later < columns->count; later++) {
            const struct libprobe_finding *other = row->cells[later];
            if (other != NULL && same_text(other->reason, finding->reason)) {
                numbers = FORMAT("%s%s#%zu", numbers, numbers[0] ? ", " : " in ", later + 1);
            }
        }
        write_term(file, FORMAT("Why %s%s", verdict_words(finding->verdict), numbers),
                   finding->reason);
    }
}

static struct repair_coverage repair_of_row(const struct columns *columns, const struct row *row)
{
    return columns->count == 1 ? repair_coverage_on(row->first->id, columns->items[0].results)
                               : repair_coverage_of(row->first->id);
}

static void write_probe_details(FILE *file, const struct columns *columns, const struct row *row)
{
    const struct libprobe_finding *finding = row->first;
    const struct description about = describe_finding(finding);
    const struct probe *probe = about.probe;
    const struct repair_coverage repair = repair_of_row(columns, row);
    fprintf(file, "<th scope=row><details><summary><code>%s</code> <small>%s</small></summary><dl>",
            finding->id, finding->class_name);
    write_term(file, "Trouble", about.summary);
    if (about.rank->harm[0] != '\0') {
        write_term(file, FORMAT("Harm: %s", about.rank->harm), about.symptom);
    }
    if (probe != NULL) {
        write_term(file, probe->section ? probe->section : "Requirement", probe->requirement);
    }
    write_term(file, "Workaround", about.workaround);
    write_term(file, "--repair", FORMAT("%s. %s", repair.words, repair.note));
    write_reasons(file, columns, row);
    for (size_t i = 0; probe && i < LENGTH(probe->reports) && probe->reports[i]; i++) {
        if (strncmp(probe->reports[i], "https://", 8) == 0) {
            fprintf(file, "<dt>Report<dd><a href=\"%1$s\">%1$s</a>",
                    markup_escaped(probe->reports[i]));
        }
    }
    fputs("</dl></details>", file);
}

static bool starts_release(const struct columns *columns, size_t i)
{
    return i == 0 ||
           !same_text(column_runtime(&columns->items[i]), column_runtime(&columns->items[i - 1]));
}

static void write_cell(FILE *file, const struct columns *columns, const struct row *row, size_t i)
{
    static const char *const signs[] = {[OMPT_PROBE_PRESENT] = "X",
                                        [OMPT_PROBE_ABSENT] = "ok",
                                        [OMPT_PROBE_NOT_APPLICABLE] = "n/a",
                                        [OMPT_PROBE_UNKNOWN] = "?"};
    const struct libprobe_finding *finding = row->cells[i];
    const char *edge = columns->count > 1 && starts_release(columns, i) ? " edge" : "";
    if (finding == NULL) {
        fprintf(file, "<td class=\"unmeasured%s\" title=\"%s\">·", edge, cell_words(NULL));
        return;
    }
    fprintf(file, "<td class=\"%s%s\" title=\"%s%s%s\">", ompt_probe_verdict_name(finding->verdict),
            edge, cell_words(finding), finding->reason[0] ? ": " : "",
            markup_escaped(finding->reason));
    const bool is_preset = finding->origin == LIBPROBE_PRESET;
    if (columns->count == 1) {
        fprintf(file, "%s%s%s", cell_words(finding), is_preset ? " (preset)" : "",
                finding->is_irrelevant ? " (the program cannot meet it)" : "");
    } else {
        fprintf(file, "%s%s%s", signs[finding->verdict], is_outdated(finding) ? "*" : "",
                is_preset ? "†" : "");
    }
}

static bool row_differs(const struct columns *columns, const struct row *row)
{
    bool seen[OMPT_PROBE_NOT_APPLICABLE + 1] = {0};
    for (size_t i = 0; i < columns->count; i++) {
        seen[row->cells[i] ? row->cells[i]->verdict : OMPT_PROBE_UNKNOWN] = true;
    }
    return seen[OMPT_PROBE_PRESENT] && seen[OMPT_PROBE_ABSENT];
}

static void write_page_row(FILE *file, const struct columns *columns, const struct row *row)
{
    const struct libprobe_finding *first = row->first;
    const struct repair_coverage repair = repair_of_row(columns, row);
    const bool is_present = first->verdict == OMPT_PROBE_PRESENT;
    fprintf(file, "<tr id=\"probe-%s\" class=\"probe%s%s%s\" data-harm=\"%s\">", first->id,
            row_differs(columns, row) ? " differs" : "", can_hurt(first) ? " hurts" : "",
            same_text(repair.status, "none") ? "" : " cured", describe_finding(first).rank->harm);
    write_probe_details(file, columns, row);
    for (size_t i = 0; i < columns->count; i++) {
        write_cell(file, columns, row, i);
    }
    if (columns->count == 1) {
        fprintf(file, "<td>%s<td class=remark>%s",
                is_present && !same_text(repair.status, "none") ? repair.words : "",
                markup_escaped(is_present ? describe_finding(first).symptom : first->reason));
    }
    fputc('\n', file);
}

/* A row of releases, and below it the code of each column. Many columns get narrow headings. */
static void write_matrix_head(FILE *file, const struct columns *columns)
{
    const bool is_narrow = columns->count > MOST_WIDE_COLUMNS;
    fprintf(file, "<table%s><thead><tr><th scope=col rowspan=2>Probe",
            is_narrow ? " class=narrow" : "");
    for (size_t i = 0, end = 1; i < columns->count; i = end++) {
        while (end < columns->count && !starts_release(columns, end)) {
            end++;
        }
        fprintf(file, "<th scope=colgroup class=edge colspan=%zu>%s", end - i,
                markup_escaped(column_runtime(&columns->items[i])));
    }
    fputs("\n<tr class=codes>", file);
    for (size_t i = 0; i < columns->count; i++) {
        const struct libprobe_results *results = columns->items[i].results;
        const char *style = libprobe_code_style_name(results->code_style);
        const bool is_of_device =
            results->finding_count > 0 && !same_text(results->findings[0].group, "host");
        const char *brief = is_of_device ? "device" : style;
        fprintf(file, "<th scope=col%s title=\"%s\"><span>%s</span><small>%zu</small>",
                starts_release(columns, i) ? " class=edge" : "",
                markup_escaped(column_text(&columns->items[i])),
                markup_escaped(is_narrow && brief ? brief : column_code(&columns->items[i])),
                i + 1);
    }
    fputc('\n', file);
}

static void write_page_table(FILE *file, const struct columns *columns)
{
    if (columns->count > 1) {
        write_matrix_head(file, columns);
    } else {
        fputs("<table><thead><tr><th scope=col>Probe<th scope=col>Verdict"
              "<th scope=col><code>--repair</code><td>\n",
              file);
    }
    for (const struct rank *rank = ranks; rank < ranks + LENGTH(ranks); rank++) {
        bool has_heading = false;
        for (size_t row = 0; row < columns->row_count; row++) {
            if (describe_finding(columns->rows[row]->first).rank != rank) {
                continue;
            }
            if (!has_heading) {
                fprintf(
                    file,
                    "<tbody><tr class=group><th scope=rowgroup colspan=%zu>%s <small>%s</small>\n",
                    columns->count == 1 ? 4 : columns->count + 1, rank->title, rank->meaning);
                has_heading = true;
            }
            write_page_row(file, columns, columns->rows[row]);
        }
    }
    fputs("</table>\n", file);
}

static void write_page_controls(FILE *file, bool is_matrix)
{
    fprintf(
        file,
        "<form hidden><label>Filter <input id=text type=search placeholder=\"id, class or any "
        "word\"></label> <label>Show <select id=show>%s<option value=\"\">all probes"
        "<option value=present>present%s<option value=unknown>unknown%s%s</select></label> "
        "<label>Harm <select id=harm><option value=\"\">any<option>crash<option>structure"
        "<option>data<option>cosmetic</select></label> <label>Repair <select id=repair>"
        "<option value=\"\">any<option value=yes>has one<option value=no>has none</select></label> "
        "<output id=count></output></form>\n",
        is_matrix ? "" : "<option value=hurts>what can hurt a tool", is_matrix ? " somewhere" : "",
        is_matrix ? " somewhere" : "",
        is_matrix ? "<option value=differs>present in some, absent in others" : "");
    if (is_matrix) {
        fputs(
            "<p class=key><b class=present>X</b> present <b class=absent>ok</b> absent "
            "<b class=not_applicable>n/a</b> not applicable <b class=unknown>?</b> unknown "
            "<b class=unmeasured>·</b> not measured in that file <b>*</b> by an older revision "
            "<b>†</b> preset<br><small>Below a release is the compiler's code that ran on it, and "
            "the number of that measurement at the end of the page.</small>\n",
            file);
    }
}

void write_page(FILE *file, const struct columns *columns)
{
    const bool is_matrix = columns->count > 1;
    const char *title =
        is_matrix ? "OMPT probes by runtime"
                  : FORMAT("OMPT probes on %s", markup_escaped(column_runtime(columns->items)));
    fprintf(file,
            "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
            "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
            "<title>%s</title>\n<style>%s</style>\n<h1>%s</h1>\n",
            title, page_style, title);
    if (!is_matrix) {
        write_column_facts(file, columns->items);
    }
    write_page_controls(file, is_matrix);
    write_page_table(file, columns);
    fprintf(file, "<h2>%s</h2>\n", is_matrix ? "The measurements" : "Capabilities");
    for (size_t i = 0; i < columns->count; i++) {
        if (is_matrix) {
            fprintf(file, "<details><summary>#%zu %s</summary>", i + 1,
                    markup_escaped(column_text(&columns->items[i])));
            write_column_facts(file, &columns->items[i]);
        }
        write_column_tables(file, columns->items[i].results);
        fputs(is_matrix ? "</details>\n" : "", file);
    }
    fprintf(file, "<script>%s</script>\n</html>\n", page_script);
}

void write_html(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    const struct columns columns = one_column(results);
    (void)options;
    write_page(file, &columns);
}
