#include "toolchain.h"

#include "base/files.h"
#include "libprobe/image.h"
#include "engine/libraries.h"
#include "engine/sources.h"
#include "base/workspace.h"
#include "user_flags.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

void toolchain_check_job(const struct job *job)
{
    if (job->end == JOB_TIMED_OUT || job->end == JOB_FLOODED) {
        fail("the compiler %s was stopped: %s", job->command.items[0], job_failure(job));
    }
    if (!job_succeeded(job) &&
        (strstr(job->output, strerror(ENOSPC)) || strstr(job->output, strerror(EDQUOT)))) {
        fail("the disk is full (set TMPDIR to use another): %s", job_failure(job));
    }
    if ((job->end == JOB_SIGNALED && job->code == SIGXFSZ) ||
        (!job_succeeded(job) &&
         (strstr(job->output, strerror(EFBIG)) || strstr(job->output, strsignal(SIGXFSZ))))) {
        fail("the compiler %s cannot write its files: %s; raise ulimit -f", job->command.items[0],
             strerror(EFBIG));
    }
}

struct job *toolchain_job(const struct toolchain *toolchain, struct words arguments)
{
    return job_new(CHAINED(toolchain->command, arguments), compiler_timeout(toolchain->settings));
}

static const struct job *toolchain_run(const struct toolchain *toolchain, struct words arguments)
{
    struct job *job = toolchain_job(toolchain, arguments);
    job_run(job);
    toolchain_check_job(job);
    return job;
}

/* The first line that the compiler prints for one argument; NULL if it refuses. */
static const char *toolchain_ask(const struct toolchain *toolchain, const char *argument)
{
    const struct job *job = toolchain_run(toolchain, WORDS(argument));
    return job_succeeded(job) ? first_line(job->output) : NULL;
}

const char *toolchain_version_field(const struct toolchain *toolchain, const char *label)
{
    const char *found = strstr(toolchain->version_output, label);
    return found ? first_line(found + strlen(label)) : "";
}

/* LLVM installs its runtimes in lib/, or in a folder for the target below that. */
static const char *folder_with_runtime(const struct toolchain *toolchain, const char *folder)
{
    const char *below = FORMAT("%s/%s", folder, toolchain_version_field(toolchain, "\nTarget: "));
    if (is_file(FORMAT("%s/%s", below, toolchain->family->runtime_file))) {
        return real_path(below);
    }
    return is_file(FORMAT("%s/%s", folder, toolchain->family->runtime_file)) ? real_path(folder)
                                                                             : NULL;
}

static const char *printed_file(const struct toolchain *toolchain, const char *name)
{
    const char *file = toolchain_ask(toolchain, FORMAT("-print-file-name=%s", name));
    return file && file[0] == '/' ? file : NULL;
}

/* Each question costs a start of the compiler, so what --version told is tried first. */
static const char *find_library_folder(const struct toolchain *toolchain)
{
    if (toolchain->family->support_file != NULL) {
        const char *file = printed_file(toolchain, toolchain->family->support_file);
        if (file != NULL) {
            return real_path(folder_name(file));
        }
    }
    const char *installed = toolchain_version_field(toolchain, "\nInstalledDir: ");
    const char *folder =
        installed[0] ? folder_with_runtime(toolchain, FORMAT("%s/../lib", installed)) : NULL;
    if (folder == NULL && installed[0] != '\0') {
        const char *resources = toolchain_ask(toolchain, "-print-resource-dir");
        folder = resources ? folder_with_runtime(toolchain, FORMAT("%s/../..", resources)) : NULL;
    }
    if (folder == NULL) {
        const char *file = printed_file(toolchain, toolchain->family->runtime_file);
        folder = file ? folder_with_runtime(toolchain, folder_name(file)) : NULL;
    }
    return folder;
}

static void choose_flags(struct toolchain *toolchain, enum flag_choice choice)
{
    toolchain->cflags = taken_flags(toolchain->settings->cflags, "--cflags", choice);
    toolchain->ldflags = taken_flags(toolchain->settings->ldflags, "--ldflags", choice);
}

static bool builds_a_program(const struct toolchain *toolchain)
{
    const struct words files =
        WORDS("-w", toolchain_empty_source(toolchain), "-o", workspace_file("empty", ""));
    return job_succeeded(
        toolchain_run(toolchain, CHAINED(toolchain->cflags, files, toolchain->ldflags)));
}

/* No list knows every flag that needs another, so the compiler has the last word. */
static void take_user_flags(struct toolchain *toolchain)
{
    struct toolchain whole = *toolchain;
    choose_flags(&whole, MOST_FLAGS);
    choose_flags(toolchain, FEWEST_FLAGS);
    const bool lost_some = toolchain->cflags.count + toolchain->ldflags.count <
                           whole.cflags.count + whole.ldflags.count;
    if (lost_some && !(all_stand_alone(toolchain->cflags) && all_stand_alone(toolchain->ldflags)) &&
        !builds_a_program(toolchain) && builds_a_program(&whole)) {
        *toolchain = whole;
    }
}

