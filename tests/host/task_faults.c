/* Faults and repairs in the callbacks of tasks and teams, and in the life of the tool. */
#include "tests/faults/faults.h"

#include <dlfcn.h>

static union tool_data *data_argument(const struct call *call, int position)
{
    return (union tool_data *)call->arguments[position];
}

static bool begins_implicit_task(const struct call *call, int flag)
{
    return call->type == EVENT_implicit_task && (int)call->arguments[0] == SCOPE_BEGIN &&
           ((int)call->arguments[5] & flag);
}

FAULT(repair_league_data)
{
    static _Thread_local union tool_data league;
    if (call->type == EVENT_parallel_begin && ((int)call->arguments[4] & PARALLEL_LEAGUE)) {
        deliver(call);
        league = *data_argument(call, 2);
        return false;
    }
    if (begins_implicit_task(call, TASK_INITIAL) && league.value != 0) {
        *data_argument(call, 1) = league;
    }
    return true;
}

/* For barriers that do not nest. */
FAULT(repair_barrier_task)
{
    static _Thread_local union tool_data task;
    if (call->type == EVENT_sync_region && (int)call->arguments[1] == SCOPE_BEGIN) {
        task = *data_argument(call, 3);
    } else if (call->type == EVENT_sync_region) {
        call->arguments[3] = (uintptr_t)&task;
    }
    return true;
}

/* Only workers are affected, as in a runtime that keeps one task for each pooled thread. */
FAULT(worker_task_data_kept)
{
    static _Thread_local union tool_data last;
    if (begins_implicit_task(call, TASK_IMPLICIT) && (unsigned)call->arguments[4] > 0) {
        *data_argument(call, 2) = last;
        deliver(call);
        last = *data_argument(call, 2);
        return false;
    }
    return true;
}

/* A discarded task gets no switch, and any other switch leaves the task that was running. */
FAULT(repair_task_switches)
{
    static _Thread_local uintptr_t running;
    if (begins_implicit_task(call, TASK_IMPLICIT)) {
        running = call->arguments[2];
    }
    if (call->type != EVENT_task_schedule) {
        return true;
    }
    if (call->arguments[0] != running && (int)call->arguments[1] == STATUS_CANCEL) {
        return false;
    }
    call->arguments[0] = running;
    running = call->arguments[2];
    return true;
}

/* For a program whose tasks have one dependence each, and no inout. */
FAULT(repair_depend_out)
{
    static _Thread_local struct tool_dependence repaired;
    if (call->type == EVENT_dependences && (int)call->arguments[2] == 1) {
        repaired = *(const struct tool_dependence *)call->arguments[1];
        repaired.kind = repaired.kind == DEPEND_INOUT ? DEPEND_OUT : repaired.kind;
        call->arguments[1] = (uintptr_t)&repaired;
    }
    return true;
}

FAULT(doacross_sink_silent)
{
    return call->type != EVENT_dependences ||
           ((const struct tool_dependence *)call->arguments[1])->kind != DEPEND_SINK;
}

FAULT(dependences_sometimes)
{
    if (call->type == EVENT_registered && call->arguments[0] == EVENT_dependences) {
        call->arguments[1] = SET_SOMETIMES;
    }
    return true;
}

FAULT(all_memory_silent)
{
    return call->type != EVENT_dependences ||
           ((const struct tool_dependence *)call->arguments[1])->kind < DEPEND_OUT_ALL_MEMORY;
}

static bool replace_codeptr(struct call *call, uintptr_t address)
{
    if (call->type == EVENT_mutex_released) {
        call->arguments[2] = address;
    } else if (call->type == EVENT_work) {
        call->arguments[5] = address;
    } else if (call->type == EVENT_sync_region) {
        call->arguments[4] = address;
    }
    return true;
}

/* The specification lets a runtime pass NULL where it cannot attribute an event. */
FAULT(codeptr_never_given)
{
    return replace_codeptr(call, 0);
}

/* As in a runtime that consists of several libraries. */
FAULT(codeptr_in_other_library)
{
    return replace_codeptr(call, (uintptr_t)replace_codeptr);
}

FAULT(tasks_silent)
{
    return call->type != EVENT_task_create && call->type != EVENT_task_schedule &&
           call->type != EVENT_dependences;
}

FAULT(repair_omp_version)
{
    if (call->type == EVENT_start_tool) {
        call->arguments[0] = 201811;
    }
    return true;
}

/* These two act in omp_pause_resource_all. */
FAULT(repair_hard_pause)
{
    (void)call;
    return true;
}

FAULT(pause_refused)
{
    (void)call;
    return true;
}

int omp_pause_resource_all(int kind);

/* A hard pause need not give up anything, so a runtime may do a soft one and keep the tool. */
int omp_pause_resource_all(int kind)
{
    enum {
        PAUSE_SOFT = 1
    };
    int (*real_pause)(int);
    *(void **)&real_pause = dlsym(RTLD_NEXT, "omp_pause_resource_all");
    if (real_pause == NULL || fault_is_on("pause_refused")) {
        return 1;
    }
    return real_pause(fault_is_on("repair_hard_pause") ? PAUSE_SOFT : kind);
}
