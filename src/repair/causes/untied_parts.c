/*
 * A part of an untied task queues the next part, and then returns. If another thread runs the last
 * part before that, libomp has no event for its end, and lets the first thread complete the task.
 * So a thread waits with its switch until the earlier parts have returned, which they do at once.
 *
 * libomp counts them at the start of its record of a task. That count is only read, and only after
 * a suspension has shown where the record starts.
 */
#include "switches.h"

#include <sched.h>
#include <time.h>

enum {
    LARGEST_TASK_RECORD = 1024,
    MOST_WAITING_SECONDS = 2 /* after which no thread waits again */
};

struct task_record {
    int32_t id;
    int32_t flags;
    const void *team;
    const void *thread;
    const void *parent;
    int32_t level;
    _Atomic int32_t parts; /* that are queued or have not returned */
};

static struct {
    _Atomic uintptr_t data_offset; /* in a record; 0 until it is known */
    atomic_bool has_waited_in_vain;
} task_records;

static int parts_of(const union tool_data *task, uintptr_t data_offset)
{
    return ((const struct task_record *)((const char *)task - data_offset))->parts;
}

/* After a task's data comes the address of the record of the task that it goes back to. */
static void find_record(const struct call *suspension)
{
    const uintptr_t offset = (uintptr_t)suspension->next - (uintptr_t)suspension->task[1].pointer;
    if (offset >= sizeof(struct task_record) && offset < LARGEST_TASK_RECORD &&
        parts_of(suspension->task, offset) == 1) {
        task_records.data_offset = offset;
    }
}

RARELY static void wait_for_earlier_parts(const union tool_data *task)
{
    const time_t start = time(NULL);
    while (parts_of(task, task_records.data_offset) > 1 && !task_records.has_waited_in_vain) {
        sched_yield();
        if (time(NULL) - start > MOST_WAITING_SECONDS) {
            task_records.has_waited_in_vain = true;
        }
    }
}

/* Where both tasks are the same, the thread runs the next part from inside the last. */
DEFINE_CAUSE(untied_parts, .sees_when_awake = ON(task_schedule), .waking_task_flags = TASK_UNTIED,
             .in_process = {&task_records, sizeof task_records})
{
    const uintptr_t offset = task_records.data_offset;
    if (suspends_task(call) && call->task != call->next) {
        if (offset == 0 && runs_untied(call->task)) {
            find_record(call);
        } else if (offset != 0 && runs_untied(call->next) && parts_of(call->next, offset) > 1) {
            wait_for_earlier_parts(call->next);
        }
    }
    forward(self, thread, call);
}
