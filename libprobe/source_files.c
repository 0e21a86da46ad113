#include "prelude.h"

#include "names.h"
#include "source_files.h"

#include <elf.h>
#include <string.h>

enum source_kind {
    SOURCE_OF_TOOLCHAIN,
    SOURCE_IN_C,
    SOURCE_IN_FORTRAN,
    SOURCE_NAMELESS
};

/* Where an object has lost its source's name, the linker gives the object's own. */
static enum source_kind kind_of_source(const char *name)
{
    static const char *const start_files[] = {
        "crtstuff.c",     "crt1.o",     "Scrt1.o",    "gcrt1.o",        "crti.o",
        "crtn.o",         "abi-note.c", "elf-init.c", "static-reloc.c", "crtfastmath.c",
        "crtfastmath.o",  "crt1.c",     "Scrt1.c",    "crtbegin.c",     "crtend.c",
        "offloadstuff.c", NULL};
    static const char *const fortran[] = {".f",   ".for", ".ftn", ".fpp", ".f77", ".f90", ".f95",
                                          ".f03", ".f08", ".f18", ".i90", ".cuf", NULL};
    static const char *const c[] = {".c", ".cc", ".cpp", ".cxx", ".c++", ".cp",
                                    ".i", ".ii", ".cu",  ".hip", NULL};
    const char *extension = strrchr(name, '.');
    if (libprobe_find_name(name, start_files) >= 0) {
        return SOURCE_OF_TOOLCHAIN;
    }
    if (!extension) {
        return strcmp(name, "FIRModule") == 0 ? SOURCE_IN_FORTRAN : SOURCE_NAMELESS;
    }
    if (libprobe_find_name(extension, c) >= 0) {
        return SOURCE_IN_C;
    }
    return libprobe_find_name(extension, fortran) >= 0 ? SOURCE_IN_FORTRAN : SOURCE_NAMELESS;
}

/* Local symbols come first, each after the one that names its source. */
struct libprobe_languages libprobe_image_languages(const struct libprobe_image *file,
                                                   bool has_intel_note)
{
    struct libprobe_languages found = {0};
    const struct libprobe_span symbols = libprobe_image_section(file, ".symtab");
    const struct libprobe_span names = libprobe_image_texts(file, ".strtab");
    const size_t step = LIBPROBE_ELF_SIZE(file, Sym);
    const size_t info =
        file->is_64_bit ? offsetof(Elf64_Sym, st_info) : offsetof(Elf32_Sym, st_info);
    enum source_kind source = SOURCE_OF_TOOLCHAIN;
    bool has_nameless = false;
    bool is_past_start_files = false;
    const char *source_name = "";
    for (size_t at = 0;
         at + step <= symbols.size && ELF64_ST_BIND(symbols.bytes[at + info]) == STB_LOCAL;
         at += step) {
        const int type = ELF64_ST_TYPE(symbols.bytes[at + info]);
        const bool may_be_intel = has_intel_note || source == SOURCE_IN_FORTRAN;
        if (type != STT_FILE && !(type == STT_FUNC && may_be_intel)) {
            continue;
        }
        const uint64_t offset = LIBPROBE_ELF_MEMBER(file, symbols, at, Sym, st_name);
        const char *name = offset < names.size ? (const char *)names.bytes + offset : "";
        if (type == STT_FILE) {
            has_nameless |= source == SOURCE_NAMELESS;
            /* glibc's start files have an init.c, and they come before GCC's crtstuff.c. */
            is_past_start_files |= strcmp(name, "crtstuff.c") == 0;
            source = is_past_start_files || strcmp(name, "init.c") != 0 ? kind_of_source(name)
                                                                        : SOURCE_OF_TOOLCHAIN;
            source_name = name;
            found.has_c |= source == SOURCE_IN_C;
            found.has_fortran |= source == SOURCE_IN_FORTRAN;
            found.has_ifx_runtime |=
                strcmp(name, "for_init.c") == 0 || strcmp(name, "for_main.c") == 0;
        } else if (strstr(name, ".DIR.OMP.")) {
            found.has_intel_c |= source != SOURCE_IN_FORTRAN;
            found.has_intel_fortran |= source == SOURCE_IN_FORTRAN;
        }
    }
    /* GNU ld ends with an empty name, for the symbols that it made local itself. */
    has_nameless |= source == SOURCE_NAMELESS && *source_name;
    found.is_known = !has_nameless && (found.has_c || found.has_fortran);
    return found;
}
