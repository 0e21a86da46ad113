#include "own_compiler.h"

#include "base/files.h"
#include "engine/toolchain/toolchain.h"

#include <stdlib.h>

bool compiler_fits(const struct settings *settings, const char *command,
                   const struct libprobe_used_compiler *compiler)
{
    struct settings on_trial = *settings;
    struct toolchain toolchain;
    on_trial.is_trial = true;
    toolchain_open(&toolchain, &on_trial, command, compiler->is_fortran ? "--fc" : "--cc");
    if (!*compiler->name) {
        return (toolchain.family->code_style == LIBPROBE_CODE_GCC) ==
               (compiler->style == LIBPROBE_CODE_GCC);
    }
    const struct libprobe_note note = libprobe_read_version(toolchain.version);
    char name[LIBPROBE_COMPILER_NAME_SIZE];
    libprobe_note_name(&note, compiler->is_fortran, name);
    /* Which variant it is shows only in its programs, so the measurement has the last word. */
    return same_text(name, compiler->name) ||
           (note.is_variant && compiler->note.is_variant && note.family == compiler->note.family &&
            same_text(note.release, compiler->note.release));
}

/* The names under which it is usually installed. */
static struct words usual_commands(const struct libprobe_used_compiler *compiler)
{
    struct words commands = {0};
    if (compiler->note.family != LIBPROBE_NO_COMPILER) {
        const char *command = libprobe_note_command(&compiler->note, compiler->is_fortran);
        words_extend(&commands, WORDS(FORMAT("%s-%s", command, compiler->note.release), command,
                                      FORMAT("%s-new-%s", command, compiler->note.release),
                                      FORMAT("%s-new", command)));
    } else if (*compiler->name) {
        words_add(&commands, compiler->name);
    }
    if (compiler->style == LIBPROBE_CODE_GCC) {
        words_add(&commands, compiler->is_fortran ? "gfortran" : "gcc");
    }
    if (*compiler->name) {
        words_extend(&commands, compiler->is_fortran
                                    ? WORDS("flang", "ifx", "amdflang", "nvfortran", "ftn")
                                    : WORDS("clang", "icx", "amdclang", "nvc", "cc"));
    }
    return commands;
}

const char *find_own_compiler(const struct settings *settings, const char *from_environment,
                              const struct libprobe_used_compiler *compiler)
{
    const char *given = settings->compilers[compiler->is_fortran ? LIBPROBE_FORTRAN : LIBPROBE_C];
    if (given && compiler_fits(settings, given, compiler)) {
        return given;
    }
    if (from_environment && compiler_fits(settings, from_environment, compiler)) {
        return from_environment;
    }
    /* Every folder is tried, since the first clang on PATH need not be the right release. */
    const struct words commands = usual_commands(compiler);
    const struct words folders =
        words_of_list(getenv("PATH") ? getenv("PATH") : DEFAULT_SEARCH_PATH, ":");
    for (size_t at = 0; at < commands.count; at++) {
        const char *command = commands.items[at];
        for (size_t folder = 0; folder < folders.count; folder++) {
            const char *path = FORMAT("%s/%s", folders.items[folder], command);
            if (find_program(path) && compiler_fits(settings, path, compiler)) {
                const char *first = find_program(command);
                return first && same_text(first, path) ? command : path;
            }
        }
    }
    return NULL;
}
