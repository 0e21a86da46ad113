/* Places a message in the model, and answers the rules' questions about that place. */
#include "model.h"

#include "ompt/libomp.h"

const struct scope *scope_in_task(const struct moment *now, enum event_type type)
{
    const struct scopes *scopes = &now->thread->scopes;
    for (size_t i = scopes->count; i > 0 && !is_task_scope(&scopes->items[i - 1]); i--) {
        if (plain_form(scopes->items[i - 1].type) == type) {
            return &scopes->items[i - 1];
        }
    }
    return NULL;
}

static int64_t task_at(const struct scopes *scopes, size_t depth)
{
    return depth > 0 ? scopes->items[depth - 1].task : 0;
}

int64_t task_below(const struct moment *now)
{
    const struct scopes *scopes = &now->thread->scopes;
    const size_t running = running_task_depth(scopes);
    return running > 0 ? task_at(scopes, scopes->items[running - 1].outer_task_depth) : 0;
}

bool completes_task(const struct moment *now)
{
    const struct event *event = now->event;
    const struct task *task = now->subject;
    if (task == NULL || is_implicit(task) || task->is_complete) {
        return false;
    }
    /* A discarded task need never be switched to. */
    if (event->type == EVENT_cancel) {
        return (event->flags & CANCEL_DISCARDED_TASK) && !task->is_on_stack;
    }
    if (event->type != EVENT_task_schedule) {
        return false;
    }
    /* A fulfill on another thread can overtake the detach. */
    if (event->kind == STATUS_DETACH) {
        return task->is_fulfilled;
    }
    if (event->kind == STATUS_LATE_FULFILL) {
        return task->is_detached;
    }
    return status_ends_task(event->kind) || event->kind == STATUS_TASKWAIT_COMPLETE;
}

bool begins_wrapper(const struct moment *now)
{
    return now->checker->is_libomp &&
           begins_team_wrapper(&now->thread->scopes, now->event->flags, now->event->code != 0);
}

bool begins_helpers(const struct moment *now)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    const bool is_called_by_runtime =
        inquiry->standing == CODE_OF_RUNTIME && inquiry->caller.object == NO_OBJECT;
    return now->checker->is_libomp &&
           begins_helper_team(&now->thread->scopes, now->event->flags, is_called_by_runtime);
}

bool is_serial_region_in_task(const struct moment *now)
{
    const struct region *region = now->region;
    return region && (region->is_in_serial_region_of_task ||
                      (region->size == 1 && region->is_in_explicit_task));
}

bool is_current_region(const struct moment *now, int64_t id)
{
    const struct task *task = now->implicit_task;
    const struct region *region = now->region;
    if (id == task->region || id == task->region_alias) {
        return true;
    }
    /* No event begins the region around an initial task, and ompt_get_task_info gives NULL. */
    if (task->flags & TASK_INITIAL) {
        return id <= UNSET_DATA;
    }
    /* It is not settled which region a target task has, nor which libomp's extra one is. */
    return (now->running != task && id == now->running->region) ||
           (region && (region->is_helpers || region->is_wrapper));
}

bool has_settled_answers(const struct moment *now)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    if (!(inquiry->has_tasks || inquiry->has_region || inquiry->has_state) ||
        now->implicit_task == NULL || now->is_broken || inquiry->wild != WILD_NONE) {
        return false;
    }
    /* The runtime calls the program's code to reduce, and to copy a task's or a thread's data. */
    if (now->event->type == WATCH_sample) {
        const struct scope *top = now->top;
        return inquiry->in_user_code && top->type != EVENT_reduction &&
               top->type != EVENT_parallel_begin && top->type != EVENT_sync_region_wait &&
               !(top->type == EVENT_sync_region && is_barrier_kind(top->kind)) &&
               !(top->type == EVENT_work && top->kind == WORK_TASKLOOP);
    }
    /* A worker leaves its closing barrier when the region is long gone. */
    return !scope_in_task(now, EVENT_parallel_begin) &&
           !(is_end(now->event, EVENT_sync_region) && is_barrier_kind(now->event->kind));
}

static packed_site nearest_site(const struct moment *now)
{
    const struct message *message = now->message;
    const struct event *event = now->event;
    const bool is_own =
        !is_runtime_place(event->place) && message->inquiry.standing != CODE_OF_OTHER_CALL;
    if (is_own && message->object != NO_OBJECT && event->type != EVENT_start_tool) {
        return pack_site((struct site){message->offset, message->object});
    }
    if (message->inquiry.caller.object != NO_OBJECT) {
        return pack_site(message->inquiry.caller);
    }
    if (now->step.opens && (now->next || now->joined)) {
        return now->next ? now->next->site : now->joined->site;
    }
    if (now->subject && (event->type == EVENT_dependences || event->type == EVENT_task_schedule)) {
        return now->subject->site;
    }
    return now->top ? now->top->note : 0;
}

