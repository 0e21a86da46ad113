/* Target faults that no installable runtime still has, and repairs of some that all have. */
#include "faults.h"

/* The arguments that the plain and the EMI target callback share, and the plain one's id. */
enum {
    KIND = 0,
    ENDPOINT = 1,
    DEVICE = 2,
    PLAIN_ID = 4
};

static bool is_target(const struct call *call)
{
    return call->type == EVENT_target || call->type == EVENT_target_emi;
}

static bool is_data_directive(const struct call *call)
{
    const int kind = (int)call->arguments[KIND];
    return is_target(call) && kind != TARGET_REGION && kind != TARGET_NOWAIT;
}

static bool is_end(const struct call *call)
{
    return (int)call->arguments[ENDPOINT] == SCOPE_END;
}

FAULT(data_end_missing)
{
    return !(is_data_directive(call) && is_end(call));
}

FAULT(emi_update_end_missing)
{
    return !(call->type == EVENT_target_emi && (int)call->arguments[KIND] == TARGET_UPDATE &&
             is_end(call));
}

FAULT(exit_as_enter)
{
    if (is_target(call) && (int)call->arguments[KIND] == TARGET_EXIT_DATA) {
        call->arguments[KIND] = TARGET_ENTER_DATA;
    }
    return true;
}

FAULT(device_unset)
{
    if (is_data_directive(call)) {
        call->arguments[DEVICE] = (uintptr_t)-1;
    }
    return true;
}

/* Holds each device_initialize back until the first target callback has been delivered. */
FAULT(device_init_late)
{
    static struct call held[16];
    static size_t count;
    static bool released;
    if (!released && call->type == EVENT_device_initialize && count < 16 &&
        (tool_registered(EVENT_target) || tool_registered(EVENT_target_emi))) {
        held[count++] = *call;
        return false;
    }
    if (!released && is_target(call)) {
        released = true;
        deliver(call);
        for (size_t i = 0; i < count; i++) {
            deliver(&held[i]);
        }
        return false;
    }
    return true;
}

/* libomptarget reports nowait with the plain kinds, but runs it on a hidden helper thread. */
FAULT(nowait_silent)
{
    static _Thread_local bool is_initial_thread;
    is_initial_thread |= call->type == EVENT_initialize;
    return !is_data_directive(call) ||
           (is_initial_thread && (int)call->arguments[KIND] < TARGET_NOWAIT);
}

FAULT(repair_region_ids)
{
    static _Thread_local uintptr_t region;
    if (call->type == EVENT_target && call->arguments[PLAIN_ID] == 0) {
        region += !is_end(call);
        call->arguments[PLAIN_ID] = 1000000 + region;
    }
    return true;
}

FAULT(repair_initial_device)
{
    if (call->type == EVENT_initialize) {
        call->arguments[1] = (uintptr_t)-1;
    }
    return true;
}

/* Drops the region that libomp wraps each team in, with its implicit task. */
FAULT(repair_teams)
{
    static _Thread_local bool in_wrapper;
    const bool has_no_code = call->arguments[call->type == EVENT_parallel_begin ? 5 : 3] == 0;
    if (call->type == EVENT_parallel_begin && has_no_code) {
        in_wrapper = true;
        return false;
    }
    return !(in_wrapper && call->type == EVENT_implicit_task &&
             ((int)call->arguments[5] & TASK_IMPLICIT));
}
