/* Explicit tasks, from their creation to their completion. */
#include "rule.h"

RULE(prior_task_is_running, HARM_STRUCTURE, "34.5.2",
     "The prior task of a switch is the one that its thread is running.", .needs = TASKS_KNOWN,
     .bugs = {BUG_cancelled_task_schedule_broken, BUG_untied_schedule_broken, SWAPPED_DATA_BUGS})
RULE(next_task_is_ready, HARM_STRUCTURE, "14.14 and 34.5.2",
     "The next task of a switch exists, runs nowhere else, and keeps its thread if it is tied.",
     .needs = TASKS_KNOWN, .bugs = {BUG_untied_schedule_broken, SWAPPED_DATA_BUGS})
RULE(status_fits_task, HARM_STRUCTURE, "33.38",
     "A fulfill or a taskwait_complete names a task that exists and is in the state for it.",
     .needs = TASKS_KNOWN)
RULE(task_completes, HARM_STRUCTURE, "14.1, 17.3 and 17.5",
     "A task completes before a taskwait of its parent ends, and before its region does.",
     .needs = TASKS_KNOWN, .about = ON(task_schedule))

/* A thread in a barrier, or one that was just switched to no task, counts as running none. */
static bool may_run_no_task(const struct moment *now)
{
    const struct scope *sync = scope_in_task(now, EVENT_sync_region);
    return (sync && is_barrier_kind(sync->kind)) ||
           (now->thread->last.type == EVENT_task_schedule && now->thread->last.next == NULL_DATA);
}

static void check_prior(struct moment *now, const struct task *next)
{
    const struct event *event = now->event;
    const struct task *prior = now->subject;
    if (now->running == NULL || event->task == now->running->id ||
        (event->task == NULL_DATA && may_run_no_task(now))) {
        return;
    }
    if (prior && prior->is_discarded) {
        BREACH_AT(now, prior->site, &prior_task_is_running, BUG_cancelled_task_schedule_broken,
                  "a discarded task is switched out, and was not running");
    } else if (is_untied(prior) || (prior && is_untied(now->running) &&
                                    (is_untied(next) || prior->id == task_below(now)))) {
        BREACH_AT(now, prior->site, &prior_task_is_running, BUG_untied_schedule_broken,
                  "an untied task is switched out, and was not running");
    } else {
        BREACH(now, &prior_task_is_running, bug_of_swapped_data(now),
               "the prior task is %s while task %lld runs", id_text("task", event->task),
               (long long)now->running->id);
        suppress_followups(now);
    }
}

static void check_next(struct moment *now, const struct task *next)
{
    const struct event *event = now->event;
    enum bug bug = is_untied(now->subject) ? BUG_untied_schedule_broken : NO_BUG;
    if (next == NULL) {
        /* At a task's end, a runtime may leave open what follows. */
        const bool may_be_none =
            status_ends_task(event->kind) || (now->running && now->running->came_from_no_task);
        if (event->next != NULL_DATA || !may_be_none) {
            BREACH(now, &next_task_is_ready, bug ? bug : bug_of_swapped_data(now),
                   "the next task is %s, which is no live task", id_text("task", event->next));
            suppress_followups(now);
        }
    } else if (event->next == event->task) {
        BREACH_AT(now, next->site, &next_task_is_ready, bug, "a task is switched to itself");
    } else if (!now->step.opens && now->implicit_task &&
               next->implicit_task != now->implicit_task->id) {
        BREACH(now, &next_task_is_ready, bug_of_swapped_data(now),
               "the next task is %lld, which waits for the region to end", (long long)next->id);
        suppress_followups(now);
    } else if (now->step.opens && next->has_begun &&
               (next->is_on_stack || next->is_detached ||
                (!is_untied(next) && next->thread != event->thread))) {
        const bool finished_silently = is_untied(next) && next->is_on_stack;
        BREACH_AT(now, next->site, &next_task_is_ready,
                  finished_silently ? BUG_untied_schedule_broken : bug,
                  "the next task was begun on thread %lld, and cannot go on here",
                  (long long)next->thread);
        suppress_followups(now);
    }
}

static void check_status(struct moment *now)
{
    const int64_t status = now->event->kind;
    const struct task *task = now->subject;
    const bool fits =
        task && !is_implicit(task) &&
        (status == STATUS_TASKWAIT_COMPLETE) == ((task->flags & TASK_TASKWAIT) != 0) &&
        !(status == STATUS_EARLY_FULFILL && task->is_detached);
    if (!fits) {
        BREACH(now, &status_fits_task, NO_BUG, "%s comes for %s, which is not waiting for it",
               value_text(EVENT_task_schedule, FIELD_kind, status),
               id_text("task", now->event->task));
    }
}

CHECK(check_schedule, STAGE_TASKS, ON(task_schedule))
{
    if (is_switch(now->event)) {
        check_prior(now, now->next);
        check_next(now, now->next);
    } else {
        check_status(now);
    }
}

static void check_left_over(void *value, void *moment)
{
    const struct task *task = value;
    struct moment *now = moment;
    if (!is_implicit(task) && task->has_begun && !task->is_detached && !task->is_complete) {
        now->is_broken = false;
        BREACH_AT(now, task->site, &task_completes, NO_BUG, "a task begins and never completes");
    }
}

CHECK(check_all_completed, STAGE_TASKS, .message = TRACE_exit)
{
    if (!now->checker->was_suppressed) {
        table_visit(&now->checker->live, KEPT_TASK, check_left_over, now);
    }
}

/* Without every cancel callback, a task that seems to be left may have been discarded. */
CHECK(check_completed, STAGE_TASKS, ON(parallel_end) | ON(sync_region))
{
    const struct event *event = now->event;
    const struct region *ending = now->ending;
    const struct task *waiting =
        is_end(event, EVENT_sync_region) && event->kind == SYNC_TASKWAIT ? now->running : NULL;
    if (!is_promised(now, ON(cancel))) {
        return;
    }
    if (ending && !ending->is_suppressed && ending->live_tasks > 0) {
        BREACH(now, &task_completes, NO_BUG,
               "a region ends, and %lld of its tasks have not completed",
               (long long)ending->live_tasks);
        now->checker->was_suppressed = true;
    } else if (waiting && waiting->live_children > 0 && !waiting->last_merged) {
        BREACH(now, &task_completes, NO_BUG,
               "a taskwait ends, and %lld children have not completed",
               (long long)waiting->live_children);
        suppress_followups(now);
    }
}
