/* Whatever is asked of whatever bytes, nothing outside them is read. */
#include "libprobe/devices.h"
#include "libprobe/used_compilers.h"
#include "libprobe/release.h"
#include "tests/fuzz/target.h"

#include <elf.h>
#include <string.h>

static uint32_t name_length(const char *name)
{
    return (uint32_t)strlen(name);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct libprobe_image image;
    struct libprobe_error error = {""};
    if (!libprobe_image_from_bytes(&image, bytes, size, &error)) {
        REQUIRE(*error.text);
        return 0;
    }

    /* With no path, no installation around the library is looked at. */
    struct libprobe_library library = {.path = ""};
    REQUIRE(libprobe_image_identity(&image, library.identity) == (*library.identity != '\0'));
    REQUIRE(!library.identity[strspn(library.identity, "0123456789abcdefhilsu-")]);
    libprobe_detect_release(&image, &library);
    REQUIRE(library.release_max == 0 || library.release_min <= library.release_max);

    struct libprobe_device_code code = {0};
    libprobe_add_device_code(&code, &image);
    REQUIRE(code.kinds != 0 && strlen(code.architecture) < sizeof code.architecture);
    REQUIRE(libprobe_image_imports(&image).code_style <= LIBPROBE_CODE_BOTH);
    struct libprobe_used_compilers compilers = {0};
    libprobe_add_compilers(&compilers, &image,
                           (struct libprobe_imports){.code_style = LIBPROBE_CODE_BOTH}, bytes);
    REQUIRE(compilers.count >= 2 && compilers.count <= LIBPROBE_COMPILER_LIMIT);
    REQUIRE(strlen(libprobe_image_interpreter(&image)) < size);
    REQUIRE(strlen(libprobe_image_text(&image, DT_RUNPATH)) < size);
    libprobe_image_weigh_exports(&image, name_length);
    libprobe_image_is_shared_library(&image);
    libprobe_image_needs(&image, "libomp.so");
    return 0;
}
