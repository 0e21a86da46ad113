#include "jobs.h"

#include "children.h"
#include "spawn_process.h"
#include "files.h"
#include "workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    JOBS_LIMIT = 256,
    JOBS_DEFAULT_LIMIT = 8, /* login nodes and GPUs are shared */
    OUTPUT_KEPT = 32 * 1024,
    OUTPUT_LIMIT = 16 * 1024 * 1024
};

static struct {
    int at_once;
    bool verbose;
    struct job *waiting;
    struct job *running[JOBS_LIMIT];
    int running_count;
} pool = {.at_once = 1};

void jobs_configure(int at_once, bool verbose)
{
    cpu_set_t cpus;
    if (at_once == 0) {
        at_once = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : JOBS_LIMIT;
        at_once = at_once < JOBS_DEFAULT_LIMIT ? at_once : JOBS_DEFAULT_LIMIT;
    }
    pool.at_once = at_once < JOBS_LIMIT ? at_once : JOBS_LIMIT;
    pool.verbose = verbose;
}

struct job *job_new(struct words command, double seconds)
{
    struct job *job = arena_allocate(&lasting, sizeof *job);
    words_extend(&job->command, command);
    job->seconds = seconds;
    job->output = "";
    /* A compiler that is killed then leaves its files where we remove them. */
    words_add(&job->environment, FORMAT("TMPDIR=%s", workspace_folder()));
    words_add(&job->environment, "LC_ALL=C");
    /* Without a PATH, compilers do not find their assembler and linker. */
    if (getenv("PATH") == NULL) {
        words_add(&job->environment, "PATH=" DEFAULT_SEARCH_PATH);
    }
    return job;
}

void job_submit(struct job *job)
{
    struct job **end = &pool.waiting;
    while (*end != NULL) {
        end = &(*end)->next;
    }
    job->next = NULL;
    *end = job;
}

void job_submit_first(struct job *job)
{
    job->next = pool.waiting;
    pool.waiting = job;
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + ((double)now.tv_nsec / 1e9);
}

static void show_job(const struct job *job)
{
    show_progress(NULL);
    fputs("+", stderr);
    for (size_t i = 0; i < job->environment.count; i++) {
        const char *setting = job->environment.items[i];
        const char *value = strchr(setting, '=');
        if (value != NULL) {
            fprintf(stderr, " %.*s=%s", (int)(value - setting), setting,
                    printable(shell_quoted(value + 1)));
        }
    }
    fprintf(stderr, " %s\n", printable(words_join(job->command)));
}

