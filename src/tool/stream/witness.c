/* Records each call of the runtime, and then hands it to the user's tool as it came. */
#include "stream.h"

#include "ompt/libomp.h"
#include "tool/plugins.h"
#include "tool/recorder/device_tracing.h"

#include <errno.h>
#include <stdio.h>

enum {
    CONTROL_TOOL_NO_TOOL = -2
};

THREAD_LOCAL bool is_in_callback;
atomic_bool is_finalized;
bool runs_on_libomp;

static struct recording_request request;
static struct filter witness;
static const char *runtime_version;

const struct recording_request *recorder_request(void)
{
    return &request;
}

void tell_about(struct message *message, const void *address)
{
    message->event.place = place_of(address);
    message->object = object_of(address, &message->offset);
    writer_send(message);
}

void record(struct event *event)
{
    const int saved_errno = errno;
    struct message message;
    memcpy(&message.event, event, opaque_size(sizeof *event));
    memset(&message.nanoseconds, 0, opaque_size(sizeof message - ORIGIN_START));
    message.is_beside_tool = has_tool_behind();
    if (event->code != 0) {
        message.object = object_of((const void *)(uintptr_t)event->code, &message.offset);
    }
    if (event->type == EVENT_start_tool) {
        uint64_t offset;
        snprintf(message.event.name, sizeof message.event.name, "%s", runtime_version);
        message.object = object_of(address_in_runtime(), &offset);
    }
    if (channel->inquires) {
        inquire(&message);
    }
    writer_send(&message);
    errno = saved_errno;
}

static void deliver(struct call *call)
{
    const bool is_for_tool = call->type <= LAST_CALLBACK
                                 ? tool_registered(call->type)
                                 : call->type == EVENT_start_tool || has_tool_behind();
    if (is_for_tool) {
        const enum event_type outer = enter_tool(call->type);
        pass_on(&witness, call);
        enter_tool(outer);
    } else if (call->type == EVENT_control_tool) {
        pass_on(&witness, call);
        call->result = has_tool_behind() ? call->result : CONTROL_TOOL_NO_TOOL;
    }
}

/* False if the runtime has passed a pointer that cannot be read. */
static bool try_recording(const struct call *call, struct data_values *before)
{
    sigjmp_buf landing;
    if (sigsetjmp(landing, 0) != 0) {
        fault_landing = NULL;
        writer_send(&(struct message){.event = {.type = WATCH_wild, .kind = call->type}});
        return false;
    }
    fault_landing = &landing;
    if (has_tool_behind()) {
        record_beside_tool(call, before);
    } else {
        record_callback(call);
    }
    fault_landing = NULL;
    return true;
}

static void witness_callback(struct call *call)
{
    struct data_values before = {0};
    const bool follows_tool = try_recording(call, &before) && has_tool_behind();
    if (call->type == EVENT_device_initialize) {
        keep_plugins_loaded();
        share_device(call, deliver);
    } else {
        deliver(call);
    }
    if (follows_tool) {
        note_tools_values(call, &before);
    }
    if (call->type == EVENT_thread_begin && channel->inquires) {
        add_signal_stack();
        start_sample_timer();
    } else if (call->type == EVENT_thread_end) {
        remove_signal_stack();
        stop_sample_timer();
    } else if (call->type == EVENT_device_finalize) {
        forget_device_trace(call->device);
    }
}

/* The recorder runs whether or not a tool behind it does. */
static void witness_tool_life(struct call *call)
{
    const bool had_tool = has_tool_behind();
    const uint64_t withheld = call->type == EVENT_initialize ? deadly_callbacks() : 0;
    request.callbacks &= ~withheld;
    if (call->type == EVENT_start_tool) {
        runtime_version = call->name ? call->name : "";
        runs_on_libomp = is_libomp(runtime_version);
    } else if (call->type == EVENT_finalize) {
        end_device_traces();
        is_finalized = true;
    }
    record_tool_life(call);
    deliver(call);
    tell_withheld(withheld);
    call->result = true;
    if (call->type == EVENT_initialize && has_tool_behind()) {
        channel->tools++;
    } else if (call->type == EVENT_initialize && had_tool) {
        writer_send(&(struct message){.event.type = WATCH_tool});
    }
}

static void witness_call(const struct filter *self, struct call *call)
{
    const bool was_in_callback = is_in_callback;
    (void)self;
    is_in_callback = true;
    forget_fault();
    if (call->type <= LAST_CALLBACK) {
        witness_callback(call);
    } else if (call->type <= EVENT_finalize) {
        witness_tool_life(call);
    } else {
        note_tools_use(call);
    }
    is_in_callback = was_in_callback;
}

void add_witness(void)
{
    request.callbacks = channel->callbacks;
    watch_endings();
    if (channel->inquires) {
        accept_samples();
    }
    witness.apply = witness_call;
    add_filter(&witness);
}
