#include "families.h"

#include <stdlib.h>
#include <string.h>

#define CLANG_FOR_AMD "--offload-arch={architecture} --rocm-device-lib-path={rocm}"
#define CLANG_FOR_NVIDIA "--offload-arch={architecture} --cuda-path={cuda}"
#define CLANG_FOR_HOST "-fopenmp-targets={triple} -nogpulib"

/* The first that fits counts, so those that are built on clang come before it. */
static const struct family families[] = {
    {
        .name = "Cray",
        .signs = "Cray clang version|Cray Fortran",
        .openmp_flags = "-fopenmp|-homp",
        .runtime_file = "libcraymp.so",
        .advice = "Load a newer cce module, or name a runtime with --runtime.",
        .code_style = LIBPROBE_CODE_UNKNOWN,
        .offload_flags =
            {
                [DEVICE_AMD] = "-fopenmp-targets=amdgcn-amd-amdhsa "
                               "-Xopenmp-target=amdgcn-amd-amdhsa -march={architecture}",
                [DEVICE_NVIDIA] = "-fopenmp-targets=nvptx64 -Xopenmp-target -march={architecture}",
            },
    },
    {
        .name = "ROCm",
        .signs = "AMD clang version|AMD flang|AMD AFAR|AOMP_",
        .openmp_flags = "-fopenmp",
        .runtime_file = "libomp.so",
        .is_for_gpus = true,
        .advice = "Install ROCm's OpenMP runtime and headers (openmp-extras), or name a runtime "
                  "with --runtime.",
        .code_style = LIBPROBE_CODE_CLANG,
        .offload_flags =
            {
                [DEVICE_AMD] = "--offload-arch={architecture}", /* it has its own libraries */
                [DEVICE_NVIDIA] = CLANG_FOR_NVIDIA,
                [DEVICE_HOST] = CLANG_FOR_HOST,
            },
    },
    {
        .name = "Intel oneAPI",
        .signs = "Intel(R) oneAPI|ifx (IF",
        .openmp_flags = "-fiopenmp",
        .runtime_file = "libiomp5.so",
        .support_file = "libimf.so",
        .is_for_gpus = true,
        .advice = "Source oneAPI's setvars.sh so that libiomp5 and omp.h are found, or name a "
                  "runtime with --runtime.",
        .code_style = LIBPROBE_CODE_CLANG,
        .offload_flags =
            {
                [DEVICE_INTEL] = "-fopenmp-targets={architecture}",
                [DEVICE_HOST] = "-fopenmp-targets=x86_64",
            },
    },
    {
        .name = "NVHPC",
        .signs = "NVIDIA Compilers and Tools",
        .openmp_flags = "-mp=ompt",
        .runtime_file = "libnvomp.so",
        .advice = "Use a release of the HPC SDK that accepts -mp=ompt.",
        .code_style = LIBPROBE_CODE_UNKNOWN,
        .offload_flags = {[DEVICE_NVIDIA] = "-mp=gpu,ompt -gpu=cc{capability}"},
    },
    {
        .name = "clang",
        .signs = "clang version|flang version|flang-new version",
        .openmp_flags = "-fopenmp",
        .runtime_file = "libomp.so",
        .advice = "Install this clang's OpenMP runtime and headers (on Debian, libomp-N-dev), or "
                  "name a runtime with --runtime.",
        .code_style = LIBPROBE_CODE_CLANG,
        .offload_flags =
            {
                [DEVICE_AMD] = CLANG_FOR_AMD,
                [DEVICE_NVIDIA] = CLANG_FOR_NVIDIA,
                [DEVICE_HOST] = CLANG_FOR_HOST,
            },
    },
    {
        /* Its code offloads only through libgomp, which has no OMPT. If it has offload
         * compilers, it still calls them at each link of a target construct. */
        .name = "GCC",
        .signs = "Free Software Foundation",
        .openmp_flags = "-fopenmp",
        .host_only_flag = "-foffload=disable",
        .advice = ADVICE_FOR_GCC,
        .code_style = LIBPROBE_CODE_GCC,
    },
    {
        .name = "other",
        .signs = "",
        .openmp_flags = "-fopenmp|-qopenmp|-mp",
        .runtime_file = "libomp.so",
        .advice = "Give the compiler's flags for OpenMP and OMPT with --cflags and --ldflags, or "
                  "name a runtime with --runtime.",
        .code_style = LIBPROBE_CODE_UNKNOWN,
        .offload_flags =
            {
                [DEVICE_AMD] = CLANG_FOR_AMD,
                [DEVICE_NVIDIA] = CLANG_FOR_NVIDIA,
                [DEVICE_HOST] = CLANG_FOR_HOST,
            },
    },
};

const struct family *family_of(const char *version_output)
{
    for (size_t i = 0; i < LENGTH(families); i++) {
        const struct words signs = words_of_list(families[i].signs, "|");
        for (size_t sign = 0; sign < signs.count; sign++) {
            if (strstr(version_output, signs.items[sign]) != NULL) {
                return &families[i];
            }
        }
    }
    return &families[LENGTH(families) - 1];
}

/* These two accept omp_all_memory, but not in their default of OpenMP 5.0. */
const char *scenario_flag(const char *version_output)
{
    const bool is_clang = same_text(family_of(version_output)->name, "clang");
    return is_clang && (strstr(version_output, "clang version 15.") != NULL ||
                        strstr(version_output, "clang version 16.") != NULL)
               ? "-fopenmp-version=51"
               : NULL;
}

struct words vendor_compilers(void)
{
    const char *cray_environment = getenv("PE_ENV");
    const struct words installations = rocm_folders();
    /* A ROCm that no variable names is the user's choice only on a machine with its GPU. */
    const size_t chosen = installations.count - !gpu_driver_is_there(DEVICE_AMD);
    struct words compilers = {0};
    if (cray_environment != NULL && same_text(cray_environment, "CRAY")) {
        words_add(&compilers, "cc");
    }
    words_add(&compilers, "amdclang");
    for (size_t i = 0; i < chosen; i++) {
        const char *folder = installations.items[i];
        words_extend(&compilers,
                     WORDS(FORMAT("%s/bin/amdclang", folder),
                           FORMAT("%s/llvm/bin/amdclang", folder), FORMAT("%s/bin/clang", folder)));
    }
    words_extend(&compilers, WORDS("icx", "nvc"));
    return compilers;
}
