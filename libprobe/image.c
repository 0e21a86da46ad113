#include "prelude.h"

#include "image.h"
#include "lines.h"

#include <elf.h>
#include <endian.h>
#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SEGMENT_LIMIT = 256
};

/* Not memmem: sanitizers intercept that, and object to the gaps between a program's variables. */
__attribute__((no_sanitize_address)) const unsigned char *
libprobe_span_find(struct libprobe_span span, const char *text)
{
    size_t length = strlen(text);
    for (size_t start = 0; start + length <= span.size; start++) {
        size_t matched = 0;
        while (matched < length && span.bytes[start + matched] == (unsigned char)text[matched]) {
            matched++;
        }
        if (matched == length) {
            return span.bytes + start;
        }
    }
    return NULL;
}

uint64_t libprobe_image_number(const struct libprobe_image *image, struct libprobe_span span,
                               uint64_t offset, size_t size)
{
    if (offset >= span.size || size > span.size - offset) {
        return 0;
    }
    const unsigned char *bytes = span.bytes + offset;
    uint16_t half;
    uint32_t word;
    uint64_t wide;
    switch (size) {
    case sizeof half:
        memcpy(&half, bytes, sizeof half);
        return image->is_big_endian ? be16toh(half) : le16toh(half);
    case sizeof word:
        memcpy(&word, bytes, sizeof word);
        return image->is_big_endian ? be32toh(word) : le32toh(word);
    case sizeof wide:
        memcpy(&wide, bytes, sizeof wide);
        return image->is_big_endian ? be64toh(wide) : le64toh(wide);
    default:
        return *bytes;
    }
}

struct libprobe_segment libprobe_image_segment(const struct libprobe_image *image, size_t number)
{
    size_t size = LIBPROBE_ELF_SIZE(image, Phdr);
    struct libprobe_span header = {image->program_headers + (number * size), size};
#define MEMBER(name) LIBPROBE_ELF_MEMBER(image, header, 0, Phdr, name)
    return (struct libprobe_segment){MEMBER(p_type),  MEMBER(p_flags),  MEMBER(p_offset),
                                     MEMBER(p_vaddr), MEMBER(p_filesz), MEMBER(p_align)};
#undef MEMBER
}

/* Empty unless all of it lies in the file. */
static struct libprobe_span file_part(const struct libprobe_image *image, uint64_t offset,
                                      uint64_t size)
{
    if (!image->file.bytes || offset > image->file.size || size > image->file.size - offset) {
        return (struct libprobe_span){0};
    }
    return (struct libprobe_span){image->file.bytes + offset, (size_t)size};
}

static struct libprobe_span load_segment_bytes(const struct libprobe_image *image,
                                               const struct libprobe_segment *segment)
{
    if (image->file.bytes) {
        return file_part(image, segment->offset, segment->file_size);
    }
    if (!(segment->flags & PF_R)) {
        return (struct libprobe_span){0};
    }
    uintptr_t start = image->load_bias + (uintptr_t)segment->address;
    return (struct libprobe_span){(const unsigned char *)start, (size_t)segment->file_size};
}

/* From an address as the linker assigned it to the end of its segment; empty if none holds it. */
static struct libprobe_span bytes_at(const struct libprobe_image *image, uint64_t address)
{
    for (size_t at = 0; at < image->segment_count; at++) {
        struct libprobe_segment segment = libprobe_image_segment(image, at);
        if (segment.type != PT_LOAD || address < segment.address) {
            continue;
        }
        struct libprobe_span all = load_segment_bytes(image, &segment);
        uint64_t skipped = address - segment.address;
        if (skipped < all.size) {
            return (struct libprobe_span){all.bytes + skipped, all.size - (size_t)skipped};
        }
    }
    return (struct libprobe_span){0};
}

struct libprobe_span libprobe_image_contents(const struct libprobe_image *image,
                                             const struct libprobe_segment *segment)
{
    struct libprobe_span rest = bytes_at(image, segment->address);
    if (segment->file_size > rest.size) {
        return (struct libprobe_span){0};
    }
    return (struct libprobe_span){rest.bytes, (size_t)segment->file_size};
}

