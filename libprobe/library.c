#include "prelude.h"

#include "image.h"
#include "library.h"

#include <elf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool libprobe_identify_file(const char *path, struct libprobe_library *library,
                            struct libprobe_error *error)
{
    struct libprobe_image image;
    memset(library, 0, sizeof *library);
    if (!realpath(path, library->path))
        return libprobe_fail(error, "%s", strerror(errno));
    if (!libprobe_image_open(&image, path, error))
        return false;
    bool identified = libprobe_image_identity(&image, library->identity);
    libprobe_image_close(&image);
    return identified || libprobe_fail(error, "an ELF file without code");
}

/* libc and libcap can be run and have an interpreter, but unlike a program they have a name. */
static bool is_shared_library(const struct libprobe_image *image)
{
    return image->type == ET_DYN && !(libprobe_image_entry(image, DT_FLAGS_1) & DF_1_PIE) &&
           (!*libprobe_image_interpreter(image) || *libprobe_image_text(image, DT_SONAME));
}

bool libprobe_inspect_file(const char *path, struct libprobe_binary *binary,
                           struct libprobe_error *error)
{
    struct libprobe_image image;
    if (!libprobe_image_open(&image, path, error))
        return false;
    *binary = (struct libprobe_binary){
        .machine = image.machine,
        .bits = image.is_64_bit ? 64 : 32,
        .is_shared_library = is_shared_library(&image),
        .is_openmp_runtime = libprobe_image_defines(&image, "omp_get_thread_num"),
        .needs_libomp_so = libprobe_image_needs(&image, "libomp.so"),
        .code_style = libprobe_image_code_style(&image),
    };
    libprobe_image_close(&image);
    return true;
}
