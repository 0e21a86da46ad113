#include "own_probes.h"

#include "files.h"
#include "jobs.h"
#include "own_probes_syntax.h"
#include "own_probes_units.h"
#include "sources.h"
#include "workspace.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A file of a bundle, kept in memory until there is a bundle. */
struct carried_file {
    const char *name;
    const char *bytes;
    size_t size;
};

static struct {
    double timeout;
    struct own_unit *units;
    size_t unit_count;
    struct carried_file *carried;
    size_t carried_count;
    const char *restored_from;
} own;

static uint64_t fingerprint(const char *bytes, size_t size)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325); /* FNV-1a */
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

static const char *name_of_copy(const char *file)
{
    return FORMAT("own-probes-%016" PRIx64 ".c", fingerprint(file, strlen(file)));
}

static struct carried_file carried_file(const char *name, const char *path)
{
    struct carried_file file = {.name = name};
    file.bytes = read_text(path, (size_t)16 * SOURCE_SIZE_LIMIT, &file.size);
    return file;
}

/* PROBE_SOURCE is spelled out, because __FILE__ may be a header of the user's, or a link. */
static void write_judging_file(FILE *file, const char *path)
{
    fputs("#undef PROBE_SOURCE\n#define PROBE_SOURCE .source = {NULL, \"", file);
    for (const char *letter = path; *letter != '\0'; letter++) {
        fprintf(file, "\\%03o", (unsigned char)*letter);
    }
    fputs("\", __COUNTER__}\n", file);
    if (strpbrk(path, "\"\r\n") != NULL) {
        const char *link = workspace_file("own-folder", "");
        make_link(folder_name(path), link);
        path = FORMAT("%s/%s", base_name(link), base_name(path));
    }
    fprintf(file, "#include \"%s\"\n", path);
}

/* The job's context is the path of the library. Without missing-braces, a bare `.kind = 0` would
 * match anything. Hidden, a user's function cannot be replaced by one of ours with its name. */
static struct job *submit_judges(struct words compiler, struct words files,
                                 const struct settings *settings)
{
    const char *source = workspace_file("judges", ".c");
    FILE *file = create_file(source);
    fputs("#include \"judge.h\"\n", file);
    for (size_t i = 0; i < files.count; i++) {
        write_judging_file(file, files.items[i]);
    }
    close_file(file, source);
    struct job *job = job_new(compiler, compiler_timeout(settings));
    job->context = FORMAT("%s.so", source);
    words_extend(&job->command,
                 WORDS("-std=gnu11", "-D_GNU_SOURCE", "-O0", "-shared", "-fPIC",
                       "-fvisibility=hidden", "-Werror=int-conversion", "-Werror=missing-braces",
                       "-Werror=implicit-function-declaration", "-Werror=return-type",
                       "-Werror=incompatible-pointer-types",
                       FORMAT("-I%s", source_path("probes/harness")),
                       FORMAT("-I%s", source_path("")), source, "-o", job->context));
    job_submit(job);
    return job;
}

/* NULL, or why it failed. The library adds its probes as it loads, and is never closed. */
static const char *load_judges(const struct job *job)
{
    if (!job_succeeded(job)) {
        return job_failure(job);
    }
    return dlopen(job->context, RTLD_NOW) ? NULL : without_temporary_paths(FORMAT("%s", dlerror()));
}

/* Where an error lies in one of our macros, a later line tells where that was used. */
static const char *place_of_mistake(const char *from_error, struct words files)
{
    const struct words lines = words_of_list(from_error, "\n");
    for (size_t line = 0; line < lines.count; line++) {
        for (size_t i = 0; i < files.count; i++) {
            const char *name = FORMAT("/%s:", base_name(files.items[i]));
            const char *found = strstr(lines.items[line], name);
            if (found != NULL) {
                const char *number = found + strlen(name);
                return FORMAT("%s:%.*s", files.items[i], (int)strspn(number, "0123456789"), number);
            }
        }
    }
    return words_join(files);
}

static _Noreturn void fail_for_mistake(const struct job *job, struct words files, const char *why)
{
    const char *error = strstr(job->output, " error: ");
    if (error == NULL || strstr(job->output, "ld returned") || strstr(job->output, "linker comm")) {
        fail("%s: %s", words_join(files), why);
    }
    const char *line = error;
    while (line > job->output && line[-1] != '\n') {
        line--;
    }
    const char *message = first_line(error + 1);
    const bool is_bare = strstr(message, "struct comparison") || strstr(message, "missing-braces");
    fail("%s: %s%s", place_of_mistake(line, files), message,
         is_bare ? "; a pattern's field takes IS(value) or the like, not a bare value" : "");
}

/* Returns why this compiler is of no use here, or NULL. It is tried on an empty file only after a
 * failure, to tell whether it or the user's file is to blame. */
