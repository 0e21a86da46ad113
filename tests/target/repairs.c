/* Repairs of what both libomptarget 18 and 19 get wrong, and legal ways of other runtimes. */
#include "calls.h"

#include <string.h>

enum {
    HOST_PLUGIN_DEVICES = 4,
    TRACKED_LIMIT = 16,
    NOWAIT_KIND_OFFSET = TARGET_NOWAIT - TARGET_REGION,
    ASYNC_KIND_OFFSET = DATA_ALLOC_ASYNC - DATA_ALLOC
};

/* Finalizes the devices that are still open before the tool's finalizer. */
FAULT(repair_device_finalize)
{
    static bool is_open[TRACKED_LIMIT];
    if (call->type == EVENT_device_initialize || call->type == EVENT_device_finalize) {
        is_open[(unsigned)call->arguments[0] % TRACKED_LIMIT] =
            call->type == EVENT_device_initialize;
    }
    for (uintptr_t device = 0; call->type == EVENT_finalize && device < TRACKED_LIMIT; device++) {
        if (is_open[device]) {
            deliver(&(struct call){EVENT_device_finalize, {device}});
        }
    }
    return true;
}

/* libomptarget runs what has nowait on a hidden helper thread. */
FAULT(repair_nowait_kinds)
{
    static _Thread_local bool is_initial_thread;
    is_initial_thread |= call->type == EVENT_initialize;
    if (is_region(call) && !is_initial_thread) {
        call->arguments[REGION_KIND] += NOWAIT_KIND_OFFSET;
    }
    return true;
}

/* For a tool without the target callback, which sees each operation as a region of its own. */
FAULT(repair_routine_data)
{
    if (call->type == EVENT_target_data_op_emi && !is_operation_end(call) &&
        !tool_registered(EVENT_target_emi)) {
        ((union tool_data *)call->arguments[OPERATION_REGION])->value = 0;
    }
    return true;
}

FAULT(repair_target_task)
{
    static _Thread_local union tool_data task;
    const uintptr_t flags = TASK_TARGET | TASK_UNDEFERRED;
    if (is_region_at(call, SCOPE_BEGIN)) {
        task.value = 0;
        deliver(&(struct call){EVENT_task_create,
                               {call->arguments[REGION_TASK], 0, (uintptr_t)&task, flags}});
    }
    if (call->type == EVENT_target_emi) {
        call->arguments[REGION_TARGET_TASK] = (uintptr_t)&task;
    }
    return true;
}

static _Thread_local struct call open_region;

static int get_open_region(uint64_t *device, uint64_t *region, uint64_t *operation)
{
    const uintptr_t *arguments = open_region.arguments;
    if (!is_region_at(&open_region, SCOPE_BEGIN)) {
        return 0;
    }
    *device = (uint64_t)(int)arguments[REGION_DEVICE];
    *region = open_region.type == EVENT_target ? arguments[REGION_PLAIN_ID]
                                               : ((union tool_data *)arguments[REGION_DATA])->value;
    *operation = 0;
    return 1;
}

FAULT(repair_target_info)
{
    if (is_region(call)) {
        open_region = *call;
    } else if (call->type == EVENT_entry_point &&
               strcmp((const char *)call->arguments[0], "ompt_get_target_info") == 0) {
        call->arguments[1] = (uintptr_t)get_open_region;
    }
    return true;
}

/* The plain callback has no address for an allocation, so sizes are taken from transfers too. */
FAULT(repair_delete_size)
{
    static struct {
        uintptr_t address;
        uintptr_t bytes;
    } blocks[TRACKED_LIMIT];
    static size_t count;
    const int kind = operation_kind(call);
    if (kind == DATA_ALLOC || is_transfer(call)) {
        const int side =
            kind == DATA_TRANSFER_FROM_DEVICE ? OPERATION_SOURCE : OPERATION_DESTINATION;
        blocks[count % TRACKED_LIMIT].address = *operation_argument(call, side);
        blocks[count++ % TRACKED_LIMIT].bytes = *operation_argument(call, OPERATION_BYTES);
    }
    for (size_t i = 0; kind == DATA_DELETE && i < TRACKED_LIMIT; i++) {
        if (blocks[i].address == *operation_argument(call, OPERATION_SOURCE)) {
            *operation_argument(call, OPERATION_BYTES) = blocks[i].bytes;
        }
    }
    return true;
}

/* Legal in OpenMP 6.0: one kind for all transfers, and omp_initial_device for the host. */
FAULT(operations_of_openmp_6)
{
    if (is_transfer(call)) {
        *operation_argument(call, OPERATION_KIND) = DATA_TRANSFER;
    }
    for (int i = 0; is_operation(call) && i < 2; i++) {
        uintptr_t *device =
            operation_argument(call, i ? OPERATION_DESTINATION_DEVICE : OPERATION_SOURCE_DEVICE);
        if ((int)*device == HOST_PLUGIN_DEVICES) {
            *device = (uintptr_t)-1;
        }
    }
    return true;
}

/* Legal: a region's operations have the asynchronous kinds, overlap, and end in reverse order. */
FAULT(operations_overlap)
{
    static _Thread_local struct call ends[TRACKED_LIMIT];
    static _Thread_local uint64_t ids[TRACKED_LIMIT];
    static _Thread_local size_t count;
    static _Thread_local bool in_region;
    if (is_region(call)) {
        in_region = is_region_at(call, SCOPE_BEGIN);
        while (count > 0) {
            deliver(&ends[--count]);
        }
    }
    if (in_region && is_operation(call)) {
        *operation_argument(call, OPERATION_KIND) += ASYNC_KIND_OFFSET;
    }
    if (in_region && is_operation_end(call) && count < TRACKED_LIMIT) {
        ids[count] = *(const uint64_t *)call->arguments[OPERATION_ID];
        ends[count] = *call;
        ends[count].arguments[OPERATION_ID] = (uintptr_t)&ids[count];
        count++;
        return false;
    }
    return true;
}

/* Legal: the first regions' ids are 1 and 2, like the endpoints, and operations have no ids. */
FAULT(regions_numbered_from_1)
{
    static _Thread_local uintptr_t region;
    if (call->type == EVENT_target) {
        region += is_region_at(call, SCOPE_BEGIN);
        call->arguments[REGION_PLAIN_ID] = region;
    } else if (call->type == EVENT_target_data_op) {
        *operation_argument(call, OPERATION_REGION) = region;
        *operation_argument(call, OPERATION_ID) = 0;
    }
    return true;
}
