/* The frames by which a sampling tool cuts the runtime out of a stack. Stacks grow downwards. */
#include "rule.h"

#define STALE_ENTER_BUGS \
    BUG_parallel_enter_frame_stale, BUG_depend_enter_frame_stale, BUG_taskloop_helper_frame_wrong

RULE(frame_is_on_stack, HARM_DATA, "33.15",
     "A running task's enter_frame lies between the stack pointer and its exit_frame, and that on "
     "its thread's stack.",
     .needs = TASKS_KNOWN,
     .bugs = {BUG_undeferred_frames_invalid, BUG_serial_exit_frame_invalid, STALE_ENTER_BUGS})
RULE(running_task_has_frames, HARM_DATA, "33.15",
     "In its own code, a task that the runtime called has an exit_frame and no enter_frame.",
     .needs = TASKS_KNOWN, .needs_samples = true,
     .bugs = {BUG_undeferred_frames_invalid, BUG_sections_frames_missing,
              BUG_loop_exit_frame_missing, BUG_nested_serial_exit_frame_missing,
              BUG_teams_exit_frame_missing, STALE_ENTER_BUGS})
RULE(suspended_task_has_enter_frame, HARM_DATA, "33.15",
     "A task that has called the runtime has an enter_frame, above the exit_frame of the next.",
     .needs = TASKS_KNOWN,
     .bugs = {BUG_taskgroup_enter_frame_missing, BUG_cancel_barrier_enter_frame_missing,
              BUG_reduction_parallel_frames_missing, BUG_parallel_enter_frame_missing,
              BUG_sections_frames_missing, BUG_undeferred_frames_invalid,
              BUG_taskyield_enter_frame_missing})
RULE(frame_has_flags, HARM_COSMETIC, "33.16", "A frame's flags say which kind of address it is.",
     .needs = TASKS_KNOWN, .bugs = {BUG_frame_flags_invalid})

static bool is_between(uint64_t address, uint64_t low, uint64_t high)
{
    return address >= low && address <= high;
}

static bool is_undeferred(const struct task *task)
{
    return (task->flags & TASK_UNDEFERRED) != 0;
}

/* GCC's code starts a combined construct's region and worksharing with one call. */
static enum bug bug_of_missing_exit(const struct moment *now)
{
    const struct scope *work = scope_in_task(now, EVENT_work);
    if (now->running->had_inline_region && now->region && now->region->size == 1) {
        return BUG_nested_serial_exit_frame_missing;
    }
    if (!is_implicit(now->running)) {
        return is_undeferred(now->running) ? BUG_undeferred_frames_invalid : NO_BUG;
    }
    if (now->region && now->region->is_in_league && now->region->size == 1 &&
        !(now->region->flags & PARALLEL_INVOKER_PROGRAM)) {
        return BUG_teams_exit_frame_missing;
    }
    if (now->running->index != 0 || now->region == NULL ||
        !(now->region->flags & PARALLEL_INVOKER_PROGRAM) || work == NULL) {
        return NO_BUG;
    }
    if (work->kind == WORK_SECTIONS) {
        return BUG_sections_frames_missing;
    }
    return is_loop_kind(work->kind) ? BUG_loop_exit_frame_missing : NO_BUG;
}

static bool check_exit_frame(struct moment *now, const struct task_answer *task)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    if (task->exit_frame != 0 &&
        !is_between(task->exit_frame, inquiry->stack_pointer, inquiry->stack_end)) {
        BREACH(now, &frame_is_on_stack,
               is_undeferred(now->running) ? BUG_undeferred_frames_invalid : NO_BUG,
               "a running task's exit_frame is not on its stack");
        return false;
    }
    if (task->exit_frame == 0 && inquiry->in_user_code && !(now->running->flags & TASK_INITIAL)) {
        BREACH(now, &running_task_has_frames, bug_of_missing_exit(now),
               "%s runs its code with no exit_frame",
               is_implicit(now->running) ? "an implicit task" : "an explicit task");
        return false;
    }
    return true;
}

/* Two addresses of one frame of the program's, such as its frame pointer and its canonical frame
 * address, can lie in either order. libomp's flags are garbage. */
static bool may_share_frame(const struct moment *now, const struct task_answer *task)
{
    return !now->checker->is_libomp && (task->exit_flags & task->enter_flags & FRAME_APPLICATION) &&
           task->exit_flags != task->enter_flags;
}

static enum bug bug_of_stale_enter(const struct task *task)
{
    if (task->had_split_taskloop) {
        return BUG_taskloop_helper_frame_wrong;
    }
    if (task->last_team_size > 0) {
        return BUG_parallel_enter_frame_stale;
    }
    return task->has_dependences ? BUG_depend_enter_frame_stale : NO_BUG;
}

static void check_enter_frame(struct moment *now, const struct task_answer *task)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    const uint64_t top =
        task->exit_frame && !may_share_frame(now, task) ? task->exit_frame : inquiry->stack_end;
    const struct task *running = now->running;
    if (task->enter_frame == 0) {
        return;
    }
    if (inquiry->in_user_code) {
        BREACH(now, &running_task_has_frames, bug_of_stale_enter(running),
               "a task runs its code with an enter_frame, after %s",
               scope_text(now->thread->last.type, now->thread->last.kind));
    } else if (!is_between(task->enter_frame, inquiry->stack_pointer, top)) {
        const bool is_inline = running == now->implicit_task && now->region &&
                               now->region->size == 1 &&
                               (now->region->flags & PARALLEL_INVOKER_PROGRAM);
        BREACH(now, &frame_is_on_stack,
               is_inline && task->enter_frame > top ? BUG_serial_exit_frame_invalid
                                                    : bug_of_stale_enter(running),
               "at %s, a task's enter_frame is outside its own frames",
               scope_text(now->event->type, now->event->kind));
    }
}