struct words given_words(const struct toolchain *toolchain)
{
    return CHAINED(toolchain->command, toolchain->cflags, toolchain->ldflags);
}

void toolchain_open(struct toolchain *toolchain, const struct settings *settings,
                    const char *command, const char *option)
{
    *toolchain =
        (struct toolchain){.settings = settings, .command = split_command(command, option)};
    if (find_program(toolchain->command.items[0]) == NULL) {
        fail("%s: there is no compiler '%s'", option, toolchain->command.items[0]);
    }
    toolchain->runtime = settings->runtime ? checked_runtime(settings->runtime) : NULL;

    const struct job *job = toolchain_run(toolchain, WORDS("--version"));
    if (job->end == JOB_EXITED && job->code >= 126 && !settings->is_trial) {
        fail("%s: cannot run '%s': %s", option, command, job_failure(job));
    }
    toolchain->version_output = job->output;
    toolchain->version = job_succeeded(job) ? first_line(job->output) : "";
    toolchain->family = family_of(job->output);
    toolchain->openmp_flags =
        words_of_list(words_of_list(toolchain->family->openmp_flags, "|").items[0], " ");
    if (toolchain->family->runtime_file != NULL) {
        toolchain->library_folder = find_library_folder(toolchain);
    }
    take_user_flags(toolchain);
}

const char *toolchain_empty_source(const struct toolchain *toolchain)
{
    const bool is_fortran = strcasestr(toolchain->version, "fortran") ||
                            strstr(toolchain->version, "flang") ||
                            strstr(toolchain->version, "ifx");
    return is_fortran ? workspace_text("empty", ".f90", "end\n")
                      : workspace_text("empty", ".c", "int main(void) { return 0; }\n");
}

/* For a compiler that came without omp.h. */
static struct words runtime_header_flags(const struct toolchain *toolchain)
{
    struct words flags = {0};
    if (toolchain->runtime != NULL) {
        const char *headers = FORMAT("%s/../include", folder_name(toolchain->runtime));
        if (is_file(FORMAT("%s/omp.h", headers)) &&
            !same_text(real_path(headers), "/usr/include")) {
            words_extend(&flags, WORDS("-idirafter", real_path(headers)));
        }
    }
    return flags;
}

struct words toolchain_tool_cflags(const struct toolchain *toolchain)
{
    return CHAINED(toolchain->openmp_flags, runtime_header_flags(toolchain));
}

struct words toolchain_compile_flags(const struct toolchain *toolchain)
{
    struct words flags = CHAINED(toolchain->openmp_flags);
    const char *needed = scenario_flag(toolchain->version_output);
    if (needed != NULL) {
        words_add(&flags, needed); /* before the user's, which can overrule it */
    }
    return CHAINED(flags, include_flags(), toolchain->cflags, WORDS("-D_GNU_SOURCE", "-O0", "-w"),
                   runtime_header_flags(toolchain));
}

static void add_run_path(struct words *flags, const char *folder)
{
    if (folder == NULL || fits_any(folder, "/lib /lib64 /usr/lib /usr/lib64")) {
        return; /* the loader searches those anyway */
    }
    if (strchr(folder, ',') != NULL) {
        words_extend(flags, WORDS("-Xlinker", "-rpath", "-Xlinker", folder));
    } else {
        words_add(flags, FORMAT("-Wl,-rpath,%s", folder));
    }
}

/* The last option that links an OpenMP runtime by name, or NULL. */
static const char *runtime_option(struct words flags)
{
    const char *found = NULL;
    for (size_t i = 0; i < flags.count; i++) {
        if (same_text(flags.items[i], "-lomp") || same_text(flags.items[i], "-liomp5")) {
            found = flags.items[i];
        }
    }
    return found;
}

/* The first folder after -L that has this file, or NULL. */
static const char *linked_folder(struct words flags, const char *file)
{
    for (size_t i = 0; file != NULL && i < flags.count; i++) {
        if (strncmp(flags.items[i], "-L", 2) != 0) {
            continue;
        }
        const bool is_apart = flags.items[i][2] == '\0' && i + 1 < flags.count;
        const char *folder = is_apart ? flags.items[i + 1] : flags.items[i] + 2;
        if (is_file(FORMAT("%s/%s", folder, file))) {
            return real_path(folder);
        }
    }
    return NULL;
}

static const char *linked_runtime_file(const struct toolchain *toolchain)
{
    const char *option = runtime_option(given_words(toolchain));
    return option ? FORMAT("lib%s.so", option + 2) : toolchain->family->runtime_file;
}

