/* What the causes of wrong task switches share. */
#ifndef REPAIR_CAUSES_SWITCHES_H
#define REPAIR_CAUSES_SWITCHES_H

#include "repair/cause.h"

static inline bool discards_task(const struct call *call)
{
    return call->type == EVENT_cancel && (call->flags & CANCEL_DISCARDED_TASK);
}

static inline bool runs_untied(const union tool_data *task)
{
    const struct task_info running = libomp_task(0);
    return running.data == task && (running.flags & TASK_UNTIED);
}

/* Whether a task ends in favour of the one that is running already. Addresses prove that only if
 * they are the runtime's own objects, and no copies. */
static inline bool ends_idle_task(const struct thread *thread, const struct call *call)
{
    const union tool_data *running = data_at(running_task(thread)->task);
    return ends_task(call) && running != NULL && call->task != running && call->next == running &&
           libomp_task(0).data == call->task;
}

/* Gives that task a run of no length. */
static inline void switch_to_prior(const struct cause *self, struct thread *thread,
                                   const struct call *call)
{
    forward(self, thread,
            &(struct call){.type = EVENT_task_schedule,
                           .kind = STATUS_SWITCH,
                           .task = call->next,
                           .next = call->task});
}

#endif
