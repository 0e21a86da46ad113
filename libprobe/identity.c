/* A name for one build of a library that renaming, copying and stripping do not change. */
#include "prelude.h"

#include "image.h"

#include <elf.h>
#include <endian.h>
#include <string.h>

enum {
    NOTE_HEADER_SIZE = 12,
    BUILD_ID_MINIMUM = 8, /* a shorter one was typed in, and need not be unique */
    BUILD_ID_MAXIMUM = 40,
    HASH_BLOCK_SIZE = 4 * sizeof(uint64_t)
};

static void spell_identity(char *identity, const char *prefix, struct libprobe_span bytes)
{
    static const char digits[] = "0123456789abcdef";
    char *next = stpcpy(identity, prefix);
    for (size_t at = 0; at < bytes.size; at++) {
        *next++ = digits[bytes.bytes[at] >> 4];
        *next++ = digits[bytes.bytes[at] & 0xf];
    }
    *next = '\0';
}

static uint64_t round_up(uint64_t size, uint64_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

static struct libprobe_span build_id_in(const struct libprobe_image *image,
                                        const struct libprobe_segment *segment)
{
    struct libprobe_span notes = libprobe_image_contents(image, segment);
    uint64_t alignment = segment->alignment == 8 ? 8 : 4;
    for (uint64_t offset = 0; offset + NOTE_HEADER_SIZE <= notes.size;) {
        uint64_t name_size = LIBPROBE_ELF_MEMBER(image, notes, offset, Nhdr, n_namesz);
        uint64_t size = LIBPROBE_ELF_MEMBER(image, notes, offset, Nhdr, n_descsz);
        uint64_t start = round_up(offset + NOTE_HEADER_SIZE + name_size, alignment);
        if (start + size > notes.size) {
            break;
        }
        if (LIBPROBE_ELF_MEMBER(image, notes, offset, Nhdr, n_type) == NT_GNU_BUILD_ID &&
            name_size == sizeof ELF_NOTE_GNU &&
            memcmp(notes.bytes + offset + NOTE_HEADER_SIZE, ELF_NOTE_GNU, name_size) == 0) {
            return (struct libprobe_span){notes.bytes + start, (size_t)size};
        }
        offset = round_up(start + size, alignment);
    }
    return (struct libprobe_span){0};
}

/*
 * The hash tells builds apart; it does not resist forgery. Each step is a bijection of its lane,
 * so a change of one word always shows. Stored results are named by it: it must never change.
 * Whole segments are read, with the gaps that AddressSanitizer may have poisoned in them.
 */
struct hash_lanes {
    uint64_t first, second, third, fourth;
};

static uint64_t hash_step(uint64_t lane, uint64_t word)
{
    lane = (lane ^ word) * 0x9fb21c651e98df25U;
    return lane ^ (lane >> 29);
}

__attribute__((no_sanitize_address)) static struct hash_lanes
hash_blocks(struct hash_lanes lanes, const unsigned char *bytes, size_t count)
{
    typedef uint64_t __attribute__((aligned(1), may_alias)) any_word;
    for (const any_word *words = (const any_word *)bytes; count > 0; count--, words += 4) {
        lanes.first = hash_step(lanes.first, le64toh(words[0]));
        lanes.second = hash_step(lanes.second, le64toh(words[1]));
        lanes.third = hash_step(lanes.third, le64toh(words[2]));
        lanes.fourth = hash_step(lanes.fourth, le64toh(words[3]));
    }
    return lanes;
}

static void hash_bytes(struct hash_lanes *lanes, const unsigned char *bytes, size_t size)
{
    const size_t rest = size % HASH_BLOCK_SIZE;
    unsigned char last[HASH_BLOCK_SIZE] = {0};
    memcpy(last, bytes + size - rest, rest);
    *lanes = hash_blocks(*lanes, bytes, size / HASH_BLOCK_SIZE);
    *lanes = hash_blocks(*lanes, last, 1);
    lanes->first = hash_step(lanes->first, size);
}

/* Some linkers, such as GNU's for aarch64, map the headers with the code; strip changes them. */
static size_t size_of_headers(const struct libprobe_image *image)
{
    return LIBPROBE_ELF_SIZE(image, Ehdr) + (image->segment_count * LIBPROBE_ELF_SIZE(image, Phdr));
}

static bool identity_from_code(const struct libprobe_image *image, char *identity)
{
    struct hash_lanes lanes = {1, 2, 3, 4};
    bool has_code = false;
    for (size_t at = 0; at < image->segment_count; at++) {
        struct libprobe_segment segment = libprobe_image_segment(image, at);
        if (segment.type != PT_LOAD || !(segment.flags & PF_X) || !segment.file_size) {
            continue;
        }
        struct libprobe_span code = libprobe_image_contents(image, &segment);
        if (!code.size) {
            return false;
        }
        size_t header = segment.offset == 0 ? size_of_headers(image) : 0;
        if (code.size > header) {
            hash_bytes(&lanes, code.bytes + header, code.size - header);
        }
        has_code = true;
    }
    uint64_t hash = hash_step(hash_step(0, lanes.first), lanes.second);
    hash = htobe64(hash_step(hash_step(hash, lanes.third), lanes.fourth));
    if (has_code) {
        spell_identity(identity, "hash-",
                       (struct libprobe_span){(const unsigned char *)&hash, sizeof hash});
    }
    return has_code;
}

bool libprobe_image_identity(const struct libprobe_image *image,
                             char identity[LIBPROBE_IDENTITY_SIZE])
{
    identity[0] = '\0';
    for (size_t at = 0; at < image->segment_count; at++) {
        struct libprobe_segment segment = libprobe_image_segment(image, at);
        if (segment.type != PT_NOTE) {
            continue;
        }
        struct libprobe_span build_id = build_id_in(image, &segment);
        if (build_id.size >= BUILD_ID_MINIMUM && build_id.size <= BUILD_ID_MAXIMUM) {
            spell_identity(identity, "build-id-", build_id);
            return true;
        }
    }
    return identity_from_code(image, identity);
}
