/* Faults of runtimes that cannot be installed here, and legal ways in which one may differ. */
#include "tests/faults/faults.h"

#include <stdatomic.h>
#include <string.h>

/* The arguments that the work and the sync_region callbacks share, and the latter's address. */
enum {
    SCOPE_KIND = 0,
    SCOPE_ENDPOINT = 1,
    SCOPE_PARALLEL = 2,
    SYNC_CODE = 4
};

static bool on_worker(const struct call *call)
{
    static _Thread_local bool started_the_tool;
    started_the_tool |= call->type == EVENT_initialize;
    return !started_the_tool;
}

static bool has_kind(const struct call *call, enum event_type type, int kind)
{
    return call->type == type && (int)call->arguments[SCOPE_KIND] == kind;
}

static bool ends(const struct call *call, enum event_type type, int kind)
{
    return has_kind(call, type, kind) && (int)call->arguments[SCOPE_ENDPOINT] == SCOPE_END;
}

static bool registers_as(struct call *call, enum event_type callback, int result)
{
    if (has_kind(call, EVENT_registered, (int)callback)) {
        call->arguments[1] = (uintptr_t)result;
    }
    return true;
}

FAULT(task_schedule_sometimes)
{
    return registers_as(call, EVENT_task_schedule, SET_SOMETIMES_PAIRED);
}

FAULT(dispatch_sometimes)
{
    return registers_as(call, EVENT_dispatch, SET_SOMETIMES);
}

FAULT(reduction_sometimes)
{
    return registers_as(call, EVENT_reduction, SET_SOMETIMES);
}

FAULT(scopes_sometimes)
{
    return registers_as(call, EVENT_work, SET_SOMETIMES) &&
           registers_as(call, EVENT_sync_region, SET_SOMETIMES_PAIRED);
}

FAULT(worker_work_silent)
{
    return !(on_worker(call) && call->type == EVENT_work);
}

FAULT(single_silent)
{
    return !has_kind(call, EVENT_work, WORK_SINGLE_EXECUTOR);
}

/* The least that OpenMP 5.0 allows on the host. */
FAULT(only_mandatory_callbacks)
{
    for (int type = EVENT_sync_region_wait; type <= LAST_CALLBACK; type++) {
        registers_as(call, (enum event_type)type, SET_NEVER);
    }
    return true;
}

FAULT(no_finalize_tool)
{
    return call->type != EVENT_entry_point ||
           strcmp((const char *)call->arguments[0], "ompt_finalize_tool") != 0;
}

FAULT(worker_thread_end_lost)
{
    return !(on_worker(call) && call->type == EVENT_thread_end);
}

FAULT(worker_thread_end_on_primary)
{
    static union tool_data worker_data;
    static atomic_int owed;
    if (on_worker(call) && call->type == EVENT_thread_end) {
        owed++;
        return false;
    }
    for (; call->type == EVENT_finalize && owed > 0; owed--) {
        deliver(&(struct call){EVENT_thread_end, {(uintptr_t)&worker_data}});
    }
    return true;
}

FAULT(initial_thread_end_late)
{
    static union tool_data thread_data;
    if (on_worker(call)) {
        return true;
    }
    if (call->type == EVENT_finalize) {
        deliver(call);
        deliver(&(struct call){EVENT_thread_end, {(uintptr_t)&thread_data}});
    }
    return call->type != EVENT_thread_end && call->type != EVENT_finalize;
}

FAULT(worker_loop_end_missing)
{
    return !(on_worker(call) && ends(call, EVENT_work, WORK_LOOP_STATIC));
}

FAULT(loop_end_without_schedule)
{
    if (ends(call, EVENT_work, WORK_LOOP_GUIDED)) {
        call->arguments[SCOPE_KIND] = WORK_LOOP;
    }
    return true;
}

FAULT(sections_end_missing)
{
    return !ends(call, EVENT_work, WORK_SECTIONS);
}

FAULT(sections_end_as_loop)
{
    if (ends(call, EVENT_work, WORK_SECTIONS)) {
        call->arguments[SCOPE_KIND] = WORK_LOOP;
    }
    return true;
}

FAULT(single_end_as_other)
{
    if (ends(call, EVENT_work, WORK_SINGLE_EXECUTOR)) {
        call->arguments[SCOPE_KIND] = WORK_SINGLE_OTHER;
    }
    return true;
}

FAULT(ordered_release_missing)
{
    return !has_kind(call, EVENT_mutex_released, MUTEX_ORDERED);
}

FAULT(ordered_acquire_missing)
{
    return !has_kind(call, EVENT_mutex_acquire, MUTEX_ORDERED);
}

FAULT(ordered_ends_loop_early)
{
    if (has_kind(call, EVENT_mutex_released, MUTEX_ORDERED)) {
        deliver(&(struct call){EVENT_work, {WORK_LOOP_STATIC, SCOPE_END}});
    }
    return true;
}

FAULT(test_lock_acquire_missing)
{
    return !has_kind(call, EVENT_mutex_acquire, MUTEX_TEST_LOCK);
}

FAULT(workshare_barrier_generic)
{
    if (has_kind(call, EVENT_sync_region, SYNC_BARRIER_IMPLICIT_WORKSHARE)) {
        call->arguments[SCOPE_KIND] = SYNC_BARRIER;
    }
    return true;
}

FAULT(closing_barrier_generic)
{
    if (has_kind(call, EVENT_sync_region, SYNC_BARRIER_IMPLICIT_PARALLEL)) {
        call->arguments[SCOPE_KIND] = SYNC_BARRIER;
    }
    return true;
}

FAULT(worker_barrier_end_has_region)
{
    static union tool_data region;
    if (on_worker(call) && ends(call, EVENT_sync_region, SYNC_BARRIER_IMPLICIT_PARALLEL)) {
        call->arguments[SCOPE_PARALLEL] = (uintptr_t)&region;
    }
    return true;
}

FAULT(explicit_barrier_without_code)
{
    if (has_kind(call, EVENT_sync_region, SYNC_BARRIER_EXPLICIT)) {
        call->arguments[SYNC_CODE] = 0;
    }
    return true;
}

/* A barrier of the implementation's own, with no address, before each explicit or closing one. */
FAULT(extra_barriers)
{
    if ((has_kind(call, EVENT_sync_region, SYNC_BARRIER_IMPLICIT_PARALLEL) ||
         has_kind(call, EVENT_sync_region, SYNC_BARRIER_EXPLICIT)) &&
        (int)call->arguments[SCOPE_ENDPOINT] == SCOPE_BEGIN) {
        struct call extra = *call;
        extra.arguments[SCOPE_KIND] = SYNC_BARRIER_IMPLEMENTATION;
        extra.arguments[SYNC_CODE] = 0;
        deliver(&extra);
        extra.arguments[SCOPE_ENDPOINT] = SCOPE_END;
        deliver(&extra);
    }
    return true;
}