static const char *compile_judges(const char *command, const struct settings *settings)
{
    const struct words compiler =
        find_program(command) ? WORDS(command) : words_split(command, "the compiler");
    if (compiler.count == 0 || find_program(compiler.items[0]) == NULL) {
        return "there is no such program";
    }
    struct job **jobs = arena_allocate(&lasting, own.unit_count * sizeof(struct job *));
    for (size_t i = 0; i < own.unit_count; i++) {
        jobs[i] = submit_judges(compiler, own.units[i].files, settings);
    }
    jobs_finish();
    for (size_t i = 0; i < own.unit_count; i++) {
        const char *failure = load_judges(jobs[i]);
        if (failure != NULL && i == 0) {
            const struct job *empty = submit_judges(compiler, (struct words){0}, settings);
            jobs_finish();
            const char *unfit = load_judges(empty);
            if (unfit != NULL) {
                return unfit;
            }
        }
        if (failure != NULL) {
            fail_for_mistake(jobs[i], own.units[i].files, failure);
        }
        APPEND(&lasting, own.carried, own.carried_count,
               carried_file(FORMAT("own-probes-%zu.so", i + 1), jobs[i]->context));
    }
    return NULL;
}

static struct words judge_compilers(const struct settings *settings)
{
    const char *for_build = getenv("CC_FOR_BUILD");
    const char *chosen =
        settings->compilers[LIBPROBE_C] ? settings->compilers[LIBPROBE_C] : getenv("CC");
    struct words compilers = {0};
    if (for_build != NULL && for_build[0] != '\0') {
        words_add(&compilers, for_build);
        return compilers;
    }
    if (chosen != NULL && chosen[0] != '\0') {
        words_add(&compilers, chosen);
    }
    words_extend(&compilers, WORDS("cc", "gcc", "clang"));
    return compilers;
}

static void compile_with_any(const struct settings *settings)
{
    const struct words compilers = judge_compilers(settings);
    const char *first_failure = NULL;
    for (size_t i = 0; i < compilers.count; i++) {
        const char *failure = compile_judges(compilers.items[i], settings);
        if (failure == NULL) {
            return;
        }
        first_failure = first_failure ? first_failure : failure;
    }
    fail("--probe-dir needs a C compiler for this machine; name one in CC_FOR_BUILD (%s: %s)",
         compilers.items[0], first_failure);
}

void own_probes_load(const struct settings *settings)
{
    size_t built_in;
    size_t all;
    own.timeout = settings->timeout;
    if (settings->probe_folders.count == 0) {
        return;
    }
    own.units = own_units_of(settings->probe_folders, &own.unit_count);
    catalogue_probes(&built_in);
    show_progress("Compiling the judges of --probe-dir");
    compile_with_any(settings);
    workspace_close();
    catalogue_probes(&all);
    if (all == built_in && catalogue_mistake() == NULL) {
        fail("--probe-dir: no file in %s declares a PROBE", words_join(settings->probe_folders));
    }
}

/* Compiled judges fit only a program with the same structures and numbers. */
static const char *index_heading(void)
{
#define FIELD_TEXT(name, form) #name
#define TYPE_TEXT(name, number, kinds, flags, fields) #name #number
    const char *layout = FORMAT("%d %zu %zu %zu %zu %s", RECORDING_VERSION, sizeof(struct probe),
                                sizeof(struct run), sizeof(struct pattern), sizeof(struct span),
                                EVENT_FIELDS(FIELD_TEXT) ALL_EVENTS(TYPE_TEXT));
#undef FIELD_TEXT
#undef TYPE_TEXT
    return FORMAT("ompt-probe-own-probes %016" PRIx64, fingerprint(layout, strlen(layout)));
}

static const char *index_line(const struct carried_file *library)
{
    return FORMAT("%s %016" PRIx64, library->name, fingerprint(library->bytes, library->size));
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
    if (own.unit_count == 0) {
        return;
    }
    const char *path = FORMAT("%s/own-probes", bundle_folder);
    FILE *index = create_file(path);
    fprintf(index, "%s\n", index_heading());
    for (size_t unit = 0; unit < own.unit_count; unit++) {
        const struct words files = own.units[unit].files;
        store_file(bundle_folder, own.carried[unit]);
        fprintf(index, "%s\n", index_line(&own.carried[unit]));
        for (size_t i = 0; i < files.count; i++) {
            store_file(bundle_folder, carried_file(name_of_copy(files.items[i]), files.items[i]));
        }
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
    size_t size;
    if (own.unit_count > 0 || own.restored_from != NULL || !is_file(path)) {
        return;
    }
    const struct words lines = words_of_list(read_text(path, SOURCE_SIZE_LIMIT, &size), "\r\n");
    if (lines.count < 3 || !same_text(lines.items[lines.count - 1], "end")) {
        fail("%s is damaged; build the bundle again", path);
    }
    if (!same_text(lines.items[0], index_heading())) {
        fail("%s: another version of ompt-probe compiled these probes; build the bundle again",
             path);
    }
    for (size_t i = 1; i + 1 < lines.count; i++) {
        restore_library(bundle_folder, i, lines.items[i]);
    }
    own.restored_from = bundle_folder;
    if (catalogue_mistake() != NULL) {
        fail("%s", catalogue_mistake());
    }
}

size_t own_probes_unit(const char *file)
{
    for (size_t i = 0; i < own.unit_count; i++) {
        if (words_contain(own.units[i].files, file)) {
            return i + 1;
        }
    }
    return 0;
}

size_t own_probes_unit_count(void)
{
    return own.unit_count;
}

const char *own_probes_source(const struct source *source)
{
    return source->folder == NULL && own.restored_from != NULL
               ? FORMAT("%s/%s", own.restored_from, name_of_copy(source->file))
               : source_file(source);
}

double own_probes_timeout(void)
{
    return own.timeout;
}