/* For the task that has begun the region. Only GCC's code, which calls a region's body itself, has
 * other entries for some forms. */
static enum bug bug_of_missing_enter(const struct region *region)
{
    if (region == NULL || !(region->flags & PARALLEL_INVOKER_PROGRAM)) {
        return BUG_parallel_enter_frame_missing;
    }
    if (region->reduces_tasks) {
        return BUG_reduction_parallel_frames_missing;
    }
    return region->is_combined ? BUG_sections_frames_missing : BUG_parallel_enter_frame_missing;
}

/* libomp begins the taskgroup of a region's task reduction itself, and GCC's code starts a combined
 * construct with one call. */
static void note_form_of_region(const struct moment *now, struct region *region)
{
    const struct event *event = now->event;
    region->reduces_tasks |= event->type == EVENT_sync_region && event->kind == SYNC_TASKGROUP &&
                             now->message->inquiry.standing == CODE_OF_RUNTIME;
    region->is_combined |= event->type == EVENT_work && event->code == region->code;
}

/* A runtime can give each task a stack of its own. libomp never does. */
static bool shares_stack(const struct moment *now, const struct task_answer *task)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    return now->checker->is_libomp ||
           is_between(task->enter_frame, inquiry->stack_pointer, inquiry->stack_end);
}

static void check_suspended(struct moment *now, const struct task_answer *task)
{
    const struct task_answer *below = task + 1;
    const struct scopes *scopes = &now->thread->scopes;
    const struct scope *scope = &scopes->items[running_task_depth(scopes) - 2]; /* of `below` */
    const bool is_in_barrier =
        (scope->type == EVENT_sync_region || scope->type == EVENT_sync_region_wait) &&
        is_barrier_kind(scope->kind);
    enum bug bug = NO_BUG;
    if (scope->type == EVENT_sync_region_wait && scope->kind == SYNC_TASKGROUP) {
        bug = BUG_taskgroup_enter_frame_missing;
    } else if (is_in_barrier && scope->kind == SYNC_BARRIER_IMPLEMENTATION) {
        bug = BUG_cancel_barrier_enter_frame_missing;
    } else if (scope->type == EVENT_parallel_begin) {
        bug = bug_of_missing_enter(now->region);
    } else if (is_undeferred(now->running)) {
        bug = BUG_undeferred_frames_invalid;
    } else if (scope[1].kind == STATUS_YIELD && scope->type != EVENT_sync_region_wait) {
        bug = BUG_taskyield_enter_frame_missing;
    }
    /* In its closing barrier a task has returned to the runtime, and has no frames left. */
    if (below->enter_frame == 0 && !(is_in_barrier && below->exit_frame == 0)) {
        BREACH_AT(now, scope->note ? scope->note : now->site, &suspended_task_has_enter_frame, bug,
                  "a task has no enter_frame while it is suspended in %s",
                  scope_text(scope->type, scope->kind));
    } else if (below->enter_frame != 0 && task->exit_frame != 0 && shares_stack(now, below) &&
               !is_between(below->enter_frame, task->exit_frame, now->message->inquiry.stack_end)) {
        const enum bug stale = bug == BUG_reduction_parallel_frames_missing ? bug : NO_BUG;
        BREACH(now, &suspended_task_has_enter_frame,
               is_undeferred(now->running) ? BUG_undeferred_frames_invalid : stale,
               "a task that is suspended in %s has an enter_frame that is not above the next task",
               scope_text(scope->type, scope->kind));
    }
}

CHECK(check_frames, STAGE_DETAILS, .message = ANY_INQUIRY)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    const struct task_answer *task = &inquiry->tasks[0];
    const int position = FRAME_CFA | FRAME_FRAMEPOINTER;
    if (now->region != NULL) {
        note_form_of_region(now, now->region);
    }
    now->entry_point = "ompt_get_task_info";
    /* A task in its closing barrier has left its frames, and a merged one has none of its own. */
    if (inquiry->levels == 0 ||
        (now->event->type == EVENT_sync_region && is_closing_barrier_kind(now->event->kind)) ||
        !has_settled_answers(now) || task->task != now->running->id || now->running->last_merged ||
        inquiry->stack_end == 0 || !check_exit_frame(now, task)) {
        return;
    }
    check_enter_frame(now, task);
    if (inquiry->levels > 1 && task[1].task == task_below(now) && task[1].task != 0 &&
        !(now->region && (now->region->is_wrapper || now->region->is_helpers))) {
        check_suspended(now, task);
    }
    if ((task->exit_frame && !(task->exit_flags & position)) ||
        (task->enter_frame && !(task->enter_flags & position))) {
        BREACH_AT(now, 0, &frame_has_flags, BUG_frame_flags_invalid,
                  "a frame's flags do not say which address it is");
    }
}
