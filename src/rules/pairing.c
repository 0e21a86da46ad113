/* Each scope has a begin and an end, they nest, and both say the same. */
#include "rule.h"

RULE(scope_ends, HARM_STRUCTURE, "33.27",
     "Whatever begins on a thread ends there, before the scope around it does.",
     .bugs = {BUG_single_end_missing, BUG_cancelled_loop_end_missing,
              BUG_combined_static_loop_end_missing, BUG_helper_team_visible,
              BUG_target_data_end_missing, BUG_cancelled_worker_end_missing,
              BUG_untied_schedule_broken})
RULE(scope_begins, HARM_STRUCTURE, "33.27", "An end follows a begin on the same thread.",
     .bugs = {BUG_distribute_loop_unpaired, BUG_teams_serial_parallel_unpaired})
RULE(end_has_same_kind, HARM_STRUCTURE, "34", "A begin and its end have the same kind.",
     .bugs = {BUG_distribute_end_kind_wrong})
RULE(end_has_same_data, HARM_STRUCTURE, "34",
     "A begin and its end get the data of the same region, task and operation.",
     .bugs = {BUG_nested_parallel_end_data_wrong, BUG_parallel_end_data_race,
              BUG_teams_barrier_task_data_wrong, BUG_teams_reduction_task_info_invalid,
              BUG_data_op_ids_wrong, SWAPPED_DATA_BUGS})
RULE(end_has_same_arguments, HARM_DATA, "34.3.2 and 34.5.3",
     "The begin and the end of a region or an implicit task have the same flags and index.",
     .bugs = {BUG_worker_end_index_wrong, BUG_worker_league_flags_stale})
RULE(end_arguments_are_blank, HARM_COSMETIC, "34.5.3 and 34.7.4",
     "At the end of a team's closing barrier or of an implicit task, parallel_data is NULL; at the "
     "second, actual_parallelism is 0.",
     .bugs = {BUG_barrier_end_parallel_data_set, BUG_initial_end_parallel_data_set,
              BUG_implicit_end_parallelism_set})
RULE(closing_barrier_keeps_code, HARM_COSMETIC, "34",
     "On libomp, a closing barrier that begins with a codeptr_ra ends with one. NULL is legal.",
     .bugs = {BUG_barrier_end_codeptr_lost})

static enum bug bug_of_abandoned(const struct moment *now, const struct scope *scope)
{
    if (scope->type == EVENT_work && scope->kind == WORK_SINGLE_EXECUTOR) {
        return BUG_single_end_missing;
    }
    if (scope->type == EVENT_work && scope->is_cancelled) {
        return BUG_cancelled_loop_end_missing;
    }
    /* Before release 19, libomp names no schedule. */
    if (scope->type == EVENT_work &&
        (scope->kind == WORK_LOOP_STATIC || scope->kind == WORK_LOOP) && now->region &&
        (now->region->flags & PARALLEL_INVOKER_PROGRAM) && scope[-1].type == EVENT_implicit_task) {
        return BUG_combined_static_loop_end_missing;
    }
    /* Its last part ends without an event, if another thread reports the completion. */
    if (scope->type == EVENT_task_schedule) {
        const struct task *task = find_task(now, scope->task);
        return task == NULL || is_untied(task) ? BUG_untied_schedule_broken : NO_BUG;
    }
    if (scope->type == EVENT_masked && now->region && now->region->is_helpers) {
        return BUG_helper_team_visible;
    }
    if (scope->type == EVENT_implicit_task && scope->index != 0 &&
        now->event->type == EVENT_thread_end && (now->checker->cancel_flags & CANCEL_PARALLEL)) {
        return BUG_cancelled_worker_end_missing;
    }
    const bool is_data_directive = plain_form(scope->type) == EVENT_target &&
                                   scope->kind != TARGET_REGION && scope->kind != TARGET_NOWAIT;
    return is_data_directive ? BUG_target_data_end_missing : NO_BUG;
}

