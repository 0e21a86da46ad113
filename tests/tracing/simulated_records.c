/* Turns the real plugin's callbacks into the records of the simulated devices. */
#include "simulation.h"

struct trace_switches simulated;

static _Thread_local struct {
    int device; /* of the last region */
    bool in_region;
    uint64_t operation_began;
    uint64_t last_kernel;
    uint64_t last_time;
    uint64_t last_end_time;
} this_thread;

static bool change_nothing(struct call *call)
{
    (void)call;
    return true;
}

__attribute__((constructor)) static void add_trace_switches(void)
{
#define ADD_SWITCH(name)                       \
    add_fault("trace_" #name, change_nothing); \
    simulated.name = fault_is_on("trace_" #name);
#define ADD_LACK(name) add_fault("trace_lacks_" #name, change_nothing);
    TRACE_SWITCHES(ADD_SWITCH)
    OMPT_DEVICE_ENTRY_POINTS(ADD_LACK)
}

/* Of an ompt_data_t or an ompt_id_t. */
static uint64_t id_at(uintptr_t address)
{
    return address ? *(const uint64_t *)address : 0;
}

static void append_record(int device, struct trace_record record)
{
    record.thread = simulated.thread_zero ? 0 : (uintptr_t)&this_thread;
    if (simulated.native_records) {
        simulated_append(device, (struct trace_slot){.record = record, .form = RECORD_NATIVE});
    }
    if (simulated.null_records) {
        simulated_append(
            device, (struct trace_slot){.record = record, .form = RECORD_OMPT, .is_null = true});
    }
    simulated_append(device, (struct trace_slot){.record = record, .form = RECORD_OMPT});
}

static void trace_region(const uintptr_t *arguments, uint64_t region, uintptr_t code)
{
    const struct trace_target target = {.kind = (int)arguments[0],
                                        .endpoint = (int)arguments[1],
                                        .device = (int)arguments[2],
                                        .task = id_at(arguments[3]),
                                        .target = region + (simulated.region_id_wrong ? 1000 : 0),
                                        .code = (const void *)code};
    this_thread.device = target.device;
    this_thread.in_region = target.endpoint == SCOPE_BEGIN;
    if (simulated.data_end_dropped && target.endpoint == SCOPE_END &&
        target.kind != TARGET_REGION) {
        return;
    }
    append_record(target.device,
                  (struct trace_record){.type = EVENT_target,
                                        .time = simulated.regions_untimed ? 0 : simulated_time(),
                                        .target = target.target,
                                        .as.target = target});
}

/* An operation is traced at its end. A plain callback is both endpoints. */
static bool operation_ends(int endpoint)
{
    if (endpoint & SCOPE_BEGIN) {
        this_thread.operation_began = simulated_time();
    }
    return endpoint & SCOPE_END;
}

static void time_operation(uint64_t *time, uint64_t *end_time, bool is_stale)
{
    if (!is_stale) {
        this_thread.last_time = this_thread.operation_began;
        this_thread.last_end_time = simulated_time() + 1;
    }
    *time = simulated.time_reversed ? this_thread.last_end_time : this_thread.last_time;
    *end_time = simulated.time_reversed ? this_thread.last_time : this_thread.last_end_time;
    if (simulated.time_zero) {
        *time = 0;
    }
}

/* `arguments` starts at the kind. */
static void trace_data_op(uint64_t region, uint64_t operation, const uintptr_t *arguments)
{
    const bool reuses_id = simulated.kernel_id_reused && this_thread.last_kernel != 0;
    struct trace_record record = {.type = EVENT_target_data_op, .target = region};
    struct trace_data_op *data = &record.as.data_op;
    *data = (struct trace_data_op){.operation = reuses_id ? this_thread.last_kernel : operation,
                                   .kind = (int)arguments[0],
                                   .source = (const void *)arguments[1],
                                   .source_device = (int)arguments[2],
                                   .destination = (const void *)arguments[3],
                                   .destination_device = (int)arguments[4],
                                   .bytes = arguments[5],
                                   .code = (const void *)arguments[6]};
    const bool is_from_device = data->kind == DATA_TRANSFER_FROM_DEVICE;
    time_operation(&record.time, &data->end_time,
                   simulated.time_stale && is_from_device && !this_thread.in_region);
    append_record(is_from_device || data->kind == DATA_DELETE ? data->source_device
                                                              : data->destination_device,
                  record);
}

static void trace_kernel(uint64_t region, uint64_t operation, unsigned teams)
{
    struct trace_record record = {.type = EVENT_target_submit, .target = region};
    record.as.submit = (struct trace_submit){operation, teams, 1, 0};
    this_thread.last_kernel = operation;
    time_operation(&record.time, &record.as.submit.end_time, false);
    append_record(this_thread.device, record);
}

static void trace_callback(enum event_type type, const uintptr_t *x)
{
    if (type == EVENT_target) {
        trace_region(x, x[4], x[5]);
    } else if (type == EVENT_target_emi) {
        trace_region(x, id_at(x[5]), x[6]);
    } else if (type == EVENT_target_data_op && operation_ends(SCOPE_BEGINEND)) {
        trace_data_op(x[0], x[1], &x[2]);
    } else if (type == EVENT_target_data_op_emi && operation_ends((int)x[0])) {
        trace_data_op(id_at(x[2]), id_at(x[3]), &x[4]);
    } else if (type == EVENT_target_submit && operation_ends(SCOPE_BEGINEND)) {
        trace_kernel(x[0], x[1], (unsigned)x[2]);
    } else if (type == EVENT_target_submit_emi && operation_ends((int)x[0])) {
        trace_kernel(id_at(x[1]), id_at(x[2]), (unsigned)x[3]);
    }
}

FAULT(device_tracing)
{
    const int device = (int)call->arguments[0];
    switch (call->type) {
    case EVENT_initialize:
        /* The plugin prefers the EMI callbacks, if the tool registers those. */
        subscribe(EVENT_target);
        subscribe(EVENT_target_data_op);
        subscribe(EVENT_target_submit);
        subscribe(EVENT_device_finalize);
        return true;
    case EVENT_device_initialize:
        call->arguments[2] = (uintptr_t)simulated_handle(device);
        call->arguments[3] =
            simulated.no_lookup || !simulated_handle(device) ? 0 : (uintptr_t)simulated_lookup;
        return true;
    case EVENT_device_finalize:
        simulated_shutdown(device);
        return true;
    case EVENT_target:
    case EVENT_target_emi:
    case EVENT_target_data_op:
    case EVENT_target_data_op_emi:
    case EVENT_target_submit:
    case EVENT_target_submit_emi:
        /* The tool goes first, since it sets the ids of EMI callbacks. */
        deliver(call);
        trace_callback(call->type, call->arguments);
        return false;
    default:
        return true;
    }
}
