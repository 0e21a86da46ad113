/* Which library a file is: its identity, its vendor and its release. */
#ifndef LIBPROBE_LIBRARY_H
#define LIBPROBE_LIBRARY_H

#include "error.h"

/* How a program calls its runtime. Some defects show with one style only. */
enum libprobe_code_style {
    LIBPROBE_CODE_UNKNOWN,
    LIBPROBE_CODE_CLANG, /* __kmpc_* */
    LIBPROBE_CODE_GCC,   /* GOMP_* */
    LIBPROBE_CODE_BOTH,
};

/* unknown, clang, gcc or both. */
const char *libprobe_code_style_name(enum libprobe_code_style style);

enum {
    LIBPROBE_PATH_SIZE = 4096,
    LIBPROBE_IDENTITY_SIZE = 96
};

/* Every text is empty where it is not known. */
struct libprobe_library {
    const char *path;                      /* with links resolved */
    char identity[LIBPROBE_IDENTITY_SIZE]; /* the same for the file and for its image in memory */
    char vendor[16];                       /* LLVM, GNU, Intel, NVIDIA, Cray or AMD */
    int release_min;                       /* major releases; 0 is an open bound */
    int release_max;
    char evidence[256]; /* what the vendor and release rest on */
};

/* program/library.c */

/* Reads an OpenMP runtime or a libomptarget without loading it. `path` has its links resolved,
 * and is kept. */
bool libprobe_identify_file(const char *path, struct libprobe_library *library,
                            struct libprobe_error *error);

/* The same for a runtime that is linked into this program: it gets a vendor, and no identity. */
void libprobe_identify_linked_in(const char *program, struct libprobe_library *library);

/* What the engine asks of a program or library before it runs or loads one. */
struct libprobe_binary {
    int machine; /* e_machine */
    int bits;    /* 32 or 64 */
    bool is_shared_library;
    bool is_openmp_runtime;  /* defines omp_get_thread_num, and not as a stub */
    bool is_offload_library; /* a libomptarget */
    bool offloads;           /* registers device code with one */
    enum libprobe_code_style code_style;
};

bool libprobe_inspect_file(const char *path, struct libprobe_binary *binary,
                           struct libprobe_error *error);

#endif
