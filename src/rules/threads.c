/* Threads and the tool itself, from birth to end. */
#include "rule.h"

RULE(thread_begins_first, HARM_STRUCTURE, "34.1.3",
     "An OpenMP thread has one thread_begin, before its other events.", .about = ON(thread_begin),
     .bugs = {BUG_helper_thread_begin_missing, BUG_flush_before_thread_begin})
RULE(
    thread_ends_last, HARM_STRUCTURE, "34.1.4",
    "A thread_end is its thread's last event, and the initial thread's comes before the finalizer.",
    .about = ON(thread_end), .bugs = {BUG_finalize_overdue_events_lost})
RULE(finalizer_comes_last, HARM_STRUCTURE, "34.1.2", "No callback follows the tool's finalizer.",
     .bugs = {BUG_device_finalize_late, BUG_events_after_finalize})

/* Any thread may fulfill an event, and devices come and go outside OpenMP's threads. */
static bool needs_thread(const struct event *event)
{
    const bool fulfills = event->kind == STATUS_EARLY_FULFILL || event->kind == STATUS_LATE_FULFILL;
    return !(event->type >= EVENT_device_initialize && event->type <= EVENT_device_unload) &&
           !(event->type == EVENT_task_schedule && fulfills) &&
           plain_form(event->type) != EVENT_target_data_op;
}

static void check_event_of_thread(struct moment *now)
{
    const struct event *event = now->event;
    struct thread *thread = now->thread;
    const char *name = event_type_name(event->type);
    if (event->type == EVENT_thread_begin) {
        if (thread->kind != 0 && !thread->has_ended) {
            BREACH(now, &thread_begins_first, NO_BUG, "a thread begins a second time");
        }
    } else if (thread->has_ended) {
        BREACH(now, &thread_ends_last, NO_BUG, "%s comes after its thread's thread_end", name);
    } else if (!thread->has_events) {
        const bool is_helper = event->type == EVENT_parallel_begin && begins_helpers(now);
        const enum bug other = event->type == EVENT_flush ? BUG_flush_before_thread_begin : NO_BUG;
        BREACH(now, &thread_begins_first, is_helper ? BUG_helper_thread_begin_missing : other,
               "a thread's first event is %s", name);
    }
    thread->has_events = true;
}

CHECK(check_life, STAGE_THREADS, ALL_CALLBACKS)
{
    const struct event *event = now->event;
    const bool is_in_life = now->thread->has_events && !now->thread->has_ended;
    if (now->checker->is_finalized) {
        BREACH(now, &finalizer_comes_last,
               event->type == EVENT_device_finalize ? BUG_device_finalize_late
                                                    : BUG_events_after_finalize,
               "%s comes after the finalizer", event_type_name(event->type));
    } else if ((!is_in_life || event->type == EVENT_thread_begin) && needs_thread(event)) {
        check_event_of_thread(now);
    }
}

/* A pool of workers may outlive the finalizer. But libomp ends its workers when the program exits,
 * and ompt_finalize_tool has to send the same events. */
static void check_ended(void *object, void *moment)
{
    const struct thread *thread = object;
    struct moment *now = moment;
    const bool is_overdue = now->checker->is_libomp && was_finalized_early(now->checker);
    const bool is_own = thread == now->thread && thread->kind == THREAD_INITIAL;
    if (thread->kind != 0 && !thread->has_ended && (is_overdue || is_own)) {
        BREACH_AT(now, 0, &thread_ends_last, is_overdue ? BUG_finalize_overdue_events_lost : NO_BUG,
                  "a thread of the kind %s has not ended when the tool is finalized",
                  value_text(EVENT_thread_begin, FIELD_kind, thread->kind));
    }
}

/* A runtime cannot end a thread that the program still has, nor its workers. */
CHECK(check_all_ended, STAGE_THREADS, .message = EVENT_finalize)
{
    if (now->checker->initial_threads <= !now->thread->has_ended) {
        table_visit(&now->checker->live, KEPT_THREAD, check_ended, now);
    }
}
