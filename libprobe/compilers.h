/* The names of compilers. A name stands for one major release of one front end: clang-19 is also
 * clang++ 19 and any distribution's build of 19.1.x, while gfortran-12 is not gcc-12. */
#ifndef LIBPROBE_COMPILERS_H
#define LIBPROBE_COMPILERS_H

#include "results.h"

enum libprobe_family {
    LIBPROBE_NO_COMPILER, /* such as a linker */
    LIBPROBE_CLANG,
    LIBPROBE_FLANG,
    LIBPROBE_GNU,
    LIBPROBE_INTEL,
    LIBPROBE_OTHER_COMPILER
};

/* What a compiler says of itself, in a .comment section or in the first line of `--version`. */
struct libprobe_note {
    enum libprobe_family family;
    char release[16];
    bool is_variant; /* a vendor's fork or a snapshot, which only its whole text names */
    bool is_old_gcc; /* before 4.9 */
    bool is_of_red_hat, is_of_conda; /* a GCC's packager */
    unsigned hash;                   /* of the whole text */
};

struct libprobe_note libprobe_read_note(const char *text);

/* clang, flang, gcc, gfortran, icx, ifx or other. */
const char *libprobe_note_command(const struct libprobe_note *note, bool is_fortran);

/* COMMAND-RELEASE, and for a variant -HASH. */
void libprobe_note_name(const struct libprobe_note *note, bool is_fortran,
                        char name[LIBPROBE_COMPILER_NAME_SIZE]);

/* The note of a first line of `--version`. Only an empty one is of no compiler. */
struct libprobe_note libprobe_read_version(const char *line);

/* program/library.c: fills in `made_by` and `start_files`, given a linked program with this set's
 * OpenMP code. Set `language`, and `version` in `compilers`, first. */
void libprobe_identify_compiler(struct libprobe_results *set, const char *program);

#endif
