/* The compilers that may have made the OpenMP code in a program's objects. An
 * object lists every compiler that had a part in it, so one too many is possible, and the doubt
 * goes that way. The objects may be loaded or files; each is known by a key of the caller's. */
#ifndef LIBPROBE_USED_COMPILERS_H
#define LIBPROBE_USED_COMPILERS_H

#include "compilers.h"
#include "image.h"

enum {
    LIBPROBE_COMPILER_LIMIT = 16 /* any more count as one without a name */
};

struct libprobe_used_compiler {
    char name[LIBPROBE_COMPILER_NAME_SIZE]; /* empty if the code does not say */
    struct libprobe_note note;
    enum libprobe_code_style style;
    const void *object; /* the first that has its code */
    bool is_fortran;
    bool offloads;
    bool is_language_open;   /* its objects could as well be in the other language */
    bool may_be_start_files; /* a GCC that another compiler's link may have brought in */
};

/* Starts as zeros. */
struct libprobe_used_compilers {
    struct libprobe_used_compiler items[LIBPROBE_COMPILER_LIMIT];
    size_t count;
    enum libprobe_code_style style; /* of all their code */
};

/* Adds those of an object with OpenMP code. `file` is empty if it cannot be read. Code that does
 * not say gets the name in OMPT_PROBE_COMPILER, if that is set. */
void libprobe_add_compilers(struct libprobe_used_compilers *compilers,
                            const struct libprobe_image *file, struct libprobe_imports imports,
                            const void *key);

void libprobe_name_as_start_files(const struct libprobe_used_compiler *compiler,
                                  char name[LIBPROBE_COMPILER_NAME_SIZE]);

/* Takes out the GCC that built the start files, if this set's compiler is known to link those. */
void libprobe_drop_start_files(struct libprobe_used_compilers *compilers,
                               const struct libprobe_results *set);

/* In any order. */
bool libprobe_same_compilers(const struct libprobe_used_compilers *left,
                             const struct libprobe_used_compilers *right);

#endif
