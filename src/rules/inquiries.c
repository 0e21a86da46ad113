/* What the runtime answers when it is asked in a callback, or in a sample of the program's code. */
#include "rule.h"

RULE(pointers_can_be_read, HARM_CRASH, "34 and 36",
     "A pointer that a callback or an entry point gives to the tool is NULL or can be read.",
     .bugs = {BUG_sampled_task_info_invalid, BUG_teams_reduction_task_info_invalid,
              BUG_worker_ancestor_stale, BUG_task_info_serialized_wrong})
RULE(task_info_is_current, HARM_DATA, "36.15",
     "At level 0, ompt_get_task_info gives the running task, with its region and thread number.",
     .needs = TASKS_KNOWN,
     .bugs = {BUG_undeferred_create_context_wrong, BUG_task_info_serialized_wrong,
              BUG_task_info_thread_num_wrong, SWAPPED_DATA_BUGS})
RULE(task_info_has_ancestors, HARM_DATA, "36.15",
     "The next level is the task that began an implicit task's region, or the one below an "
     "explicit task. A worker's implicit task need not have one.",
     .needs = TASKS_KNOWN,
     .bugs = {BUG_worker_ancestor_stale, BUG_untied_schedule_broken,
              BUG_task_info_serialized_wrong})
RULE(parallel_info_is_current, HARM_DATA, "36.14",
     "At level 0, ompt_get_parallel_info gives the innermost region and the size of its team.",
     .needs = TASKS_KNOWN, .bugs = {SWAPPED_DATA_BUGS})
RULE(thread_data_is_kept, HARM_STRUCTURE, "36.6",
     "ompt_get_thread_data gives the data of the thread's thread_begin.", .needs_data = true)

static enum bug bug_of_wild_task_info(const struct moment *now)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    if (now->event->type == WATCH_sample && !inquiry->in_user_code) {
        return BUG_sampled_task_info_invalid;
    }
    if (now->region && now->region->is_wrapper) {
        return BUG_teams_reduction_task_info_invalid;
    }
    if (inquiry->levels > 0 && is_serial_region_in_task(now)) {
        return BUG_task_info_serialized_wrong;
    }
    /* The task that a worker takes for its ancestor may have been freed. */
    return inquiry->levels > 0 && now->thread->kind == THREAD_WORKER ? BUG_worker_ancestor_stale
                                                                     : NO_BUG;
}

static void check_wild(struct moment *now)
{
    static const char *const sources[] = {[WILD_TASK_INFO] = "ompt_get_task_info",
                                          [WILD_PARALLEL_INFO] = "ompt_get_parallel_info",
                                          [WILD_THREAD_DATA] = "ompt_get_thread_data"};
    const struct inquiry *inquiry = &now->message->inquiry;
    now->entry_point = sources[inquiry->wild % LENGTH(sources)];
    BREACH(now, &pointers_can_be_read,
           inquiry->wild == WILD_TASK_INFO ? bug_of_wild_task_info(now) : NO_BUG,
           "%s gives a wild pointer at level %d in %s",
           now->entry_point ? now->entry_point : "a callback", inquiry->levels,
           now->event->type == WATCH_sample ? "a signal handler" : "a callback");
}

/* The thread of a league's task has the number 0 in its own team, and an index in the league. */
static bool has_right_number(const struct moment *now, int number)
{
    return now->region == NULL || now->region->is_wrapper || number == now->implicit_task->index ||
           (is_league(now->region) && number == 0);
}

/* A merged task may have its own flags, and an initial task is an implicit one too. */
static bool has_right_type(const struct moment *now, int flags)
{
    const int64_t types = TASK_INITIAL | TASK_IMPLICIT | TASK_EXPLICIT | TASK_TARGET;
    return (flags & now->running->flags & types) || now->running->last_merged ||
           (is_implicit(now->running) && (flags & TASK_IMPLICIT));
}

static bool check_current_task(struct moment *now)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    const struct task_answer *answer = &inquiry->tasks[0];
    if (inquiry->levels == 0) {
        if (inquiry->next_info == INFO_NONE) {
            BREACH(now, &task_info_is_current, NO_BUG,
                   "ompt_get_task_info knows no task while one runs");
        }
        return false;
    }
    if (answer->task != now->running->id) {
        BREACH(now, &task_info_is_current, bug_of_swapped_data(now),
               "ompt_get_task_info gives %s while task %lld runs", id_text("task", answer->task),
               (long long)now->running->id);
        return false;
    }
    if (!is_current_region(now, answer->parallel)) {
        BREACH(now, &task_info_is_current, bug_of_swapped_data(now),
               "ompt_get_task_info gives %s inside %s", id_text("region", answer->parallel),
               id_text("region", now->implicit_task->region));
    } else if (!has_right_type(now, answer->flags)) {
        const bool is_serial = now->region && now->region->size == 1 && is_implicit(now->running);
        BREACH(now, &task_info_is_current, is_serial ? BUG_task_info_serialized_wrong : NO_BUG,
               "ompt_get_task_info gives the flags %s, not %s",
               value_text(EVENT_task_create, FIELD_flags, answer->flags),
               value_text(EVENT_task_create, FIELD_flags, now->running->flags));
    } else if (!has_right_number(now, answer->thread_number)) {
        BREACH(now, &task_info_is_current, BUG_task_info_thread_num_wrong,
               "ompt_get_task_info gives the thread number %d on thread %lld",
               (int)answer->thread_number, (long long)now->implicit_task->index);
    }
    return true;
}

