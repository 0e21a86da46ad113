/*
 * Beside a tool, the runtime's data is the tool's, and we write nothing there. An event's ids are
 * inferred instead, from three things:
 *
 *   the address  of a task's data, which libomp keeps from the task's begin to its end. Any other
 *                runtime has to show that it does, at each task switch;
 *   the stack    of regions and implicit tasks that the thread is in, for data that libomp copies;
 *   the value    that the tool left. If data holds what the tool wrote for another entry of the
 *                stack, the runtime has mixed the two up, and the event gets that entry's id.
 *
 * In doubt an event gets the id that it should have, so that no runtime is accused without proof.
 * Where not even that is known, WATCH_ids_lost ends the check of the process.
 */
#include "stream.h"

#include "address_table.h"

#include <sched.h>

enum {
    DEEPEST_STACK = 16384,
    COUNT_BITS = 16,
    PATIENCE_SECONDS = 5
};

struct named_data {
    int64_t id;
    uint64_t value; /* as the tool last left it */
};

/* An entry of the table, and what it held before: nested regions of one thread share addresses. */
struct binding {
    struct known_data *entry;
    struct named_data earlier;
};

/* A region that this thread has begun, or an implicit task with its region. */
struct level {
    struct named_data region;
    struct named_data task; /* its id is 0 for a region */
    bool is_league;
    bool awaits_primary; /* a region that may get workers, until its primary task begins */
    struct named_data outer_task;
    struct binding task_data;
    struct binding region_data;
};

static THREAD_LOCAL struct {
    struct level *stack;
    int depth;
    bool is_worker;
    struct named_data running; /* task */
    int64_t created;           /* the task whose task_create is being recorded */
    struct named_data target;
    const void *target_address;
    int64_t operation;
} own;

static atomic_bool is_lost;

/* Once the tool writes after a begin, as into a counter, or gives a new task the running one's
 * value, equal values prove nothing. */
static atomic_bool values_mislead;

/* The regions that await their primary task: the sum of their ids, above their count. */
static _Atomic uint64_t awaiting;

static int64_t lose_ids(void)
{
    if (!atomic_exchange(&is_lost, true)) {
        writer_send(&(struct message){.event.type = WATCH_ids_lost});
    }
    return UNSET_DATA;
}

static struct level *top_level(void)
{
    return own.depth > 0 ? &own.stack[own.depth - 1] : NULL;
}

static struct level *innermost(bool is_task)
{
    int depth = own.depth;
    while (depth > 0 && (own.stack[depth - 1].task.id != 0) != is_task) {
        depth--;
    }
    return depth > 0 ? &own.stack[depth - 1] : NULL;
}

static int64_t id_on_stack(uint64_t value, bool is_task)
{
    for (int depth = own.depth; depth > 0 && value != 0 && !values_mislead; depth--) {
        const struct level *level = &own.stack[depth - 1];
        const struct named_data *data = is_task ? &level->task : &level->region;
        if (data->value == value) {
            return data->id;
        }
    }
    return UNKNOWN_DATA;
}

/* The task that data belongs to, or UNKNOWN_DATA. */
static int64_t owner_of(const union tool_data *data)
{
    const struct known_data *entry = find_data(data);
    const int64_t by_address = entry && entry->id > 0 ? entry->id : UNKNOWN_DATA;
    if (by_address != UNKNOWN_DATA && entry->value == data->value) {
        return by_address;
    }
    const int64_t by_value = data ? id_on_stack(data->value, true) : NULL_DATA;
    return by_value == UNKNOWN_DATA && runs_on_libomp ? by_address : by_value;
}

/* Another task than the expected one only if the tool can see the difference. */
static int64_t proven_owner(const union tool_data *data, struct named_data expected)
{
    const int64_t id = owner_of(data);
    const uint64_t value = data ? data->value : 0;
    const bool is_distinct = value != 0 && value != expected.value && value != own.running.value;
    const bool is_evident = data == NULL || (is_distinct && runs_on_libomp && !values_mislead);
    return id == expected.id || is_evident ? id : UNKNOWN_DATA;
}

/* Below an implicit task, libomp may have moved the data to its stack. */
int64_t answered_task(const union tool_data *data, int level)
{
    const struct level *implicit = innermost(true);
    if (!has_tool_behind()) {
        return data_id(data);
    }
    if (level == 0) {
        const bool is_being_created = own.created != 0 && owner_of(data) == own.created;
        return is_being_created && runs_on_libomp ? own.created : proven_owner(data, own.running);
    }
    if (level > 1 || implicit == NULL || !runs_on_libomp) {
        return UNKNOWN_DATA;
    }
    return implicit->task.id == own.running.id ? proven_owner(data, implicit->outer_task)
                                               : owner_of(data);
}

