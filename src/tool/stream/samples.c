/* Inquiries from a signal handler, as sampling profilers make them. SIGURG serves, since programs
 * ignore it by default: one that outlives the check, or raises it to be examined, is unharmed. */
#include "stream.h"

#include <errno.h>
#include <signal.h>

enum {
    SAMPLE_NANOSECONDS = 100000
};

static bool has_handler;
static THREAD_LOCAL timer_t sample_timer;
static THREAD_LOCAL pid_t timer_owner; /* a child of fork has no timer */

/* A one-shot timer leaves the thread time to run, however long a sample takes. */
static void wind_timer(void)
{
    const struct itimerspec once = {.it_value.tv_nsec = SAMPLE_NANOSECONDS};
    timer_settime(sample_timer, 0, &once, NULL);
}

static void find_users_code(void *is_users)
{
    *(bool *)is_users = !is_called_as_library();
}

static void take_sample(const siginfo_t *origin, const void *context)
{
    struct message message = {.event = {.type = WATCH_sample}, .is_beside_tool = has_tool_behind()};
    const bool is_raised = origin->si_code == SI_TKILL && origin->si_pid == getpid();
    message.inquiry.in_user_code = is_raised;
    /* The program's unwind tables may be wrong at some instruction. */
    if (!is_raised && place_of(interrupted_code(context)) == PLACE_PROGRAM) {
        run_guarded(find_users_code, &message.inquiry.in_user_code);
    }
    inquire(&message);
    message.object = is_raised ? object_of(responsible_code(), &message.offset) : NO_OBJECT;
    writer_send(&message);
}

static void on_sample(int number, siginfo_t *origin, void *context)
{
    const int saved_errno = errno;
    (void)number;
    /* In a callback the thread may hold a slot of the channel, which a sample would wait for. */
    if (!is_in_callback && tool.lookup != NULL && !is_finalized) {
        is_in_callback = true;
        take_sample(origin, context);
        is_in_callback = false;
    }
    if (origin->si_code == SI_TIMER && timer_owner != 0 && !channel->closed) {
        wind_timer();
    }
    errno = saved_errno;
}

void accept_samples(void)
{
    const struct sigaction action = {.sa_sigaction = on_sample,
                                     .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigaction earlier;
    if (sigaction(SIGURG, NULL, &earlier) == 0 && earlier.sa_handler == SIG_DFL) {
        has_handler = true;
        sigaction(SIGURG, &action, NULL);
    }
}

void start_sample_timer(void)
{
    struct sigevent target = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGURG};
#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid /* glibc has the documented name only since 2.41 */
#endif
    target.sigev_notify_thread_id = (pid_t)syscall(SYS_gettid);
    if (has_handler && channel->samples &&
        timer_create(CLOCK_MONOTONIC, &target, &sample_timer) == 0) {
        timer_owner = getpid();
        wind_timer();
    }
}

void stop_sample_timer(void)
{
    if (timer_owner == getpid()) {
        timer_owner = 0;
        timer_delete(sample_timer);
    }
}
