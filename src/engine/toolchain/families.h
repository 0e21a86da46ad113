/* What differs between compilers. It chooses flags only: no verdict depends on it. */
#ifndef ENGINE_TOOLCHAIN_FAMILIES_H
#define ENGINE_TOOLCHAIN_FAMILIES_H

#include "gpu.h"
#include "libprobe/library.h"
#include "base/text.h"

#define ADVICE_FOR_GCC \
    "Run GCC's code on LLVM's runtime with --runtime /path/to/libomp.so, or use --cc clang."

/* One vendor's compilers for C, C++ and Fortran. */
struct family {
    const char *name;
    const char *signs;          /* one is in the output of --version; separated by | */
    const char *openmp_flags;   /* to compile and to link; alternatives are separated by | */
    const char *runtime_file;   /* its own runtime with OMPT, to be found near it; NULL if none */
    const char *support_file;   /* a library that its programs load from beside that runtime */
    const char *host_only_flag; /* keeps a link from building for devices unasked; or NULL */
    const char *advice;         /* if no tool starts */
    enum libprobe_code_style code_style; /* if the program does not show it */
    bool is_for_gpus; /* its users offload to a GPU, for which the host plugin cannot speak */

    /*
     * What is added to the OpenMP flags for each kind of device; NULL if it cannot build for that.
     * A flag may end with one of these, and is left out if that has no value:
     *
     *   {architecture}  gfx90a, sm_90       {rocm}  the folder of ROCm's device libraries
     *   {capability}    90, of sm_90        {cuda}  CUDA's folder
     *   {triple}        the compiler's own target
     */
    const char *offload_flags[DEVICE_KIND_COUNT];
};

/* Never NULL: the last family is that of all other compilers. */
const struct family *family_of(const char *version_output);

/* What the scenarios need and users' programs do not: a flag, or NULL. */
const char *scenario_flag(const char *version_output);

/* Compilers that a vendor's module puts on PATH, or that its variables lead to, best first. */
struct words vendor_compilers(void);

#endif