static int64_t region_id(const union tool_data *data, const struct level *expected)
{
    if (data == NULL || expected == NULL) {
        return data ? UNSET_DATA : NULL_DATA;
    }
    const int64_t other =
        data->value == expected->region.value ? UNKNOWN_DATA : id_on_stack(data->value, false);
    return other != UNKNOWN_DATA ? other : expected->region.id;
}

int64_t answered_region(const union tool_data *data)
{
    return has_tool_behind() ? region_id(data, innermost(true)) : data_id(data);
}

/* For data that should be the running task's. libomp ends a worker's task with a copy. */
static int64_t current_task_id(const union tool_data *data)
{
    const int64_t id = proven_owner(data, own.running);
    return id != UNKNOWN_DATA ? id : own.running.id;
}

/* For data that may be any task's. */
static int64_t any_task_id(const union tool_data *data)
{
    const int64_t id = owner_of(data);
    return id != UNKNOWN_DATA ? id : lose_ids();
}

static struct binding bind_data(const union tool_data *data, int64_t id)
{
    struct binding binding = {add_data(data), {0, 0}};
    if (binding.entry == NULL) {
        lose_ids();
        return binding;
    }
    binding.earlier = (struct named_data){binding.entry->id, binding.entry->value};
    atomic_store_explicit(&binding.entry->value, data->value, memory_order_relaxed);
    atomic_store_explicit(&binding.entry->id, id, memory_order_release);
    return binding;
}

/* The address goes back to the task or region that lent it. */
static void unbind_data(struct binding binding, int64_t id, int64_t lender)
{
    if (binding.entry != NULL && binding.entry->id == id) {
        const bool is_lent = binding.earlier.id > 0 && binding.earlier.id == lender;
        binding.entry->value = binding.earlier.value;
        binding.entry->id = is_lent ? lender : -id;
    }
}

static uint64_t awaiting_term(const struct level *region)
{
    return ((uint64_t)region->region.id << COUNT_BITS) + 1;
}

static void stop_awaiting(struct level *region)
{
    if (region->awaits_primary) {
        region->awaits_primary = false;
        awaiting -= awaiting_term(region);
    }
}

static struct level *push_level(struct level level)
{
    if (own.stack == NULL) {
        own.stack = map_memory(DEEPEST_STACK * sizeof level);
    }
    if (own.stack == NULL || own.depth == DEEPEST_STACK) {
        lose_ids();
        return NULL;
    }
    own.stack[own.depth] = level;
    return &own.stack[own.depth++];
}

/* Also leaves what is above that level, whose ends the runtime has left out. */
static void leave_level(const struct level *level)
{
    while (level != NULL && own.stack + own.depth > level) {
        struct level *left = &own.stack[--own.depth];
        const struct level *outer = innermost(true);
        stop_awaiting(left);
        unbind_data(left->task_data, left->task.id, left->outer_task.id);
        unbind_data(left->region_data, left->region.id, outer ? outer->region.id : 0);
        own.running = left->outer_task;
    }
}

/* libomp's extra region around the code of a team has no workers, but lends its data to the next.
 */
static void begin_region(const struct call *call, int64_t id)
{
    const struct level *outer = innermost(true);
    const bool is_wrapper = runs_on_libomp && outer && outer->is_league && call->code == NULL;
    struct level *region =
        push_level((struct level){.region.id = id,
                                  .is_league = (call->flags & PARALLEL_LEAGUE) != 0,
                                  .awaits_primary = !is_wrapper,
                                  .outer_task = own.running});
    if (region != NULL && !runs_on_libomp) {
        region->region_data = bind_data(call->parallel, id);
    }
    if (region != NULL && region->awaits_primary) {
        awaiting += awaiting_term(region);
    }
}

/* libomp's parallel_begin gets a temporary, so only the primary task tells where a region's data
 * lies. A worker may come first. If several regions await that, it waits to learn its own. */
