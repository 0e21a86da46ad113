#include "own_probes.h"

#include "base/files.h"
#include "libprobe/hash.h"
#include "judges.h"
#include "engine/sources.h"
#include "base/workspace.h"

#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    CARRIED_FILE_LIMIT = 256 * 1024 * 1024
};

/* A file of a bundle, kept in memory until there is a bundle. */
struct carried_file {
    const char *name;
    const char *bytes;
    size_t size;
};

static struct {
    const struct settings *settings;
    struct words files; /* absolute paths */
    struct carried_file *carried;
    size_t carried_count;
    const char *restored_from;
    bool is_recompiled; /* from the bundle's copies, which its probes then name as their files */
} own;

static const char *name_of_copy(const char *file)
{
    return FORMAT("own-probes-%016" PRIx64 ".c",
                  libprobe_hash(LIBPROBE_HASH_START, file, strlen(file)));
}

static struct carried_file carried_file(const char *name, const char *path)
{
    struct carried_file file = {.name = name};
    file.bytes = read_text(path, CARRIED_FILE_LIMIT, &file.size);
    return file;
}

static struct words probe_files_in(const char *given, const char *pattern)
{
    const char *folder = real_path(given);
    if (folder == NULL || access(folder, R_OK) != 0) {
        fail("--probe-dir %s: %s", given, strerror(errno));
    }
    if (!is_folder(folder)) {
        fail("--probe-dir %s: not a folder", given);
    }
    const struct words names = list_folder(folder);
    struct words files = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *path = FORMAT("%s/%s", folder, names.items[i]);
        if (fnmatch(pattern, names.items[i], FNM_PERIOD) != 0 || is_folder(path)) {
            continue;
        }
        if (!is_file(path)) {
            fail("--probe-dir: %s is not a plain file", path);
        }
        if (strpbrk(names.items[i], "\"\r\n") != NULL) {
            fail("--probe-dir: C cannot include %s; rename it", path);
        }
        words_add(&files, path);
    }
    if (files.count == 0) {
        fail("--probe-dir %s: the folder has no .c file", given);
    }
    return files;
}

static bool has_own_probe(void)
{
    size_t count;
    const struct probe *const *probes = catalogue_probes(&count);
    while (count > 0 && probes[count - 1]->source.folder != NULL) {
        count--;
    }
    return count > 0;
}

void own_probes_load(const struct settings *settings)
{
    own.settings = settings;
    if (settings->probe_folders.count == 0) {
        return;
    }
    for (size_t folder = 0; folder < settings->probe_folders.count; folder++) {
        const struct words files = probe_files_in(settings->probe_folders.items[folder], "*.c");
        for (size_t i = 0; i < files.count; i++) {
            words_add_new(&own.files, files.items[i]);
        }
    }
    show_progress("Compiling the judges of --probe-dir");
    const struct words libraries = load_own_judges(own.files, settings);
    for (size_t i = 0; i < libraries.count; i++) {
        APPEND(&lasting, own.carried, own.carried_count,
               carried_file(FORMAT("own-probes-%zu.so", i + 1), libraries.items[i]));
    }
    workspace_close();
    if (!has_own_probe() && catalogue_mistake() == NULL) {
        fail("--probe-dir: no file in %s declares a PROBE", words_join(settings->probe_folders));
    }
}

/* Compiled judges fit only a program with the same structures and numbers. */
static const char *index_heading(void)
{
#define FIELD_TEXT(name, form) #name
#define TYPE_TEXT(name, number, ...) #name #number
    const char *layout = FORMAT("%d %zu %zu %zu %zu %s", RECORDING_VERSION, sizeof(struct probe),
                                sizeof(struct run), sizeof(struct pattern), sizeof(struct span),
                                EVENT_FIELDS(FIELD_TEXT) ALL_EVENTS(TYPE_TEXT));
#undef FIELD_TEXT
#undef TYPE_TEXT
    return FORMAT("ompt-probe-own-probes %016" PRIx64,
                  libprobe_hash(LIBPROBE_HASH_START, layout, strlen(layout)));
}

static const char *index_line(const struct carried_file *library)
{
    return FORMAT("%s %016" PRIx64, library->name,
                  libprobe_hash(LIBPROBE_HASH_START, library->bytes, library->size));
}

static void store_file(const char *folder, struct carried_file carried)
{
    const char *path = FORMAT("%s/%s", folder, carried.name);
    FILE *file = create_file(path);
    fwrite(carried.bytes, 1, carried.size, file);
    close_file(file, path);
}

void own_probes_store(const char *bundle_folder)
{
    if (own.files.count == 0) {
        return;
    }
    const char *path = FORMAT("%s/own-probes", bundle_folder);
    FILE *index = create_file(path);
    fprintf(index, "%s\n", index_heading());
    for (size_t i = 0; i < own.files.count; i++) {
        const char *source = own.files.items[i];
        store_file(bundle_folder, own.carried[i]);
        store_file(bundle_folder, carried_file(name_of_copy(source), source));
        fprintf(index, "%s\n", index_line(&own.carried[i]));
    }
    fputs("end\n", index);
    close_file(index, path);
}

/* The loader would crash on a library that is cut, so each is compared with the index first. */
static void restore_library(const char *folder, size_t number, const char *expected_line)
{
    const char *name = FORMAT("own-probes-%zu.so", number);
    const char *path = FORMAT("%s/%s", folder, name);
    const struct carried_file library = carried_file(name, path);
    if (!same_text(index_line(&library), expected_line)) {
        fail("%s is damaged; build the bundle again", path);
    }
    if (dlopen(path, RTLD_NOW) == NULL) {
        fail("cannot load the bundle's own probes: %s", dlerror());
    }
}

void own_probes_restore(const char *bundle_folder)
{
    const char *path = FORMAT("%s/own-probes", bundle_folder);
    if (own.files.count > 0 || own.restored_from != NULL || !is_file(path)) {
        return;
    }
    const struct words lines = words_of_list(read_text(path, CARRIED_FILE_LIMIT, NULL), "\r\n");
    if (lines.count < 3 || !same_text(lines.items[lines.count - 1], "end")) {
        fail("%s is damaged; build the bundle again", path);
    }
    own.is_recompiled = !same_text(lines.items[0], index_heading());
    if (own.is_recompiled) {
        load_own_judges(probe_files_in(bundle_folder, "own-probes-*.c"), own.settings);
    }
    for (size_t i = 1; !own.is_recompiled && i + 1 < lines.count; i++) {
        restore_library(bundle_folder, i, lines.items[i]);
    }
    own.restored_from = bundle_folder;
    if (catalogue_mistake() != NULL) {
        fail("%s", catalogue_mistake());
    }
}

const char *own_probes_source(const struct source *source)
{
    return source->folder == NULL && own.restored_from != NULL && !own.is_recompiled
               ? FORMAT("%s/%s", own.restored_from, name_of_copy(source->file))
               : source_file(source);
}

double own_probes_timeout(void)
{
    return own.settings->timeout;
}
