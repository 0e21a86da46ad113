/* Changes the model as an event says. */
#include "model.h"

#include <stdlib.h>

void *add_live(struct checker *checker, enum kept kind, int64_t key, size_t size)
{
    void *object = find_live(checker, kind, key);
    if (object == NULL && checker->live.count >= MOST_LIVE_OBJECTS) {
        checker->gap = arena_format(&checker->texts,
                                    "more than %d tasks, regions, locks or dependences were alive",
                                    MOST_LIVE_OBJECTS);
    }
    return object ? object : table_add(&checker->live, kind, (uint64_t)key, size);
}

void remove_live(struct checker *checker, enum kept kind, int64_t key)
{
    cache_slot(checker, kind, key)->object = NULL;
    table_remove(&checker->live, kind, (uint64_t)key);
}

int64_t retire(struct retired *retired, int64_t id)
{
    int64_t *slot = &retired->ids[retired->count++ % MOST_RETIRED];
    const int64_t oldest = retired->count > MOST_RETIRED ? *slot : NULL_DATA;
    *slot = id;
    return oldest;
}

static void remove_task(const struct moment *now, struct task *task)
{
    free(task->left_open.items);
    remove_live(now->checker, KEPT_TASK, task->id);
}

static void begin_region(const struct moment *now)
{
    const struct event *event = now->event;
    const struct region *outer = now->region;
    const struct region begun = {.id = event->parallel,
                                 .flags = event->flags,
                                 .requested = event->count,
                                 .encountering = now->running ? now->running->id : event->task,
                                 .outer = outer ? outer->id : 0,
                                 .thread = event->thread,
                                 .code = event->code,
                                 .site = now->site,
                                 .is_suppressed = now->thread->is_suppressed,
                                 .is_in_league = (event->flags & PARALLEL_LEAGUE) ||
                                                 (outer && outer->is_in_league),
                                 .is_in_explicit_task = now->running && !is_implicit(now->running),
                                 .is_in_serial_region_of_task = is_serial_region_in_task(now),
                                 .is_wrapper = begins_wrapper(now),
                                 .is_helpers = begins_helpers(now)};
    *(struct region *)add_live(now->checker, KEPT_REGION, begun.id, sizeof begun) = begun;
}

static void begin_implicit_task(const struct moment *now)
{
    const struct event *event = now->event;
    struct region *region = now->joined;
    struct task *task = add_live(now->checker, KEPT_TASK, event->task, sizeof *task);
    *task = (struct task){.id = event->task,
                          .flags = event->flags,
                          .parent = region ? region->encountering : 0,
                          .region = region ? region->id : event->parallel,
                          .region_alias = event->parallel,
                          .implicit_task = event->task,
                          .index = event->index,
                          .thread = event->thread,
                          .site = now->site,
                          .has_begun = true,
                          .is_on_stack = true};
    now->checker->had_league |= region && region->is_in_league;
    if (region != NULL) {
        region->size = region->begun++ ? region->size : event->count;
    }
}

static void merge_task(const struct moment *now)
{
    struct task *host = now->running;
    host->first_merged = host->first_merged ? host->first_merged : now->event->task;
    host->last_merged = now->event->task;
    now->checker->had_merged_task = true;
}

static void create_task(const struct moment *now)
{
    const struct event *event = now->event;
    const struct scope *work = scope_in_task(now, EVENT_work);
    struct task *task = add_live(now->checker, KEPT_TASK, event->task, sizeof *task);
    struct task *parent = find_task(now, event->parent);
    *task = (struct task){.id = event->task,
                          .flags = event->flags,
                          .parent = event->parent,
                          .region = now->region ? now->region->id : 0,
                          .site = now->site,
                          .has_dependences = event->value != 0};
    /* A runtime may split a taskloop with tasks of its own, which create the loop's. */
    if (work && work->kind == WORK_TASKLOOP) {
        task->is_of_taskloop = true;
        task->taskloop_count = work->count;
    } else if (now->running) {
        task->is_of_taskloop = now->running->is_of_taskloop;
        task->taskloop_count = now->running->taskloop_count;
    }
    if (parent != NULL) {
        parent->live_children++;
        parent->had_split_taskloop |= parent != now->running;
    }
    if (now->region != NULL) {
        now->region->live_tasks++;
    }
}

static void complete_task(const struct moment *now, struct task *task)
{
    struct task *parent = find_task(now, task->parent);
    struct region *region = find_region(now, task->region);
    if (parent != NULL) {
        parent->live_children--;
    }
    if (region != NULL) {
        region->live_tasks--;
    }
    task->is_complete = true;
    /* A discarded task may yet be switched to, or have its event fulfilled. */
    if (now->event->type == EVENT_cancel) {
        task = find_task(now, retire(&now->checker->discarded_tasks, task->id));
    }
    if (task != NULL) {
        remove_task(now, task);
    }
}

