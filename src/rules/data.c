/* The tool's data: it starts empty, and each event gets that of its own task and region. */
#include "rule.h"

RULE(new_data_is_empty, HARM_STRUCTURE, "33.8",
     "The data of a new thread, region, task or target region is ompt_data_none.",
     .bugs = {BUG_task_data_reused, BUG_teams_task_data_reused, BUG_teams_serial_parallel_unpaired,
              BUG_target_data_reused})
RULE(event_names_current_task, HARM_STRUCTURE, "34",
     "An event gets the data, as the tool left it, of the task that its thread is running.",
     .needs = TASKS_KNOWN,
     .bugs = {BUG_region_in_task_data_wrong, BUG_teams_serial_parallel_unpaired, SWAPPED_DATA_BUGS})
RULE(event_names_current_region, HARM_STRUCTURE, "34",
     "An event gets the data, as the tool left it, of its thread's innermost region.",
     .needs = TASKS_KNOWN, .bugs = {SWAPPED_DATA_BUGS})

#define TASK_CONTEXT_CALLBACKS                                                        \
    (ON(parallel_begin) | ON(task_create) | ON(work) | ON(masked) | ON(sync_region) | \
     ON(sync_region_wait) | ON(reduction) | ON(dispatch) | ON(cancel) | ON(target) |  \
     ON(target_emi))

enum bug bug_of_swapped_data(const struct moment *now)
{
    if (now->region == NULL || !now->implicit_task->had_serial_region) {
        return NO_BUG;
    }
    if (now->region->size == 1) {
        return BUG_nested_serial_data_swapped;
    }
    return now->region->is_in_league ? BUG_teams_nested_data_swapped : NO_BUG;
}

CHECK(check_fresh, STAGE_IDS,
      ON(thread_begin) | ON(parallel_begin) | ON(task_create) | ON(implicit_task) | ON(target_emi))
{
    const struct event *event = now->event;
    if (event->stale == UNSET_DATA) {
        return;
    }
    if (now->joined && now->running && event->stale == now->running->id) {
        BREACH(now, &new_data_is_empty,
               now->joined->is_in_league ? BUG_teams_serial_parallel_unpaired : NO_BUG,
               "an implicit task begins with the data of the task around it");
        suppress_followups(now);
    } else if (event->type == EVENT_implicit_task) {
        BREACH(now, &new_data_is_empty,
               event->flags & TASK_INITIAL ? BUG_teams_task_data_reused : BUG_task_data_reused,
               "a new implicit task's data holds what the tool wrote for an earlier one");
    } else if (event->type == EVENT_target_emi) {
        BREACH(now, &new_data_is_empty, BUG_target_data_reused,
               "a new target region's data holds what the tool wrote for an earlier one");
    } else {
        BREACH(now, &new_data_is_empty, NO_BUG, "the data at %s holds what the tool wrote earlier",
               event_type_name(event->type));
    }
}

static enum bug bug_of_other_task(const struct moment *now, int64_t named)
{
    if (is_callback_of(now->event, ON(work) | ON(masked)) && now->region != NULL &&
        now->region->size == 1 && is_serial_region_in_task(now)) {
        return BUG_region_in_task_data_wrong;
    }
    return named == UNSET_DATA && now->region && now->region->is_in_league
               ? BUG_teams_serial_parallel_unpaired
               : bug_of_swapped_data(now);
}

static bool may_name_other_task(const struct moment *now, int64_t named)
{
    const struct event *event = now->event;
    const struct task *running = now->running;
    /* A taskloop's chunk comes before its task's code, and so maybe before the switch to that. */
    if (event->type == EVENT_dispatch) {
        return now->subject && !now->subject->has_begun;
    }
    /* Only a target region that runs on the host puts these in an explicit task, and its initial
     * task need have no events. */
    if (is_callback_of(event, ON(work) | ON(masked)) && event->kind != WORK_TASKLOOP) {
        return named == now->implicit_task->id;
    }
    /* The tasks that split a large taskloop create its tasks in their parent's name, and a target
     * task's region is met by the task that made it. */
    return !is_implicit(running) && named == running->parent &&
           (event->type == EVENT_task_create || plain_form(event->type) == EVENT_target);
}

static void check_task(struct moment *now)
{
    const struct event *event = now->event;
    const int64_t named = event->type == EVENT_task_create ? event->parent : event->task;
    if (named != now->running->id && !may_name_other_task(now, named)) {
        BREACH(now, &event_names_current_task, bug_of_other_task(now, named),
               "%s gets %s while task %lld runs", scope_text(event->type, event->kind),
               id_text("task", named), (long long)now->running->id);
        suppress_followups(now);
    }
}

static void check_region(struct moment *now)
{
    const struct event *event = now->event;
    const bool may_lack_region =
        event->type == EVENT_sync_region_wait && may_close_region(event->kind);
    if (!is_current_region(now, event->parallel) &&
        !(may_lack_region && event->parallel == NULL_DATA)) {
        BREACH(now, &event_names_current_region, bug_of_swapped_data(now), "%s gets %s inside %s",
               scope_text(event->type, event->kind), id_text("region", event->parallel),
               id_text("region", now->implicit_task->region));
        suppress_followups(now);
    }
}

CHECK(check_context, STAGE_IDS, TASK_CONTEXT_CALLBACKS)
{
    const struct event *event = now->event;
    if (now->implicit_task == NULL || event->endpoint == SCOPE_END ||
        (event->type == EVENT_cancel && (event->flags & CANCEL_DISCARDED_TASK))) {
        return;
    }
    /* It has no task of its own there, so any may stand in. */
    if (is_own_barrier(event) && scope_in_task(now, EVENT_parallel_begin)) {
        return;
    }
    check_task(now);
    if (event->type != EVENT_parallel_begin && event_type_has(event->type, FIELD_parallel)) {
        check_region(now);
    }
}
