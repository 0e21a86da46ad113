/* What an ELF object exports and imports, from its dynamic symbol table. */
#include "prelude.h"

#include "image.h"
#include "names.h"

#include <elf.h>
#include <string.h>
#include <sys/param.h>

enum {
    HASH_WORD = 4
};

static uint64_t gnu_word(const struct libprobe_image *image, uint64_t number)
{
    return libprobe_image_number(image, image->gnu_hash, number * HASH_WORD, HASH_WORD);
}

/* The second word of the classic hash table. Its words have 8 bytes on s390x, and a loaded object
 * is for this machine. */
static uint64_t classic_symbol_count(const struct libprobe_image *image)
{
#ifdef __s390x__
    bool is_s390 = !image->file.size || image->machine == EM_S390;
#else
    bool is_s390 = image->machine == EM_S390;
#endif
    size_t size = is_s390 && image->is_64_bit ? 2 * HASH_WORD : HASH_WORD;
    return libprobe_image_number(image, image->hash, size, size);
}

static uint64_t symbol_capacity(const struct libprobe_image *image)
{
    return image->symbols.size / LIBPROBE_ELF_SIZE(image, Sym);
}

static const char *symbol_name(const struct libprobe_image *image, uint64_t number)
{
    uint64_t offset = number * LIBPROBE_ELF_SIZE(image, Sym);
    return libprobe_image_string(image,
                                 LIBPROBE_ELF_MEMBER(image, image->symbols, offset, Sym, st_name));
}

static bool symbol_is_defined(const struct libprobe_image *image, uint64_t number)
{
    uint64_t offset = number * LIBPROBE_ELF_SIZE(image, Sym);
    return LIBPROBE_ELF_MEMBER(image, image->symbols, offset, Sym, st_shndx) != SHN_UNDEF;
}

static bool symbol_defines(const struct libprobe_image *image, uint64_t number, const char *name)
{
    return symbol_is_defined(image, number) && strcmp(symbol_name(image, number), name) == 0;
}

/* A GNU hash table in words: a header of 4, a Bloom filter, the buckets, and the symbols' hashes.
 */
struct gnu_table {
    uint64_t bucket_count, first_symbol, buckets, hashes;
};

static struct gnu_table gnu_table_of(const struct libprobe_image *image)
{
    struct gnu_table table = {gnu_word(image, 0), gnu_word(image, 1), 0, 0};
    table.buckets = 4 + (gnu_word(image, 2) * (image->is_64_bit ? 2 : 1));
    table.hashes = table.buckets + table.bucket_count;
    return table;
}

static uint64_t find_by_gnu_hash(const struct libprobe_image *image, const char *name)
{
    struct gnu_table table = gnu_table_of(image);
    if (!table.bucket_count) {
        return 0;
    }
    uint32_t hash = 5381;
    for (const char *next = name; *next; next++) {
        hash = (hash * 33) + (unsigned char)*next;
    }

    uint64_t number = gnu_word(image, table.buckets + (hash % table.bucket_count));
    for (; number && number >= table.first_symbol && number < symbol_capacity(image); number++) {
        uint64_t stored = gnu_word(image, table.hashes + number - table.first_symbol);
        if ((stored | 1) == (hash | 1) && symbol_defines(image, number, name)) {
            return number;
        }
        if (stored & 1) {
            break;
        }
    }
    return 0;
}

/* The number of the first symbol that defines a name, or 0. Few objects lack GNU's table. */
static uint64_t find_export(const struct libprobe_image *image, const char *name)
{
    if (image->gnu_hash.size) {
        return find_by_gnu_hash(image, name);
    }
    const uint64_t count = libprobe_image_symbol_count(image);
    for (uint64_t number = 1; number < count; number++) {
        if (symbol_defines(image, number, name)) {
            return number;
        }
    }
    return 0;
}

bool libprobe_image_defines(const struct libprobe_image *image, const char *name)
{
    return find_export(image, name) != 0;
}

/* One more than the last symbol that a relocation names. */
static uint64_t relocated_symbol_count(const struct libprobe_image *image)
{
    const struct {
        uint64_t tag, size_tag, kind;
    } tables[] = {{DT_JMPREL, DT_PLTRELSZ, libprobe_image_entry(image, DT_PLTREL)},
                  {DT_RELA, DT_RELASZ, DT_RELA},
                  {DT_REL, DT_RELSZ, DT_REL}};
    uint64_t count = 0;
    for (size_t at = 0; at < LIBPROBE_COUNT(tables); at++) {
        const struct libprobe_span table = libprobe_image_table(image, tables[at].tag);
        const uint64_t size = libprobe_image_entry(image, tables[at].size_tag);
        const size_t step = tables[at].kind == DT_RELA ? LIBPROBE_ELF_SIZE(image, Rela)
                                                       : LIBPROBE_ELF_SIZE(image, Rel);
        for (uint64_t offset = 0; offset < size && offset < table.size; offset += step) {
            const uint64_t info = LIBPROBE_ELF_MEMBER(image, table, offset, Rel, r_info);
            const uint64_t number = image->is_64_bit ? ELF64_R_SYM(info) : ELF32_R_SYM(info);
            count = MAX(count, number + 1);
        }
    }
    return count;
}

