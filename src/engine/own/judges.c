#include "judges.h"

#include "base/files.h"
#include "base/jobs.h"
#include "engine/sources.h"
#include "base/workspace.h"

#include <dlfcn.h>
#include <string.h>

/* PROBE_SOURCE is spelled out, because __FILE__ may be a header of the user's, or a link. */
static const char *judging_source(const char *path)
{
    const char *source = workspace_file("judges", ".c");
    FILE *file = create_file(source);
    fputs("#include \"judge.h\"\n#undef PROBE_SOURCE\n#define PROBE_SOURCE .source = {NULL, \"",
          file);
    for (const char *letter = path; *letter != '\0'; letter++) {
        fprintf(file, "\\%03o", (unsigned char)*letter);
    }
    fputs("\", __COUNTER__}\n", file);
    write_include(file, path);
    close_file(file, source);
    return source;
}

/* Without missing-braces, a bare `.kind = 0` would match anything. With -Bsymbolic, a user's
 * function cannot be replaced by one of ours with its name. The job's context is its library. */
static struct job *submit_judges(struct words compiler, const char *path, double seconds)
{
    struct job *job = job_new(compiler, seconds);
    job->context = FORMAT("%s", workspace_file("judges", ".so"));
    words_extend(&job->command,
                 WORDS("-std=gnu11", "-D_GNU_SOURCE", "-O0", "-fPIC", "-fvisibility=default",
                       "-Werror=int-conversion", "-Werror=missing-braces",
                       "-Werror=implicit-function-declaration", "-Werror=return-type",
                       "-Werror=incompatible-pointer-types"));
    words_extend(&job->command, include_flags());
    words_extend(&job->command,
                 WORDS("-shared", "-Wl,-Bsymbolic", judging_source(path), "-o", job->context));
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
static const char *place_of_mistake(const char *from_error, const char *path)
{
    const char *name = FORMAT("/%s:", base_name(path));
    const char *found = strstr(from_error, name);
    if (found == NULL) {
        return path;
    }
    const char *number = found + strlen(name);
    return FORMAT("%s:%.*s", path, (int)strspn(number, "0123456789"), number);
}

static _Noreturn void fail_for_mistake(const struct job *job, const char *path, const char *why)
{
    const char *error = strstr(job->output, " error: ");
    if (error == NULL || strstr(job->output, "ld returned") || strstr(job->output, "linker comm")) {
        fail("%s: %s", path, why);
    }
    const char *line = error;
    while (line > job->output && line[-1] != '\n') {
        line--;
    }
    const char *message = first_line(error + 1);
    const bool is_bare = strstr(message, "struct comparison") || strstr(message, "missing-braces");
    fail("%s: %s%s", place_of_mistake(line, path), message,
         is_bare ? "; a pattern's field takes IS(value) or the like, not a bare value" : "");
}

/* Returns why this compiler is of no use here: it fails even for an empty file. Or NULL. */
static const char *build_judges(const char *command, struct words files, double seconds,
                                struct words *libraries)
{
    const struct words compiler = split_command(command, "the compiler");
    if (find_program(compiler.items[0]) == NULL) {
        return "there is no such program";
    }
    struct job **jobs = (struct job **)arena_allocate(&lasting, files.count * sizeof(struct job *));
    for (size_t i = 0; i < files.count; i++) {
        jobs[i] = submit_judges(compiler, files.items[i], seconds);
    }
    jobs_finish();
    for (size_t i = 0; i < files.count; i++) {
        const char *failure = load_judges(jobs[i]);
        if (failure != NULL) {
            const struct job *empty = submit_judges(compiler, "/dev/null", seconds);
            jobs_finish();
            const char *unfit = load_judges(empty);
            if (unfit == NULL || i > 0) {
                fail_for_mistake(jobs[i], files.items[i], failure);
            }
            return unfit;
        }
        words_add(libraries, jobs[i]->context);
    }
    return NULL;
}

static struct words judge_compilers(const struct settings *settings)
{
    const char *for_build = variable_value("CC_FOR_BUILD");
    const char *named = named_c_compiler(settings);
    if (for_build != NULL) {
        return CHAINED(WORDS(for_build));
    }
    return CHAINED(named && *named ? WORDS(named, "cc", "gcc", "clang")
                                   : WORDS("cc", "gcc", "clang"));
}

struct words load_own_judges(struct words files, const struct settings *settings)
{
    const struct words compilers = judge_compilers(settings);
    const char *first_failure = NULL;
    for (size_t i = 0; i < compilers.count; i++) {
        struct words libraries = {0};
        const char *failure =
            build_judges(compilers.items[i], files, compiler_timeout(settings), &libraries);
        if (failure == NULL) {
            return libraries;
        }
        first_failure = first_failure ? first_failure : failure;
    }
    fail("--probe-dir needs a C compiler for this machine; name one in CC_FOR_BUILD (%s: %s)",
         compilers.items[0], first_failure);
}