/* What is inside the outermost is left open because that is, unless it is more of the same. */
CHECK(check_abandoned, STAGE_PAIRS, SCOPE_CALLBACKS)
{
    const struct scopes *scopes = &now->thread->scopes;
    if (now->step.abandoned == scopes->count || now->is_broken) {
        return;
    }
    const struct scope *outermost = &scopes->items[now->step.abandoned];
    bool loses_track = false;
    for (const struct scope *scope = outermost; scope < scopes->items + scopes->count; scope++) {
        if (scope->type == outermost->type) {
            now->is_broken = false;
            BREACH_OF_SCOPE(now, scope, &scope_ends, bug_of_abandoned(now, scope),
                            "%s begins and never ends", scope_text(scope->type, scope->kind));
        }
        loses_track |= is_task_scope(scope) || scope->type == EVENT_parallel_begin;
    }
    if (loses_track) {
        suppress_followups(now);
    }
}

static bool is_sync(const struct event *event)
{
    return event->type == EVENT_sync_region || event->type == EVENT_sync_region_wait;
}

static enum bug bug_of_other_data(const struct moment *now, const struct scope *begin)
{
    const struct event *end = now->event;
    const struct region *region = find_region(now, begin->parallel);
    if (end->type == EVENT_parallel_end && region && region->outer && end->task == begin->task) {
        const struct region *named = find_region(now, end->parallel);
        if (region->size == 1 && end->parallel == region->outer) {
            return BUG_nested_parallel_end_data_wrong;
        }
        const bool is_of_other_thread = end->parallel > begin->parallel || end->parallel == 0;
        return region->size > 1 && is_of_other_thread && (!named || named->thread != end->thread)
                   ? BUG_parallel_end_data_race
                   : NO_BUG;
    }
    if (is_sync(end) && region && region->is_in_league && is_barrier_kind(end->kind) &&
        end->task != begin->task) {
        return BUG_teams_barrier_task_data_wrong;
    }
    if (end->type == EVENT_reduction && now->region && now->region->is_wrapper) {
        return BUG_teams_reduction_task_info_invalid;
    }
    return end->type == EVENT_target_data_op_emi || end->type == EVENT_target_submit_emi
               ? BUG_data_op_ids_wrong
               : bug_of_swapped_data(now);
}

/* The region is gone when a task ends, and may be in a closing barrier, whose wait can even begin
 * without it. An initial task need not have one at all. */
static bool is_same_region(const struct moment *now, const struct scope *begin)
{
    const struct event *end = now->event;
    const bool is_closing = is_sync(end) && may_close_region(end->kind);
    if (end->parallel == NULL_DATA) {
        return begin->parallel <= UNSET_DATA || is_closing || end->type == EVENT_implicit_task;
    }
    return end->parallel == begin->parallel ||
           (begin->parallel == NULL_DATA && now->implicit_task &&
            end->parallel == now->implicit_task->region_alias);
}

static void check_data(struct moment *now, const struct scope *begin)
{
    const struct event *end = now->event;
    const struct {
        const char *name;
        int64_t at_begin, at_end;
    } pairs[] = {
        {"region", begin->parallel, is_same_region(now, begin) ? begin->parallel : end->parallel},
        {"task", begin->task, end->task},
        {"target region", begin->target, end->target},
        {"operation", begin->operation, end->operation}};
    for (size_t i = 0; i < LENGTH(pairs); i++) {
        if (pairs[i].at_begin != pairs[i].at_end) {
            const enum bug bug = bug_of_other_data(now, begin);
            BREACH_OF_SCOPE(
                now, begin, &end_has_same_data, bug, "%s begins with %s and ends with %s",
                scope_text(begin->type, begin->kind), id_text(pairs[i].name, pairs[i].at_begin),
                id_text(pairs[i].name, pairs[i].at_end));
            if (bug == NO_BUG || end->type != EVENT_parallel_end) {
                suppress_followups(now);
            }
            return;
        }
    }
}

