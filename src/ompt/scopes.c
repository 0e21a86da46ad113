#include "scopes.h"

#include <stdlib.h>

/* Each new task is looked for among the suspended ones, which deep recursion would make slow. */
enum {
    MOST_TASKS_SEARCHED = 64
};

/* The depth of the task's scope; 0 if the thread is not in it. */
static size_t depth_of_task(const struct scopes *scopes, size_t running, int64_t task)
{
    size_t depth = task > UNSET_DATA ? running : 0;
    for (int passed = 0; depth > 0 && scopes->items[depth - 1].task != task; passed++) {
        const struct scope *scope = &scopes->items[depth - 1];
        const bool skips = passed > MOST_TASKS_SEARCHED && scope->type == EVENT_task_schedule;
        depth = skips ? scope->implicit_task_depth : scope->outer_task_depth;
    }
    return depth;
}

/* libomp has no event where an untied task's last part ends, if another thread reports the
 * completion. That shows when the task below acts again. Returns the depth without the one left. */
static size_t depth_for_actor(const struct scopes *scopes, int64_t task)
{
    const struct scope *top = scopes->count > 0 ? &scopes->items[scopes->count - 1] : NULL;
    const bool has_left = top != NULL && top->type == EVENT_task_schedule && top->task != task &&
                          task > UNSET_DATA && top->outer_task_depth > 0 &&
                          scopes->items[top->outer_task_depth - 1].task == task;
    return scopes->count - has_left;
}

static struct scope_step step_of_schedule(const struct scopes *scopes, const struct event *event)
{
    const bool ends = status_ends_task(event->kind);
    if (!ends && event->kind != STATUS_SWITCH && event->kind != STATUS_YIELD) {
        return (struct scope_step){.abandoned = scopes->count};
    }
    const size_t running = running_task_depth(scopes);
    const size_t in_prior = ends ? depth_of_task(scopes, running, event->task) : 0;
    const size_t in_next = depth_of_task(scopes, running, event->next);
    if (!ends && in_next == 0) {
        return (struct scope_step){.abandoned = depth_for_actor(scopes, event->task),
                                   .opens = event->next > UNSET_DATA};
    }
    size_t kept = in_next > 0 ? in_next : scopes->count;
    while (kept < scopes->count && !is_task_scope(&scopes->items[kept])) {
        kept++;
    }
    const size_t in_closed = in_prior > 0 && in_prior <= kept ? in_prior : kept + 1;
    const bool closes = in_closed <= scopes->count;
    return (struct scope_step){.abandoned = closes ? in_closed : scopes->count,
                               .closes = closes,
                               .opens = in_next == 0 && event->next > UNSET_DATA,
                               .is_unopened = ends && in_prior == 0};
}

static bool is_worksharing(int64_t type, int64_t kind)
{
    return type == EVENT_work && kind != WORK_TASKLOOP && kind != WORK_DISTRIBUTE;
}

/* A runtime's own barrier can be inside work, and GCC's code makes every barrier look so. But no
 * barrier is inside a single region, which the other threads do not enter. */
static bool barrier_follows(const struct scope *work, int64_t kind)
{
    if (work->is_cancelled || is_closing_barrier_kind(kind)) {
        return true;
    }
    const bool is_outside = work->has_team || !work->may_hold_work;
    if (kind == SYNC_BARRIER_IMPLEMENTATION || kind == SYNC_BARRIER) {
        return work->kind == WORK_SINGLE_EXECUTOR && (is_outside || !work->has_held_work);
    }
    return is_outside;
}

static bool work_follows(const struct scope *work, const struct event *event)
{
    return work->is_cancelled || !work->may_hold_work ||
           (event->code != 0 && event->code == work->code && event->type == work->type);
}

/* Some begins cannot be inside worksharing, and so show that it has ended. */
static struct scope_step step_of_begin(const struct scopes *scopes, const struct event *event)
{
    const struct scope *items = scopes->items;
    size_t outside = scopes->count;
    while (outside > 0 && is_worksharing(items[outside - 1].type, items[outside - 1].kind)) {
        outside--;
    }
    struct scope_step step = {.abandoned = scopes->count, .opens = true};
    if (outside == scopes->count) {
        return step;
    }
    if (event->type == EVENT_sync_region) {
        const bool follows =
            is_barrier_kind(event->kind) && barrier_follows(&items[scopes->count - 1], event->kind);
        step.abandoned = follows ? outside : scopes->count;
    } else if (event->type == EVENT_sync_region_wait) {
        const bool follows = event->kind == SYNC_TASKGROUP && outside > 0 &&
                             items[outside - 1].type == EVENT_sync_region &&
                             items[outside - 1].kind == SYNC_TASKGROUP;
        step.abandoned = follows ? outside : scopes->count;
    } else if (event->type == EVENT_masked || is_worksharing(event->type, event->kind)) {
        for (size_t depth = scopes->count; depth > outside; depth--) {
            step.abandoned = work_follows(&items[depth - 1], event) ? depth - 1 : step.abandoned;
        }
    }
    return step;
}

/* No explicit task outlasts the barrier in which it runs. A barrier can itself be in an explicit
 * task, where that runs a target region on the host. */
static size_t depth_for_barrier_end(const struct scopes *scopes, int64_t type)
{
    size_t depth = scopes->count;
    for (size_t below = depth; below-- > 0;) {
        const struct scope *scope = &scopes->items[below];
        if (scope->type == EVENT_implicit_task ||
            (scope->type == type && is_barrier_kind(scope->kind))) {
            break;
        }
        depth = is_task_scope(scope) ? below : depth;
    }
    return depth;
}

