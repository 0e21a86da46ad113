#include "entry_points.h"

#include "libprobe/image.h"
#include "libprobe/names.h"

#include <elf.h>

enum {
    VERSION_INDEX_BITS = 0x7fff
};

/* Both tables of versions are lists, in which each entry has the distance to the next. */
static const char *needed_version(const struct libprobe_image *image, uint64_t index)
{
    const struct libprobe_span needs = libprobe_image_table(image, DT_VERNEED);
    for (uint64_t library = 0, to_library = needs.size; to_library != 0; library += to_library) {
        uint64_t step = LIBPROBE_ELF_MEMBER(image, needs, library, Verneed, vn_aux);
        for (uint64_t at = library + step; step != 0; at += step) {
            if (LIBPROBE_ELF_MEMBER(image, needs, at, Vernaux, vna_other) == index) {
                return libprobe_image_string(
                    image, LIBPROBE_ELF_MEMBER(image, needs, at, Vernaux, vna_name));
            }
            step = LIBPROBE_ELF_MEMBER(image, needs, at, Vernaux, vna_next);
        }
        to_library = LIBPROBE_ELF_MEMBER(image, needs, library, Verneed, vn_next);
    }
    return "";
}

static const char *defined_version(const struct libprobe_image *image, uint64_t index)
{
    const struct libprobe_span versions = libprobe_image_table(image, DT_VERDEF);
    for (uint64_t at = 0, step = versions.size; step != 0 && index > VER_NDX_GLOBAL; at += step) {
        if (LIBPROBE_ELF_MEMBER(image, versions, at, Verdef, vd_ndx) == index) {
            const uint64_t name = at + LIBPROBE_ELF_MEMBER(image, versions, at, Verdef, vd_aux);
            return libprobe_image_string(
                image, LIBPROBE_ELF_MEMBER(image, versions, name, Verdaux, vda_name));
        }
        step = LIBPROBE_ELF_MEMBER(image, versions, at, Verdef, vd_next);
    }
    return "";
}

static uint64_t version_index(const struct libprobe_image *image, uint64_t symbol)
{
    return VERSION_INDEX_BITS & libprobe_image_number(image, libprobe_image_table(image, DT_VERSYM),
                                                      symbol * sizeof(Elf64_Versym),
                                                      sizeof(Elf64_Versym));
}

/* As the loader decides: libomp has some routines only in versions that GCC does not ask for. */
static bool answers(const struct libprobe_image *runtime, const char *name, const char *version)
{
    const uint64_t count =
        libprobe_image_defines(runtime, name) ? libprobe_image_symbol_count(runtime) : 0;
    for (uint64_t symbol = 1; symbol < count; symbol++) {
        const uint64_t text = LIBPROBE_ELF_MEMBER(
            runtime, runtime->symbols, symbol * LIBPROBE_ELF_SIZE(runtime, Sym), Sym, st_name);
        if (!same_text(libprobe_image_string(runtime, text), name)) {
            continue;
        }
        const char *defined = defined_version(runtime, version_index(runtime, symbol));
        if (version[0] == '\0' || defined[0] == '\0' || same_text(defined, version)) {
            return true;
        }
    }
    return false;
}

static struct words lacking_in(const struct libprobe_image *runtime,
                               const struct libprobe_image *binary)
{
    struct words lacking = {0};
    /* In clang's code, libomptarget has some of the omp_ routines. */
    const bool needs_libgomp = libprobe_image_needs(binary, "libgomp*");
    const uint64_t count = libprobe_image_symbol_count(binary);
    for (uint64_t symbol = 1; symbol < count; symbol++) {
        const char *name = libprobe_image_import(binary, symbol);
        if (libprobe_starts_with(name, "GOMP_") || libprobe_starts_with(name, "__kmpc_") ||
            (needs_libgomp && libprobe_starts_with(name, "omp_"))) {
            const char *version = needed_version(binary, version_index(binary, symbol));
            if (!answers(runtime, name, version)) {
                words_add(&lacking, FORMAT("%s%s%s", name, version[0] ? "@" : "", version));
            }
        }
    }
    return lacking;
}

struct words entry_points_lacking(const char *runtime, const char *binary)
{
    struct libprobe_image runtime_image;
    struct libprobe_image binary_image;
    struct libprobe_error error;
    if (!libprobe_image_open(&runtime_image, runtime, &error)) {
        fail("cannot read %s: %s", runtime, error.text);
    }
    libprobe_image_open(&binary_image, binary, NULL);
    const struct words lacking = lacking_in(&runtime_image, &binary_image);
    libprobe_image_close(&binary_image);
    libprobe_image_close(&runtime_image);
    return lacking;
}
