/* codeptr_ra. One that a tail call has put in the runtime is legal. */
#include "rule.h"

#include <string.h>

RULE(code_is_in_program, HARM_DATA, "34", "codeptr_ra is NULL, or an address in the program.",
     .bugs = {BUG_taskloop_codeptr_in_runtime, BUG_task_reduction_codeptr_in_runtime,
              BUG_reduction_loop_codeptr_in_runtime, BUG_cancel_codeptr_in_runtime,
              BUG_cancel_event_codeptr_in_runtime, BUG_teams_codeptr_in_runtime,
              BUG_undeferred_depend_codeptr_in_runtime, BUG_target_codeptr_in_runtime,
              BUG_data_op_codeptr_in_runtime, BUG_async_routine_codeptr_in_runtime,
              BUG_loop_end_codeptr_in_runtime})
RULE(code_is_of_this_call, HARM_DATA, "34",
     "codeptr_ra is the return address of the call that the event belongs to.",
     .bugs = {BUG_task_codeptr_stale})

/* A runtime's task that splits a taskloop creates the loop's tasks in their parent's name. */
static bool creates_for_other_task(const struct moment *now)
{
    return now->event->type == EVENT_task_create && now->running &&
           now->running->id != now->event->parent;
}

/* The event's name is that of the runtime's function which holds the address, if it is exported. */
static enum bug bug_of_runtime_code(const struct moment *now)
{
    static const struct {
        enum event_type type;
        int kind; /* 0 for any */
        const char *function;
        enum bug bug;
    } patterns[] = {
        {EVENT_work, WORK_TASKLOOP, "", BUG_taskloop_codeptr_in_runtime},
        {EVENT_sync_region, SYNC_TASKGROUP, "taskloop", BUG_taskloop_codeptr_in_runtime},
        {EVENT_sync_region, SYNC_TASKGROUP, "", BUG_task_reduction_codeptr_in_runtime},
        {EVENT_work, 0, "GOMP_loop_start", BUG_reduction_loop_codeptr_in_runtime},
        {EVENT_sync_region, 0, "cancel", BUG_cancel_codeptr_in_runtime},
        {EVENT_cancel, 0, "GOMP_", BUG_cancel_event_codeptr_in_runtime},
        {EVENT_parallel_begin, 0, "GOMP_teams", BUG_teams_codeptr_in_runtime},
        {EVENT_parallel_end, 0, "GOMP_teams", BUG_teams_codeptr_in_runtime},
        {EVENT_task_create, 0, "GOMP_task", BUG_undeferred_depend_codeptr_in_runtime},
        {EVENT_target, 0, "", BUG_target_codeptr_in_runtime},
        {EVENT_target_data_op, 0, "", BUG_data_op_codeptr_in_runtime},
    };
    const struct event *event = now->event;
    const struct scope *work = scope_in_task(now, EVENT_work);
    const enum event_type type =
        event->type == EVENT_sync_region_wait ? EVENT_sync_region : plain_form(event->type);
    if (type == EVENT_task_create && event->place == PLACE_OFFLOAD_RUNTIME) {
        return BUG_async_routine_codeptr_in_runtime;
    }
    if ((work && work->kind == WORK_TASKLOOP) || creates_for_other_task(now)) {
        return BUG_taskloop_codeptr_in_runtime;
    }
    if (is_end(event, EVENT_work) && strncmp(event->name, "GOMP_", strlen("GOMP_")) == 0) {
        return BUG_loop_end_codeptr_in_runtime;
    }
    for (size_t i = 0; i < LENGTH(patterns); i++) {
        if (patterns[i].type == type &&
            (patterns[i].kind == 0 || patterns[i].kind == event->kind) &&
            strstr(event->name, patterns[i].function) != NULL) {
            return patterns[i].bug;
        }
    }
    return NO_BUG;
}

/* An end, a wait and a closing barrier add nothing if they repeat their construct's address. */
static bool repeats_earlier_fault(const struct moment *now)
{
    const struct event *event = now->event;
    const struct scope *construct =
        event->type == EVENT_sync_region_wait ? scope_in_task(now, EVENT_sync_region) : now->closed;
    const bool is_sync = is_callback_of(event, ON(sync_region) | ON(sync_region_wait));
    return (construct && construct->code == event->code) ||
           (is_sync && now->region && event->code == now->region->code);
}

/* The helper team has its own finding. */
static bool is_of_helper_team(const struct moment *now)
{
    const struct region *region =
        now->closed && now->event->type == EVENT_parallel_end ? now->ending : now->region;
    return (region && region->is_helpers && now->running == now->implicit_task) ||
           (now->event->type == EVENT_parallel_begin && begins_helpers(now));
}

CHECK(check_runtime_code, STAGE_CODE, .message = ANY_INQUIRY)
{
    const struct event *event = now->event;
    if (now->message->inquiry.standing == CODE_OF_RUNTIME && !repeats_earlier_fault(now) &&
        !is_of_helper_team(now)) {
        BREACH(now, &code_is_in_program, bug_of_runtime_code(now),
               "the codeptr_ra of %s%s is in the runtime%s%s",
               now->step.closes ? "the end of " : "", scope_text(event->type, event->kind),
               event->name[0] ? ", in " : "", event->name);
    }
}

/* What a construct brings with it may carry its address, on any thread: the taskgroup of a region
 * that reduces tasks, and the tasks of a taskloop. */
CHECK(check_other_call, STAGE_CODE, .message = ANY_INQUIRY)
{
    if (now->message->inquiry.standing != CODE_OF_OTHER_CALL) {
        return;
    }
    const struct event *event = now->event;
    const bool is_regions = now->region && event->code == now->region->code;
    const bool is_in_explicit_task = now->running != now->implicit_task;
    const bool is_implied = event->type == EVENT_task_create
                                ? creates_for_other_task(now) ||
                                      (now->running && now->running->is_of_taskloop && !is_regions)
                                : is_regions && !is_in_explicit_task &&
                                      event->type == EVENT_sync_region &&
                                      event->kind == SYNC_TASKGROUP;
    if (!is_implied) {
        BREACH(now, &code_is_of_this_call,
               is_regions && is_in_explicit_task ? BUG_task_codeptr_stale : NO_BUG,
               "the codeptr_ra of %s is that of %s", scope_text(event->type, event->kind),
               is_regions ? "the region around it" : "another call");
    }
}
