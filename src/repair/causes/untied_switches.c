/*
 * An untied task suspends itself and is queued again. Where libomp runs the rest at once, from
 * inside the task, it names that task on both sides of each switch. And whichever part returns last
 * reports the completion, even if another ran the task's end.
 */
#include "address_table.h"
#include "switches.h"

static struct {
    struct address_table ended; /* as cancelled, until the object is another task's */
    atomic_bool has_cycles;
} untied;

static _Atomic task_info_function task_info_with_cycles;

static bool is_own_ancestor(int level, const union tool_data *task)
{
    return level > 0 && libomp_task(level - 1).data == task;
}

/* Such a task is also its own ancestor, without end. The others are out of reach behind it. */
static int task_info_without_cycles(TASK_INFO_PARAMETERS)
{
    if (!untied.has_cycles) {
        return task_info_with_cycles(level, flags, task, frame, parallel, thread_number);
    }
    int kind = 0;
    union tool_data *data = NULL;
    const int answer = task_info_with_cycles(level, &kind, &data, frame, parallel, thread_number);
    if (answer == ANSWER_GIVEN && (kind & TASK_UNTIED) && is_own_ancestor(level, data)) {
        return is_own_ancestor(level - 1, data) ? ANSWER_NONE : ANSWER_UNAVAILABLE;
    }
    ANSWER(flags, kind);
    ANSWER(task, data);
    return answer;
}

/* In a cancelled taskgroup a suspension looks like the task's end, and any thread may later discard
 * the rest. */
static bool ends_twice(const struct call *call)
{
    const bool is_end = call->type == EVENT_task_schedule && call->kind == STATUS_CANCEL;
    if ((!is_end && !discards_task(call)) || !runs_untied(call->task)) {
        return false;
    }
    const bool has_ended = find_address(&untied.ended, call->task) != NULL;
    if (is_end && !has_ended) {
        add_address(&untied.ended, call->task);
    }
    return has_ended;
}

static void name_both_tasks(const struct thread *thread, struct call *call)
{
    const struct scope *running = running_task(thread);
    union tool_data *below = data_at(task_below(thread, running)->task);
    count_repair(REPAIR_untied_schedule_broken);
    if (!untied.has_cycles) {
        untied.has_cycles = true;
    }
    if (call->task != data_at(running->task)) {
        *(ends_task(call) ? &call->next : &call->task) = data_at(running->task);
    } else if (running->type == EVENT_task_schedule && below != NULL) {
        call->next = below;
    }
}

DEFINE_CAUSE(untied_switches, .sees = ON(entry_point),
             .sees_when_awake = ON(task_create) | ON(task_schedule) | ON(cancel),
             .waking_task_flags = TASK_UNTIED, .in_process = {&untied, sizeof untied},
             .in_thread = sizeof(union tool_data *))
{
    const union tool_data **discarded = thread_state(self, thread);
    STAND_IN(call, get_task_info, task_info_with_cycles, task_info_without_cycles)
    if (call->type == EVENT_task_create) {
        remove_address(&untied.ended, call->task);
    } else if (ends_twice(call)) {
        count_repair(REPAIR_untied_schedule_broken);
        return;
    } else if (discards_task(call)) {
        *discarded = call->task;
    } else if (ends_task(call) || suspends_task(call)) {
        if (call->task == call->next && running_task(thread)->type != EVENT_none) {
            name_both_tasks(thread, call);
        }
        if (call->task != *discarded && ends_idle_task(thread, call)) {
            count_repair(REPAIR_untied_schedule_broken);
            switch_to_prior(self, thread, call);
        }
        *discarded = NULL;
    }
    forward(self, thread, call);
}
