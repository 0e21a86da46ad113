/* Locks, and the critical, atomic and ordered constructs. */
#include "rule.h"

#define MUTEX_CALLBACKS (ON(mutex_acquire) | ON(mutex_acquired) | ON(mutex_released))

RULE(mutex_is_asked_for, HARM_STRUCTURE, "34.7.12",
     "mutex_acquired follows the task's mutex_acquire of the same mutex and kind.",
     .needs = MUTEX_CALLBACKS, .about = MUTEX_CALLBACKS, .bugs = {BUG_ordered_events_broken})
RULE(mutex_wait_ends, HARM_STRUCTURE, "28.3 and 28.5",
     "A task's next event after mutex_acquire is that it has the mutex, unless it only tests.",
     .needs = MUTEX_CALLBACKS, .about = MUTEX_CALLBACKS, .bugs = {BUG_test_lock_kind_wrong})
RULE(mutex_is_released, HARM_STRUCTURE, "34.7.13",
     "Each mutex_acquired has one mutex_released, and each further level of a nestable lock an "
     "end.",
     .needs = MUTEX_CALLBACKS, .about = MUTEX_CALLBACKS | ON(nest_lock),
     .bugs = {BUG_ordered_events_broken})
RULE(mutex_has_wait_id, HARM_DATA, "33.40 and 34.7",
     "An event of a mutex names it with a wait id that is not ompt_wait_id_none.")

enum {
    NO_THREAD = -1
};

/* A release is reported after it took effect, so the next owner can be counted before it. */
struct mutex {
    int64_t kind;
    int64_t owners;
    int64_t levels;
    int64_t holding_thread; /* NO_THREAD once that has let go, or if the owner can move */
    int64_t region;
    packed_site site;
    bool is_retired;
};

static bool must_get_mutex(const struct moment *now, int64_t kind)
{
    return kind != MUTEX_TEST_LOCK && kind != MUTEX_TEST_NEST_LOCK &&
           (kind != MUTEX_NEST_LOCK || is_promised(now, ON(nest_lock)));
}

static void check_asked_for(struct moment *now, const struct mutex_wait *wait)
{
    const struct event *event = now->event;
    if (wait->kind == 0 || wait->wait_id != event->wait_id ||
        (event->type == EVENT_mutex_acquired && wait->kind != event->kind)) {
        BREACH(now, &mutex_is_asked_for,
               event->kind == MUTEX_ORDERED ? BUG_ordered_events_broken : NO_BUG,
               "%s comes without its mutex_acquire", scope_text(event->type, event->kind));
    }
}

static void report_unended_wait(struct moment *now, const struct mutex_wait *wait)
{
    const bool is_lock = wait->kind == MUTEX_LOCK || wait->kind == MUTEX_NEST_LOCK;
    const bool releases =
        now->event->type == EVENT_mutex_released && now->event->wait_id == wait->wait_id;
    BREACH_AT(now, wait->site, &mutex_wait_ends,
              is_lock && !releases ? BUG_test_lock_kind_wrong : NO_BUG,
              "a thread waits for a mutex of the kind %s, and goes on without it",
              value_text(EVENT_mutex_acquire, FIELD_kind, wait->kind));
}

/* A runtime may switch tasks anywhere in an untied one, which then takes its wait along. */
CHECK(follow_wait, STAGE_MUTEXES, ALL_CALLBACKS)
{
    const struct event *event = now->event;
    struct mutex_wait *wait = &now->thread->mutex_wait;
    struct task *next = is_switch(event) ? now->next : NULL;
    if (!is_promised(now, MUTEX_CALLBACKS)) {
        return;
    }
    if (event->type == EVENT_mutex_acquired || is_begin(event, EVENT_nest_lock)) {
        check_asked_for(now, wait);
    } else if (is_switch(event) && is_untied(now->running) && !status_ends_task(event->kind)) {
        now->running->mutex_wait = *wait;
    } else if (wait->kind != 0 && must_get_mutex(now, wait->kind)) {
        report_unended_wait(now, wait);
    }
    wait->kind = 0;
    if (event->type == EVENT_mutex_acquire) {
        *wait = (struct mutex_wait){event->kind, event->wait_id, now->site};
    } else if (next != NULL) {
        *wait = next->mutex_wait;
        next->mutex_wait.kind = 0;
    }
}

