/* One compiler, and the flags with which its programs start a tool. */
#ifndef ENGINE_TOOLCHAIN_TOOLCHAIN_H
#define ENGINE_TOOLCHAIN_TOOLCHAIN_H

#include "families.h"
#include "base/jobs.h"
#include "engine/settings.h"

struct toolchain {
    const struct settings *settings;
    struct words command;
    const char *version_output;
    const char *version; /* its first line */
    const struct family *family;
    const char *library_folder; /* of the compiler's own runtime; NULL if not found */
    const char *runtime;        /* linked in place of its own; or NULL */
    struct words openmp_flags;  /* at first, its family's first choice */
    struct words cflags;        /* the user's, less those that could only disturb a measurement */
    struct words ldflags;
};

/* Asks the compiler who it is. Fails if it does not exist or does not answer. */
void toolchain_open(struct toolchain *toolchain, const struct settings *settings,
                    const char *command, const char *option);

/* Its command and its flags, to search them. */
struct words given_words(const struct toolchain *toolchain);

/* A job of the compiler with these arguments alone. */
struct job *toolchain_job(const struct toolchain *toolchain, struct words arguments);

/* Fails for troubles that no other try can mend: a compiler that hangs, a full disk. */
void toolchain_check_job(const struct job *job);

/* The rest of the line after a label in the output of --version; empty if there is none. */
const char *toolchain_version_field(const struct toolchain *toolchain, const char *label);

/* Writes a program that does nothing, in a language that this compiler takes. */
const char *toolchain_empty_source(const struct toolchain *toolchain);

/* The real path of the shared runtime that its programs link: --runtime, else the one that the
 * user's flags choose, else its own. NULL if it has none with OMPT, or only a static one. */
const char *toolchain_runtime(const struct toolchain *toolchain);

/* What a tool's program needs to compile, beyond the user's flags. */
struct words toolchain_tool_cflags(const struct toolchain *toolchain);

/* All flags to compile a scenario or the recorder as C. */
struct words toolchain_compile_flags(const struct toolchain *toolchain);

/* What a tool's program needs to link, beyond the user's flags. */
struct words toolchain_tool_libs(const struct toolchain *toolchain);

/* All flags to link a scenario program. An offload program has the compiler's own runtime. */
struct words toolchain_link_flags(const struct toolchain *toolchain, bool for_offload);

/* The names under which a program or library asks the loader for an OpenMP runtime. */
struct words runtimes_needed_by(const char *path);

/* The absolute path of --runtime. Fails for a file that is no OpenMP library. */
const char *checked_runtime(const char *path);

/* Fails if the library is for another architecture than the program or object. */
void check_runtime_fits(const char *runtime, const char *program);

#endif