static void start_job(struct job *job)
{
    int ends[2];
    if (pool.verbose) {
        show_job(job);
    }
    if (pipe2(ends, O_CLOEXEC) != 0) {
        fail("cannot start %s: %s", job->command.items[0], strerror(errno));
    }
    job->process = spawn_process(job->command, job->environment, ends[1], job->shared_descriptor);
    close(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    job->pipe = ends[0];
    job->deadline = job->seconds > 0 ? seconds_now() + job->seconds : 0;
    pool.running[pool.running_count++] = job;
}

/* Reads at most once, so that a flood cannot keep us from the clock. */
static bool read_job_output(struct job *job)
{
    static char chunk[64 * 1024];
    const ssize_t got = job->pipe < 0 ? -1 : read(job->pipe, chunk, sizeof chunk);
    if (got == 0) {
        close(job->pipe);
        job->pipe = -1;
    }
    if (got > 0 && job->size < OUTPUT_KEPT) {
        const size_t room = OUTPUT_KEPT - job->size;
        job->buffer = job->buffer ? job->buffer : arena_allocate(&lasting, OUTPUT_KEPT + 1);
        job->output = job->buffer;
        memcpy(job->buffer + job->size, chunk, (size_t)got < room ? (size_t)got : room);
    }
    job->size += got > 0 ? (size_t)got : 0;
    return got > 0;
}

/* The process is not reaped yet, so its id still names its group. */
static bool job_is_over(struct job *job)
{
    siginfo_t ending = {0};
    read_job_output(job);
    waitid(P_PID, (id_t)job->process, &ending, WEXITED | WNOHANG | WNOWAIT);
    if (ending.si_pid != 0) {
        job->end = ending.si_code == CLD_EXITED ? JOB_EXITED : JOB_SIGNALED;
        job->code = ending.si_status;
    } else if (job->deadline > 0 && job->size > OUTPUT_LIMIT) {
        job->end = JOB_FLOODED;
    } else if (job->deadline > 0 && seconds_now() >= job->deadline) {
        job->end = JOB_TIMED_OUT;
    } else {
        return false;
    }
    return true;
}

/* Gives a killed process a second to die: one that is stuck in a driver may never. */
static void reap_job(const struct job *job)
{
    static const struct timespec moment = {0, 1000L * 1000};
    kill(-job->process, SIGKILL);
    for (int i = 0; i < 1000 && waitpid(job->process, NULL, WNOHANG) == 0; i++) {
        nanosleep(&moment, NULL);
    }
    remove_runtime_litter(job->process);
}

static void end_job(struct job *job)
{
    reap_job(job);
    read_job_output(job);
    if (job->pipe >= 0) {
        close(job->pipe);
    }
    if (pool.verbose && !job_succeeded(job)) {
        const struct words lines = words_of_list(job->output, "\n");
        fprintf(stderr, "%s failed: %s\n", printable(job->command.items[0]),
                printable(job_failure(job)));
        for (size_t i = 0; i < lines.count; i++) {
            fprintf(stderr, "| %s\n", printable(lines.items[i]));
        }
    }
    if (job->ended != NULL) {
        job->ended(job);
    }
}

static void wait_for_jobs(void)
{
    struct pollfd watched[JOBS_LIMIT + 1] = {{workspace_signal_descriptor(), POLLIN, 0}};
    const double now = seconds_now();
    double wait = 60;
    for (int i = 0; i < pool.running_count; i++) {
        const struct job *job = pool.running[i];
        watched[i + 1] = (struct pollfd){job->pipe, POLLIN, 0};
        if (job->deadline > 0 && job->deadline - now < wait) {
            wait = job->deadline > now ? job->deadline - now : 0;
        }
    }
    poll(watched, (nfds_t)pool.running_count + 1, (int)(wait * 1000) + 1);
    workspace_check_signals();
}

void jobs_finish(void)
{
    while (pool.waiting != NULL || pool.running_count > 0) {
        while (pool.waiting != NULL && pool.running_count < pool.at_once) {
            struct job *job = pool.waiting;
            pool.waiting = job->next;
            if (job->starting == NULL || job->starting(job)) {
                start_job(job);
            }
        }
        if (pool.running_count > 0) {
            wait_for_jobs();
        }
        for (int i = pool.running_count; i-- > 0;) {
            struct job *job = pool.running[i];
            if (job_is_over(job)) {
                pool.running[i] = pool.running[--pool.running_count];
                end_job(job);
            }
        }
    }
}

bool job_run(struct job *job)
{
    job_submit(job);
    jobs_finish();
    return job_succeeded(job);
}

bool job_succeeded(const struct job *job)
{
    return job->end == JOB_EXITED && job->code == 0;
}

static const char *telling_line(const struct job *job)
{
    static const char *const signs[] = {
        "undefined ", "cannot find", "not found", "ld: ", "error", "sorry, ", ""};
    const struct words lines = words_of_list(job->output, "\n");
    for (size_t sign = 0; sign < LENGTH(signs); sign++) {
        for (size_t i = 0; i < lines.count; i++) {
            if (strcasestr(lines.items[i], signs[sign]) != NULL &&
                (signs[sign][0] == '\0' || strstr(lines.items[i], "warning: ") == NULL)) {
                return FORMAT("%.400s", without_temporary_paths(lines.items[i]));
            }
        }
    }
    return FORMAT("it exited with status %d", job->code);
}

const char *job_failure(const struct job *job)
{
    switch (job->end) {
    case JOB_TIMED_OUT:
        return FORMAT("it did not end within %g s", job->seconds);
    case JOB_FLOODED:
        return FORMAT("it printed more than %d MiB", OUTPUT_LIMIT >> 20);
    case JOB_SIGNALED:
        return FORMAT("it was killed by signal %d (%s)", job->code, strsignal(job->code));
    default:
        return telling_line(job);
    }
}
