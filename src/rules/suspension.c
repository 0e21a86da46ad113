/*
 * A thread's tasks need not form a stack. A runtime that gives each task a stack of its own can
 * resume any suspended one, and an untied task can go on on another thread:
 *
 *     implicit, barrier, A, taskgroup, B     B completes, and the next task is the implicit one
 *     implicit, barrier                      A is set aside, and keeps its taskgroup
 *     implicit, barrier, A, taskgroup        A is resumed
 *
 * libomp does this only with an untied task that it has just run. There, any other task that a
 * switch passes over has lost an event, and stays on the stack for the rules to find.
 */
#include "model.h"

/* The tracker links the scope to the tasks below its new place. */
static void push_scope(struct scopes *scopes, struct scope scope)
{
    const struct scope_step opening = {.abandoned = scopes->count, .opens = true};
    if (scopes_take_step(scopes, opening, &(struct event){.type = scope.type})) {
        struct scope *pushed = &scopes->items[scopes->count - 1];
        scope.outer_task_depth = pushed->outer_task_depth;
        scope.implicit_task_depth = pushed->implicit_task_depth;
        *pushed = scope;
    }
}

void restore_scopes(struct moment *now, struct task *task)
{
    for (size_t i = 0; i < task->left_open.count; i++) {
        push_scope(&now->thread->scopes, task->left_open.items[i]);
    }
    task->left_open.count = 0;
}

/* The count of scopes up to and with the task's own; 0 if the thread is not in it. */
static size_t depth_of_task(const struct scopes *scopes, int64_t id)
{
    size_t depth = scopes->count;
    while (depth > 0 &&
           !(is_task_scope(&scopes->items[depth - 1]) && scopes->items[depth - 1].task == id)) {
        depth--;
    }
    return depth;
}

static size_t end_of_task(const struct scopes *scopes, size_t depth)
{
    while (depth < scopes->count && !is_task_scope(&scopes->items[depth])) {
        depth++;
    }
    return depth;
}

static void set_aside(struct scopes *scopes, struct task *task)
{
    const size_t depth = depth_of_task(scopes, task->id);
    const size_t end = end_of_task(scopes, depth);
    const size_t count = scopes->count;
    for (size_t i = depth; i < end; i++) {
        push_scope(&task->left_open, scopes->items[i]);
    }
    scopes->count = depth - 1;
    for (size_t i = end; i < count; i++) {
        push_scope(scopes, scopes->items[i]);
    }
    task->is_on_stack = false;
}

static void take_from_other_thread(const struct moment *now, struct task *task)
{
    struct thread *other = find_live(now->checker, KEPT_THREAD, task->thread);
    const size_t depth = other ? depth_of_task(&other->scopes, task->id) : 0;
    const bool is_suspended = depth > 0 && end_of_task(&other->scopes, depth) < other->scopes.count;
    if (is_suspended && other != now->thread) {
        set_aside(&other->scopes, task);
    }
}

static bool may_be_set_aside(const struct moment *now, const struct task *task)
{
    if (task->id == now->event->task && status_ends_task(now->event->kind)) {
        return false;
    }
    return !now->checker->is_libomp ||
           (task == now->running && is_untied(task) && !status_ends_task(now->event->kind));
}

void set_aside_suspended_tasks(struct moment *now)
{
    struct scopes *scopes = &now->thread->scopes;
    struct task *next = now->next;
    if (is_untied(next) && next->is_on_stack && !now->checker->is_libomp) {
        take_from_other_thread(now, next);
    }
    if (now->event->next == NULL_DATA && now->running && now->running->came_from_no_task &&
        may_be_set_aside(now, now->running)) {
        set_aside(scopes, now->running);
    }
    const size_t kept = next && next->is_on_stack ? depth_of_task(scopes, next->id) : 0;
    for (size_t i = scopes->count; kept > 0 && i-- > kept;) {
        const struct scope *scope = &scopes->items[i];
        struct task *task = is_task_scope(scope) ? find_task(now, scope->task) : NULL;
        if (scope->type == EVENT_implicit_task) {
            break;
        }
        if (task != NULL && may_be_set_aside(now, task)) {
            set_aside(scopes, task);
        }
    }
}
