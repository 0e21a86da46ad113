#include "symbols.h"

#include "base/files.h"
#include "base/table.h"
#include "libprobe/image.h"

#include <elf.h>
#include <string.h>
#include <sys/stat.h>

static const struct object_file *objects;

void symbols_open(const struct channel *channel)
{
    objects = channel->objects;
}

const char *object_path(uint32_t object)
{
    const struct object_file *file = &objects[object];
    return object != NO_OBJECT && file->ready ? FORMAT("%.*s", PATH_MAX - 1, file->path) : NULL;
}

/* Only a function that spans the address counts. In a stripped file the nearest symbol, which
 * addr2line would give, is mostly another function. */
static void search_symbols(const struct libprobe_image *image, const char *table, const char *texts,
                           uint64_t call, struct code_site *site)
{
    const struct libprobe_span symbols = libprobe_image_section(image, table);
    const struct libprobe_span names = libprobe_image_texts(image, texts);
    const size_t step = LIBPROBE_ELF_SIZE(image, Sym);
    for (uint64_t at = 0; at + step <= symbols.size && site->function == NULL; at += step) {
        const uint64_t start = LIBPROBE_ELF_MEMBER(image, symbols, at, Sym, st_value);
        if (call < start || call - start >= LIBPROBE_ELF_MEMBER(image, symbols, at, Sym, st_size) ||
            ELF64_ST_TYPE(LIBPROBE_ELF_MEMBER(image, symbols, at, Sym, st_info)) != STT_FUNC) {
            continue;
        }
        const uint64_t name = LIBPROBE_ELF_MEMBER(image, symbols, at, Sym, st_name);
        if (name < names.size && names.bytes[name] != '\0') {
            site->function = FORMAT("%s", (const char *)names.bytes + name);
            site->into_function = call + 1 - start;
        }
    }
}

static bool may_have_lines(const struct libprobe_image *image)
{
    return libprobe_image_section(image, ".debug_line").size ||
           libprobe_image_section(image, ".zdebug_line").size ||
           libprobe_image_section(image, ".gnu_debuglink").size;
}

static bool is_unchanged(const struct object_file *file, const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_ino == file->inode &&
           nanoseconds_of(status.st_mtim) == file->modified;
}

static void look_up(struct code_site *found, struct site site)
{
    const uint64_t call = site.offset - 1;
    struct code_site answer = {0};
    struct libprobe_image image;
    if (!is_unchanged(&objects[site.object], found->object) ||
        !libprobe_image_open(&image, found->object, NULL)) {
        return;
    }
    search_symbols(&image, ".dynsym", ".dynstr", call, found);
    search_symbols(&image, ".symtab", ".strtab", call, found);
    const bool is_mangled = found->function != NULL && strncmp(found->function, "_Z", 2) == 0;
    const bool worth_asking = is_mangled || may_have_lines(&image);
    libprobe_image_close(&image);
    if (worth_asking && symbolizer_ask(site.object, found->object, call, &answer)) {
        found->file = answer.file;
        found->line = answer.line;
        if (answer.function != NULL && (answer.file != NULL || is_mangled)) {
            found->function = answer.function;
        }
    }
}

static const char *best_text(const struct code_site *site, uint64_t offset)
{
    if (site->file != NULL) {
        return FORMAT("%s:%ld%s%s", base_name(site->file), site->line, site->function ? " in " : "",
                      site->function ? site->function : "");
    }
    if (site->function != NULL) {
        return FORMAT("%s+%#llx in %s", site->function, (unsigned long long)site->into_function,
                      base_name(site->object));
    }
    return FORMAT("%s+%#llx", base_name(site->object), (unsigned long long)offset);
}

const struct code_site *find_code_site(struct site site)
{
    static struct table sites;
    struct code_site *found = table_find(&sites, site.object, site.offset);
    if (found != NULL) {
        return found;
    }
    found = table_add(&sites, site.object, site.offset, sizeof *found);
    found->object = object_path(site.object);
    if (found->object != NULL) {
        look_up(found, site);
        found->text = best_text(found, site.offset);
        found->printable_text = printable(found->text);
    }
    return found;
}

const char *site_text(struct site site)
{
    return find_code_site(site)->text;
}