static int64_t joined_region(const union tool_data *data)
{
    const int64_t deadline = nanoseconds_now() + (PATIENCE_SECONDS * INT64_C(1000000000));
    for (;;) {
        const uint64_t regions = awaiting;
        const uint64_t count = regions % (1 << COUNT_BITS);
        const struct known_data *entry = find_data(data);
        if (entry != NULL && entry->id > 0) {
            return entry->id;
        }
        if (count == 1 && runs_on_libomp) {
            return (int64_t)(regions >> COUNT_BITS);
        }
        if (count == 0 || is_lost || nanoseconds_now() > deadline) {
            return lose_ids();
        }
        sched_yield();
    }
}

static int64_t begin_implicit_task(const struct call *call, int64_t id)
{
    struct level *top = top_level();
    struct level level = {.task.id = id, .outer_task = own.running};
    if (top != NULL && top->task.id == 0) {
        level.region = top->region;
        level.is_league = top->is_league;
        const struct known_data *begun = top->region_data.entry;
        if (top->awaits_primary && call->parallel != NULL &&
            (begun == NULL || begun != find_data(call->parallel))) {
            level.region_data = bind_data(call->parallel, top->region.id);
        }
        stop_awaiting(top);
    } else if (top != NULL && call->index == 0) {
        level.region = top->region;
    } else if (call->parallel != NULL && (own.is_worker || !(call->flags & TASK_INITIAL))) {
        level.region = (struct named_data){joined_region(call->parallel), call->parallel->value};
        level.is_league = (call->flags & TASK_INITIAL) != 0;
    }
    level.task_data = bind_data(call->task, id);
    push_level(level);
    own.running = (struct named_data){id, 0};
    /* In a team of one, no other thread can have changed the region's data since its begin. */
    const bool has_other_data = call->threads == 1 && call->parallel != NULL && !values_mislead &&
                                call->parallel->value != level.region.value;
    return has_other_data ? UNSET_DATA : region_id(call->parallel, &level);
}

/* The id for which the tool wrote what new data still holds, or else that value. */
static int64_t stale_id(const union tool_data *data)
{
    const struct known_data *entry = data->value != 0 ? find_data(data) : NULL;
    return entry ? llabs(atomic_load(&entry->id)) : (int64_t)data->value;
}

/* With the plain target callback, the runtime numbers the regions itself. */
static int64_t target_id(uint64_t value, const void *address)
{
    const bool is_open = own.target.id != 0 &&
                         (value == own.target.value || (address && address == own.target_address));
    return is_open ? own.target.id : (int64_t)value;
}

/* The data of a call, with ids in place of the tool's values. */
struct call_ids {
    int64_t task, parent, next, parallel, target_task, target, operation;
};

static void name_switch(const struct call *call, struct call_ids *ids)
{
    const bool is_switch = call->kind != STATUS_EARLY_FULFILL &&
                           call->kind != STATUS_LATE_FULFILL &&
                           call->kind != STATUS_TASKWAIT_COMPLETE;
    ids->task = any_task_id(call->task);
    ids->next = is_switch ? any_task_id(call->next) : current_task_id(call->next);
    if (is_switch && !runs_on_libomp && ids->task != own.running.id) {
        lose_ids();
    }
    if (is_switch && call->next != NULL) {
        own.running = (struct named_data){ids->next, call->next->value};
    }
}

static void name_tasks_and_region(const struct call *call, int64_t id, struct call_ids *ids)
{
    /* MPC sends no implicit task, so nothing says which task or region a thread is in. */
    if (!runs_on_libomp && own.running.id == 0 && call->task != NULL &&
        call->type != EVENT_implicit_task && call->type != EVENT_task_schedule) {
        lose_ids();
    }
    if (call->type == EVENT_parallel_begin) {
        ids->task = current_task_id(call->task);
        ids->parallel = id;
        begin_region(call, id);
    } else if (call->type == EVENT_implicit_task && id != 0) {
        ids->task = id;
        ids->parallel = begin_implicit_task(call, id);
    } else if (call->type == EVENT_task_create && id != 0) {
        /* The tasks that split a taskloop create its tasks in their parent's name. */
        ids->parent = runs_on_libomp ? owner_of(call->parent) : UNKNOWN_DATA;
        ids->parent = ids->parent != UNKNOWN_DATA ? ids->parent : current_task_id(call->parent);
        ids->task = id;
        bind_data(call->task, id);
    } else if (call->type == EVENT_task_schedule) {
        name_switch(call, ids);
    } else if (call->type == EVENT_task_dependence || call->type == EVENT_dependences ||
               (call->type == EVENT_cancel && (call->flags & CANCEL_DISCARDED_TASK))) {
        ids->task = any_task_id(call->task);
        ids->next = any_task_id(call->next);
    } else {
        ids->task = current_task_id(call->task);
        ids->parallel = region_id(call->parallel, innermost(call->type != EVENT_parallel_end));
    }
}