/* The levels are the tasks on the thread's stack, and a worker's or a fiber's has no other. */
static bool needs_ancestor(const struct moment *now)
{
    return task_below(now) != 0 && now->message->inquiry.stack_end != 0;
}

static void check_ancestor(struct moment *now)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    const struct task *task = now->running;
    const bool has_answer = inquiry->levels > 1;
    const int64_t answer = has_answer ? inquiry->tasks[1].task : NULL_DATA;
    if (task->parent == 0 || task->last_merged || answer == task->parent ||
        answer == task_below(now) ||
        (!has_answer && (inquiry->next_info != INFO_NONE || !needs_ancestor(now)))) {
        return;
    }
    enum bug bug = NO_BUG;
    if (is_implicit(task) && task->index != 0) {
        bug = BUG_worker_ancestor_stale;
    } else if (is_untied(task) && answer == task->id) {
        bug = BUG_untied_schedule_broken;
    } else if (now->region && now->region->size == 1) {
        bug = BUG_task_info_serialized_wrong;
    }
    BREACH(now, &task_info_has_ancestors, bug, "the ancestor of %s is %s, not task %lld",
           is_implicit(task) ? "an implicit task" : "an explicit task", id_text("task", answer),
           (long long)(is_implicit(task) ? task->parent : task_below(now)));
}

/* An initial task may count as outside any region, and a parallel_begin as inside its new one. */
static void check_region(struct moment *now)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    const struct region *region = now->region;
    const bool is_available = inquiry->region_info == INFO_AVAILABLE;
    const bool is_new =
        now->event->type == EVENT_parallel_begin && inquiry->region == now->event->parallel;
    if ((inquiry->region_info == INFO_NONE && !(now->implicit_task->flags & TASK_INITIAL)) ||
        (is_available && !is_new && !is_current_region(now, inquiry->region))) {
        BREACH(now, &parallel_info_is_current, bug_of_swapped_data(now),
               "ompt_get_parallel_info gives %s inside %s",
               is_available ? id_text("region", inquiry->region) : "no region",
               id_text("region", now->implicit_task->region));
    } else if (is_available && region && inquiry->region == region->id &&
               inquiry->team_size != region->size &&
               !(is_league(region) && inquiry->team_size == 1)) {
        BREACH(now, &parallel_info_is_current, NO_BUG,
               "ompt_get_parallel_info gives a team of %d where the tasks say %lld",
               (int)inquiry->team_size, (long long)region->size);
    }
}

static void check_answers(struct moment *now)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    if (inquiry->has_tasks && check_current_task(now)) {
        check_ancestor(now);
    }
    now->entry_point = "ompt_get_parallel_info";
    if (inquiry->has_region) {
        check_region(now);
    }
}

CHECK(report_wild_argument, STAGE_IDS, .message = WATCH_wild)
{
    const int64_t callback = now->event->kind;
    add_breach(now, (struct origin){now->site, UINT64_C(1) << (callback & 63)},
               &pointers_can_be_read, NO_BUG, "the %s callback gets a wild pointer",
               event_type_name(callback));
    suppress_followups(now);
}

CHECK(check_inquiry, STAGE_IDS, .message = ANY_INQUIRY)
{
    const struct event *event = now->event;
    const struct inquiry *inquiry = &now->message->inquiry;
    now->entry_point = "ompt_get_task_info";
    if (event->type == EVENT_task_create && inquiry->levels > 0 &&
        inquiry->tasks[0].task == event->task) {
        /* That task has no ancestors yet, so the next level can be anything. */
        BREACH(now, &task_info_is_current,
               event->flags & TASK_UNDEFERRED ? BUG_undeferred_create_context_wrong : NO_BUG,
               "ompt_get_task_info gives the task that is being created");
    } else if (inquiry->wild != WILD_NONE) {
        check_wild(now);
    } else if (inquiry->lost_thread_data && !now->thread->has_ended) {
        now->entry_point = "ompt_get_thread_data";
        BREACH(now, &thread_data_is_kept, NO_BUG, "ompt_get_thread_data gives other data");
    } else if (has_settled_answers(now)) {
        check_answers(now);
    }
}
