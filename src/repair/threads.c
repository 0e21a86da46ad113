/*
 * What the layer keeps for each thread: its scopes, and the state of each cause.
 *
 * It hangs on a pthread key. Thread-local variables would not do: a signal handler can use only the
 * static kind, and one such variable makes all those of a tool that compiles the layer in static
 * too, so that dlopen refuses it.
 */
#include "cause.h"

#include <pthread.h>
#include <stdalign.h>

/* The states of all causes for one scope, whose `note` is its address. */
struct scope_states {
    struct scope_states *next_spare;
    alignas(max_align_t) char bytes[];
};

struct thread {
    struct scopes scopes;
    struct scope_states *spare;
    struct scope_states *scratch; /* stands in where there is no scope, or no memory */
    void (*overdue)(struct thread *);
    bool is_lost; /* it has no scopes from then on, so causes that read them do nothing */
    bool is_ending;
    alignas(max_align_t) char bytes[];
};

/* Where each cause's state lies. The last of each is the size of all. */
static size_t thread_offsets[CAUSE_COUNT + 1];
static size_t scope_offsets[CAUSE_COUNT + 1];
static pthread_key_t thread_key;

static void tell_of_loss(const char *reason)
{
    static atomic_flag has_said = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_said)) {
        say("%s, so a thread's events pass unrepaired from here on", reason);
    }
}

static void release_states(struct thread *thread, size_t from)
{
    for (size_t i = from; i < thread->scopes.count; i++) {
        struct scope_states *states = (struct scope_states *)data_at(thread->scopes.items[i].note);
        if (states != NULL) {
            states->next_spare = thread->spare;
            thread->spare = states;
        }
    }
}

RARELY static void lose_thread(struct thread *thread, const char *reason)
{
    tell_of_loss(reason);
    release_states(thread, 0);
    thread->scopes.count = 0;
    thread->is_lost = true;
}

/* A thread may begin again, for another start of the runtime. */
static void reset_thread(struct thread *thread)
{
    release_states(thread, 0);
    thread->scopes.count = 0;
    thread->overdue = NULL;
    memset(thread->bytes, 0, thread_offsets[CAUSE_COUNT]);
}

/* The runtime ends a thread in the destructor of a key of its own, so this waits for one round. */
static void free_thread(void *value)
{
    struct thread *thread = value;
    if (!thread->is_ending) {
        thread->is_ending = true;
        pthread_setspecific(thread_key, thread);
        return;
    }
    release_states(thread, 0);
    while (thread->spare != NULL) {
        struct scope_states *states = thread->spare;
        thread->spare = states->next_spare;
        free(states);
    }
    free(thread->scopes.items);
    free(thread);
}

