/* Barriers, and what all threads of a team meet together. */
#include "rule.h"

RULE(region_has_closing_barrier, HARM_DATA, "12.1 and 17.3.2",
     "Each thread of a team ends its implicit task with a barrier. A league needs none.",
     .needs = ON(sync_region) | ON(implicit_task), .about = ON(sync_region))
RULE(lone_thread_has_closing_barrier, HARM_COSMETIC, "12.1 and 17.3.2",
     "The implicit task of a team of one ends with a barrier too.",
     .needs = ON(sync_region) | ON(implicit_task), .about = ON(sync_region),
     .bugs = {BUG_serial_barrier_missing})
RULE(closing_barrier_has_its_kind, HARM_DATA, "17.3.2",
     "The barrier that closes a region, and no other, has the kind barrier_implicit_parallel or "
     "barrier_teams.",
     .needs = ON(sync_region) | ON(implicit_task), .about = ON(sync_region),
     .bugs = {BUG_worker_league_flags_stale, BUG_parallel_barrier_kind_teams})
RULE(barrier_kind_is_current, HARM_COSMETIC, "17.3.2",
     "Since OpenMP 5.1, no barrier has the kind barrier or barrier_implicit.",
     .bugs = {BUG_barrier_kind_generic, BUG_barrier_kind_deprecated})
RULE(team_meets_constructs_together, HARM_DATA, "13 and 17.3",
     "All threads of a team report each worksharing construct and barrier, and one of them "
     "executes a single.",
     .needs = ON(sync_region) | ON(work) | ON(cancel) | ON(implicit_task),
     .about = ON(sync_region) | ON(work))

/* The callbacks with which a task's own code goes on. */
#define CONSTRUCT_CALLBACKS                                                           \
    (ON(parallel_begin) | ON(task_create) | ON(work) | ON(masked) | ON(sync_region) | \
     ON(mutex_acquire))

static enum bug bug_of_closing_kind(const struct moment *now, int64_t kind)
{
    if (!now->checker->had_league || !is_closing_barrier_kind(kind)) {
        return NO_BUG;
    }
    return now->implicit_task->index == 0 && kind == SYNC_BARRIER_TEAMS
               ? BUG_parallel_barrier_kind_teams
               : BUG_worker_league_flags_stale;
}

static bool is_in_task_of_team(const struct moment *now)
{
    return now->region != NULL && now->running == now->implicit_task;
}

CHECK(check_closing, STAGE_DETAILS, ON(implicit_task))
{
    const struct region *region = now->region;
    if (!now->closed || !is_in_task_of_team(now) || region->is_wrapper) {
        return;
    }
    const int64_t kind = now->implicit_task->last_barrier;
    const int64_t own_kind =
        is_league(region) ? SYNC_BARRIER_TEAMS : SYNC_BARRIER_IMPLICIT_PARALLEL;
    if (kind == own_kind || kind == SYNC_BARRIER || kind == SYNC_BARRIER_IMPLICIT ||
        (is_league(region) && !may_close_region(kind))) {
        return;
    }
    if (region->size == 1 && !may_close_region(kind)) {
        BREACH_AT(now, region->site, &lone_thread_has_closing_barrier, BUG_serial_barrier_missing,
                  "a region of one thread ends without a barrier");
    } else if (kind == 0) {
        BREACH_AT(now, region->site, &region_has_closing_barrier, NO_BUG,
                  "an implicit task ends without a barrier");
    } else {
        BREACH_AT(now, region->site, &closing_barrier_has_its_kind, bug_of_closing_kind(now, kind),
                  "a %s's last barrier has the kind %s", is_league(region) ? "league" : "team",
                  value_text(EVENT_sync_region, FIELD_kind, kind));
    }
}

