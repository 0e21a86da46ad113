#include "launch.h"

#include "base/files.h"
#include "command_line.h"
#include "engine/modules.h"
#include "engine/toolchain/toolchain.h"
#include "entry_points.h"
#include "program.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#define SHED_PRELOADS_VARIABLE "OMPT_PROBE_SHED_PRELOADS"

static const char *shed_list = "";

/* An interval timer outlives exec and its handler does not, so a sampler's would kill us. */
static void stop_handled_timers(void)
{
    static const int signals[] = {
        [ITIMER_REAL] = SIGALRM, [ITIMER_VIRTUAL] = SIGVTALRM, [ITIMER_PROF] = SIGPROF};
    for (int timer = ITIMER_REAL; timer <= ITIMER_PROF; timer++) {
        struct sigaction action;
        if (sigaction(signals[timer], NULL, &action) == 0 && action.sa_handler != SIG_DFL) {
            setitimer(timer, &(struct itimerval){0}, NULL);
        }
    }
}

/* Only once: a library that follows exec, as profilers' do, puts itself back each time. */
void shed_preloads(const struct options *options)
{
    const char *preloads = variable_value("LD_PRELOAD");
    if (preloads != NULL && getenv(SHED_PRELOADS_VARIABLE) == NULL) {
        setenv(SHED_PRELOADS_VARIABLE, preloads, 1);
        unsetenv("LD_PRELOAD");
        stop_handled_timers();
        execv(own_program(), options->arguments);
    }
    const char *shed = getenv(SHED_PRELOADS_VARIABLE);
    shed_list = FORMAT("%s", shed ? shed : "");
    unsetenv(SHED_PRELOADS_VARIABLE);
    unsetenv("LD_PRELOAD");
}

const char *users_preloads(void)
{
    return shed_list;
}

static const char *program_path(const char *name)
{
    const char *path = strchr(name, '/') ? name : find_program(name);
    if (path == NULL) {
        fail("cannot run '%s': it is not on PATH%s", name,
             is_file(name) ? FORMAT("; did you mean ./%s?", name) : "");
    }
    return path;
}

/* Two runtimes that each answer a part of a program's calls make it compute wrong results. */
static const char *fitting_runtime(const struct options *options, const char *program)
{
    const char *runtime = checked_runtime(options->settings.runtime);
    check_runtime_fits(runtime, program);
    const struct words binaries = binaries_in_command(options->operands);
    for (size_t i = 0; i < binaries.count; i++) {
        const struct words lacking = entry_points_lacking(runtime, binaries.items[i]);
        if (lacking.count > 0) {
            fail("--runtime %s lacks what %s imports: %s. The program's own runtime would answer "
                 "those calls, and results can then be wrong",
                 options->settings.runtime, binaries.items[i], words_join(lacking));
        }
    }
    return listable_path(runtime);
}

/* NAME=value, with this item before the rest, which may be NULL. */
static const char *list_setting(const char *name, const char *item, const char *rest)
{
    return rest && rest[0] ? FORMAT("%s=%s:%s", name, item, rest) : FORMAT("%s=%s", name, item);
}

struct launch launch_prepare(const struct options *options, const char *tool)
{
    program_prepare();
    struct launch launch = {.path = program_path(options->operands.items[0]),
                            .command = options->operands,
                            .verbose = options->settings.verbose};
    const char *preloads = options->settings.runtime
                               ? FORMAT("%s:%s", tool, fitting_runtime(options, launch.path))
                               : tool;
    /* Intel's runtime ignores OMP_TOOL_LIBRARIES, and a command may replace LD_PRELOAD. */
    words_add(&launch.settings, list_setting("LD_PRELOAD", preloads, shed_list));
    words_add(&launch.settings,
              list_setting("OMP_TOOL_LIBRARIES", tool, getenv("OMP_TOOL_LIBRARIES")));
    /* GCC's AddressSanitizer refuses to start behind any preloaded library. */
    words_add(&launch.settings,
              list_setting("ASAN_OPTIONS", "verify_asan_link_order=0", getenv("ASAN_OPTIONS")));
    return launch;
}

pid_t launch_start(const struct launch *launch, struct destination *destination)
{
    if (launch->verbose) {
        fprintf(stderr, "+ env %s %s\n", words_join(launch->settings), words_join(launch->command));
    }
    const pid_t process = program_start(launch->path, launch->command, launch->settings);
    if (process > 0) {
        return process;
    }
    const char *cause = strerror(is_folder(launch->path) ? EISDIR : -process);
    if (process == -ENOENT && is_file(launch->path)) {
        cause =
            "the interpreter that it names is missing, or its #! line ends in a carriage return";
    }
    if (destination != NULL) {
        destination_abandon(destination);
    }
    fail("cannot run '%s': %s", launch->command.items[0], cause);
}
