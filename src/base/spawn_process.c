/*
 * The child borrows our memory until it execs, as with posix_spawn, which cannot set a limit or a
 * death signal. A fork would cost more with each log that we hold.
 */
#include "spawn_process.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

struct spawn_request {
    const char **arguments; /* both lists end with NULL */
    const char **environment;
    int output;
    int shared;
    int error;
};

static bool is_changed(const char *setting, struct words changes, size_t from)
{
    const size_t length = strcspn(setting, "=");
    for (size_t i = from; i < changes.count; i++) {
        if (strcspn(changes.items[i], "=") == length &&
            strncmp(changes.items[i], setting, length) == 0) {
            return true;
        }
    }
    return false;
}

static const char **changed_environment(struct words changes)
{
    struct words result = {0};
    for (char *const *setting = environ; setting != NULL && *setting != NULL; setting++) {
        if (!is_changed(*setting, changes, 0)) {
            words_add(&result, *setting);
        }
    }
    for (size_t i = 0; i < changes.count; i++) {
        if (strchr(changes.items[i], '=') && !is_changed(changes.items[i], changes, i + 1)) {
            words_add(&result, changes.items[i]);
        }
    }
    words_add(&result, NULL);
    return result.items;
}

/* It must allocate nothing, and change nothing of ours but the request. */
__attribute__((no_sanitize_address)) static int become_command(void *argument)
{
    struct spawn_request *request = argument;
    static const struct rlimit no_core = {0, 0};
    static const sigset_t none;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &no_core);
    sigprocmask(SIG_SETMASK, &none, NULL);
    dup2(request->output, STDOUT_FILENO);
    dup2(request->output, STDERR_FILENO);
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (nothing >= 0) {
        dup2(nothing, STDIN_FILENO);
    }
    if (request->shared != 0) {
        fcntl(request->shared, F_SETFD, 0);
    }
    execvpe(request->arguments[0], (char *const *)request->arguments,
            (char *const *)request->environment);
    request->error = errno;
    return 127;
}

pid_t spawn_process(struct words command, struct words changes, int output, int shared)
{
    static max_align_t stack[4096];
    struct spawn_request request = {
        .arguments = CHAINED(command, WORDS(NULL)).items,
        .environment = changed_environment(changes),
        .output = output,
        .shared = shared,
    };
    const pid_t process =
        clone(become_command, stack + LENGTH(stack), CLONE_VM | CLONE_VFORK | SIGCHLD, &request);
    if (process < 0) {
        fail("cannot start %s: %s", command.items[0], strerror(errno));
    }
    if (request.error != 0) {
        dprintf(output, "error: cannot run %s: %s\n", command.items[0], strerror(request.error));
    }
    /* An emulator may have made it a fork, and then the child may not have got this far. */
    setpgid(process, process);
    return process;
}
