/* Runs each user's judge in a child process, which hands its judgement back in shared memory. */
#include "own_probes.h"

#include "base/children.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    HANDED_CHECKS = 4096, /* the last ones; only --explain shows them */
    HANDED_SHAPES = 64,
    HANDED_TEXT_SIZE = 1024,
    JUDGE_MEMORY = 1 << 30
};

/* Events are at the same addresses in both processes. */
struct handover {
    bool is_complete;
    ompt_probe_verdict_t verdict;
    char reason[4 * HANDED_TEXT_SIZE];
    char observed[HANDED_TEXT_SIZE];
    size_t check_count;
    struct {
        struct check check;
        char text[HANDED_TEXT_SIZE];
    } checks[HANDED_CHECKS];
    struct trial trial; /* its texts are the log's or constants, as are the shapes' names */
    struct trial control_trial;
    size_t shape_count;
    struct {
        struct shape_verdict shape;
        char reason[HANDED_TEXT_SIZE];
    } shapes[HANDED_SHAPES];
};

/* A judge that calls exit must not run the handlers that remove the parent's workspace. */
static void leave_at_once(void)
{
    _exit(EXIT_FAILURE);
}

/* Each word of the vocabulary allocates, so an endless loop would fill the memory. */
static void limit_judge_memory(void)
{
    char pages[64] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (file != NULL && fgets(pages, sizeof pages, file) != NULL) {
        const rlim_t most = (strtoull(pages, NULL, 10) * (rlim_t)getpagesize()) + JUDGE_MEMORY;
        setrlimit(RLIMIT_AS, &(struct rlimit){most, most});
    }
    if (file != NULL) {
        fclose(file);
    }
}

static void confine_judge(void)
{
    const long microseconds = (long)(own_probes_timeout() * 1e6);
    const struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
    sigset_t none;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    limit_judge_memory();
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    setitimer(ITIMER_REAL, &timer, NULL);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* what a judge prints stays out of the report */
    if (atexit(leave_at_once) != 0) {
        leave_at_once();
    }
}

static void hand_over(struct handover *handover, const struct judgement *judgement)
{
    const size_t count = judgement->check_count;
    for (size_t i = count > HANDED_CHECKS ? count - HANDED_CHECKS : 0; i < count; i++) {
        const size_t slot = handover->check_count++;
        handover->checks[slot].check = judgement->checks[i];
        snprintf(handover->checks[slot].text, HANDED_TEXT_SIZE, "%s", judgement->checks[i].text);
    }
    for (size_t i = 0; i < judgement->shapes.count && i < HANDED_SHAPES; i++) {
        const struct shape_verdict *shape = &judgement->shapes.items[i];
        handover->shapes[handover->shape_count++].shape = *shape;
        snprintf(handover->shapes[i].reason, HANDED_TEXT_SIZE, "%s", shape->reason);
    }
    handover->trial = judgement->trial;
    handover->control_trial = judgement->control_trial;
    snprintf(handover->reason, sizeof handover->reason, "%s", judgement->reason);
    snprintf(handover->observed, HANDED_TEXT_SIZE, "%s",
             judgement->observed ? judgement->observed : "");
    handover->verdict = judgement->verdict;
    handover->is_complete = true;
}

static bool is_event_of(const struct log *log, const struct event *event)
{
    return log != NULL && (uintptr_t)event - (uintptr_t)log->events < log->count * sizeof *event;
}

static void take_over(struct judgement *judgement, const struct handover *handover)
{
    judgement->verdict = handover->verdict;
    judgement->reason = arena_format(&judgement->arena, "%s", handover->reason);
    judgement->observed =
        handover->observed[0] ? arena_format(&judgement->arena, "%s", handover->observed) : NULL;
    judgement->trial = handover->trial;
    judgement->control_trial = handover->control_trial;
    for (size_t i = 0; i < handover->shape_count; i++) {
        struct shape_verdict shape = handover->shapes[i].shape;
        shape.reason = arena_format(&judgement->arena, "%s", handover->shapes[i].reason);
        APPEND(&judgement->arena, judgement->shapes.items, judgement->shapes.count, shape);
    }
    for (size_t i = 0; i < handover->check_count; i++) {
        struct check check = handover->checks[i].check;
        check.text = arena_format(&judgement->arena, "%s", handover->checks[i].text);
        if (!is_event_of(judgement->log, check.event) &&
            !is_event_of(judgement->control, check.event)) {
            check.event = NULL;
        }
        APPEND(&judgement->arena, judgement->checks, judgement->check_count, check);
    }
}

static const char *how_judge_ended(int status)
{
    if (!WIFSIGNALED(status)) {
        return "exited or ran out of memory";
    }
    return WTERMSIG(status) == SIGALRM ? FORMAT("did not end within %g s", own_probes_timeout())
                                       : FORMAT("crashed (%s)", strsignal(WTERMSIG(status)));
}

void judge_log_guarded(struct judgement *judgement, const struct probe *probe,
                       const struct run *run, const struct log *log, const struct log *control)
{
    if (probe->source.folder != NULL) {
        judge_log(judgement, probe, run, log, control);
        return;
    }
    struct handover *handover =
        mmap(NULL, sizeof *handover, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    fflush(stdout);
    const pid_t child = handover == MAP_FAILED ? -1 : fork();
    if (child < 0) {
        fail("cannot start the judge of %s: %s", probe->id, strerror(errno));
    }
    if (child == 0) {
        confine_judge();
        judge_log(judgement, probe, run, log, control);
        hand_over(handover, judgement);
        fflush(stdout);
        _exit(EXIT_SUCCESS);
    }
    const int status = await_child(child);
    *judgement = (struct judgement){.log = log, .control = control};
    if (handover->is_complete) {
        take_over(judgement, handover);
    } else {
        judgement->reason =
            arena_format(&judgement->arena, "the probe's judge %s", how_judge_ended(status));
    }
    munmap(handover, sizeof *handover);
}
