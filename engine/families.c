#include "families.h"

#include <string.h>

static const struct family families[] = {
    {"clang", "clang version", "-fopenmp", "libomp.so",
     "Install this clang's OpenMP runtime and headers (on Debian, libomp-N-dev), or name a "
     "runtime with --runtime.",
     LIBPROBE_CODE_CLANG},
    {"gcc", "Free Software Foundation", "-fopenmp", NULL,
     "Run GCC's code on LLVM's runtime with --runtime /path/to/libomp.so, or use --cc clang.",
     LIBPROBE_CODE_GCC},
    {"other", "", "-fopenmp|-qopenmp|-mp", "libomp.so",
     "Give the compiler's flags for OpenMP and OMPT with --cflags and --ldflags, or name a "
     "runtime with --runtime.",
     LIBPROBE_CODE_UNKNOWN},
};

const struct family *family_of(const char *version_output)
{
    const struct family *family = families;
    while (strstr(version_output, family->sign) == NULL) {
        family++;
    }
    return family;
}

struct words vendor_compilers(void)
{
    struct words compilers = {0};
    words_extend(&compilers, WORDS("amdclang", "icx", "nvc"));
    return compilers;
}
