/* Repairs of the host defects that every libomp has. They are written for clang 19's code. */
#include "tests/faults/faults.h"

#include <stdlib.h>

/* Where the callbacks have their arguments. */
enum {
    REGION_KIND = 0, /* work, sync_region and sync_region_wait */
    REGION_ENDPOINT = 1,
    REGION_PARALLEL = 2,
    REGION_TASK = 3,
    WORK_COUNT = 4,

    IMPLICIT_ENDPOINT = 0,
    IMPLICIT_PARALLEL = 1,
    IMPLICIT_TASK = 2,
    IMPLICIT_TEAM_SIZE = 3,
    IMPLICIT_INDEX = 4,
    IMPLICIT_FLAGS = 5,

    DISPATCHED_KIND = 2,
    DISPATCHED_INSTANCE = 3,

    CANCELLED_FLAGS = 1,
    SCHEDULED_STATUS = 1
};

/* The calling thread's latest begins. The scenarios do not nest regions. */
static _Thread_local struct call open_task, open_work;

static bool begins(const struct call *call, enum event_type type)
{
    const int endpoint = type == EVENT_implicit_task ? IMPLICIT_ENDPOINT : REGION_ENDPOINT;
    return call->type == type && (int)call->arguments[endpoint] == SCOPE_BEGIN;
}

static void follow_regions(const struct call *call)
{
    if (call->type == EVENT_initialize) {
        subscribe(EVENT_implicit_task);
        subscribe(EVENT_work);
    } else if (begins(call, EVENT_implicit_task)) {
        open_task = *call;
    } else if (begins(call, EVENT_work)) {
        open_work = *call;
    }
}

static uint64_t team_size(void)
{
    return (unsigned)open_task.arguments[IMPLICIT_TEAM_SIZE];
}

static void deliver_endpoint(struct call call, int endpoint)
{
    call.arguments[REGION_ENDPOINT] = (uintptr_t)endpoint;
    deliver(&call);
}

FAULT(repair_cancelled_loop)
{
    follow_regions(call);
    if (call->type == EVENT_initialize) {
        subscribe(EVENT_cancel);
    }
    if (call->type == EVENT_cancel && ((int)call->arguments[CANCELLED_FLAGS] & CANCEL_LOOP)) {
        deliver_endpoint(open_work, SCOPE_END);
    }
    return true;
}

FAULT(repair_serial_barrier)
{
    follow_regions(call);
    if (call->type == EVENT_implicit_task && !begins(call, EVENT_implicit_task) &&
        ((int)call->arguments[IMPLICIT_FLAGS] & TASK_IMPLICIT) && team_size() == 1) {
        struct call barrier = {EVENT_sync_region, {SYNC_BARRIER_IMPLICIT_PARALLEL}};
        barrier.arguments[REGION_TASK] = call->arguments[IMPLICIT_TASK];
        barrier.arguments[REGION_PARALLEL] = open_task.arguments[IMPLICIT_PARALLEL];
        deliver_endpoint(barrier, SCOPE_BEGIN);
        barrier.arguments[REGION_PARALLEL] = 0;
        deliver_endpoint(barrier, SCOPE_END);
    }
    return true;
}

/* Ends a wait before the thread switches to a task, and begins another once that is complete. */
FAULT(repair_waits)
{
    static _Thread_local struct call wait;
    if (call->type == EVENT_initialize) {
        subscribe(EVENT_task_schedule);
    } else if (call->type == EVENT_sync_region_wait) {
        wait = *call;
    } else if (call->type == EVENT_task_schedule && begins(&wait, EVENT_sync_region_wait)) {
        if ((int)call->arguments[SCHEDULED_STATUS] == STATUS_COMPLETE) {
            deliver(call);
            deliver_endpoint(wait, SCOPE_BEGIN);
            return false;
        }
        deliver_endpoint(wait, SCOPE_END);
    }
    return true;
}

/* libomp reads its settings after it has started the tool, and the engine has cleared them. */
static bool set_for_runtime(const struct call *call, const char *name, const char *value)
{
    if (call->type == EVENT_start_tool) {
        setenv(name, value, 1);
    }
    return true;
}

/* With no deferred tasks to wait for, a worker reports its end by itself, whenever it next runs. */
FAULT(libomp_without_tasking)
{
    return set_for_runtime(call, "KMP_TASKING", "0");
}

/* As a runtime that ignores OMP_WAIT_POLICY=passive. */
FAULT(libomp_never_sleeps)
{
    return set_for_runtime(call, "KMP_BLOCKTIME", "infinite") &&
           set_for_runtime(call, "OMP_WAIT_POLICY", "active");
}

FAULT(libomp_critical_reductions)
{
    return set_for_runtime(call, "KMP_FORCE_REDUCTION", "critical");
}

/* Nothing here sees a chunk begin, so a thread's dispatches all come before its first one. */
static void dispatch_instance(int kind, uintptr_t instance)
{
    deliver(&(struct call){EVENT_dispatch,
                           {open_work.arguments[REGION_PARALLEL], open_work.arguments[REGION_TASK],
                            (uintptr_t)kind, instance}});
}

static void dispatch_chunk(struct tool_chunk chunk)
{
    if (!fault_is_on("dispatch_iterations")) {
        dispatch_instance(DISPATCH_WS_LOOP_CHUNK, (uintptr_t)&chunk);
        return;
    }
    for (uint64_t i = 0; i < chunk.iterations; i++) {
        dispatch_instance(DISPATCH_ITERATION, chunk.start + i);
    }
}

static bool dispatches(const struct call *call, int kind)
{
    return call->type == EVENT_dispatch && (int)call->arguments[DISPATCHED_KIND] == kind;
}

/* Only a switch: the two repairs of loops then report iterations, as OpenMP 5.0 does, and no
 * chunks. */
FAULT(dispatch_iterations)
{
    (void)call;
    return true;
}

FAULT(repair_serial_dispatch)
{
    follow_regions(call);
    if (begins(call, EVENT_work) && (int)call->arguments[REGION_KIND] == WORK_LOOP_STATIC &&
        team_size() == 1) {
        deliver(call);
        dispatch_chunk((struct tool_chunk){0, call->arguments[WORK_COUNT]});
        return false;
    }
    return true;
}

FAULT(repair_chunk_dispatch)
{
    follow_regions(call);
    if (!dispatches(call, DISPATCH_WS_LOOP_CHUNK) ||
        (int)open_work.arguments[REGION_KIND] != WORK_LOOP_STATIC) {
        return true;
    }
    struct tool_chunk chunk = *(const struct tool_chunk *)call->arguments[DISPATCHED_INSTANCE];
    for (; chunk.iterations > 0 && chunk.start < open_work.arguments[WORK_COUNT];
         chunk.start += chunk.iterations * team_size()) {
        dispatch_chunk(chunk);
    }
    return false;
}

/* libomp shares sections out evenly, and gives the rest to the first threads. */
FAULT(repair_section_dispatch)
{
    follow_regions(call);
    if (!dispatches(call, DISPATCH_SECTION)) {
        return true;
    }
    for (uint64_t section = (unsigned)open_task.arguments[IMPLICIT_INDEX];
         section < open_work.arguments[WORK_COUNT]; section += team_size()) {
        deliver(call);
    }
    return false;
}
