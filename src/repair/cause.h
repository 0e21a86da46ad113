/* What the file of a cause can use. docs/repair.md says how to add one. */
#ifndef REPAIR_CAUSE_H
#define REPAIR_CAUSE_H

#include "choice.h"
#include "ompt/libomp.h"
#include "tool/interposer.h"
#include "tool/recorder/places.h"

#include <stdatomic.h>
#include <stdlib.h>

struct thread;

struct cause {
    void (*apply)(const struct cause *self, struct thread *thread, struct call *call);
    enum cause_number number;
    uint64_t sees; /* the calls that it is given, if the tool or a cause has asked for them */
    uint64_t sees_when_awake; /* and those from wake() on */
    int waking_task_flags;    /* a task_create with any of these wakes it */

    /* Its state, which starts zeroed with each runtime, thread and scope. */
    struct {
        void *start;
        size_t size;
    } in_process;
    size_t in_thread;
    size_t in_scope;
};

/* Defines a cause, with its members from `sees` on, and starts its body. That drops a call by not
 * forwarding it, and may forward calls of its own. */
#define DEFINE_CAUSE(name, ...)                                                                   \
    static void apply_##name(const struct cause *self, struct thread *thread, struct call *call); \
    static const struct cause cause_##name = {                                                    \
        .apply = apply_##name, .number = CAUSE_##name, __VA_ARGS__};                              \
    static void apply_##name(const struct cause *self, struct thread *thread, struct call *call)

/* Keeps a function out of the way of the frequent events, whose path then saves no registers. */
#define RARELY __attribute__((noinline, cold))

#define TARGET_EVENTS (ON(target) | ON(target_emi))
#define DATA_EVENTS (ON(target_data_op) | ON(target_data_op_emi))
#define OPERATION_EVENTS \
    (DATA_EVENTS | ON(target_submit) | ON(target_submit_emi) | ON(target_map) | ON(target_map_emi))
#define REGION_EVENTS (ON(parallel_begin) | ON(parallel_end) | ON(implicit_task))
#define SYNC_EVENTS (ON(sync_region) | ON(sync_region_wait))

/* dispatch.c */

/* Hands a call to the later causes, and then to the tool. That may move the thread's scopes. */
static inline void forward(const struct cause *self, struct thread *thread, struct call *call);
static inline void wake(const struct cause *self);
static inline bool is_awake(enum cause_number cause);
static inline void count_repair(enum repair_number repair);
static inline bool is_refused(enum repair_number repair);
static void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Whether the runtime says that it is libomp, and has not shown otherwise. Its data objects then
 * stay where they are, and its entry points are no stubs. */
static inline bool on_libomp(void);

/* Whether libprobe says that the runtime has the repair's bug. It reads files the first time, so
 * ask only while the tool is being initialized or registers a callback. */
static bool is_known_present(enum repair_number repair);

/* threads.c */

static inline void *thread_state(const struct cause *self, struct thread *thread);
static void *scope_state(const struct cause *self, struct thread *thread,
                         const struct scope *scope);

/* For a stand-in: safe in a signal handler, and NULL on a thread that has had no event. */
static inline void *calling_thread_state(enum cause_number cause);

/* Has the thread call the function once, before its next event. */
static inline void before_next_event(struct thread *thread, void (*function)(struct thread *));

/* Each gives a scope of type EVENT_none if there is no such scope, and none is for a signal
 * handler. A task's or a region's id is the address of its data. */
static inline const struct scope *top_scope(const struct thread *thread);
static inline const struct scope *scope_below(const struct thread *thread,
                                              const struct scope *scope);
static inline const struct scope *running_task(const struct thread *thread);
static inline const struct scope *implicit_task(const struct thread *thread);
static inline const struct scope *task_below(const struct thread *thread, const struct scope *task);
static inline const struct scope *scope_in_task(const struct thread *thread, enum event_type type);
static inline struct scopes scopes_below(const struct thread *thread, const struct scope *scope);

/* Whether the call cannot be inside the top scope, which has therefore ended without an event. */
static bool abandons_top_scope(const struct thread *thread, const struct call *call);

/* Moves the scopes on by a call, and tells the tracker more of the work that is on top. */
static inline void follow_call(struct thread *thread, const struct call *call);
static inline void set_may_hold_work(struct thread *thread, bool may_hold_work);

/* runtime_call.c */

/* The call of the runtime from which the current callback comes. */
struct runtime_call {
    uintptr_t entry;    /* the function that was called */
    const void *caller; /* its return address; NULL if the stack does not tell */
    uintptr_t stack;    /* the caller's stack pointer */
    int frames;         /* in the runtime */
};

/* Unwinds the stack, which takes a few microseconds. */
static struct runtime_call find_runtime_call(void);

/* Calls the loader, so only for EVENT_initialize. 0 if the runtime exports no such function. */
static uintptr_t runtime_function(const char *name);

