/* Target faults that neither libomptarget 18 nor 19 has. */
#include "calls.h"

FAULT(device_init_dropped)
{
    return call->type != EVENT_device_initialize;
}

/* Holds each device_load back until a region has ended. */
FAULT(device_load_after_kernel)
{
    static struct call held;
    if (call->type == EVENT_device_load) {
        held = *call;
        return false;
    }
    if (is_region_at(call, SCOPE_END) && held.type == EVENT_device_load) {
        deliver(call);
        deliver(&held);
        held.type = EVENT_none;
        return false;
    }
    return true;
}

/* Holds device 0's device_finalize back until the tool's finalizer has run. */
FAULT(device_finalize_at_exit)
{
    static struct call held;
    if (call->type == EVENT_device_finalize && (int)call->arguments[0] == 0) {
        held = *call;
        return false;
    }
    if (call->type == EVENT_finalize && held.type == EVENT_device_finalize) {
        deliver(call);
        deliver(&held);
        return false;
    }
    return true;
}

FAULT(target_data_kept)
{
    static _Thread_local uint64_t previous;
    if (call->type == EVENT_target_emi) {
        union tool_data *data = (union tool_data *)call->arguments[REGION_DATA];
        if (is_region_at(call, SCOPE_BEGIN)) {
            data->value = previous;
        } else {
            previous = data->value;
        }
    }
    return true;
}

FAULT(transfer_devices_swapped)
{
    if (operation_kind(call) == DATA_TRANSFER_FROM_DEVICE) {
        uintptr_t *source = operation_argument(call, OPERATION_SOURCE_DEVICE);
        uintptr_t *destination = operation_argument(call, OPERATION_DESTINATION_DEVICE);
        const uintptr_t kept = *source;
        *source = *destination;
        *destination = kept;
    }
    return true;
}

FAULT(transfer_always_to_device_0)
{
    if (operation_kind(call) == DATA_TRANSFER_TO_DEVICE) {
        *operation_argument(call, OPERATION_DESTINATION_DEVICE) = 0;
    }
    return true;
}

FAULT(operation_end_loses_id)
{
    static uint64_t none;
    if (is_operation_end(call)) {
        call->arguments[OPERATION_ID] = (uintptr_t)&none;
    }
    return true;
}

FAULT(operation_end_loses_region)
{
    static union tool_data none;
    if (is_operation_end(call)) {
        call->arguments[OPERATION_REGION] = (uintptr_t)&none;
    }
    return true;
}

FAULT(plain_operation_in_other_region)
{
    if (call->type == EVENT_target_data_op) {
        *operation_argument(call, OPERATION_REGION) += 1000;
    }
    return true;
}

FAULT(alloc_without_address)
{
    if (operation_kind(call) == DATA_ALLOC) {
        *operation_argument(call, OPERATION_DESTINATION) = 0;
    }
    return true;
}

/* Delivers a plain call as a begin and an end, with `count` more arguments before its own. */
static bool deliver_with_endpoints(const struct call *call, size_t count)
{
    const size_t length = sizeof call->arguments / sizeof *call->arguments;
    struct call shifted = {.type = call->type};
    for (size_t i = count; i < length; i++) {
        shifted.arguments[i] = call->arguments[i - count];
    }
    shifted.arguments[0] = SCOPE_BEGIN;
    deliver(&shifted);
    shifted.arguments[0] = SCOPE_END;
    deliver(&shifted);
    return false;
}

/* As oneAPI 2022 did. */
FAULT(plain_operation_has_endpoint)
{
    return call->type != EVENT_target_data_op || deliver_with_endpoints(call, 1);
}

FAULT(plain_operation_as_emi)
{
    return call->type != EVENT_target_data_op || deliver_with_endpoints(call, 2);
}

FAULT(plain_submit_as_emi)
{
    return call->type != EVENT_target_submit || deliver_with_endpoints(call, 1);
}

FAULT(plain_target_as_emi)
{
    static _Thread_local union tool_data target_task;
    static _Thread_local union tool_data region;
    if (call->type == EVENT_target) {
        call->arguments[REGION_CODE] = call->arguments[REGION_PLAIN_CODE];
        call->arguments[REGION_TARGET_TASK] = (uintptr_t)&target_task;
        call->arguments[REGION_DATA] = (uintptr_t)&region;
    }
    return true;
}
