#include "subject.h"

#include "base/files.h"
#include "base/workspace.h"
#include "engine/stages.h"
#include "engine/toolchain/offload.h"
#include "command/findings.h"
#include "source/excerpt.h"

#include <glob.h>
#include <string.h>
#include <sys/utsname.h>

/* A construct that the runtime lacks then stops only the code that has it. */
#define LENIENT_LINK "-Wl,--unresolved-symbols=ignore-in-object-files,-z,lazy"

static bool shows_bug(struct bundle *bundle, const struct settings *settings)
{
    measure(bundle, settings);
    return libprobe_results_find(&bundle->results, settings->only)->verdict == OMPT_PROBE_PRESENT;
}

static void lend_default_runtime(struct bundle *bundle, struct settings *settings)
{
    struct settings usual = *settings;
    struct bundle other;
    usual.compilers[LIBPROBE_C] = NULL;
    measure(&other, &usual);
    if (compiler_of(&other.results)->tool_starts && other.results.runtime.path[0] != '\0') {
        settings->runtime = other.results.runtime.path;
        measure(bundle, settings);
    }
}

static void try_other_compilers(struct bundle *bundle, struct settings *settings,
                                const struct probe *probe)
{
    struct words names = compilers_with_bug(installed_history(), probe, &bundle->results.runtime);
    words_add(&names, "gcc");
    for (size_t i = 0; i < names.count; i++) {
        struct settings trial = *settings;
        struct bundle other;
        trial.compilers[LIBPROBE_C] = names.items[i];
        trial.runtime = settings->runtime ? settings->runtime : bundle->results.runtime.path;
        const bool is_for_c =
            !strncmp(names.items[i], "gcc", 3) || !strncmp(names.items[i], "clang", 5);
        if (is_for_c && find_program(names.items[i]) && shows_bug(&other, &trial)) {
            *bundle = other;
            *settings = trial;
            return;
        }
    }
}

void choose_subject(struct bundle *bundle, struct settings *settings, const struct probe *probe)
{
    const bool is_named = settings->compilers[LIBPROBE_C] != NULL;
    settings->only = probe->id;
    const bool is_shown = shows_bug(bundle, settings);
    const struct libprobe_compiler *compiler = compiler_of(&bundle->results);
    settings->compilers[LIBPROBE_C] =
        is_named ? settings->compilers[LIBPROBE_C] : compiler->command;
    if (!compiler->tool_starts && is_named && settings->runtime == NULL) {
        lend_default_runtime(bundle, settings);
    } else if (!is_shown && !is_named && probe->depends_on_compiler &&
               probe_group(probe) == GROUP_HOST && bundle->results.runtime.path[0] != '\0' &&
               compiler->tool_starts) {
        try_other_compilers(bundle, settings, probe);
    }
}

/* Debian's clang links to a libomptarget that the loader does not find. */
static const char *clang_command(const char *offload, const char *files)
{
    struct utsname machine;
    if (offload == NULL) {
        return FORMAT("clang -fopenmp %s", files);
    }
    uname(&machine);
    const char *vendor = same_text(machine.machine, "x86_64") ? "pc" : "unknown";
    const char *processor = same_text(machine.machine, "ppc64le") ? "powerpc64le" : machine.machine;
    const char *flag = words_contain(WORDS("auto", "host"), offload)
                           ? FORMAT("-fopenmp-targets=%s-%s-linux-gnu", processor, vendor)
                           : FORMAT("--offload-arch=%s", shell_quoted(offload));
    return FORMAT("clang -fopenmp %s %s "
                  "-Wl,-rpath,\"$(dirname \"$(clang -print-file-name=libomptarget.so)\")\"",
                  flag, files);
}

/* GCC has no omp-tools.h. Debian keeps that of a libomp among the headers of its clang. */
static struct words compile_flags(const struct toolchain *toolchain)
{
    struct words flags = toolchain_tool_cflags(toolchain);
    glob_t found = {0};
    if (toolchain->runtime != NULL &&
        glob(FORMAT("%s/clang/*/include/omp-tools.h", folder_name(real_path(toolchain->runtime))),
             0, NULL, &found) == 0) {
        words_extend(&flags, WORDS("-idirafter", folder_name(found.gl_pathv[0])));
    }
    globfree(&found);
    return flags;
}

struct words names_in_header(const struct settings *settings)
{
    struct toolchain toolchain;
    toolchain_open(&toolchain, settings, settings->compilers[LIBPROBE_C], "--cc");
    const char *path = workspace_file("header", ".i");
    struct job *job = toolchain_job(&toolchain, compile_flags(&toolchain));
    words_extend(&job->command, WORDS("-E", "-include", "omp-tools.h",
                                      toolchain_empty_source(&toolchain), "-o", path));
    job_run(job);
    const char *text = job_succeeded(job) ? read_source(path) : "";
    workspace_close();
    return used_names(text);
}

/* With the OpenMP flag, a link would take the compiler's own runtime beside the one that is named.
 */
static const char *toolchain_command(const struct settings *settings, const char *offload,
                                     const char *source, const char *program)
{
    struct toolchain toolchain;
    struct words command = {0};
    toolchain_open(&toolchain, settings, settings->compilers[LIBPROBE_C], "--cc");
    struct offload device = {0};
    if (offload != NULL) {
        const struct offload_choices choices = offload_choices(&toolchain, offload);
        if (choices.count == 0) {
            fail("--reproducer: this probe needs a device, but %s", choices.reason);
        }
        device = choices.items[0];
    }
    if (device.environment.count > 0) {
        words_add(&command, "env");
        words_extend(&command, device.environment);
    }
    words_extend(&command, toolchain.command);
    const char *needed = scenario_flag(toolchain.version_output);
    if (needed != NULL) {
        words_add(&command, needed);
    }
    words_extend(&command, device.flags);
    const struct words cflags = compile_flags(&toolchain);
    struct words libs = toolchain_tool_libs(&toolchain);
    if (toolchain.runtime != NULL) {
        words_add(&libs, LENIENT_LINK);
    }
    workspace_close();
    if (toolchain.runtime != NULL && offload == NULL) {
        return FORMAT("%1$s %2$s -c %3$s -o %4$s.o && %5$s %4$s.o -o %4$s %6$s",
                      words_join(command), words_join(cflags), source, program,
                      words_join(toolchain.command), words_join(libs));
    }
    for (size_t i = 0; i < cflags.count; i++) {
        if (!words_contain(libs, cflags.items[i])) {
            words_add(&command, cflags.items[i]);
        }
    }
    return FORMAT("%s %s -o %s %s", words_join(command), source, program, words_join(libs));
}

const char *build_line(const struct settings *settings, const struct probe *probe, bool optimized,
                       const char *source)
{
    const char *program = probe->id;
    const char *offload = NULL;
    if (probe_group(probe) != GROUP_HOST) {
        offload = settings->offload ? settings->offload : "auto";
    }
    source = FORMAT("%s%s", optimized ? "-O2 " : "", source);
    return settings->compilers[LIBPROBE_C]
               ? toolchain_command(settings, offload, source, program)
               : clang_command(offload, FORMAT("%s -o %s", source, program));
}

const char *long_build_line(const struct settings *settings, const struct probe *probe,
                            const char *source)
{
    const char *line = build_line(settings, probe, probe->runs[0]->optimized, source);
    return strstr(line, LENIENT_LINK) ? line : FORMAT("%s " LENIENT_LINK, line);
}