/* A runtime may add barriers of its own anywhere, also after the closing one. */
CHECK(follow_last_barrier, STAGE_DETAILS, CONSTRUCT_CALLBACKS)
{
    const struct event *event = now->event;
    struct task *task = now->implicit_task;
    const bool is_barrier = event->type == EVENT_sync_region && is_barrier_kind(event->kind);
    if (!is_in_task_of_team(now) ||
        (is_own_barrier(event) && may_close_region(task->last_barrier))) {
        return;
    }
    if (task->last_barrier == SYNC_BARRIER_IMPLICIT_PARALLEL && event->endpoint != SCOPE_END) {
        BREACH_AT(now, task->last_barrier_site, &closing_barrier_has_its_kind, NO_BUG,
                  "a task goes on after a barrier of the kind barrier_implicit_parallel");
    }
    task->last_barrier = is_barrier && (event->endpoint & SCOPE_END) ? event->kind : 0;
    task->last_barrier_site = now->site;
}

/* Whether a runtime reports its own barriers is left to it. */
static void add_to_tally(struct tally *tally, const struct event *event)
{
    const bool is_work = event->type == EVENT_work;
    tally->barriers +=
        !is_work && is_barrier_kind(event->kind) && event->kind != SYNC_BARRIER_IMPLEMENTATION;
    tally->worksharing += is_work && event->kind != WORK_TASKLOOP && event->kind != WORK_DISTRIBUTE;
    tally->singles +=
        is_work && (event->kind == WORK_SINGLE_EXECUTOR || event->kind == WORK_SINGLE_OTHER);
}

CHECK(count_begin, STAGE_DETAILS, ON(sync_region) | ON(work))
{
    const struct event *event = now->event;
    struct region *region = now->region;
    if (!is_in_task_of_team(now) || !(event->endpoint & SCOPE_BEGIN)) {
        return;
    }
    add_to_tally(&region->all, event);
    if (now->implicit_task->index == 0) {
        add_to_tally(&region->primary, event);
    }
    region->executors += event->type == EVENT_work && event->kind == WORK_SINGLE_EXECUTOR;
}

/* The teams of a league work apart, and need not all meet the same. */
CHECK(check_tallies, STAGE_DETAILS, ON(parallel_end))
{
    const struct region *region = now->ending;
    if (region == NULL || is_league(region) || region->is_suppressed || region->is_cancelled ||
        region->begun != region->size) {
        return;
    }
    const struct tally *primary = &region->primary;
    const struct tally *all = &region->all;
    if (all->worksharing != primary->worksharing * region->size) {
        BREACH(now, &team_meets_constructs_together, NO_BUG,
               "the primary thread met %lld worksharing constructs, and its team of %lld met %lld",
               (long long)primary->worksharing, (long long)region->size,
               (long long)all->worksharing);
    } else if (all->barriers != primary->barriers * region->size) {
        BREACH(now, &team_meets_constructs_together, NO_BUG,
               "the primary thread met %lld barriers, and its team of %lld met %lld",
               (long long)primary->barriers, (long long)region->size, (long long)all->barriers);
    } else if (region->executors != primary->singles) {
        BREACH(now, &team_meets_constructs_together, NO_BUG,
               "%lld single constructs had %lld executors", (long long)primary->singles,
               (long long)region->executors);
    }
}

/* libomp passes its tool a version below 5.0, whatever it implements. Its probes are about implicit
 * barriers, and a generic one is known to be that only if it ends without its region. */
CHECK(check_kind, STAGE_DETAILS, ON(sync_region))
{
    const struct event *event = now->event;
    const bool is_generic = event->kind == SYNC_BARRIER;
    const bool is_known_bug =
        now->checker->is_libomp && (!is_generic || event->parallel == NULL_DATA);
    if (now->closed && (is_generic || event->kind == SYNC_BARRIER_IMPLICIT) &&
        (is_known_bug || now->checker->omp_version >= OPENMP_5_1)) {
        BREACH_OF_SCOPE(now, now->closed, &barrier_kind_is_current,
                        is_generic ? BUG_barrier_kind_generic : BUG_barrier_kind_deprecated,
                        "a barrier has the kind %s",
                        value_text(EVENT_sync_region, FIELD_kind, event->kind));
    }
}
