/*
 * Tells where a process dies or exits, and catches our own faults on a runtime's wild pointers. A
 * handler that the program has installed runs as it would without us.
 */
#include "stream.h"

#include <errno.h>
#include <signal.h>
#include <ucontext.h>

enum {
    SIGNAL_STACK_SIZE = 1 << 20, /* a program's handler may run on it too */
    MOST_ACTIONS = 12
};

THREAD_LOCAL sigjmp_buf *fault_landing;

static THREAD_LOCAL enum event_type tool_callback;
static THREAD_LOCAL bool has_fault;
static THREAD_LOCAL void *signal_stack;

/* Shared memory still shows the callback after a hang, an _exit or a stack overflow. Past
 * CHANNEL_VISITS threads a visit has several users, so each use says whose it is. */
static struct tool_visit *own_visit(void)
{
    static THREAD_LOCAL struct tool_visit *visit;
    if (visit == NULL || visit->process != process_number) {
        visit = &channel->visits[channel->visitors++ % CHANNEL_VISITS];
    }
    visit->process = process_number;
    visit->thread = writer_thread_number();
    return visit;
}

enum event_type enter_tool(enum event_type callback)
{
    const enum event_type outer = tool_callback;
    tool_callback = callback;
    own_visit()->callback = (int32_t)callback;
    return outer;
}

void forget_fault(void)
{
    if (has_fault) {
        has_fault = false;
        own_visit()->fault_signal = 0;
    }
}

/* Only abort's stack is unwound: a handled fault may be frequent, and in code without tables. */
static void note_fault(int number, const void *context)
{
    const char *instruction = interrupted_code(context);
    const void *code = number == SIGABRT || !instruction ? responsible_code() : instruction + 1;
    struct tool_visit *visit = own_visit();
    visit->fault_site.object = object_of(code, &visit->fault_site.offset);
    visit->fault_place = place_of(code);
    visit->fault_signal = number;
    has_fault = true;
}

static void tell_death(int number)
{
    struct message message = {.event = {.type = WATCH_death, .value = number}, .has_inquiry = true};
    message.event.kind = tool_callback;
    examine_entry(&message);
    tell_with_callers(&message);
    tell_runtimes();
}

/* A fault comes again when its instruction is repeated. */
static void die(int number, const siginfo_t *origin)
{
    static THREAD_LOCAL bool has_told;
    /* What another process sends says nothing of the code that it interrupts. */
    if (!has_told && (origin->si_code > 0 || origin->si_pid == getpid())) {
        has_told = true;
        tell_death(number);
    }
    signal(number, SIG_DFL);
    if (origin->si_code <= 0 || number == SIGTRAP) {
        raise(number);
    }
}

static bool catch_signal(int number);

static void run_programs_handler(const struct sigaction *action, int number, siginfo_t *origin,
                                 void *context)
{
    const int saved_errno = errno;
    if (!is_idle_fork) {
        note_fault(number, context);
    }
    if (action->sa_flags & SA_RESETHAND) {
        signal(number, SIG_DFL);
    }
    errno = saved_errno;
    if (action->sa_flags & SA_SIGINFO) {
        action->sa_sigaction(number, origin, context);
    } else {
        action->sa_handler(number);
    }
    /* A handler that gives up restores the default, and so does abort when the handler returns. */
    catch_signal(number);
    if (number != SIGABRT) {
        forget_fault();
    }
}

static void on_deadly_signal(const struct sigaction *action, int number, siginfo_t *origin,
                             void *context)
{
    if (fault_landing != NULL && origin->si_code > 0 && (number == SIGSEGV || number == SIGBUS)) {
        pthread_sigmask(SIG_SETMASK, &((const ucontext_t *)context)->uc_sigmask, NULL);
        siglongjmp(*fault_landing, 1);
    }
    if (action->sa_handler == SIG_DFL) {
        die(number, origin);
    } else {
        run_programs_handler(action, number, origin, context);
    }
}

/* Each of our handlers stands for one action of the program's, for good. So a later handler that
 * calls or restores the one that it has replaced gets what it would get without us. */
static struct sigaction programs_actions[MOST_ACTIONS];