static void name_target(const struct call *call, int64_t id, struct call_ids *ids)
{
    const struct known_data *target_task = find_data(call->target_task);
    if (call->type == EVENT_target_emi && id != 0) {
        own.target = (struct named_data){id, call->target->value};
        own.target_address = call->target;
    } else if (call->operation != NULL && id != 0) {
        own.operation = id;
    }
    ids->target_task = target_task && target_task->id > 0 ? target_task->id : UNSET_DATA;
    ids->target = call->target ? target_id(call->target->value, call->target) : NULL_DATA;
    ids->operation = own.operation;
}

static uint64_t value_in(const union tool_data *data)
{
    return data ? data->value : 0;
}

static union tool_data *in_place_of(const union tool_data *data, int64_t *id)
{
    return data ? (union tool_data *)id : NULL;
}

void record_beside_tool(const struct call *call, struct data_values *before)
{
    const union tool_data *fresh = new_data_of(call);
    struct event event;
    struct call_ids ids = {0};
    struct call named;
    memcpy(&named, call, opaque_size(sizeof named));
    CLEAR(event);
    event.type = call->type;
    event.stale = fresh ? stale_id(fresh) : 0;
    *before = (struct data_values){value_in(call->task), value_in(call->parent),
                                   value_in(call->next), value_in(call->parallel)};
    const int64_t id = fresh ? next_id() : 0;
    own.is_worker |= call->type == EVENT_thread_begin && call->kind != THREAD_INITIAL;
    name_tasks_and_region(call, id, &ids);
    name_target(call, id, &ids);
    named.task = in_place_of(call->task, &ids.task);
    named.parent = in_place_of(call->parent, &ids.parent);
    named.next = in_place_of(call->next, &ids.next);
    named.parallel = in_place_of(call->parallel, &ids.parallel);
    named.target_task = in_place_of(call->target_task, &ids.target_task);
    named.target = in_place_of(call->target, &ids.target);
    named.operation = in_place_of(call->operation, &ids.operation);
    named.target_id = (uint64_t)target_id(call->target_id, NULL);
    own.created = call->type == EVENT_task_create ? id : 0;
    record_arguments(&event, &named);
    own.created = 0;
}

static void note_task_value(const union tool_data *data, uint64_t before, bool is_new)
{
    if (data == NULL || data->value == before) {
        return;
    }
    struct known_data *entry = find_data(data);
    if (entry != NULL) {
        atomic_store_explicit(&entry->value, data->value, memory_order_relaxed);
    }
    if (!values_mislead && data->value != 0 && (!is_new || data->value == own.running.value)) {
        values_mislead = true;
    }
}

static void leave_what_ends(const struct call *call)
{
    if (call->type == EVENT_implicit_task && call->endpoint == SCOPE_END) {
        leave_level(innermost(true));
    } else if (call->type == EVENT_parallel_end) {
        leave_level(innermost(false));
    } else if (call->type == EVENT_target_emi && (call->endpoint & SCOPE_END)) {
        own.target.id = 0;
    } else if (call->type == EVENT_thread_end && own.stack != NULL) {
        leave_level(own.stack);
        munmap(own.stack, DEEPEST_STACK * sizeof *own.stack);
        own.stack = NULL;
    }
}

void note_tools_values(const struct call *call, const struct data_values *before)
{
    const union tool_data *fresh = new_data_of(call);
    struct level *top = top_level();
    const bool begins_task = top != NULL && fresh != NULL && call->type == EVENT_implicit_task;
    note_task_value(call->task, before->task, call->task == fresh);
    note_task_value(call->parent, before->parent, false);
    note_task_value(call->next, before->next, false);
    if (begins_task) {
        top->task.value = fresh->value;
        own.running.value = fresh->value;
    }
    /* No callback announces the region around an initial task. */
    if ((top != NULL && fresh != NULL && call->type == EVENT_parallel_begin) ||
        (begins_task && top->region.id == UNSET_DATA)) {
        top->region.value = value_in(call->parallel);
    } else if (value_in(call->parallel) != before->parallel && value_in(call->parallel) != 0) {
        values_mislead = true;
    }
    if (call->target != NULL && call->target == own.target_address) {
        own.target.value = call->target->value;
    }
    leave_what_ends(call);
}
