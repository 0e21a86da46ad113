/*
 * A tool that allows one initial thread aborts the job at the second, although that is legal. It is
 * shown nothing that the further ones and their teams do, and the user is told.
 */
#include "repair/cause.h"

#define LIFE_EVENTS                                                                    \
    (ON(thread_begin) | ON(thread_end) | ON(device_initialize) | ON(device_finalize) | \
     ON(device_load) | ON(device_unload))

static struct {
    atomic_bool has_first;
    atomic_bool has_told;
} initial_tasks;

/* Only the initial task of a thread has an index that is not below its count. */
static bool is_further_initial(const struct cause *self, const struct call *begin)
{
    if (!served_tool()->has_one_initial_thread || is_refused(REPAIR_helper_team_visible) ||
        !(begin->flags & TASK_INITIAL) || begin->index < begin->threads ||
        !atomic_exchange(&initial_tasks.has_first, true)) {
        return false;
    }
    if (!atomic_exchange(&initial_tasks.has_told, true)) {
        say("%s allows one initial thread, so its output lacks the OpenMP of the others",
            served_tool()->name);
    }
    wake(self);
    return true;
}

/* Such a tool writes to the data of each region that it sees begin. */
static bool joins_hidden_region(const struct call *begin)
{
    return is_awake(CAUSE_further_initial) && begin->parallel != NULL &&
           begin->parallel->value == 0;
}

DEFINE_CAUSE(further_initial, .sees = ON(implicit_task),
             .sees_when_awake = ALL_CALLBACKS & ~LIFE_EVENTS,
             .in_process = {&initial_tasks, sizeof initial_tasks}, .in_thread = sizeof(unsigned))
{
    unsigned *hidden_tasks = thread_state(self, thread);
    if (begins(call, ON(implicit_task)) &&
        (*hidden_tasks > 0 || is_further_initial(self, call) || joins_hidden_region(call))) {
        ++*hidden_tasks;
    } else if (*hidden_tasks == 0) {
        forward(self, thread, call);
    } else if (call->type == EVENT_implicit_task) {
        --*hidden_tasks;
    }
}