static void report_unreleased(struct moment *now, const struct mutex *mutex)
{
    BREACH_AT(now, mutex->site, &mutex_is_released,
              mutex->kind == MUTEX_ORDERED ? BUG_ordered_events_broken : NO_BUG,
              "a mutex of the kind %s is acquired and never released",
              value_text(EVENT_mutex_acquired, FIELD_kind, mutex->kind));
}

/* The ordered constructs of nested regions may share a wait id. */
static void take_mutex(struct moment *now, struct mutex *mutex)
{
    const int64_t region = now->implicit_task ? now->implicit_task->region : 0;
    if (mutex == NULL) {
        mutex = add_live(now->checker, KEPT_MUTEX, now->event->wait_id, sizeof *mutex);
    } else if (mutex->owners > 0 && mutex->holding_thread == now->event->thread &&
               !(mutex->kind == MUTEX_ORDERED && mutex->region != region)) {
        report_unreleased(now, mutex);
        mutex->owners--;
    }
    mutex->kind = now->event->kind;
    mutex->region = region;
    mutex->owners++;
    mutex->holding_thread = is_untied(now->running) ? NO_THREAD : now->event->thread;
    mutex->site = now->site;
}

/* One that nobody holds is kept for a while, as it will likely be taken again. */
static void retire_mutex(const struct moment *now, struct mutex *mutex)
{
    if (mutex->is_retired) {
        return;
    }
    mutex->is_retired = true;
    const int64_t wait_id = retire(&now->checker->idle_mutexes, now->event->wait_id);
    struct mutex *oldest = find_live(now->checker, KEPT_MUTEX, wait_id);
    if (oldest != NULL && oldest->owners == 0) {
        remove_live(now->checker, KEPT_MUTEX, wait_id);
    } else if (oldest != NULL) {
        oldest->is_retired = false;
    }
}

static void release_mutex(struct moment *now, struct mutex *mutex)
{
    const struct event *event = now->event;
    if (mutex == NULL || mutex->owners == 0 ||
        (event->type == EVENT_nest_lock && mutex->levels-- == 0)) {
        BREACH(now, &mutex_is_released, NO_BUG, "%s lets go of a mutex that nobody holds",
               scope_text(event->type, event->kind));
    } else if (event->type == EVENT_mutex_released && --mutex->owners == 0) {
        if (mutex->levels > 0) {
            report_unreleased(now, mutex);
        }
        mutex->levels = 0;
        retire_mutex(now, mutex);
    } else if (event->type == EVENT_mutex_released && mutex->holding_thread == now->event->thread) {
        mutex->holding_thread = NO_THREAD;
    }
}

CHECK(follow_mutex, STAGE_MUTEXES,
      MUTEX_CALLBACKS | ON(nest_lock) | ON(lock_init) | ON(lock_destroy))
{
    const struct event *event = now->event;
    if (event->wait_id == 0) {
        BREACH(now, &mutex_has_wait_id, NO_BUG, "%s has the wait id 0",
               event_type_name(event->type));
        return;
    }
    if (!is_promised(now, MUTEX_CALLBACKS) ||
        is_callback_of(event, now->checker->unpaired & ON(nest_lock))) {
        return;
    }
    struct mutex *mutex = find_live(now->checker, KEPT_MUTEX, event->wait_id);
    if (event->type == EVENT_mutex_acquired) {
        take_mutex(now, mutex);
    } else if (event->type == EVENT_lock_init) {
        remove_live(now->checker, KEPT_MUTEX, event->wait_id);
    } else if (event->type == EVENT_mutex_released || event->endpoint == SCOPE_END) {
        release_mutex(now, mutex);
    } else if (event->type == EVENT_nest_lock && mutex != NULL && mutex->owners > 0) {
        mutex->levels++;
    }
}

/* A program may end with a lock set, and may call exit inside critical. */
static void check_left_over(void *object, void *moment)
{
    const struct mutex *mutex = object;
    struct moment *now = moment;
    if (mutex->owners > 0 && mutex->kind >= MUTEX_CRITICAL &&
        now->checker->exit_stage != EXIT_CALLED) {
        report_unreleased(now, mutex);
    }
}

CHECK(check_all_released, STAGE_MUTEXES, .message = TRACE_exit)
{
    table_visit(&now->checker->live, KEPT_MUTEX, check_left_over, now);
}
