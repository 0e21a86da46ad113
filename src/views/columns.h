/* Several results side by side. */
#ifndef VIEWS_COLUMNS_H
#define VIEWS_COLUMNS_H

#include "command/findings.h"

struct column {
    const char *file; /* empty for a report that was just measured */
    const struct libprobe_results *results;
    const char *order; /* sorts by release, and then as on the command line */
};

struct row {
    const struct libprobe_finding *first;
    const struct libprobe_finding **cells; /* for each column; NULL where it was not selected */
};

struct columns {
    struct column *items;
    size_t count;
    const struct row **rows; /* by group */
    size_t row_count;
};

/* Each operand is a results file, a bundle or a log. */
struct columns read_columns(const struct options *options, bool by_release);
struct columns one_column(const struct libprobe_results *results);

/* "LLVM 16", and "gcc code" or "clang code, host device". */
const char *column_runtime(const struct column *column);
const char *column_code(const struct column *column);

/* Both, and the file. */
const char *column_text(const struct column *column);

/* The verdict in words, and whether an older revision of the probe gave it. Takes NULL. */
const char *cell_words(const struct libprobe_finding *finding);

void write_page(FILE *file, const struct columns *columns);
extern const char page_style[];
extern const char page_script[];

#endif
