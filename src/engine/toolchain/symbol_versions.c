#include "symbol_versions.h"

#include "base/text.h"
#include "libprobe/image.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static void mark_as_weak(const char *program, off_t position)
{
    const unsigned char flags = VER_FLG_WEAK;
    const int descriptor = open(program, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0 || pwrite(descriptor, &flags, 1, position) != 1) {
        fail("cannot write to %s: %s", program, strerror(errno));
    }
    close(descriptor);
}

/* `library` is the offset of one library's entry in the table of needs. */
static void weaken_library(const char *program, const struct libprobe_image *image,
                           struct libprobe_span needs, uint64_t library)
{
    uint64_t version = library;
    uint64_t step = LIBPROBE_ELF_MEMBER(image, needs, library, Verneed, vn_aux);
    while (step != 0 && (version += step) + sizeof(Elf64_Vernaux) <= needs.size) {
        const uint64_t low_byte = offsetof(Elf64_Vernaux, vna_flags) + image->is_big_endian;
        mark_as_weak(program, needs.bytes + version + low_byte - image->file.bytes);
        step = LIBPROBE_ELF_MEMBER(image, needs, version, Vernaux, vna_next);
    }
}

void weaken_symbol_versions(const char *program)
{
    struct libprobe_image image;
    if (!libprobe_image_open(&image, program, NULL)) {
        return;
    }
    const struct libprobe_span needs = libprobe_image_table(&image, DT_VERNEED);
    for (uint64_t library = 0, step = needs.size; step != 0; library += step) {
        const uint64_t name = LIBPROBE_ELF_MEMBER(&image, needs, library, Verneed, vn_file);
        if (strstr(libprobe_image_string(&image, name), "omp") != NULL) {
            weaken_library(program, &image, needs, library);
        }
        step = LIBPROBE_ELF_MEMBER(&image, needs, library, Verneed, vn_next);
    }
    libprobe_image_close(&image);
}