/* A merged task has a task_create, and no event tells when it ends. So its id stands for the task
 * on the thread's stack that it was merged into. */
static void replace_merged_id(const struct moment *now, int64_t *id)
{
    const struct scopes *scopes = &now->thread->scopes;
    for (size_t i = scopes->count; i-- > 0 && *id > UNSET_DATA && !find_task(now, *id);) {
        const struct scope *scope = &scopes->items[i];
        const struct task *task = is_task_scope(scope) ? find_task(now, scope->task) : NULL;
        if (task != NULL && *id >= task->first_merged && *id <= task->last_merged) {
            *id = task->id;
        }
    }
}

static const struct message *with_merged_ids_replaced(struct moment *now,
                                                      const struct message *original)
{
    struct message *message = &now->translated;
    *message = *original;
    replace_merged_id(now, &message->event.task);
    replace_merged_id(now, &message->event.parent);
    replace_merged_id(now, &message->event.next);
    for (int level = 0; level < INQUIRY_LEVELS; level++) {
        replace_merged_id(now, &message->inquiry.tasks[level].task);
    }
    return message;
}

static struct thread *thread_of(struct checker *checker, int64_t number)
{
    struct thread *thread = find_live(checker, KEPT_THREAD, number);
    checker->thread_count = number < checker->thread_count ? checker->thread_count : number + 1;
    return thread ? thread : add_live(checker, KEPT_THREAD, number, sizeof *thread);
}

bool ends_unannounced_region(const struct moment *now)
{
    const struct event *event = now->event;
    if (!now->checker->is_libomp || now->top == NULL || now->region == NULL ||
        !now->region->is_in_league) {
        return false;
    }
    return event->type == EVENT_parallel_end
               ? event->parallel == UNSET_DATA && event->task == now->running->id &&
                     now->top->type != EVENT_parallel_begin
               : event->task == UNSET_DATA && is_end(event, EVENT_implicit_task);
}

/* Where wrong data would make the tracker close scopes that are still open, the rules report the
 * event once, and the model stays as it is. Else every later end would be a finding. */
static struct scope_step step_of(const struct moment *now)
{
    const struct scopes *scopes = &now->thread->scopes;
    if (!is_callback_of(now->event, SCOPE_CALLBACKS & ~now->checker->unpaired)) {
        return (struct scope_step){.abandoned = scopes->count};
    }
    if (ends_unannounced_region(now)) {
        return (struct scope_step){.abandoned = scopes->count, .is_unopened = true};
    }
    struct scope_step step = scopes_step(scopes, now->event);
    if (step.closes && is_switch(now->event) && now->running) {
        const size_t running = running_task_depth(scopes);
        if (step.abandoned <= scopes->items[running - 1].implicit_task_depth) {
            step.closes = now->running != now->implicit_task;
            step.abandoned = step.closes ? running : scopes->count;
        }
    }
    /* A worker may end its task long after the region, but not after it has begun the next. */
    if (is_begin(now->event, EVENT_implicit_task) && now->region && now->region->has_ended &&
        now->running == now->implicit_task) {
        step.abandoned = running_task_depth(scopes) - 1;
    }
    return step;
}

/* On the primary thread the open scope tells, whichever region the event names. */
static struct region *joined_region(const struct moment *now)
{
    const bool is_primary = now->top && now->top->type == EVENT_parallel_begin;
    return find_region(now, is_primary ? now->top->parallel : now->event->parallel);
}

void find_moment(struct moment *now, struct checker *checker, const struct message *message)
{
    now->checker = checker;
    now->thread = thread_of(checker, message->event.thread);
    now->message = checker->had_merged_task ? with_merged_ids_replaced(now, message) : message;
    now->event = &now->message->event;
    const struct event *event = now->event;
    const struct scopes *scopes = &now->thread->scopes;
    struct task *running = find_task(now, task_at(scopes, running_task_depth(scopes)));
    now->running = running;
    now->implicit_task =
        running && !is_implicit(running) ? find_task(now, running->implicit_task) : running;
    now->region = now->implicit_task ? find_region(now, now->implicit_task->region) : NULL;
    now->subject = find_task(now, event->task);
    now->next = find_task(now, event->next);
    if (is_switch(event)) {
        set_aside_suspended_tasks(now);
    }
    now->top = scopes->count > 0 ? &scopes->items[scopes->count - 1] : NULL;
    now->step = step_of(now);
    now->closed = now->step.closes ? &scopes->items[now->step.abandoned - 1] : NULL;
    now->ending = now->closed && event->type == EVENT_parallel_end
                      ? find_region(now, now->closed->parallel)
                      : NULL;
    now->joined = event->type == EVENT_implicit_task ? joined_region(now) : NULL;
    now->site = nearest_site(now);
    now->is_broken = false;
}
