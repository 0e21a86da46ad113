/* What differs between compilers. It chooses flags only: no verdict depends on it. */
#ifndef ENGINE_FAMILIES_H
#define ENGINE_FAMILIES_H

#include "libprobe/library.h"
#include "text.h"

struct family {
    const char *name;
    const char *sign;         /* in the output of --version */
    const char *openmp_flags; /* to compile and to link; alternatives are separated by | */
    const char *runtime_file; /* its own runtime with OMPT, to be found near it; NULL if none */
    const char *advice;       /* if no tool starts */
    enum libprobe_code_style code_style; /* if the program does not show it */
};

/* Never NULL: the last family is that of all other compilers. */
const struct family *family_of(const char *version_output);

/* Compilers that a vendor's module puts on PATH, or that its variables lead to, best first. */
struct words vendor_compilers(void);

#endif
