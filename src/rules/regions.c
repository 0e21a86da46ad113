/* Parallel regions and their teams. */
#include "rule.h"

RULE(region_is_in_program, HARM_STRUCTURE, "12.1 and 12.2",
     "A parallel_begin stands for a parallel or teams construct of the program.",
     .about = ON(parallel_begin) | ON(parallel_end) | ON(implicit_task),
     .bugs = {BUG_teams_extra_parallel, BUG_helper_team_visible})
RULE(implicit_task_has_region, HARM_STRUCTURE, "34.5.3",
     "An implicit task begins with the data of a region that has begun and not ended.",
     .bugs = {BUG_teams_parallel_data_wrong})
RULE(team_is_complete, HARM_STRUCTURE, "12.1 and 34.5.3",
     "A team has one implicit task for each index below its size, and all begin before it ends.",
     .needs = ON(implicit_task), .about = ON(implicit_task))
RULE(team_size_agrees, HARM_DATA, "34.3.1 and 34.5.3",
     "All tasks of a team give one size, which is no more than was requested.")
RULE(implicit_task_has_its_flag, HARM_DATA, "34.5.3",
     "The tasks of a league are flagged as initial, and those of a team as implicit.")

static void check_member(struct moment *now, struct region *region)
{
    const struct event *event = now->event;
    const int64_t index = event->index;
    const bool is_primary = event->thread == region->thread;
    if (event->count < 1 || (region->begun && event->count != region->size)) {
        BREACH(now, &team_size_agrees, NO_BUG, "the tasks of one team give the sizes %lld and %lld",
               (long long)region->size, (long long)event->count);
    } else if (event->count > region->requested && region->requested > 0 && !region->begun &&
               !is_league(region)) { /* whose request can be a lower bound */
        BREACH(now, &team_size_agrees, NO_BUG, "a team has %lld threads where %lld were requested",
               (long long)event->count, (long long)region->requested);
    }
    /* Any thread may run any team of a league, also one after the other. */
    if (index < 0 || index >= event->count || (is_primary != (index == 0) && !is_league(region)) ||
        (index < MOST_INDICES && (region->taken_indices[index / 64] >> (index % 64) & 1))) {
        BREACH(now, &team_is_complete, NO_BUG,
               "%s of a team of %lld has the index %lld, which is not free for it",
               is_primary ? "the primary thread" : "a worker", (long long)event->count,
               (long long)index);
    } else if (index < MOST_INDICES) {
        region->taken_indices[index / 64] |= UINT64_C(1) << (index % 64);
    }
    if (!(event->flags & (is_league(region) ? TASK_INITIAL : TASK_IMPLICIT))) {
        BREACH(now, &implicit_task_has_its_flag, NO_BUG, "a task of a %s has the flags %s",
               is_league(region) ? "league" : "team",
               value_text(event->type, FIELD_flags, event->flags));
    }
}

CHECK(check_implicit_begin, STAGE_TEAMS, ON(implicit_task))
{
    const struct event *event = now->event;
    struct region *region = now->joined;
    /* No event begins the region around a thread's initial task, or a host target region's. */
    const bool needs_none =
        (event->flags & TASK_INITIAL) && (now->thread->kind != THREAD_WORKER || event->count == 1);
    if (event->endpoint != SCOPE_BEGIN || (region == NULL && needs_none)) {
        return;
    }
    if (region == NULL || region->has_ended || region->id != event->parallel) {
        const bool is_lone_team = is_league(region) && event->count == 1;
        BREACH(now, &implicit_task_has_region,
               is_lone_team ? BUG_teams_parallel_data_wrong : NO_BUG,
               "an implicit task begins with %s, which is not its region",
               id_text("region", event->parallel));
        if (!is_lone_team) {
            suppress_followups(now);
        }
    }
    if (region != NULL) {
        check_member(now, region);
    }
}

CHECK(check_region_begin, STAGE_TEAMS, ON(parallel_begin))
{
    if (begins_wrapper(now)) {
        BREACH(now, &region_is_in_program, BUG_teams_extra_parallel,
               "each team of a league begins a parallel region that the program does not have");
    } else if (begins_helpers(now)) {
        BREACH(now, &region_is_in_program, BUG_helper_team_visible,
               "a thread of the runtime's own begins a parallel region");
    }
}

CHECK(check_region_end, STAGE_TEAMS, ON(parallel_end))
{
    const struct region *ending = now->ending;
    if (ending && !ending->is_suppressed && !ending->is_wrapper &&
        (ending->begun == 0 || ending->begun != ending->size)) {
        BREACH(now, &team_is_complete, NO_BUG, "a region of %lld threads had %lld implicit tasks",
               (long long)ending->size, (long long)ending->begun);
    }
}