struct libprobe_span libprobe_image_part(const struct libprobe_image *image, uint64_t type)
{
    for (size_t at = 0; at < image->segment_count; at++) {
        struct libprobe_segment segment = libprobe_image_segment(image, at);
        if (segment.type == type) {
            return libprobe_image_contents(image, &segment);
        }
    }
    return (struct libprobe_span){0};
}

/* Moves `*offset` on to the next dynamic entry with this tag. */
static bool find_entry(const struct libprobe_image *image, uint64_t tag, size_t *offset)
{
    for (;; *offset += LIBPROBE_ELF_SIZE(image, Dyn)) {
        const uint64_t found = LIBPROBE_ELF_MEMBER(image, image->dynamic, *offset, Dyn, d_tag);
        if (found == DT_NULL || found == tag) {
            return found == tag;
        }
    }
}

uint64_t libprobe_image_entry(const struct libprobe_image *image, uint64_t tag)
{
    size_t at = 0;
    return find_entry(image, tag, &at) ? LIBPROBE_ELF_MEMBER(image, image->dynamic, at, Dyn, d_un)
                                       : 0;
}

struct libprobe_span libprobe_image_table(const struct libprobe_image *image, uint64_t tag)
{
    uint64_t address = libprobe_image_entry(image, tag);
    if (!address) {
        return (struct libprobe_span){0};
    }
    /* On most processors glibc adds the load bias to some entries; musl never does. */
    struct libprobe_span table = bytes_at(image, address - image->load_bias);
    return table.size ? table : bytes_at(image, address);
}

static void find_tables(struct libprobe_image *image)
{
    image->dynamic = libprobe_image_part(image, PT_DYNAMIC);
    image->symbols = libprobe_image_table(image, DT_SYMTAB);
    image->gnu_hash = libprobe_image_table(image, DT_GNU_HASH);
    if (!image->gnu_hash.size) {
        image->hash = libprobe_image_table(image, DT_HASH);
    }

    /* With a NUL at the end of the table, every offset in it starts a string. */
    struct libprobe_span strings = libprobe_image_table(image, DT_STRTAB);
    uint64_t size = libprobe_image_entry(image, DT_STRSZ);
    if (size > 0 && size <= strings.size && strings.bytes[size - 1] == '\0') {
        image->strings = (struct libprobe_span){strings.bytes, (size_t)size};
    }
}

static bool segments_are_whole(const struct libprobe_image *image)
{
    for (size_t at = 0; at < image->segment_count; at++) {
        struct libprobe_segment segment = libprobe_image_segment(image, at);
        if (segment.type == PT_LOAD && segment.file_size &&
            !load_segment_bytes(image, &segment).size) {
            return false;
        }
    }
    return true;
}

bool libprobe_image_from_bytes(struct libprobe_image *image, const void *bytes, size_t size,
                               struct libprobe_error *error)
{
    *image = (struct libprobe_image){.file = {bytes, size}};
    if (!bytes || size < sizeof(Elf64_Ehdr) || memcmp(bytes, ELFMAG, SELFMAG) != 0) {
        return libprobe_fail(error, "not an ELF library or program");
    }
    image->is_64_bit = image->file.bytes[EI_CLASS] == ELFCLASS64;
    image->is_big_endian = image->file.bytes[EI_DATA] == ELFDATA2MSB;
#define MEMBER(name) LIBPROBE_ELF_MEMBER(image, image->file, 0, Ehdr, name)
    image->type = (int)MEMBER(e_type);
    image->machine = (int)MEMBER(e_machine);
    image->segment_count = (size_t)MEMBER(e_phnum);
    size_t header_size = (size_t)MEMBER(e_phentsize);
    image->program_headers =
        file_part(image, MEMBER(e_phoff), (uint64_t)image->segment_count * header_size).bytes;
#undef MEMBER
    if (image->type != ET_DYN && image->type != ET_EXEC) {
        return libprobe_fail(error, "an ELF file, but neither a shared library nor a program");
    }
    if (header_size != LIBPROBE_ELF_SIZE(image, Phdr) || image->segment_count > SEGMENT_LIMIT ||
        !image->program_headers || !segments_are_whole(image)) {
        return libprobe_fail(error, "an ELF file that is cut short or damaged");
    }
    find_tables(image);
    return true;
}

