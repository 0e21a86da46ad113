/* What the user asked to be measured, and how. A text is NULL where nothing was given. */
#ifndef ENGINE_SETTINGS_H
#define ENGINE_SETTINGS_H

#include "libprobe/results.h"
#include "base/text.h"

struct run_list {
    const struct run **items;
    size_t count;
};

struct settings {
    const char *compilers[LIBPROBE_LANGUAGE_COUNT];
    struct words also[LIBPROBE_LANGUAGE_COUNT]; /* compilers that the project's users will have */
    const char *languages;                      /* by default C, and those with a compiler */
    const char *cflags;
    const char *cxxflags;
    const char *fcflags;
    const char *ldflags;
    const char *runtime;
    const char *offload;
    const char *only;
    const char *launcher;
    const char *from;
    const char *repairs; /* the list of --repair */
    struct words probe_folders;
    struct run_list more_runs; /* than the selected probes need */
    double timeout;            /* of one scenario, in seconds */
    int jobs;                  /* 0 for the default */
    bool cross;                /* the programs run only under a launcher */
    bool is_trial; /* of a compiler that the user did not name, and that may be broken */
    bool verbose;
};

enum {
    DEFAULT_TIMEOUT = 10
};

/* --cc, else $CC, else NULL. */
static inline const char *named_c_compiler(const struct settings *settings)
{
    return settings->compilers[LIBPROBE_C] ? settings->compilers[LIBPROBE_C] : variable_value("CC");
}

/* The time that one call of a compiler may take. */
static inline double compiler_timeout(const struct settings *settings)
{
    return 10 + (5 * settings->timeout);
}

#endif