static void check_implicit_end(struct moment *now, const struct scope *begin)
{
    const struct event *end = now->event;
    if (end->index != begin->index) {
        BREACH(now, &end_has_same_arguments, begin->index ? BUG_worker_end_index_wrong : NO_BUG,
               "an implicit task begins with index %lld and ends with %lld",
               (long long)begin->index, (long long)end->index);
    }
    if (end->parallel != NULL_DATA) {
        BREACH(now, &end_arguments_are_blank,
               begin->flags & TASK_INITIAL ? BUG_initial_end_parallel_data_set : NO_BUG,
               "an implicit task ends with parallel_data");
    }
    if (end->count != 0) {
        BREACH(now, &end_arguments_are_blank, BUG_implicit_end_parallelism_set,
               "an implicit task ends with an actual_parallelism of %lld", (long long)end->count);
    }
}

static void check_closing_barrier(struct moment *now, const struct scope *begin)
{
    const struct event *end = now->event;
    if (end->kind == SYNC_BARRIER_IMPLICIT_PARALLEL && end->parallel != NULL_DATA) {
        BREACH(now, &end_arguments_are_blank, BUG_barrier_end_parallel_data_set,
               "a closing barrier ends with parallel_data");
    }
    /* That is legal, but a tool that skips events without an address keeps an open barrier. */
    if (now->checker->is_libomp && begin->code != 0 && end->code == 0) {
        BREACH(now, &closing_barrier_keeps_code, BUG_barrier_end_codeptr_lost,
               "a closing barrier begins with a codeptr_ra and ends with NULL");
    }
}

static void check_end(struct moment *now, const struct scope *begin)
{
    const struct event *end = now->event;
    if (end->kind != begin->kind) {
        const bool is_distribute = end->type == EVENT_work && end->kind == WORK_DISTRIBUTE;
        BREACH_OF_SCOPE(now, begin, &end_has_same_kind,
                        is_distribute && is_loop_kind(begin->kind) ? BUG_distribute_end_kind_wrong
                                                                   : NO_BUG,
                        "%s ends as %s", scope_text(begin->type, begin->kind),
                        value_text(end->type, FIELD_kind, end->kind));
    }
    check_data(now, begin);
    if (end->type == EVENT_implicit_task) {
        check_implicit_end(now, begin);
    } else if (end->type == EVENT_sync_region && may_close_region(end->kind)) {
        check_closing_barrier(now, begin);
    }
    if (end->flags != begin->flags && event_type_has(end->type, FIELD_flags)) {
        const bool is_stale =
            end->type == EVENT_implicit_task && begin->index != 0 && now->checker->had_league;
        BREACH(now, &end_has_same_arguments, is_stale ? BUG_worker_league_flags_stale : NO_BUG,
               "%s begins with the flags %s and ends with %s", scope_text(begin->type, begin->kind),
               value_text(end->type, FIELD_flags, begin->flags),
               value_text(end->type, FIELD_flags, end->flags));
    }
}

static enum bug bug_of_unopened(const struct moment *now)
{
    if (now->event->type == EVENT_work && is_loop_kind(now->event->kind)) {
        return now->region && now->region->is_in_league ? BUG_distribute_loop_unpaired : NO_BUG;
    }
    return ends_unannounced_region(now) ? BUG_teams_serial_parallel_unpaired : NO_BUG;
}

CHECK(check_pair, STAGE_PAIRS, SCOPE_CALLBACKS & ~ON(task_schedule))
{
    if (now->closed) {
        check_end(now, now->closed);
    } else if (now->step.is_unopened) {
        BREACH(now, &scope_begins, bug_of_unopened(now), "%s ends and never began",
               scope_text(now->event->type, now->event->kind));
    }
}