struct libprobe_image libprobe_loaded_image(const struct dl_phdr_info *object)
{
    struct libprobe_image image = {.load_bias = object->dlpi_addr,
                                   .is_64_bit = sizeof(void *) == 8,
                                   .is_big_endian = BYTE_ORDER == BIG_ENDIAN,
                                   .type = object->dlpi_addr ? ET_DYN : ET_EXEC,
                                   .program_headers = (const unsigned char *)object->dlpi_phdr,
                                   .segment_count = object->dlpi_phnum};
    find_tables(&image);
    return image;
}

/* Returns what is wrong, or NULL. */
static const char *map_descriptor(int descriptor, struct libprobe_span *file)
{
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        return strerror(errno);
    }
    if (!S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a regular file";
    }
    void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED) {
        return status.st_size == 0 ? "an empty file" : strerror(errno);
    }
    *file = (struct libprobe_span){bytes, (size_t)status.st_size};
    return NULL;
}

bool libprobe_map_file(const char *path, struct libprobe_span *file, struct libprobe_error *error)
{
    *file = (struct libprobe_span){0};
    const int descriptor = libprobe_open_file(path);
    const char *problem = map_descriptor(descriptor, file);
    if (descriptor >= 0) {
        close(descriptor);
    }
    return !problem || libprobe_fail(error, "%s", problem);
}

void libprobe_unmap_file(struct libprobe_span file)
{
    if (file.bytes) {
        munmap((void *)file.bytes, file.size);
    }
}

bool libprobe_image_open(struct libprobe_image *image, const char *path,
                         struct libprobe_error *error)
{
    if (libprobe_map_file(path, &image->file, error) &&
        libprobe_image_from_bytes(image, image->file.bytes, image->file.size, error)) {
        return true;
    }
    libprobe_image_close(image);
    return false;
}

void libprobe_image_close(struct libprobe_image *image)
{
    libprobe_unmap_file(image->file);
    *image = (struct libprobe_image){0};
}

const char *libprobe_image_string(const struct libprobe_image *image, uint64_t offset)
{
    return offset < image->strings.size ? (const char *)image->strings.bytes + offset : "";
}

const char *libprobe_image_text(const struct libprobe_image *image, uint64_t tag)
{
    uint64_t offset = libprobe_image_entry(image, tag);
    return offset ? libprobe_image_string(image, offset) : "";
}

bool libprobe_image_needs(const struct libprobe_image *image, const char *name)
{
    const size_t length = strcspn(name, "*");
    for (size_t at = 0; find_entry(image, DT_NEEDED, &at); at += LIBPROBE_ELF_SIZE(image, Dyn)) {
        const char *needed =
            libprobe_image_string(image, LIBPROBE_ELF_MEMBER(image, image->dynamic, at, Dyn, d_un));
        if (strncmp(needed, name, length) == 0 && (name[length] == '*' || !needed[length])) {
            return true;
        }
    }
    return false;
}

struct libprobe_span libprobe_image_section(const struct libprobe_image *image, const char *name)
{
    size_t header_size = LIBPROBE_ELF_SIZE(image, Shdr);
    uint64_t count = LIBPROBE_ELF_MEMBER(image, image->file, 0, Ehdr, e_shnum);
    uint64_t names_number = LIBPROBE_ELF_MEMBER(image, image->file, 0, Ehdr, e_shstrndx);
    struct libprobe_span headers = file_part(
        image, LIBPROBE_ELF_MEMBER(image, image->file, 0, Ehdr, e_shoff), count * header_size);
#define MEMBER(number, name) LIBPROBE_ELF_MEMBER(image, headers, (number) * header_size, Shdr, name)
    struct libprobe_span names =
        file_part(image, MEMBER(names_number, sh_offset), MEMBER(names_number, sh_size));
    size_t name_size = strlen(name) + 1;
    for (uint64_t at = 0; names.bytes && at < count; at++) {
        uint64_t offset = MEMBER(at, sh_name);
        if (offset + name_size <= names.size &&
            memcmp(names.bytes + offset, name, name_size) == 0) {
            return file_part(image, MEMBER(at, sh_offset), MEMBER(at, sh_size));
        }
    }
#undef MEMBER
    return (struct libprobe_span){0};
}

struct libprobe_span libprobe_image_texts(const struct libprobe_image *image, const char *name)
{
    const struct libprobe_span texts = libprobe_image_section(image, name);
    return texts.size && texts.bytes[texts.size - 1] == '\0' ? texts : (struct libprobe_span){0};
}