#define EACH_ACTION(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11)
#define DEFINE_HANDLER(index)                                                   \
    static void on_signal_##index(int number, siginfo_t *origin, void *context) \
    {                                                                           \
        on_deadly_signal(&programs_actions[index], number, origin, context);    \
    }
#define HANDLER_ROW(index) on_signal_##index,
EACH_ACTION(DEFINE_HANDLER)
static void (*const handlers[MOST_ACTIONS])(int, siginfo_t *, void *) = {EACH_ACTION(HANDLER_ROW)};

/* Ours takes over the mask and the flags of the program's handler. */
static bool replace_action(int number, struct sigaction action)
{
    static int count;
    struct sigaction replaced;
    int i = 0;
    while (i < count && (programs_actions[i].sa_handler != action.sa_handler ||
                         programs_actions[i].sa_flags != action.sa_flags)) {
        i++;
    }
    if (i == MOST_ACTIONS) {
        return false;
    }
    if (i == count) {
        programs_actions[count++] = action;
    }
    if (action.sa_handler == SIG_DFL) {
        action.sa_flags = SA_NODEFER | SA_ONSTACK;
    }
    action.sa_flags = (int)(((unsigned)action.sa_flags & ~(unsigned)SA_RESETHAND) | SA_SIGINFO);
    action.sa_sigaction = handlers[i];
    if (sigaction(number, &action, &replaced) != 0) {
        return false;
    }
    /* Another thread of the program's may have installed one since we looked. */
    const bool is_unchanged = replaced.sa_handler == programs_actions[i].sa_handler;
    if (!is_unchanged) {
        sigaction(number, &replaced, NULL);
    }
    return is_unchanged;
}

/* Whether the signal now comes to us first. */
static bool catch_signal(int number)
{
    static atomic_flag is_busy = ATOMIC_FLAG_INIT;
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_IGN) {
        return false;
    }
    for (int i = 0; i < MOST_ACTIONS; i++) {
        if (action.sa_sigaction == handlers[i]) {
            /* signal() restores a handler without this flag. */
            const bool has_flag = action.sa_flags & SA_SIGINFO;
            action.sa_flags |= SA_SIGINFO;
            return has_flag || sigaction(number, &action, NULL) == 0;
        }
    }
    if (atomic_flag_test_and_set(&is_busy)) {
        return false;
    }
    const bool is_caught = replace_action(number, action);
    atomic_flag_clear(&is_busy);
    return is_caught;
}

void run_guarded(void (*run)(void *argument), void *argument)
{
    sigjmp_buf *const outer_landing = fault_landing;
    sigjmp_buf landing;
    sigset_t faults;
    sigset_t mask;
    if (!catch_signal(SIGSEGV)) {
        return;
    }
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    pthread_sigmask(SIG_UNBLOCK, &faults, &mask);
    if (sigsetjmp(landing, 0) == 0) {
        fault_landing = &landing;
        run(argument);
    }
    fault_landing = outer_landing;
    if (sigismember(&mask, SIGSEGV)) {
        pthread_sigmask(SIG_SETMASK, &mask, NULL);
    }
}

void add_signal_stack(void)
{
    stack_t stack;
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE)) {
        return;
    }
    signal_stack = map_memory(SIGNAL_STACK_SIZE);
    if (signal_stack != NULL) {
        sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = SIGNAL_STACK_SIZE}, NULL);
    }
}

/* A program that has set another may go back to ours, which then has to stay. */
void remove_signal_stack(void)
{
    stack_t stack;
    if (signal_stack != NULL && sigaltstack(NULL, &stack) == 0 && stack.ss_sp == signal_stack &&
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL) == 0) {
        munmap(signal_stack, SIGNAL_STACK_SIZE);
        signal_stack = NULL;
    }
}

static void tell_exit(void)
{
    struct message message = {.event = {.type = WATCH_exit, .kind = tool_callback}};
    if (is_idle_fork) {
        return;
    }
    if (tool_callback != EVENT_none) {
        tell_with_callers(&message);
    } else {
        writer_send(&message);
    }
}

void watch_endings(void)
{
    static const int deadly_signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP};
    for (size_t i = 0; i < sizeof deadly_signals / sizeof *deadly_signals; i++) {
        catch_signal(deadly_signals[i]);
    }
    atexit(tell_exit);
}
