/*
 * --device-tracing beside a tool. A device has one trace, and ROCm keeps the callbacks of the first
 * ompt_start_trace. So the runtime always gets the two callbacks here. They serve the recorder
 * until the tool looks up a way to trace; from then on they serve the tool, and read its buffers.
 */
#include "stream.h"

#include "tool/recorder/device_tracing.h"

enum {
    MOST_DEVICES = 256
};

static tool_lookup device_lookup;
static struct traced_device shared_devices[MOST_DEVICES]; /* by their numbers */
static trace_request _Atomic request_buffer;
static trace_complete _Atomic complete_buffer;
static atomic_bool tool_traces;
static pid_t traced_process;

/* A child of fork has none of the threads that a flush waits for. */
void end_device_traces(void)
{
    if (getpid() == traced_process) {
        flush_traces();
        stop_traces();
    }
}

static void on_request(int number, void **buffer, size_t *bytes)
{
    static atomic_flag has_come = ATOMIC_FLAG_INIT;
    /* Exit handlers run last to first, and ours must come before the one that finalizes the
     * devices. A trace can start before that one is registered, but the first operation comes after
     * it. */
    if (!atomic_flag_test_and_set(&has_come)) {
        atexit(end_device_traces);
    }
    request_buffer(number, buffer, bytes);
}

static void on_completion(int number, void *buffer, size_t bytes, uint64_t begin, int owned)
{
    if (tool_traces && buffer != NULL && number >= 0 && number < MOST_DEVICES &&
        shared_devices[number].is_active) {
        record_trace_buffer(&shared_devices[number], buffer, bytes, begin);
    }
    complete_buffer(number, buffer, bytes, begin, owned);
}

static int start_shared_trace(void *handle, trace_request request, trace_complete complete)
{
    int (*start)(void *, trace_request, trace_complete) =
        (__typeof__(start))device_lookup("ompt_start_trace");
    request_buffer = request;
    complete_buffer = complete;
    return start(handle, request ? on_request : NULL, complete ? on_completion : NULL);
}

static tool_function look_up_shared(const char *name)
{
    const tool_function function = device_lookup(name);
    const bool starts = function != NULL && strcmp(name, "ompt_start_trace") == 0;
    return starts ? (tool_function)start_shared_trace : function;
}

/* The tool is to get only the types of record that it asks for. */
static void leave_traces_to_tool(void)
{
    end_device_traces();
    for (const struct traced_device *device = shared_devices;
         device < shared_devices + MOST_DEVICES && traced_process != 0; device++) {
        if (device->is_active) {
            device->entry.set_trace_ompt(device->handle, 0, 0);
        }
    }
    tool_traces = true;
}

static tool_function look_up_for_tool(const char *name)
{
    const tool_function function = look_up_shared(name);
    if (function != NULL && !tool_traces &&
        (strcmp(name, "ompt_start_trace") == 0 || strstr(name, "ompt_set_trace_") != NULL)) {
        leave_traces_to_tool();
    }
    return function;
}

/* A second kind of device may have a lookup function of its own. */
static bool can_share(const struct call *call)
{
    device_lookup = device_lookup ? device_lookup : call->lookup;
    return call->lookup != NULL && call->lookup == device_lookup && call->device >= 0 &&
           call->device < MOST_DEVICES;
}

void share_device(struct call *call, void (*deliver)(struct call *call))
{
    const bool is_wanted = channel->device_tracing;
    const bool is_shared = is_wanted && can_share(call);
    const bool goes_to_tool = tool_registered(EVENT_device_initialize);
    if (is_shared) {
        struct traced_device *device = &shared_devices[call->device];
        device->number = call->device;
        device->handle = call->handle;
        device->is_active = look_up_trace_entry_points(&device->entry, call->lookup) == NULL;
        call->lookup = look_up_for_tool;
    }
    deliver(call);
    if (is_wanted && !is_shared && goes_to_tool && call->lookup != NULL) {
        record_named(&(struct event){.type = EVENT_trace_unavailable, .device = call->device},
                     "a way to share its trace with the tool");
    } else if (is_wanted && !(is_shared && tool_traces)) {
        traced_process = getpid();
        start_device_trace(call->device, call->handle, is_shared ? look_up_shared : call->lookup);
        atexit(end_device_traces);
    }
}
