#include "cache_key.h"

#include "base/files.h"
#include "base/workspace.h"
#include "engine/run/recording.h"
#include "libprobe/hash.h"
#include "libprobe/image.h"
#include "libraries.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A text may be NULL. */
static void key_add(uint64_t *key, struct words texts)
{
    for (size_t i = 0; i < texts.count; i++) {
        const char *text = texts.items[i] ? texts.items[i] : "";
        *key = libprobe_hash(*key, text, strlen(text) + 1);
    }
}

static void key_add_contents(uint64_t *key, const char *path)
{
    struct libprobe_span file;
    if (libprobe_map_file(path, &file, NULL)) {
        *key = libprobe_hash(*key, file.bytes, file.size);
        libprobe_unmap_file(file);
    }
}

/* For files that are too large to read each time. */
static void key_add_status(uint64_t *key, const char *path)
{
    struct stat status;
    if (path != NULL && stat(path, &status) == 0) {
        key_add(key, WORDS(FORMAT("%s %jd %jd", real_path(path), (intmax_t)status.st_size,
                                  (intmax_t)status.st_mtime)));
    }
}

/* libomptarget, its plugins and the name libomp.so decide verdicts too, and a program without
 * offloading does not show which of them would be loaded. */
static void key_add_libraries(uint64_t *key, const char *folders)
{
    const struct words list = words_of_list(folders, ":");
    for (size_t folder = 0; folder < list.count; folder++) {
        const struct words names = list_folder(list.items[folder]);
        for (size_t i = 0; i < names.count; i++) {
            if (fits_any(names.items[i], "libomp*")) {
                key_add_status(key, FORMAT("%s/%s", list.items[folder], names.items[i]));
            }
        }
    }
}

static void key_add_surroundings(uint64_t *key)
{
    static const char *const variables[] = {
        "LD_LIBRARY_PATH",     "LD_PRELOAD", "LIBRARY_PATH",         "CPATH",
        "C_INCLUDE_PATH",      "ROCM_PATH",  "CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES",
        "HIP_VISIBLE_DEVICES",
    };
    static const char *const gpu_drivers[] = {"/dev/kfd", "/dev/nvidiactl", "/dev/dri"};
    for (size_t i = 0; i < LENGTH(variables); i++) {
        key_add(key, WORDS(getenv(variables[i])));
    }
    for (size_t i = 0; i < LENGTH(gpu_drivers); i++) {
        key_add(key, WORDS(access(gpu_drivers[i], F_OK) == 0 ? gpu_drivers[i] : NULL));
    }
    key_add_libraries(key, getenv("LD_LIBRARY_PATH"));
}

static void key_add_settings(uint64_t *key, const struct settings *settings)
{
    key_add(key, WORDS(settings->cflags, settings->cxxflags, settings->fcflags, settings->ldflags,
                       settings->runtime, settings->offload, settings->only, settings->languages,
                       FORMAT("%g", settings->timeout)));
    for (size_t folder = 0; folder < settings->probe_folders.count; folder++) {
        const char *path = settings->probe_folders.items[folder];
        const struct words names = list_folder(path);
        for (size_t i = 0; i < names.count; i++) {
            key_add_contents(key, FORMAT("%s/%s", path, names.items[i]));
        }
    }
}

/* Without the folders that differ from call to call. */
static void key_add_output(uint64_t *key, const char *output)
{
    const struct words words = words_of_list(output, " \n\"=");
    const char *here = real_path(".");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (!strstr(word, base_name(workspace_folder())) && !(here && same_text(word, here))) {
            key_add(key, WORDS(word));
        }
    }
}

/* A wrapper such as mpicc takes its compiler and flags from variables and files of its own, so
 * the driver is asked what it would run. If it does not say, any variable may matter. */
static void key_add_compile(uint64_t *key, const struct toolchain *toolchain)
{
    struct job *job = toolchain_job(toolchain, toolchain->cflags);
    words_extend(&job->command, WORDS("-###", "-w", "-S", toolchain_empty_source(toolchain), "-o",
                                      workspace_file("empty", ".s")));
    if (job_run(job) && job->output[0] != '\0') {
        key_add_output(key, job->output);
    } else {
        for (char *const *setting = environ; *setting != NULL; setting++) {
            key_add(key, WORDS(*setting));
        }
    }
    key_add(key, WORDS(toolchain->version_output));
    for (size_t i = 0; i < toolchain->command.count; i++) {
        key_add_status(key, find_program(toolchain->command.items[i]));
    }
}

/* A program without code saves the start of a compiler proper. NULL if it does not link. */
static const char *link_empty_program(struct toolchain toolchain)
{
    const char *empty_archive = workspace_text("empty", ".a", "!<arch>\n");
    const char *program = workspace_file("which-runtime", "");
    const struct words choices = words_of_list(toolchain.family->openmp_flags, "|");
    /* Nothing calls the runtime, and so --as-needed would drop it. */
    toolchain.ldflags = CHAINED(toolchain.ldflags, WORDS("-Wl,--no-as-needed"));
    for (size_t i = 0; i < choices.count; i++) {
        toolchain.openmp_flags = words_of_list(choices.items[i], " ");
        struct job *job = toolchain_job(&toolchain, WORDS("-w", empty_archive, "-o", program));
        words_extend(&job->command, toolchain_link_flags(&toolchain, false));
        if (job_run(job)) {
            return program;
        }
    }
    return NULL;
}

static const char *runtime_loaded_by(const char *program, double seconds)
{
    struct job *job = job_new(WORDS(program), seconds);
    words_extend(&job->environment, neutral_environment());
    words_add(&job->environment, "LD_TRACE_LOADED_OBJECTS=1");
    const struct words paths = libraries_in_listing(job_run(job) ? job->output : "").found;
    for (size_t i = 0; i < paths.count; i++) {
        if (binary_at(paths.items[i]).is_openmp_runtime) {
            return paths.items[i];
        }
    }
    return NULL;
}

/* Wrappers, modules, links and the loader all have a say in which runtime a program gets, so the
 * only sure way to know is to link one and ask the loader. */
static bool key_add_link(uint64_t *key, const struct toolchain *toolchain)
{
    struct libprobe_library runtime;
    const char *program = link_empty_program(*toolchain);
    const char *path = toolchain->runtime;
    if (program != NULL && path == NULL) {
        path = runtime_loaded_by(program, toolchain->settings->timeout);
    }
    if (program == NULL || path == NULL || !libprobe_identify_file(path, &runtime, NULL)) {
        return false;
    }
    key_add_contents(key, program);
    key_add(key, WORDS(real_path(path), runtime.identity));
    key_add_libraries(key, toolchain->library_folder);
    return true;
}

static bool key_add_compiler(uint64_t *key, const struct compiler *compiler)
{
    key_add(key, WORDS(libprobe_language_name(compiler->language), compiler->command));
    if (compiler->is_missing) {
        return true;
    }
    if (compiler->language == LIBPROBE_FORTRAN) {
        key_add_compile(key, &compiler->for_c);
    }
    key_add_compile(key, &compiler->toolchain);
    return key_add_link(key, &compiler->toolchain);
}

const char *cache_key(const struct settings *settings, struct compiler_list compilers)
{
    uint64_t key = LIBPROBE_HASH_START;
    key_add_contents(&key, own_program());
    key_add_settings(&key, settings);
    key_add_surroundings(&key);
    for (size_t i = 0; i < compilers.count; i++) {
        if (!key_add_compiler(&key, compilers.items[i])) {
            return NULL;
        }
    }
    return FORMAT("%016" PRIx64, key);
}
