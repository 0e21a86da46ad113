/* The runtime as a whole: it passes values that exist, reaches its tool, and stays alive. */
#include "rule.h"

#include <signal.h>
#include <string.h>

RULE(values_are_defined, HARM_DATA, "33",
     "An endpoint, kind or status is one of its enumeration, and flags say what a region or task "
     "is.",
     .bugs = {BUG_parallel_flags_missing})
RULE(promised_callbacks_come, HARM_STRUCTURE, "32.2.4",
     "A callback that registered with ompt_set_always comes for each of its events.",
     .bugs = {BUG_target_callbacks_silent})
RULE(runtime_survives, HARM_CRASH, "32",
     "The runtime does not die in a valid program, with or without a tool.",
     .bugs = {BUG_undeferred_dependence_type_wrong, BUG_critical_after_finalize_crashes,
              BUG_lock_after_finalize_crashes, BUG_error_without_message_crashes,
              BUG_taskwait_depend_aborts})

#define IN_TASK_CALLBACKS \
    (ON(parallel_begin) | ON(work) | ON(masked) | ON(sync_region) | ON(task_create))

static bool has_defined_kind(const struct event *event)
{
    static const int8_t highest[LAST_CALLBACK + 1] = {
        [EVENT_thread_begin] = THREAD_UNKNOWN,
        [EVENT_task_schedule] = STATUS_TASKWAIT_COMPLETE,
        [EVENT_work] = WORK_LOOP_OTHER,
        [EVENT_dispatch] = DISPATCH_DISTRIBUTE_CHUNK,
        [EVENT_sync_region] = SYNC_BARRIER_TEAMS,
        [EVENT_reduction] = SYNC_REDUCTION,
        [EVENT_mutex_acquire] = MUTEX_ORDERED,
        [EVENT_mutex_released] = MUTEX_ORDERED,
        [EVENT_lock_init] = MUTEX_NEST_LOCK,
        [EVENT_error] = SEVERITY_FATAL,
        [EVENT_target] = TARGET_UPDATE_NOWAIT,
        [EVENT_target_data_op] = DATA_TRANSFER_RECT_ASYNC};
    const int8_t limit = highest[plain_form(event->type)];
    return limit == 0 || (event->kind >= 1 && event->kind <= limit);
}

CHECK(check_values, STAGE_PROMISES, ALL_CALLBACKS)
{
    const struct event *event = now->event;
    const int64_t flags = event->flags;
    const bool is_unnamed = (event->type == EVENT_parallel_begin &&
                             !(flags & PARALLEL_LEAGUE) == !(flags & PARALLEL_TEAM)) ||
                            (event->type == EVENT_task_create &&
                             !(flags & (TASK_EXPLICIT | TASK_TARGET | TASK_TASKWAIT)));
    if (!has_defined_kind(event)) {
        BREACH(now, &values_are_defined, NO_BUG, "%s has the kind %lld",
               event_type_name(event->type), (long long)event->kind);
    } else if (is_unnamed) {
        const bool lacks_both =
            event->type == EVENT_parallel_begin && !(flags & (PARALLEL_LEAGUE | PARALLEL_TEAM));
        BREACH(now, &values_are_defined, lacks_both ? BUG_parallel_flags_missing : NO_BUG,
               "%s has the flags %s", event_type_name(event->type),
               value_text(event->type, FIELD_flags, flags));
    } else if ((event->endpoint < SCOPE_BEGIN || event->endpoint > SCOPE_BEGINEND) &&
               is_callback_of(event, SCOPE_CALLBACKS | ON(nest_lock)) &&
               event_type_has(event->type, FIELD_endpoint)) {
        BREACH(now, &values_are_defined, NO_BUG, "%s has the endpoint %lld",
               event_type_name(event->type), (long long)event->endpoint);
    }
}

/* Until this callback comes, the rules that need it do not apply. */
static void report_missing(struct moment *now, enum event_type missing)
{
    const uint64_t callback = UINT64_C(1) << missing;
    if (!(now->checker->absent & callback)) {
        add_breach(now, (struct origin){now->site, callback}, &promised_callbacks_come, NO_BUG,
                   "%s comes without the %s that precedes it", event_type_name(now->event->type),
                   event_type_name(missing));
    }
    now->checker->absent |= callback & ~now->checker->seen;
}

/* Whether a construct begins on an OpenMP thread, where no implicit task has begun for it. */
static bool lacks_implicit_task(const struct moment *now)
{
    const struct event *event = now->event;
    const struct thread *thread = now->thread;
    return is_callback_of(event, IN_TASK_CALLBACKS) && event->endpoint != SCOPE_END &&
           (thread->kind == THREAD_INITIAL || thread->kind == THREAD_WORKER) &&
           !thread->has_ended && (now->top == NULL || now->top->type == EVENT_parallel_begin) &&
           !is_own_barrier(event);
}

/* Some events prove that another has occurred. */
CHECK(check_promises, STAGE_PROMISES, IN_TASK_CALLBACKS | ON(thread_end) | ON(task_schedule))
{
    const struct event *event = now->event;
    const bool ends_initial_thread =
        event->type == EVENT_thread_end && now->thread->kind == THREAD_INITIAL;
    if (lacks_implicit_task(now) ||
        (ends_initial_thread && !(now->checker->seen & ON(implicit_task)))) {
        report_missing(now, EVENT_implicit_task);
    }
    if (is_switch(event) && event->next != NULL_DATA && now->next == NULL &&
        !(now->checker->seen & ON(task_create))) {
        report_missing(now, EVENT_task_create);
    }
}

CHECK(report_disconnected, STAGE_PROMISES, .message = WATCH_disconnected)
{
    const struct origin targets = {0, ON(target) | ON(target_emi) | ON(device_initialize)};
    add_breach(now, targets, &promised_callbacks_come, BUG_target_callbacks_silent,
               "the offload runtime did not find libomp.so, so it dispatches no callback");
}

static enum bug bug_of_death(const struct moment *now)
{
    const char *entry = now->event->name;
    const bool waits = strstr(entry, "wait_dep") != NULL || strcmp(entry, "GOMP_task") == 0;
    /* The overrun array is freed right after that callback, and its garbage may look right. */
    if (now->checker->was_named[BUG_undeferred_dependence_type_wrong] ||
        (waits && now->thread->last.type == EVENT_dependences)) {
        return BUG_undeferred_dependence_type_wrong;
    }
    if (now->checker->is_finalized && strstr(entry, "critical") != NULL) {
        return BUG_critical_after_finalize_crashes;
    }
    if (now->checker->is_finalized) {
        return strstr(entry, "lock") ? BUG_lock_after_finalize_crashes : NO_BUG;
    }
    if (strcmp(entry, "__kmpc_error") == 0 && now->event->value == SIGSEGV) {
        return BUG_error_without_message_crashes;
    }
    return waits && now->event->value == SIGABRT ? BUG_taskwait_depend_aborts : NO_BUG;
}

CHECK(check_death, STAGE_PROMISES, .message = WATCH_death)
{
    const struct event *event = now->event;
    if (event->kind == EVENT_none && is_runtime_place(event->place) &&
        !(now->thread->last.type == EVENT_error && now->thread->last.kind == SEVERITY_FATAL)) {
        BREACH(now, &runtime_survives, bug_of_death(now), "the runtime dies of signal %d%s%s",
               (int)event->value, event->name[0] ? " in " : "", event->name);
    }
}