static void leave_scope(const struct moment *now, const struct scope *scope)
{
    struct task *task = is_task_scope(scope) ? find_task(now, scope->task) : NULL;
    struct region *region =
        scope->type == EVENT_parallel_begin ? find_region(now, scope->parallel) : NULL;
    if (region != NULL) {
        struct task *encountering = find_task(now, region->encountering);
        struct task *implicit_task =
            encountering ? find_task(now, encountering->implicit_task) : NULL;
        region->has_ended = true;
        if (encountering != NULL) {
            encountering->last_team_size = region->size;
            encountering->had_inline_region |=
                region->size == 1 && (region->flags & PARALLEL_INVOKER_PROGRAM);
        }
        if (implicit_task != NULL) {
            implicit_task->had_serial_region |= region->size == 1;
        }
    } else if (task != NULL && scope->type == EVENT_implicit_task && is_implicit(task)) {
        region = find_region(now, task->region);
        if (region != NULL) {
            region->ended++;
        }
        remove_task(now, task);
    } else if (task != NULL) {
        task->is_on_stack = false;
    }
    /* A worker may end its task long after the region. */
    if (region != NULL && region->has_ended && region->ended >= region->begun) {
        remove_live(now->checker, KEPT_REGION, region->id);
    }
}

static void enter_task(struct moment *now, struct task *task, int64_t implicit_task)
{
    if (!is_implicit(task)) {
        task->implicit_task = implicit_task;
    }
    task->thread = now->event->thread;
    task->has_begun = task->is_on_stack = true;
    task->came_from_no_task = now->event->task == NULL_DATA || now->thread->scopes.count == 1;
    restore_scopes(now, task);
}

static void step_scopes(struct moment *now)
{
    struct scopes *scopes = &now->thread->scopes;
    const int64_t implicit_task = now->implicit_task ? now->implicit_task->id : 0;
    for (size_t i = scopes->count; i-- > now->step.abandoned - now->step.closes;) {
        leave_scope(now, &scopes->items[i]);
    }
    if (!scopes_take_step(scopes, now->step, now->event)) {
        now->checker->gap = arena_format(
            &now->checker->texts, "a thread was inside more than %d scopes", DEEPEST_NESTING);
    } else if (now->step.opens) {
        scopes->items[scopes->count - 1].note = now->site;
        if (now->next != NULL) {
            enter_task(now, now->next, implicit_task);
        }
    }
}

/* A thread that OpenMP does not know has no end, so it is retired at its first event. */
static void retire_thread(const struct moment *now)
{
    struct checker *checker = now->checker;
    const int64_t number = retire(&checker->ended_threads, now->event->thread);
    struct thread *oldest = find_live(checker, KEPT_THREAD, number);
    if (oldest && oldest != now->thread && oldest->scopes.count == 0 &&
        (oldest->has_ended || oldest->kind == 0)) {
        free(oldest->scopes.items);
        remove_live(checker, KEPT_THREAD, number);
    }
}

static void note_on_thread(const struct moment *now)
{
    const struct event *event = now->event;
    struct thread *thread = now->thread;
    if (event->type == EVENT_thread_begin) {
        thread->kind = event->kind;
        thread->has_ended = false;
        now->checker->initial_threads += event->kind == THREAD_INITIAL;
    } else if (event->type == EVENT_thread_end) {
        now->checker->initial_threads -= thread->kind == THREAD_INITIAL && !thread->has_ended;
        thread->has_ended = true;
        retire_thread(now);
    } else if (thread->last.type == EVENT_none) {
        retire_thread(now);
    }
    thread->working_samples = 0;
    thread->last = (__typeof__(thread->last)){event->type,  event->endpoint, event->kind,
                                              event->flags, event->next,     now->site};
}

static void note_on_tasks(const struct moment *now)
{
    const struct event *event = now->event;
    if (event->type == EVENT_parallel_begin) {
        begin_region(now);
    } else if (is_begin(event, EVENT_implicit_task)) {
        begin_implicit_task(now);
    } else if (event->type == EVENT_task_create && (event->flags & TASK_MERGED) && now->running) {
        merge_task(now);
    } else if (event->type == EVENT_task_create) {
        create_task(now);
    } else if (event->type == EVENT_task_schedule && now->subject) {
        now->subject->is_detached |= event->kind == STATUS_DETACH;
        now->subject->is_fulfilled |= event->kind == STATUS_LATE_FULFILL;
    } else if (event->type == EVENT_cancel && now->subject) {
        now->subject->is_discarded |= (event->flags & CANCEL_DISCARDED_TASK) != 0;
    }
}

void model_advance(struct moment *now)
{
    const bool completes = now->subject && completes_task(now);
    note_on_thread(now);
    note_on_tasks(now);
    if (is_callback_of(now->event, SCOPE_CALLBACKS)) {
        step_scopes(now);
    }
    if (completes) {
        complete_task(now, now->subject);
    }
}
