/* One measurement of one toolchain, and the `results` format that holds it. */
#ifndef LIBPROBE_RESULTS_H
#define LIBPROBE_RESULTS_H

#include "library.h"
#include "ompt-probe.h"

#include <stddef.h>
#include <stdio.h>

/* Unless it says so, no text in these structures is NULL: what is not known is empty. */

enum {
    LIBPROBE_RESULTS_VERSION = 2,
    LIBPROBE_COMPILER_NAME_SIZE = 48,
    LIBPROBE_SET_LIMIT = 64,
    LIBPROBE_RESULTS_SIZE_LIMIT = 8 * 1024 * 1024,
    LIBPROBE_ROW_LIMIT = 20000 /* findings, and the rows of each table */
};

enum libprobe_origin {
    LIBPROBE_MEASURED,
    LIBPROBE_PRESET,
};

struct libprobe_finding {
    const char *id;
    const char *group;      /* host, target or tracing */
    const char *class_name; /* defect, gap or quirk */
    int revision;           /* of the probe that measured it */
    bool depends_on_compiler;
    ompt_probe_verdict_t verdict;
    ompt_probe_verdict_t stored; /* what a file held, if a report has withdrawn it */
    bool is_irrelevant; /* to the program that a report is for, which lacks the construct */
    enum libprobe_origin origin;
    const char *reason;
    const char *workaround; /* only for users' own probes; libprobe knows the others' */
};

/* A row of a capability table. Callbacks are named without `ompt_callback_`, and their value is an
 * ompt_set_result_t. Entry points and declarations have their full names, and 0 or 1. */
struct libprobe_capability {
    const char *name;
    int value;
};

/* A table that was not measured has no rows. */
struct libprobe_table {
    struct libprobe_capability *rows;
    size_t count;
};

enum libprobe_language {
    LIBPROBE_C,
    LIBPROBE_CXX,
    LIBPROBE_FORTRAN,
    LIBPROBE_LANGUAGE_COUNT
};

struct libprobe_compiler {
    const char *command; /* empty if the language was not asked for */
    const char *version;
    const char *user_flags; /* from --cflags and --ldflags */
    const char *cflags;     /* what a tool needs beyond them to start, quoted for a shell */
    const char *libs;
    bool tool_starts;
    const char *reason; /* why none does */
};

struct libprobe_offload {
    const char *device_kind; /* host, nvidia, amd or intel; empty without a device */
    const char *architecture;
    int devices;
    const char *flags;
    const char *reason;       /* why there is no device, or not the best one */
    const char *runtime_name; /* where libomp.so led, if a file says so; see runtime_name.h */
    struct libprobe_library library;
};

/* A set: what one compiler's code showed on its own runtime. */
struct libprobe_results {
    struct libprobe_results *next;   /* the set of a further compiler, or NULL */
    enum libprobe_language language; /* of the code that was measured */
    /* Its compiler as libprobe knows it in a process, such as clang-19; see compilers.h. */
    char made_by[LIBPROBE_COMPILER_NAME_SIZE];
    /* The GCC that built the C library's start files, which that compiler links into everything. */
    char start_files[LIBPROBE_COMPILER_NAME_SIZE];
    /* The runtime has OMPT if compilers[language].tool_starts. */
    struct libprobe_compiler compilers[LIBPROBE_LANGUAGE_COUNT];
    const char *advice; /* what to try if it has not */
    enum libprobe_code_style code_style;
    struct libprobe_library runtime;
    const char *reported_version;
    const char *store;   /* the file, where a report takes the set from a store; else NULL */
    const char *repairs; /* as for --repair; such verdicts are not the runtime's own */
    struct libprobe_offload offload;
    struct libprobe_table callbacks;
    struct libprobe_table entry_points;
    struct libprobe_table declarations;
    struct libprobe_finding *findings;
    size_t finding_count;
    void *storage; /* what libprobe_results_free releases */
};

/* Makes results that know nothing. */
void libprobe_results_init(struct libprobe_results *results);

/* Both copy what they keep, and leave nothing to free when they fail. Ids, groups, classes and
 * table names are checked to be C identifiers. Errors do not repeat the path. */
bool libprobe_results_parse(struct libprobe_results *results, const char *text, size_t size,
                            struct libprobe_error *error);
bool libprobe_results_read(struct libprobe_results *results, const char *path,
                           struct libprobe_error *error);

/* Parses a text from malloc in place, and takes it over. It has a NUL after its `size` bytes. */
bool libprobe_results_adopt(struct libprobe_results *results, char *text, size_t size,
                            struct libprobe_error *error);

/* Frees the whole chain. Only for results that were parsed or read. */
void libprobe_results_free(struct libprobe_results *results);

/* Writes the whole chain, in printable ASCII and newlines only. The first line is
 * `ompt-probe-results VERSION`. */
void libprobe_results_write(const struct libprobe_results *results, FILE *file);

/* NULL if there is none. Ids match in any letter case. */
struct libprobe_finding *libprobe_results_find(const struct libprobe_results *results,
                                               const char *id);
const struct libprobe_capability *libprobe_table_find(const struct libprobe_table *table,
                                                      const char *name);

/* The reverse of ompt_probe_verdict_name, in any letter case. Any other text gives unknown. */
bool libprobe_parse_verdict(const char *text, ompt_probe_verdict_t *verdict);

/* error, never, impossible, sometimes, sometimes_paired or always. */
const char *libprobe_registration_name(int value);

/* c, cxx or fortran. */
const char *libprobe_language_name(enum libprobe_language language);

#endif