/* GCC's single regions have no end, so the end of the work around one passes it. */
static bool passes_single(const struct scopes *scopes, size_t depth, int64_t kind)
{
    const struct scope *work = &scopes->items[depth - 1];
    return work->kind == WORK_SINGLE_EXECUTOR && kind != work->kind && depth > 1 &&
           work[-1].type == EVENT_work && work[-1].kind == kind;
}

/* An end belongs to the innermost scope of its type in the running task. That of a region or an
 * implicit task reaches further. */
static struct scope_step step_of_end(const struct scopes *scopes, const struct event *event)
{
    const int64_t type = event->type == EVENT_parallel_end ? EVENT_parallel_begin : event->type;
    const bool ends_region = type == EVENT_implicit_task || type == EVENT_parallel_begin;
    const bool ends_barrier = (type == EVENT_sync_region || type == EVENT_sync_region_wait) &&
                              is_barrier_kind(event->kind);
    size_t depth =
        ends_barrier ? depth_for_barrier_end(scopes, type) : depth_for_actor(scopes, event->task);
    for (; depth > 0; depth--) {
        const struct scope *scope = &scopes->items[depth - 1];
        if (scope->type == type &&
            !(type == EVENT_work && passes_single(scopes, depth, event->kind))) {
            return (struct scope_step){.abandoned = depth, .closes = true};
        }
        if (!ends_region && is_task_scope(scope)) {
            break;
        }
    }
    return (struct scope_step){.abandoned = scopes->count, .is_unopened = true};
}

struct scope_step scopes_step(const struct scopes *scopes, const struct event *event)
{
    /* A nestable lock opens no scope, since locks can be released in any order. */
    const int64_t endpoint =
        event->type <= LAST_CALLBACK && event->type != EVENT_nest_lock ? event->endpoint : 0;
    if (event->type == EVENT_task_schedule) {
        return step_of_schedule(scopes, event);
    }
    if (event->type == EVENT_parallel_begin || endpoint == SCOPE_BEGIN) {
        return step_of_begin(scopes, event);
    }
    if (event->type == EVENT_parallel_end || endpoint == SCOPE_END) {
        return step_of_end(scopes, event);
    }
    return (struct scope_step){.abandoned = event->type == EVENT_thread_end ? 0 : scopes->count};
}

static bool make_room_for_scope(struct scopes *scopes)
{
    const size_t capacity = scopes->capacity ? 2 * scopes->capacity : 8;
    struct scope *items =
        capacity <= DEEPEST_NESTING ? realloc(scopes->items, capacity * sizeof *items) : NULL;
    if (items != NULL) {
        scopes->items = items;
        scopes->capacity = capacity;
    }
    return items != NULL;
}

/* On a worker, only its number tells a team's initial task from that of an initial thread. */
static bool joins_league(const struct scope *top, const struct event *event)
{
    return event->type == EVENT_implicit_task && (event->flags & TASK_INITIAL) &&
           (top ? top->type == EVENT_parallel_begin
                : event->index > 0 && event->index < event->count);
}

static void push_scope_for(struct scopes *scopes, const struct event *event)
{
    const size_t running = running_task_depth(scopes);
    const struct scope *task = running > 0 ? &scopes->items[running - 1] : NULL;
    struct scope *top = scopes->count > 0 ? &scopes->items[scopes->count - 1] : NULL;
    struct scope *scope = &scopes->items[scopes->count++];
    const bool has_team = task != NULL && task->type == EVENT_implicit_task &&
                          !(task->flags & TASK_INITIAL) && task->count != 1;
    /* Member by member, since clearing the whole first would take as long as the rest. */
    scope->type = event->type;
    scope->kind = event->kind;
    scope->flags = event->flags;
    scope->parallel = event->parallel;
    scope->task = event->type == EVENT_task_schedule ? event->next : event->task;
    scope->count = event->count;
    scope->index = event->index;
    scope->code = event->code;
    scope->target = event->target;
    scope->operation = event->operation;
    scope->device = event->device;
    scope->note = 0;
    scope->outer_task_depth = (uint32_t)running;
    scope->implicit_task_depth = task ? task->implicit_task_depth : 0;
    scope->is_in_league = (task != NULL && task->is_in_league) || joins_league(top, event);
    scope->has_team = has_team;
    scope->may_hold_work = !has_team;
    scope->has_held_work = scope->is_cancelled = false;
    if (event->type == EVENT_implicit_task) {
        scope->implicit_task_depth = (uint32_t)scopes->count;
    }
    if (top != NULL && event->type == EVENT_work) {
        top->has_held_work = true;
    }
}

bool scopes_take_step(struct scopes *scopes, struct scope_step step, const struct event *event)
{
    scopes->count = step.abandoned - step.closes;
    if (event->type == EVENT_cancel && (event->flags & (CANCEL_LOOP | CANCEL_SECTIONS)) &&
        scopes->count > 0 && scopes->items[scopes->count - 1].type == EVENT_work) {
        scopes->items[scopes->count - 1].is_cancelled = true;
    }
    if (!step.opens) {
        return true;
    }
    if ((scopes->items == NULL || scopes->count == scopes->capacity) &&
        !make_room_for_scope(scopes)) {
        return false;
    }
    push_scope_for(scopes, event);
    return true;
}
