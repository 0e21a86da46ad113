/* At the end of a taskwait with dependences and at a fulfill, next_task is NULL. That is legal, and
 * some tools read it all the same. */
#include "switches.h"

DEFINE_CAUSE(taskwait_next, .sees = ON(task_schedule))
{
    union tool_data blank = {0};
    const enum next_task wanted = served_tool()->next_task;
    const bool at_fulfill_too = wanted == RUNNING_AT_FULFILL_TOO || wanted == BLANK_AT_BOTH;
    if (call->next == NULL && (call->kind == STATUS_TASKWAIT_COMPLETE || at_fulfill_too)) {
        union tool_data *running = data_at(running_task(thread)->task);
        count_repair(REPAIR_taskwait_next_task_null);
        call->next = running != NULL && wanted != BLANK_AT_BOTH ? running : &blank;
        if (wanted == RUNNING_AFTER_SWITCH) {
            switch_to_prior(self, thread, call);
        }
    }
    forward(self, thread, call);
}