static size_t aligned_size(size_t size)
{
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

static bool prepare_threads(void)
{
    for (int i = 0; i < CAUSE_COUNT; i++) {
        thread_offsets[i + 1] = thread_offsets[i] + aligned_size(causes[i]->in_thread);
        scope_offsets[i + 1] = scope_offsets[i] + aligned_size(causes[i]->in_scope);
    }
    return pthread_key_create(&thread_key, free_thread) == 0;
}

static struct thread *add_thread(void)
{
    const size_t own_size = sizeof(struct thread) + thread_offsets[CAUSE_COUNT];
    struct thread *thread =
        calloc(1, own_size + sizeof(struct scope_states) + scope_offsets[CAUSE_COUNT]);
    if (thread == NULL || pthread_setspecific(thread_key, thread) != 0) {
        tell_of_loss("there is no memory");
        free(thread);
        return NULL;
    }
    thread->scratch = (struct scope_states *)((char *)thread + own_size);
    return thread;
}

static inline void *thread_state(const struct cause *self, struct thread *thread)
{
    return thread->bytes + thread_offsets[self->number];
}

static inline void *calling_thread_state(enum cause_number cause)
{
    struct thread *thread = pthread_getspecific(thread_key);
    return thread ? thread->bytes + thread_offsets[cause] : NULL;
}

static struct scope_states *new_scope_states(struct thread *thread)
{
    struct scope_states *states = thread->spare;
    if (states != NULL) {
        thread->spare = states->next_spare;
        memset(states->bytes, 0, scope_offsets[CAUSE_COUNT]);
        return states;
    }
    states = calloc(1, sizeof *states + scope_offsets[CAUSE_COUNT]);
    if (states == NULL) {
        lose_thread(thread, "there is no memory");
    }
    return states;
}

/* Most scopes never have any, so it is made at the first use. */
static void *scope_state(const struct cause *self, struct thread *thread, const struct scope *scope)
{
    struct scope_states *states = (struct scope_states *)data_at(scope->note);
    if (states == NULL && scope->type != EVENT_none && !thread->is_lost) {
        states = new_scope_states(thread);
        thread->scopes.items[scope - thread->scopes.items].note = (intptr_t)states;
    }
    if (states == NULL) {
        return memset(thread->scratch->bytes + scope_offsets[self->number], 0, self->in_scope);
    }
    return states->bytes + scope_offsets[self->number];
}

static inline void before_next_event(struct thread *thread, void (*function)(struct thread *))
{
    thread->overdue = function;
}

static inline const struct scope *scope_at(const struct thread *thread, size_t depth)
{
    static const struct scope no_scope;
    return depth > 0 ? &thread->scopes.items[depth - 1] : &no_scope;
}

static inline const struct scope *top_scope(const struct thread *thread)
{
    return scope_at(thread, thread->scopes.count);
}

static inline struct scopes scopes_below(const struct thread *thread, const struct scope *scope)
{
    struct scopes below = thread->scopes;
    below.count = scope->type != EVENT_none ? (size_t)(scope - below.items) : 0;
    return below;
}

static inline const struct scope *scope_below(const struct thread *thread,
                                              const struct scope *scope)
{
    return scope_at(thread, scopes_below(thread, scope).count);
}

static inline const struct scope *running_task(const struct thread *thread)
{
    return scope_at(thread, running_task_depth(&thread->scopes));
}

static inline const struct scope *implicit_task(const struct thread *thread)
{
    return scope_at(thread, top_scope(thread)->implicit_task_depth);
}

static inline const struct scope *task_below(const struct thread *thread, const struct scope *task)
{
    return scope_at(thread, task->outer_task_depth);
}

static inline const struct scope *scope_in_task(const struct thread *thread, enum event_type type)
{
    size_t depth = thread->scopes.count;
    while (depth > 0 && scope_at(thread, depth)->type != type) {
        depth = is_task_scope(scope_at(thread, depth)) ? 0 : depth - 1;
    }
    return scope_at(thread, depth);
}

/* Sets only what the tracker reads, as clearing a whole event would take longer than the rest. */
static inline void describe_for_tracker(struct event *event, const struct call *call)
{
    event->type = call->type;
    event->endpoint = call->endpoint;
    event->kind = call->kind;
    event->flags = call->flags;
    event->parallel = (intptr_t)call->parallel;
    event->task = (intptr_t)call->task;
    event->next = (intptr_t)call->next;
    event->count = (int64_t)call->iterations + call->threads;
    event->index = call->index;
    event->code = (intptr_t)call->code;
    event->target = event->operation = event->device = 0;
}

static bool abandons_top_scope(const struct thread *thread, const struct call *call)
{
    struct event event;
    describe_for_tracker(&event, call);
    return call->type == EVENT_finalize ||
           scopes_step(&thread->scopes, &event).abandoned < thread->scopes.count;
}

static inline void follow_call(struct thread *thread, const struct call *call)
{
    struct event event;
    describe_for_tracker(&event, call);
    const struct scope_step step = scopes_step(&thread->scopes, &event);
    release_states(thread, step.abandoned - step.closes);
    if (!thread->is_lost && !scopes_take_step(&thread->scopes, step, &event)) {
        lose_thread(thread, thread->scopes.count < DEEPEST_NESTING ? "there is no memory"
                                                                   : "scopes nest too deeply");
    }
}

static inline void set_may_hold_work(struct thread *thread, bool may_hold_work)
{
    if (top_scope(thread)->type == EVENT_work) {
        thread->scopes.items[thread->scopes.count - 1].may_hold_work = may_hold_work;
    }
}
