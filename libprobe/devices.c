#include "prelude.h"

#include "devices.h"
#include "names.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const struct {
    enum libprobe_device_kind kind;
    const char *name;
    const char *architecture; /* how its architectures' names start */
    const char *driver;       /* a file that exists where such a device may */
} device_kinds[] = {
    {LIBPROBE_DEVICE_NVIDIA, "nvidia", "sm_", "/dev/nvidiactl"},
    {LIBPROBE_DEVICE_AMD, "amd", "gfx", "/dev/kfd"},
    {LIBPROBE_DEVICE_INTEL, "intel", NULL, "/dev/dri/renderD128"},
    {LIBPROBE_DEVICE_HOST, "host", NULL, "/"},
};

/* The first that fits counts. Linux alone does not make a host: NEC's vector cards run it too. */
static const struct {
    const char *pattern;
    enum libprobe_device_kind kind;
} device_triples[] = {
    {"*-amd-amdhsa*", LIBPROBE_DEVICE_AMD},
    {"amdgcn*", LIBPROBE_DEVICE_AMD},
    {"nvptx*", LIBPROBE_DEVICE_NVIDIA},
    {"spir64*", LIBPROBE_DEVICE_INTEL},
    {"spirv64-intel*", LIBPROBE_DEVICE_INTEL},
    {"x86_64-*linux*", LIBPROBE_DEVICE_HOST},
    {"aarch64-*linux*", LIBPROBE_DEVICE_HOST},
    {"p*pc64*-*linux*", LIBPROBE_DEVICE_HOST},
    {"s390x-*linux*", LIBPROBE_DEVICE_HOST},
    {"riscv64-*linux*", LIBPROBE_DEVICE_HOST},
    {"loongarch64-*linux*", LIBPROBE_DEVICE_HOST},
};

static unsigned kind_of_triple(const char *text)
{
    for (size_t at = 0; at < LIBPROBE_COUNT(device_triples); at++) {
        if (fnmatch(device_triples[at].pattern, text, 0) == 0) {
            return device_triples[at].kind;
        }
    }
    return 0;
}

static void copy_architecture(struct libprobe_device_code *code, struct libprobe_span header,
                              const char *start)
{
    const unsigned char *name = start ? libprobe_span_find(header, start) : NULL;
    if (!name) {
        return;
    }
    size_t size = header.size - (size_t)(name - header.bytes);
    snprintf(code->architecture, sizeof code->architecture, "%.*s", (int)size, name);
    code->architecture[strspn(code->architecture, "abcdefghijklmnopqrstuvwxyz_0123456789")] = '\0';
}

static void add_container(struct libprobe_device_code *code, struct libprobe_span header)
{
    unsigned kinds = 0;
    const unsigned char *text = header.bytes;
    const unsigned char *end;
    while ((end = memchr(text, '\0', header.size - (size_t)(text - header.bytes)))) {
        kinds |= end > text ? kind_of_triple((const char *)text) : 0;
        text = end + 1;
    }
    for (size_t at = 0; at < LIBPROBE_COUNT(device_kinds); at++) {
        if (kinds & device_kinds[at].kind) {
            copy_architecture(code, header, device_kinds[at].architecture);
        }
    }
    code->kinds |= kinds ? kinds : LIBPROBE_DEVICE_UNREADABLE;
}

/* clang wraps each image in a container: a magic number, a version and the whole size, and then
 * tables that have changed between versions but always hold the triple as text. */
void libprobe_add_device_code(struct libprobe_device_code *code, const struct libprobe_image *file)
{
    enum {
        SIZE_OFFSET = 8,
        FIXED_SIZE = 16,
        HEADER_LIMIT = 512,
        ALIGNMENT = 8
    };
    static const unsigned char magic[] = {0x10, 0xff, 0x10, 0xad};
    struct libprobe_span rest = libprobe_image_section(file, ".llvm.offloading");
    bool found = false;
    while (rest.size >= FIXED_SIZE) {
        uint64_t size = libprobe_image_number(file, rest, SIZE_OFFSET, sizeof size);
        if (memcmp(rest.bytes, magic, sizeof magic) == 0 && size >= FIXED_SIZE &&
            size <= rest.size) {
            add_container(code, (struct libprobe_span){rest.bytes,
                                                       size < HEADER_LIMIT ? size : HEADER_LIMIT});
            found = true;
            size -= size % ALIGNMENT;
        } else {
            size = ALIGNMENT; /* padding between containers */
        }
        rest.bytes += size;
        rest.size -= size;
    }
    if (!found) {
        code->kinds |= LIBPROBE_DEVICE_UNREADABLE;
    }
}

const char *libprobe_device_kind_in_use(unsigned kinds)
{
    if (kinds & LIBPROBE_DEVICE_UNREADABLE) {
        return "";
    }
    const char *chosen = "";
    for (size_t at = 0; at < LIBPROBE_COUNT(device_kinds); at++) {
        if (kinds == device_kinds[at].kind) {
            return device_kinds[at].name;
        }
        if ((kinds && !(kinds & device_kinds[at].kind)) ||
            access(device_kinds[at].driver, F_OK) != 0) {
            continue;
        }
        if (*chosen) {
            return "";
        }
        chosen = device_kinds[at].name;
    }
    return chosen;
}

const char *libprobe_device_kind_named(const char *name)
{
    for (size_t at = 0; at < LIBPROBE_COUNT(device_kinds); at++) {
        if (libprobe_same_name(name, device_kinds[at].name)) {
            return device_kinds[at].name;
        }
    }
    return NULL;
}
