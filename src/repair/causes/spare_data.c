/*
 * libomp has one spare data object for each thread. It is the task of a taskwait with dependences,
 * and must be empty when one begins. But a worker's closing barrier keeps a copy of the implicit
 * task's data there, and an outer taskwait may be using it. So it is emptied for each task that the
 * thread starts. libomp saves it before an explicit task, and restores it afterwards.
 *
 * It lies next to the thread's own data. Nothing is written there until the runtime has passed that
 * address as a task's, or has been seen to copy a task's data there.
 */
#include "repair/cause.h"

static atomic_bool spare_is_proven;

struct spare_data {
    union tool_data *object; /* NULL if the thread's data is not from libomp itself */
    uint64_t expected;       /* what the runtime may be about to put there; 0 for nothing */
};

static void look_for_proof(struct spare_data *spare, const struct call *call)
{
    if (call->task == spare->object ||
        (spare->expected != 0 && spare->object->value == spare->expected)) {
        spare_is_proven = true;
    }
    spare->expected = 0;
}

/* Until the tool has data in a worker's closing barrier, or in a taskwait, switches need no care.
 */
RARELY static void follow_spare(const struct cause *self, struct thread *thread, struct call *call)
{
    struct spare_data *spare = thread_state(self, thread);
    if (spare->object == NULL && call->type == EVENT_implicit_task &&
        libomp_thread_data() != NULL) {
        spare->object = libomp_thread_data() + 1;
    }
    if (spare->object != NULL && !spare_is_proven) {
        look_for_proof(spare, call);
    }
    /* libomp 11 and 12 end a taskwait with a switch to its task, and then complete that. */
    if (spare->object != NULL && spare_is_proven && call->next != spare->object &&
        (suspends_task(call) || begins(call, ON(implicit_task)))) {
        spare->object->value = 0;
    }
    if (call->type == EVENT_task_create && call->task == spare->object &&
        running_task(thread)->type == EVENT_task_schedule) {
        count_repair(REPAIR_taskwait_depend_aborts);
    }
    forward(self, thread, call);
    if (spare->object != NULL && begins(call, SYNC_EVENTS) && call->task != NULL &&
        call->task->value != 0 && implicit_task(thread)->outer_task_depth == 0) {
        wake(self);
        spare->expected = spare->object->value != call->task->value ? call->task->value : 0;
    }
}

DEFINE_CAUSE(spare_data, .sees = ON(implicit_task) | SYNC_EVENTS,
             .sees_when_awake = ON(task_create) | ON(task_schedule),
             .waking_task_flags = TASK_TASKWAIT,
             .in_process = {&spare_is_proven, sizeof spare_is_proven},
             .in_thread = sizeof(struct spare_data))
{
    const struct spare_data *spare = thread_state(self, thread);
    const bool is_empty = spare->object == NULL || spare->object->value == 0;
    if (call->type == EVENT_task_schedule
            ? is_empty
            : call->type == EVENT_task_create && call->task != spare->object) {
        forward(self, thread, call);
    } else {
        follow_spare(self, thread, call);
    }
}