/* A GNU hash table does not give the count: it ends with the chain of the highest bucket. */
static uint64_t hashed_symbol_count(const struct libprobe_image *image)
{
    struct gnu_table table = gnu_table_of(image);
    uint64_t last = 0;
    for (uint64_t at = table.buckets; at < table.hashes && at * HASH_WORD < image->gnu_hash.size;
         at++) {
        last = MAX(last, gnu_word(image, at));
    }
    if (last == 0 || last < table.first_symbol) {
        return 0;
    }
    while (last < symbol_capacity(image) &&
           !(gnu_word(image, table.hashes + last - table.first_symbol) & 1)) {
        last++;
    }
    return last + 1;
}

/* A GNU hash table puts imports before its first symbol, but an empty one says 1 there, and then
 * only the relocations tell. */
static uint64_t count_symbols(const struct libprobe_image *image, bool with_hashed)
{
    uint64_t count = image->gnu_hash.size ? gnu_word(image, 1) : classic_symbol_count(image);
    if (image->gnu_hash.size && count <= 1) {
        count = relocated_symbol_count(image);
    }
    const uint64_t hashed = with_hashed ? hashed_symbol_count(image) : 0;
    return MIN(MAX(count, hashed), symbol_capacity(image));
}

uint64_t libprobe_image_symbol_count(const struct libprobe_image *image)
{
    return count_symbols(image, true);
}

const char *libprobe_image_import(const struct libprobe_image *image, uint64_t number)
{
    return symbol_is_defined(image, number) ? "" : symbol_name(image, number);
}

struct libprobe_imports libprobe_image_imports(const struct libprobe_image *image)
{
    struct libprobe_imports imports = {0};
    unsigned style = LIBPROBE_CODE_UNKNOWN;
    /* A program at a fixed address also hashes the imports that have an address in it, which on
     * s390x are all that it calls. */
    const uint64_t count = count_symbols(image, image->type == ET_EXEC);
    for (uint64_t number = 1; number < count; number++) {
        const char *name = libprobe_image_import(image, number);
        if (name[0] == '_' && name[1] == '_') {
            imports.offloads |= libprobe_starts_with(name, "__tgt_register_lib");
            style |=
                imports.offloads || libprobe_starts_with(name, "__kmpc_") ? LIBPROBE_CODE_CLANG : 0;
        } else if (name[0] == 'G' && libprobe_starts_with(name, "GOMP_") &&
                   !libprobe_starts_with(name, "GOMP_PLUGIN_")) {
            style |= LIBPROBE_CODE_GCC;
            imports.has_old_gcc_regions |= strcmp(name, "GOMP_parallel_end") == 0;
        }
    }
    imports.code_style = (enum libprobe_code_style)style;
    return imports;
}

uint32_t libprobe_image_weigh_exports(const struct libprobe_image *image,
                                      uint32_t (*weigh)(const char *name))
{
    uint32_t sum = 0;
    uint64_t count = libprobe_image_symbol_count(image);
    for (uint64_t number = 1; number < count; number++) {
        /* A name that is exported in several versions counts once. */
        const char *name = symbol_name(image, number);
        uint32_t weight = weigh(name);
        if (weight && find_export(image, name) == number) {
            sum += weight;
        }
    }
    return sum;
}

/* Intel's and LLVM's stub libraries have all the routines, and cannot start a parallel region. */
bool libprobe_image_is_runtime(const struct libprobe_image *image)
{
    return libprobe_image_defines(image, "omp_get_thread_num") &&
           (libprobe_image_defines(image, "__kmpc_fork_call") ||
            !libprobe_image_defines(image, "kmp_set_defaults"));
}

/* Two names, since a tool that wraps one entry point is not the library. */
bool libprobe_image_is_offload_library(const struct libprobe_image *image)
{
    return libprobe_image_defines(image, "__tgt_register_lib") &&
           libprobe_image_defines(image, "omp_target_is_present") &&
           !libprobe_image_is_runtime(image);
}
