/* Reads the files of libraries and programs. libprobe's own functions look at loaded ones. */
#include "../prelude.h"

#include "../image.h"
#include "../library.h"
#include "../names.h"
#include "../release.h"
#include "../used_compilers.h"

#include <elf.h>
#include <string.h>

bool libprobe_identify_file(const char *path, struct libprobe_library *library,
                            struct libprobe_error *error)
{
    struct libprobe_image image;
    *library = (struct libprobe_library){.path = path};
    if (!libprobe_image_open(&image, path, error)) {
        return false;
    }
    bool identified = libprobe_image_identity(&image, library->identity);
    libprobe_detect_release(&image, library);
    libprobe_image_close(&image);
    return identified || libprobe_fail(error, "an ELF file without code");
}

void libprobe_identify_linked_in(const char *program, struct libprobe_library *library)
{
    struct libprobe_library found;
    libprobe_identify_file(program, &found, NULL);
    *library = found;
    library->identity[0] = '\0';
    libprobe_join(library->evidence, sizeof library->evidence,
                  "linked statically, so it has no identity", *found.evidence ? "; " : "",
                  found.evidence, NULL);
}

bool libprobe_inspect_file(const char *path, struct libprobe_binary *binary,
                           struct libprobe_error *error)
{
    struct libprobe_image image;
    if (!libprobe_image_open(&image, path, error)) {
        return false;
    }
    struct libprobe_imports imports = libprobe_image_imports(&image);
    *binary = (struct libprobe_binary){
        .machine = image.machine,
        .bits = image.is_64_bit ? 64 : 32,
        .is_shared_library = libprobe_image_is_shared_library(&image),
        .is_openmp_runtime = libprobe_image_is_runtime(&image),
        .is_offload_library = libprobe_image_is_offload_library(&image),
        .offloads = imports.offloads,
        .code_style = imports.code_style,
    };
    libprobe_image_close(&image);
    return true;
}

void libprobe_identify_compiler(struct libprobe_results *set, const char *program)
{
    const bool is_fortran = set->language == LIBPROBE_FORTRAN;
    const struct libprobe_note own = libprobe_read_version(set->compilers[set->language].version);
    const struct libprobe_note of_c = libprobe_read_version(set->compilers[LIBPROBE_C].version);
    struct libprobe_used_compilers compilers = {0};
    struct libprobe_image file;
    libprobe_image_open(&file, program, NULL);
    libprobe_add_compilers(&compilers, &file,
                           (struct libprobe_imports){.code_style = LIBPROBE_CODE_BOTH}, program);
    libprobe_image_close(&file);
    libprobe_note_name(&own, is_fortran, set->made_by);
    *set->start_files = '\0';
    for (size_t at = 0; at < compilers.count; at++) {
        const struct libprobe_used_compiler *compiler = &compilers.items[at];
        if (compiler->note.family != own.family) {
            continue;
        }
        const bool is_own = strcmp(compiler->note.release, own.release) == 0;
        /* A variant's note need not be its version line, word for word. */
        if (is_own && own.is_variant && compiler->note.is_variant &&
            compiler->is_fortran == is_fortran) {
            memcpy(set->made_by, compiler->name, sizeof set->made_by);
        }
        const bool is_of_c =
            of_c.family == own.family && strcmp(compiler->note.release, of_c.release) == 0;
        if (own.family == LIBPROBE_GNU && !is_own && !is_of_c && !*set->start_files) {
            libprobe_name_as_start_files(compiler, set->start_files);
        }
    }
}

const char *libprobe_image_interpreter(const struct libprobe_image *image)
{
    struct libprobe_span path = libprobe_image_part(image, PT_INTERP);
    return path.size && path.bytes[path.size - 1] == '\0' ? (const char *)path.bytes : "";
}

/* libc and libcap can be run and have an interpreter, but unlike a program they have a name. */
bool libprobe_image_is_shared_library(const struct libprobe_image *image)
{
    return image->type == ET_DYN && !(libprobe_image_entry(image, DT_FLAGS_1) & DF_1_PIE) &&
           (!*libprobe_image_interpreter(image) || *libprobe_image_text(image, DT_SONAME));
}
