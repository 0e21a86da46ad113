/* --matrix: probes against runtimes. */
#include "views/columns.h"

#include "command/commands.h"
#include "base/files.h"
#include "formats/markup.h"
#include "formats/terminal.h"

#include <string.h>

static void write_matrix_text(FILE *file, const struct columns *columns)
{
    static const char signs[] = {[OMPT_PROBE_PRESENT] = 'X',
                                 [OMPT_PROBE_ABSENT] = '.',
                                 [OMPT_PROBE_NOT_APPLICABLE] = '-',
                                 [OMPT_PROBE_UNKNOWN] = '?'};
    const int cell = columns->count < 100 ? 3 : 5;
    int width = (int)strlen("tracing probes");
    for (size_t i = 0; i < columns->count; i++) {
        fprintf(file, "%*zu  %s\n", cell, i + 1, printable(column_text(&columns->items[i])));
    }
    fputs("\nX present   . absent   - not applicable   ? unknown   blank: not measured\n"
          "* by an older revision of the probe; measure again\n",
          file);
    for (size_t row = 0; row < columns->row_count; row++) {
        const int length = (int)strlen(columns->rows[row]->first->id);
        width = length > width ? length : width;
    }
    for (size_t row = 0; row < columns->row_count; row++) {
        const struct libprobe_finding *probe = columns->rows[row]->first;
        if (row == 0 || !same_text(probe->group, columns->rows[row - 1]->first->group)) {
            fprintf(file, "\n%-*s", width, FORMAT("%s probes", probe->group));
            for (size_t i = 0; i < columns->count; i++) {
                fprintf(file, "%*zu", cell, i + 1);
            }
            fputc('\n', file);
        }
        fprintf(file, "%-*s", width, probe->id);
        for (size_t i = 0; i < columns->count; i++) {
            const struct libprobe_finding *finding = columns->rows[row]->cells[i];
            const bool red = finding && finding->verdict == OMPT_PROBE_PRESENT;
            const char *sign = FORMAT("%*s%c", cell - 1, finding && is_outdated(finding) ? "*" : "",
                                      finding ? signs[finding->verdict] : ' ');
            fputs(red ? styled("1;31", sign) : sign, file);
        }
        fputc('\n', file);
    }
}

static void write_markdown_head(FILE *file, const struct columns *columns, const char *group)
{
    fprintf(file, "\n| %s probe |", group);
    for (size_t i = 0; i < columns->count; i++) {
        fprintf(file, " %zu: %s |", i + 1, markdown_escaped(column_runtime(&columns->items[i])));
    }
    fputs("\n|---|", file);
    for (size_t i = 0; i < columns->count; i++) {
        fputs("---|", file);
    }
    fputc('\n', file);
}

static void write_matrix_markdown(FILE *file, const struct columns *columns)
{
    for (size_t i = 0; i < columns->count; i++) {
        fprintf(file, "%zu. %s\n", i + 1, markdown_escaped(column_text(&columns->items[i])));
    }
    for (size_t row = 0; row < columns->row_count; row++) {
        const struct libprobe_finding *probe = columns->rows[row]->first;
        if (row == 0 || !same_text(probe->group, columns->rows[row - 1]->first->group)) {
            write_markdown_head(file, columns, probe->group);
        }
        fprintf(file, "| `%s` |", probe->id);
        for (size_t i = 0; i < columns->count; i++) {
            const struct libprobe_finding *finding = columns->rows[row]->cells[i];
            const char *stress = finding && finding->verdict == OMPT_PROBE_PRESENT ? "**" : "";
            fprintf(file, " %s%s%s |", stress, cell_words(finding), stress);
        }
        fputc('\n', file);
    }
}

int command_matrix(const struct options *options)
{
    struct output output;
    output_open(&output, options->output);
    const struct columns columns = read_columns(options, true);
    if (same_text(options->format, "html")) {
        write_page(output.file, &columns);
    } else if (same_text(options->format, "markdown")) {
        write_matrix_markdown(output.file, &columns);
    } else {
        write_matrix_text(output.file, &columns);
    }
    output_commit(&output);
    return STATUS_DONE;
}
