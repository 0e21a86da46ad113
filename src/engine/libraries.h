/* What a program or library is, and which libraries the loader would give it. */
#ifndef ENGINE_LIBRARIES_H
#define ENGINE_LIBRARIES_H

#include "base/text.h"
#include "libprobe/library.h"

/* All zeros if the file is no program or library. */
struct libprobe_binary binary_at(const char *path);

/* The ELF machine and class, as "62, 64 bits"; also of an object file. NULL if it is not ELF. */
const char *architecture_of(const char *path);
bool architectures_differ(const char *one, const char *other); /* of two files that both have one */

struct loaded_libraries {
    struct words found;   /* paths, in the loader's order */
    struct words missing; /* names */
    const char *problem;  /* why there is no list; else NULL */
};

/* Under the current LD_LIBRARY_PATH and LD_PRELOAD. Runs none of the file's code. */
struct loaded_libraries libraries_of(const char *path);

/* Takes what ldd prints. */
struct loaded_libraries libraries_in_listing(const char *listing);

#endif
