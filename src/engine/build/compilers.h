/* The compilers of one measurement: the project's, by language, and then those of its users. */
#ifndef ENGINE_BUILD_COMPILERS_H
#define ENGINE_BUILD_COMPILERS_H

#include "engine/toolchain/toolchain.h"

struct compiler {
    enum libprobe_language language;
    const char *command;
    bool is_missing;            /* an --also compiler that is not installed; it has no toolchain */
    bool has_other_runtime;     /* than the first compiler */
    struct settings settings;   /* with its own flags as cflags */
    struct toolchain toolchain; /* compiles the language, and links */
    struct toolchain for_c;     /* compiles the recorder, and what is not in the language */
};

struct compiler_list {
    struct compiler **items;
    size_t count;
};

/* `may_run` is choose_compiler's. A compiler whose own runtime has no OMPT, as GCC's, is given the
 * first compiler's. */
struct compiler_list open_compilers(const struct settings *settings, bool may_run);

/* `option` names it in an error. */
struct compiler *open_compiler(const struct settings *settings, enum libprobe_language language,
                               const char *command, const char *option);

/* Sets the toolchain's OpenMP flags, and for_c, which may follow from them. */
void use_openmp_flags(struct compiler *compiler, struct words flags);

#endif