/* Whether a parallel_begin, after these scopes, is that of libomp's helper team. */
static bool is_begin_of_helpers(const struct scopes *before, const struct call *call);

/* known_tools.c */

/* What a tool that reads next_task when it is NULL can bear in its place. */
enum next_task {
    RUNNING_AT_TASKWAIT,
    RUNNING_AT_FULFILL_TOO,
    RUNNING_AFTER_SWITCH, /* it would hand the running task's open regions to the taskwait */
    BLANK_AT_BOTH         /* it would start the running task a second time */
};

struct known_tool {
    const char *name;
    const char *symbol;       /* exported by the object that has the tool's initializer */
    bool needs[REPAIR_COUNT]; /* beyond what any tool gets */
    bool has_one_initial_thread;
    bool orders_by_begin; /* its data operations */
    enum next_task next_task;
};

/* A row of the table, or one without needs for a tool that we do not know. */
static inline const struct known_tool *served_tool(void);

static inline union tool_data *data_at(int64_t id)
{
    return (union tool_data *)(intptr_t)id; /* NOLINT(performance-no-int-to-ptr) */
}

static inline const void *code_of(const struct scope *scope)
{
    return data_at(scope->code);
}

static inline bool is_among(const struct call *call, uint64_t types)
{
    return (types >> call->type & 1) != 0;
}

static inline bool begins(const struct call *call, uint64_t types)
{
    return is_among(call, types) && call->endpoint == SCOPE_BEGIN;
}

static inline bool ends(const struct call *call, uint64_t types)
{
    return is_among(call, types) && call->endpoint == SCOPE_END;
}

static inline bool registers(const struct call *call, uint64_t callbacks)
{
    return call->type == EVENT_registered && (callbacks >> call->kind & 1) &&
           call->result >= SET_SOMETIMES;
}

static inline bool ends_task(const struct call *call)
{
    return call->type == EVENT_task_schedule && status_ends_task(call->kind);
}

static inline bool suspends_task(const struct call *call)
{
    return call->type == EVENT_task_schedule &&
           (call->kind == STATUS_SWITCH || call->kind == STATUS_YIELD);
}

static inline bool begins_league(const struct call *call)
{
    return call->type == EVENT_parallel_begin && (call->flags & PARALLEL_LEAGUE);
}

static inline bool is_team_wrapper(const struct thread *thread, const struct scope *region)
{
    const struct scopes before = scopes_below(thread, region);
    return region->type == EVENT_parallel_begin &&
           begins_team_wrapper(&before, region->flags, region->code != 0);
}

/* For EVENT_entry_point: gives the tool `replacement`, and keeps what it would have got. */
#define STAND_IN(call, entry, original, replacement)                             \
    if ((call)->type == EVENT_entry_point && (call)->function != NULL &&         \
        strcmp((call)->name, "ompt_" #entry) == 0) {                             \
        atomic_store(&(original), (__typeof__(&(replacement)))(call)->function); \
        (call)->function = (tool_function)(replacement);                         \
    }

enum {
    ANSWER_NONE,
    ANSWER_UNAVAILABLE,
    ANSWER_GIVEN
};

#define TASK_INFO_PARAMETERS                                                  \
    int level, int *flags, union tool_data **task, struct tool_frame **frame, \
        union tool_data **parallel, int *thread_number
typedef int (*task_info_function)(TASK_INFO_PARAMETERS);
typedef int (*parallel_info_function)(int level, union tool_data **parallel, int *team_size);

/* Stores a part of an answer, if the tool asked for that part. */
#define ANSWER(pointer, value) ((pointer) ? (void)(*(pointer) = (value)) : (void)0)

/* libomp's own answers, for a cause that is LIBOMP_ONLY. `data` is NULL where it has none. */
struct task_info {
    int flags;
    union tool_data *data;
    struct tool_frame *frame;
    union tool_data *parallel;
};

struct region_info {
    union tool_data *data;
    int size;
};

static inline struct task_info libomp_task(int level)
{
    struct task_info task = {0};
    const int answer =
        tool.get_task_info(level, &task.flags, &task.data, &task.frame, &task.parallel, NULL);
    return answer == ANSWER_GIVEN ? task : (struct task_info){0};
}

/* NULL if another tool stands between, and may answer with an object of its own. */
static inline union tool_data *libomp_thread_data(void)
{
    const void *entry_point;
    memcpy((void *)&entry_point, (const void *)&tool.get_thread_data, sizeof entry_point);
    const enum place place = place_of(entry_point);
    return place == PLACE_RUNTIME || place == PLACE_UNCLEAR ? tool.get_thread_data() : NULL;
}

static inline struct region_info libomp_region(int level)
{
    struct region_info region = {0};
    const int answer = tool.get_parallel_info(level, &region.data, &region.size);
    return answer == ANSWER_GIVEN ? region : (struct region_info){0};
}

#endif
