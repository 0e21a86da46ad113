/*
 * An ELF object, read the same way from a file and from the loader's mapping of it.
 *
 * Only program headers are used, since section headers are not loaded and can be stripped. Every
 * access is checked against the segments, so a damaged file yields nothing rather than a crash.
 */
#ifndef LIBPROBE_IMAGE_H
#define LIBPROBE_IMAGE_H

#include "library.h"

#include <stddef.h>
#include <stdint.h>

struct libprobe_span {
    const unsigned char *bytes;
    size_t size;
};

/* Where a text first stands in a span, or NULL. */
const unsigned char *libprobe_span_find(struct libprobe_span span, const char *text);

struct libprobe_segment {
    uint64_t type, flags, offset, address, file_size, alignment;
};

struct libprobe_image {
    struct libprobe_span file; /* empty for a loaded object */
    uintptr_t load_bias;
    bool is_64_bit;
    bool is_big_endian;
    int type;    /* e_type */
    int machine; /* e_machine; of a file only */
    const unsigned char *program_headers;
    size_t segment_count;
    /* The tables run to the end of their segment where ELF does not give their size. */
    struct libprobe_span dynamic, strings, symbols, gnu_hash, hash;
};

bool libprobe_image_from_bytes(struct libprobe_image *image, const void *bytes, size_t size,
                               struct libprobe_error *error);

struct dl_phdr_info;
struct libprobe_image libprobe_loaded_image(const struct dl_phdr_info *object);

/* Maps a regular file that is not empty. No error here repeats the path. */
bool libprobe_map_file(const char *path, struct libprobe_span *file, struct libprobe_error *error);
void libprobe_unmap_file(struct libprobe_span file);

/* After a failure the image is empty, and may still be asked and closed. */
bool libprobe_image_open(struct libprobe_image *image, const char *path,
                         struct libprobe_error *error);
void libprobe_image_close(struct libprobe_image *image);

/* An unsigned number of `size` bytes in the object's byte order; 0 if it lies outside the span. */
uint64_t libprobe_image_number(const struct libprobe_image *image, struct libprobe_span span,
                               uint64_t offset, size_t size);

struct libprobe_segment libprobe_image_segment(const struct libprobe_image *image, size_t number);

/* A segment's bytes as they are in the file; empty if they cannot be read. */
struct libprobe_span libprobe_image_contents(const struct libprobe_image *image,
                                             const struct libprobe_segment *segment);

/* The same for the first segment of a type. */
struct libprobe_span libprobe_image_part(const struct libprobe_image *image, uint64_t type);

/* The value of the first dynamic entry with this tag, or 0. */
uint64_t libprobe_image_entry(const struct libprobe_image *image, uint64_t tag);

/* The table that a dynamic entry points to. */
struct libprobe_span libprobe_image_table(const struct libprobe_image *image, uint64_t tag);

/* A text of the dynamic string table; empty if the offset is invalid. */
const char *libprobe_image_string(const struct libprobe_image *image, uint64_t offset);

/* The text of DT_SONAME, DT_RPATH or DT_RUNPATH; empty if there is none. */
const char *libprobe_image_text(const struct libprobe_image *image, uint64_t tag);

/* Whether this name is among DT_NEEDED. A * at its end stands for any rest. */
bool libprobe_image_needs(const struct libprobe_image *image, const char *name);

/* The dynamic loader that a program asks for; empty if there is none. */
const char *libprobe_image_interpreter(const struct libprobe_image *image);

/* The bytes of a file's section; empty if there is none. */
struct libprobe_span libprobe_image_section(const struct libprobe_image *image, const char *name);

/* The same for a section of texts, and empty unless it ends with a NUL. */
struct libprobe_span libprobe_image_texts(const struct libprobe_image *image, const char *name);

bool libprobe_image_is_shared_library(const struct libprobe_image *image);

/* symbols.c */

/* What an object's own code asks of an OpenMP runtime. */
struct libprobe_imports {
    enum libprobe_code_style code_style;
    bool offloads;
    bool has_old_gcc_regions; /* as GCC made them before 4.9 */
};

/* Dynamic symbols are numbered from 1. One that the object defines has an empty name here. */
uint64_t libprobe_image_symbol_count(const struct libprobe_image *image);
const char *libprobe_image_import(const struct libprobe_image *image, uint64_t number);

struct libprobe_imports libprobe_image_imports(const struct libprobe_image *image);
bool libprobe_image_defines(const struct libprobe_image *image, const char *name);

/* The sum of `weigh` over all exported names. */
uint32_t libprobe_image_weigh_exports(const struct libprobe_image *image,
                                      uint32_t (*weigh)(const char *name));

bool libprobe_image_is_runtime(const struct libprobe_image *image);
bool libprobe_image_is_offload_library(const struct libprobe_image *image);

/* identity.c: the GNU build id, else a hash of the executable segments. False without either. */
bool libprobe_image_identity(const struct libprobe_image *image,
                             char identity[LIBPROBE_IDENTITY_SIZE]);

/* A member of the ELF structure `Elf32_TYPE` or `Elf64_TYPE` that starts at `offset` of a span. */
#define LIBPROBE_ELF_MEMBER(image, span, offset, type, member)                           \
    ((image)->is_64_bit                                                                  \
         ? libprobe_image_number(image, span, (offset) + offsetof(Elf64_##type, member), \
                                 sizeof(((Elf64_##type *)NULL)->member))                 \
         : libprobe_image_number(image, span, (offset) + offsetof(Elf32_##type, member), \
                                 sizeof(((Elf32_##type *)NULL)->member)))
#define LIBPROBE_ELF_SIZE(image, type) \
    ((image)->is_64_bit ? sizeof(Elf64_##type) : sizeof(Elf32_##type))

#endif
