#include "program.h"

#include "base/children.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    GRACE_SECONDS = 5
};

static const int forwarded_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                        SIGUSR1, SIGUSR2, SIGALRM};
static const int quiet_signals[] = {SIGPIPE, SIGXFSZ};

static struct {
    struct sigaction quiet_actions[LENGTH(quiet_signals)];
    struct sigaction child_action;
    volatile sig_atomic_t process; /* 0 once it has been waited for */
    volatile sig_atomic_t told_to_end;
} traced;

void program_prepare(void)
{
    for (size_t i = 0; i < LENGTH(quiet_signals); i++) {
        sigaction(quiet_signals[i], &(struct sigaction){.sa_handler = SIG_IGN},
                  &traced.quiet_actions[i]);
    }
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &traced.child_action);
}

/* Whoever asked us to end must not wait for ever on an output that nobody reads. */
static void limit_last_writes(void)
{
    siginfo_t child = {0};
    if (traced.told_to_end && (traced.process == 0 || (waitid(P_PID, (id_t)traced.process, &child,
                                                              WEXITED | WNOHANG | WNOWAIT) == 0 &&
                                                       child.si_pid != 0))) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        const unsigned left = alarm(GRACE_SECONDS);
        alarm(left ? left : GRACE_SECONDS);
    }
}

/* The terminal's keys reach the program by themselves, since it is in our process group. */
static void on_signal(int number, siginfo_t *origin, void *context)
{
    const int saved_errno = errno;
    const bool is_key = (number == SIGINT || number == SIGQUIT) && origin->si_code == SI_KERNEL;
    (void)context;
    if (number != SIGCHLD && !is_key && traced.process > 0 && origin->si_pid != traced.process) {
        kill(traced.process, number);
    }
    if (number == SIGTERM || number == SIGHUP || number == SIGINT) {
        traced.told_to_end = true;
    }
    limit_last_writes();
    errno = saved_errno;
}

static void catch_signals(sigset_t *mask)
{
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_NOCLDSTOP};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < LENGTH(forwarded_signals); i++) {
        struct sigaction previous;
        /* What nohup or a shell has us ignore stays ignored. */
        if (sigaction(forwarded_signals[i], NULL, &previous) == 0 &&
            previous.sa_handler != SIG_IGN) {
            sigaction(forwarded_signals[i], &action, NULL);
        }
    }
    sigaction(SIGCHLD, &action, NULL);
    sigdelset(mask, SIGCHLD);
}

_Noreturn static void become_program(const char *path, struct words arguments,
                                     struct words settings, const sigset_t *mask, int report)
{
    for (size_t i = 0; i < LENGTH(quiet_signals); i++) {
        sigaction(quiet_signals[i], &traced.quiet_actions[i], NULL);
    }
    sigaction(SIGCHLD, &traced.child_action, NULL);
    sigprocmask(SIG_SETMASK, mask, NULL);
    for (size_t i = 0; i < settings.count; i++) {
        putenv((char *)settings.items[i]);
    }
    words_add(&arguments, NULL);
    execvp(path, (char *const *)arguments.items);
    const int error = errno;
    _exit(write(report, &error, sizeof error) == sizeof error ? EXIT_FAILURE : STATUS_BAD_INPUT);
}

pid_t program_start(const char *path, struct words arguments, struct words settings)
{
    int report[2];
    int error = 0;
    sigset_t all;
    sigset_t mask;
    if (pipe2(report, O_CLOEXEC) != 0) {
        return -errno;
    }
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &mask);
    const pid_t process = fork();
    if (process == 0) {
        become_program(path, arguments, settings, &mask, report[1]);
    }
    error = process < 0 ? errno : 0;
    close(report[1]);
    if (process > 0 && read(report[0], &error, sizeof error) == sizeof error) {
        waitpid(process, NULL, 0);
    }
    close(report[0]);
    if (error == 0) {
        traced.process = process;
        catch_signals(&mask);
    }
    sigprocmask(SIG_SETMASK, &mask, NULL);
    return error == 0 ? process : -error;
}

bool program_has_ended(int *status)
{
    if (waitpid(traced.process, status, WNOHANG) != traced.process) {
        return false;
    }
    traced.process = 0;
    return true;
}

int program_await(void)
{
    const int status = await_child(traced.process);
    traced.process = 0;
    return status;
}

int program_kill(void)
{
    const pid_t process = traced.process;
    children_adopt();
    kill(process, SIGKILL);
    const int status = program_await();
    remove_runtime_litter(process);
    children_end_all();
    return status;
}

int program_pass_on(int status)
{
    if (!WIFSIGNALED(status)) {
        return WEXITSTATUS(status);
    }
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, WTERMSIG(status));
    prctl(PR_SET_DUMPABLE, 0); /* our core file would replace the program's */
    sigaction(WTERMSIG(status), &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(WTERMSIG(status));
    return 128 + WTERMSIG(status);
}
