/*
 * Follows the regions and tasks that one thread is inside of. It says how each event fits them,
 * and hides no mismatch: the checker reports one, the trace smooths it over, and the repair layer
 * adds what is missing.
 *
 * The scopes are a stack. A task is a scope too, and what it begins lies above it. A switch to a
 * task that is not on the stack opens it, and a switch to one that is closes the task above that:
 *
 *                                 | task B   |
 *                                 | taskwait |  | taskwait |
 *                   | task A   |  | task A   |  | task A   |
 *     | barrier  |  | barrier  |  | barrier  |  | barrier  |  | barrier  |
 *     | implicit |  | implicit |  | implicit |  | implicit |  | implicit |
 *     +----------+  +----------+  +----------+  +----------+  +----------+
 *                    switch to A   A waits,      B completes,  A suspends in its taskwait,
 *                                  switch to B   back to A     back to the implicit task
 *
 * The resumed task keeps its own scopes, here the barrier. Those of the task that left are
 * abandoned, here the taskwait; an untied task ends them on the thread that resumes it.
 */
#ifndef OMPT_SCOPES_H
#define OMPT_SCOPES_H

#include "event.h"

#include <stdbool.h>
#include <stddef.h>

/* The repair layer makes these functions static. */
#ifndef SCOPES_API
#define SCOPES_API
#endif

/* Keeps the memory flat whatever a runtime leaves open. */
enum {
    DEEPEST_NESTING = 65536
};

/* The fields of the event that opened it. An explicit task's type is EVENT_task_schedule. */
struct scope {
    int64_t type;
    int64_t kind;
    int64_t flags;
    int64_t parallel;
    int64_t task;
    int64_t target;
    int64_t operation;
    int64_t device;
    int64_t count;
    int64_t index;
    int64_t code;
    int64_t note; /* the caller's own */

    /* Of a task. A depth is a scope's index plus 1, and 0 for none. */
    uint32_t outer_task_depth;
    uint32_t implicit_task_depth; /* its own, or that of the one in which it runs */
    bool is_in_league;            /* as far as this thread has seen */

    /* Of work. A target region that runs on the host has no events, and can hold any construct.
     * In a team of one, worksharing can therefore be inside worksharing. */
    bool has_team;      /* of several threads */
    bool may_hold_work; /* a caller that knows better may change this */
    bool has_held_work;
    bool is_cancelled;
};

/* Starts zeroed. The caller frees `items`. */
struct scopes {
    struct scope *items;
    size_t count;
    size_t capacity;
};

/* What an event does: it abandons all scopes from the depth `abandoned` on, which never got their
 * ends; then it closes the innermost, or opens one. */
struct scope_step {
    size_t abandoned; /* the count of scopes if there is no such mismatch */
    bool closes;
    bool opens;
    bool is_unopened; /* a mismatch too: an end whose begin is not open */
};

/* These read only an event's `endpoint` and `next`, and the fields that a scope has of it. An id is
 * any number that names one task. */
SCOPES_API struct scope_step scopes_step(const struct scopes *scopes, const struct event *event);

/* False if the scope that it opens is not kept: past DEEPEST_NESTING, or without memory. */
SCOPES_API bool scopes_take_step(struct scopes *scopes, struct scope_step step,
                                 const struct event *event);

static inline bool is_task_scope(const struct scope *scope)
{
    return scope->type == EVENT_implicit_task || scope->type == EVENT_task_schedule;
}

static inline size_t running_task_depth(const struct scopes *scopes)
{
    size_t depth = scopes->count;
    while (depth > 0 && !is_task_scope(&scopes->items[depth - 1])) {
        depth--;
    }
    return depth;
}

static inline bool is_barrier_kind(int64_t sync_kind)
{
    return sync_kind != SYNC_TASKWAIT && sync_kind != SYNC_TASKGROUP && sync_kind != SYNC_REDUCTION;
}

/* Whether only the last barrier of a region has this kind. */
static inline bool is_closing_barrier_kind(int64_t sync_kind)
{
    return sync_kind == SYNC_BARRIER_IMPLICIT_PARALLEL || sync_kind == SYNC_BARRIER_TEAMS;
}

/* Whether a task_schedule with this status is the end of its prior task's code. */
static inline bool status_ends_task(int64_t status)
{
    return status == STATUS_COMPLETE || status == STATUS_CANCEL || status == STATUS_DETACH;
}

#endif