/* A runtime that the user's flags link must also be the one that is loaded. Its option is repeated,
 * as LDFLAGS stand before the objects, where --as-needed drops a library. */
static void add_linked_runtime(struct words *flags, const struct toolchain *toolchain)
{
    const struct words given = given_words(toolchain);
    const char *option = runtime_option(given);
    const char *folder = linked_folder(given, linked_runtime_file(toolchain));
    if (option != NULL) {
        words_extend(flags, folder ? WORDS(FORMAT("-L%s", folder), option) : WORDS(option));
    }
    if (folder != NULL &&
        !same_text(folder, toolchain->library_folder ? toolchain->library_folder : "")) {
        add_run_path(flags, folder);
    }
}

/* Another runtime is linked by its path and without the OpenMP flag, so that the compiler's own
 * is not there to answer the calls that it lacks. */
static struct words runtime_libs(const struct toolchain *toolchain, const char *runtime)
{
    struct words flags = {0};
    if (runtime != NULL) {
        words_add(&flags, runtime);
        add_run_path(&flags, folder_name(runtime));
    } else {
        add_linked_runtime(&flags, toolchain);
        words_extend(&flags, toolchain->openmp_flags);
    }
    if (runtime == NULL || toolchain->family->support_file != NULL) {
        add_run_path(&flags, toolchain->library_folder);
    }
    words_add(&flags, "-Wl,--export-dynamic");
    return flags;
}

/* The last file among the flags that is an OpenMP runtime, or NULL. */
static const char *runtime_among(struct words flags)
{
    const char *found = NULL;
    for (size_t i = 0; i < flags.count; i++) {
        if (strstr(flags.items[i], ".so") != NULL && binary_at(flags.items[i]).is_openmp_runtime) {
            found = flags.items[i];
        }
    }
    return found;
}

const char *toolchain_runtime(const struct toolchain *toolchain)
{
    const struct words given = given_words(toolchain);
    const char *named = toolchain->runtime ? toolchain->runtime : runtime_among(given);
    if (named != NULL) {
        return real_path(named);
    }
    const char *file = linked_runtime_file(toolchain);
    const char *folder = linked_folder(given, file);
    folder = folder ? folder : toolchain->library_folder;
    return folder && file ? real_path(FORMAT("%s/%s", folder, file)) : NULL;
}

struct words toolchain_tool_libs(const struct toolchain *toolchain)
{
    return runtime_libs(toolchain, toolchain->runtime);
}

struct words toolchain_link_flags(const struct toolchain *toolchain, bool for_offload)
{
    struct words flags = CHAINED(toolchain->cflags, toolchain->ldflags,
                                 runtime_libs(toolchain, for_offload ? NULL : toolchain->runtime));
    if (toolchain->family->host_only_flag != NULL) {
        words_add(&flags, toolchain->family->host_only_flag);
    }
    /* A symbol that the runtime lacks then stops only the scenarios that call it; and
     * LD_LIBRARY_PATH comes before the run path. */
    words_add(&flags, "-Wl,--unresolved-symbols=ignore-all,-z,lazy,--enable-new-dtags");
    words_extend(&flags, WORDS("-ldl", "-lpthread"));
    return flags;
}

struct words runtimes_needed_by(const char *path)
{
    static const char *const names[] = {"libomp.so", "libomp.so.5", "libiomp5.so", "libgomp.so.1"};
    struct words needed = {0};
    struct libprobe_image image;
    libprobe_image_open(&image, path, NULL);
    for (size_t i = 0; i < LENGTH(names); i++) {
        if (libprobe_image_needs(&image, names[i])) {
            words_add(&needed, names[i]);
        }
    }
    libprobe_image_close(&image);
    return needed;
}

const char *checked_runtime(const char *path)
{
    struct libprobe_binary binary;
    struct libprobe_error error;
    if (!libprobe_inspect_file(path, &binary, &error)) {
        fail("--runtime %s: %s", path, error.text);
    }
    /* A shim loads a runtime, and unlike a user of OpenMP has no code for it. */
    const bool is_shim = binary.code_style == LIBPROBE_CODE_UNKNOWN && !binary.is_offload_library &&
                         runtimes_needed_by(path).count > 0;
    if (!binary.is_shared_library || !(binary.is_openmp_runtime || is_shim)) {
        fail("--runtime %s: not an OpenMP runtime: it %s", path,
             binary.is_shared_library ? "does not define omp_get_thread_num, or holds only stubs"
                                      : "is no shared library");
    }
    return real_path(path);
}

void check_runtime_fits(const char *runtime, const char *program)
{
    if (architectures_differ(runtime, program)) {
        fail("--runtime %s is for another architecture (ELF machine %s) than the compiler's code "
             "(%s)",
             runtime, architecture_of(runtime), architecture_of(program));
    }
}
