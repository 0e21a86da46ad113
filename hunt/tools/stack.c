/* A tracer that trusts the specification: it keeps a stack for each thread, and a record for each
 * region and task, which it frees at their ends. */
#include "tool.h"

#include <stddef.h>

enum {
    DEEPEST = 4096,
    /* Values of OpenMP 5.2, which older headers lack. */
    DYNAMIC_LOOP = 11,
    LOOP_CHUNK = 3
};

struct frame {
    ompt_callbacks_t event;
    int kind;
    const void *record;
};

static _Thread_local struct frame stack[DEEPEST];
static _Thread_local int depth;
static _Atomic long open_frames;
static _Atomic long undispatched; /* iterations of dynamic loops */
static _Atomic bool has_chunks;
static _Atomic bool has_skipped_chunks;

static void push(struct frame frame)
{
    if (depth < DEEPEST) {
        stack[depth++] = frame;
        open_frames++;
    }
}

static void pop(struct frame frame)
{
    int found = depth;
    while (found > 0 && stack[found - 1].event != frame.event) {
        found--;
    }
    if (found == 0) {
        note_fault("end_without_begin");
        return;
    }
    if (found != depth) {
        note_fault("begin_without_end");
    }
    if (stack[found - 1].kind != frame.kind || stack[found - 1].record != frame.record) {
        note_fault("end_differs_from_begin");
    }
    open_frames -= depth - found + 1;
    depth = found - 1;
}

static void step(ompt_scope_endpoint_t endpoint, ompt_callbacks_t event, int kind,
                 const ompt_data_t *data)
{
    const struct frame frame = {event, kind, record_in(data)};
    if (endpoint == ompt_scope_begin) {
        push(frame);
    } else if (endpoint == ompt_scope_end) {
        pop(frame);
    }
}

static void on_parallel_begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *region,
                              unsigned requested, int flags, const void *code)
{
    record_in(task);
    new_record(region);
    step(ompt_scope_begin, ompt_callback_parallel_begin, 0, region);
    add_to_total("regions", 1);
}

static void on_parallel_end(ompt_data_t *region, ompt_data_t *task, int flags, const void *code)
{
    record_in(task);
    step(ompt_scope_end, ompt_callback_parallel_begin, 0, region);
    free_record(region);
}

static void on_implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *task,
                             unsigned size, unsigned index, int flags)
{
    if (endpoint == ompt_scope_begin) {
        record_in(region);
        new_record(task)->is_primary = index == 0 || (flags & ompt_task_initial);
        add_to_total("implicit_tasks", 1);
    }
    step(endpoint, ompt_callback_implicit_task, 0, task);
    if (endpoint == ompt_scope_end) {
        free_record(task);
    }
}

static void on_task_create(ompt_data_t *parent, const ompt_frame_t *frame, ompt_data_t *task,
                           int flags, int has_dependences, const void *code)
{
    record_in(parent);
    new_record(task);
    add_to_total("tasks", 1);
}

static void on_task_schedule(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next)
{
    record_in(next);
    if (status == ompt_task_complete || status == ompt_taskwait_complete) {
        free_record(prior);
        add_to_total("completed_tasks", 1);
    }
}

static void on_work(ompt_work_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *region,
                    ompt_data_t *task, uint64_t count, const void *code)
{
    const struct record *record = record_in(task);
    step(endpoint, ompt_callback_work, (int)kind, task);
    if (endpoint == ompt_scope_begin) {
        add_to_total("constructs_of_work", 1);
        add_to_total("iterations", (long)count);
    }
    /* One thread of each team accounts for the loop. */
    if (endpoint == ompt_scope_begin && (int)kind == DYNAMIC_LOOP && record && record->is_primary) {
        undispatched += (long)count;
    }
}

static void on_dispatch(ompt_data_t *region, ompt_data_t *task, ompt_dispatch_t kind,
                        ompt_data_t instance)
{
    if ((int)kind == LOOP_CHUNK && depth > 0 && stack[depth - 1].event == ompt_callback_work &&
        stack[depth - 1].kind == DYNAMIC_LOOP) {
        const uint64_t *start_and_length = instance.ptr;
        undispatched -= (long)start_and_length[1];
        has_chunks = true;
    }
}

static void on_cancel(ompt_data_t *task, int flags, const void *code)
{
    if (flags & (ompt_cancel_loop | ompt_cancel_parallel)) {
        has_skipped_chunks = true;
    }
}

static void on_sync_region(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint,
                           ompt_data_t *region, ompt_data_t *task, const void *code)
{
    step(endpoint, ompt_callback_sync_region, (int)kind, task);
    if (endpoint == ompt_scope_begin &&
        (kind == ompt_sync_region_taskgroup || kind == ompt_sync_region_barrier_explicit)) {
        add_to_total("taskgroups_and_explicit_barriers", 1);
    }
}

static void on_mutex_acquired(ompt_mutex_t kind, ompt_wait_id_t wait_id, const void *code)
{
    add_to_total("mutexes", kind == ompt_mutex_critical || kind == ompt_mutex_ordered);
}

void start_tool(ompt_function_lookup_t lookup)
{
    LISTEN(parallel_begin);
    LISTEN(parallel_end);
    LISTEN(implicit_task);
    LISTEN(task_create);
    LISTEN(task_schedule);
    LISTEN(work);
    LISTEN(dispatch);
    LISTEN(cancel);
    LISTEN(sync_region);
    LISTEN(mutex_acquired);
}

void end_tool(void)
{
    if (open_frames != 0) {
        note_fault("begin_without_end");
    }
    if (has_chunks && !has_skipped_chunks && undispatched != 0) {
        note_fault("chunks_do_not_add_up");
    }
}
