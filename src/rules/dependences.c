/* Dependences: they are announced, have a type, and order sibling tasks. */
#include "rule.h"

RULE(
    dependences_are_announced, HARM_DATA, "34.5.1 and 34.7.1",
    "A task is created with has_dependences if a dependences callback follows, and one does if the "
    "task has to wait for a sibling.",
    .needs = ON(dependences) | TASKS_KNOWN, .about = ON(dependences) | ON(task_create),
    .bugs = {BUG_empty_dependences_flagged})
RULE(dependence_has_type, HARM_DATA, "33.10", "A dependence has the type of its depend clause.",
     .needs = ON(dependences),
     .bugs = {BUG_depend_all_memory_wrong, BUG_undeferred_dependence_type_wrong})
RULE(dependence_is_kept, HARM_DATA, "17.9.5",
     "A task starts after the earlier siblings that it depends on have completed.",
     .needs = ON(dependences) | ON(cancel) | TASKS_KNOWN, .bugs = {BUG_all_memory_not_enforced})
RULE(dependence_links_siblings, HARM_DATA, "34.7.2",
     "The sink of a task_dependence is a task that has dependences and has not started.",
     .needs = TASKS_KNOWN)

/* The tasks of one parent that name one variable. Each waits for all before its own set. */
struct queue {
    int64_t key;
    int64_t kind;
    int64_t last_task;
    uint64_t issued;
    uint64_t before_set;
    uint64_t completed;
};

struct wait {
    struct queue *queue;
    uint64_t completed; /* that it needs */
};

struct waits {
    size_t count;
    size_t capacity;
    bool is_on_all_memory;
    struct wait items[];
};

static void join_queue(const struct moment *now, struct waits *waits, int64_t address, int64_t kind)
{
    const struct task *task = now->subject;
    const int64_t key = (int64_t)((uint64_t)task->parent * UINT64_C(0x9e3779b97f4a7c15)) ^ address;
    struct queue *queue = add_live(now->checker, KEPT_DEPENDENCE_QUEUE, key, sizeof *queue);
    queue->key = key;
    if (queue->last_task == task->id) {
        return;
    }
    if (kind != queue->kind || kind == DEPEND_OUT || kind == DEPEND_INOUT) {
        queue->before_set = queue->issued;
    }
    queue->kind = kind;
    queue->last_task = task->id;
    queue->issued++;
    waits->items[waits->count++] = (struct wait){queue, queue->before_set};
}

/* omp_all_memory is a variable that every task with dependences reads. */
static void add_dependence(const struct moment *now, bool is_usable)
{
    const struct event *event = now->event;
    struct waits *waits = find_live(now->checker, KEPT_DEPENDENCE_WAITS, event->task);
    if (waits == NULL && event->index == 0 && (uint64_t)event->count < MOST_LIVE_OBJECTS) {
        waits = add_live(now->checker, KEPT_DEPENDENCE_WAITS, event->task,
                         sizeof *waits + (((size_t)event->count + 1) * sizeof *waits->items));
        waits->capacity = (size_t)event->count + 1;
    } else if (waits == NULL || event->index == 0 || waits->count + 2 > waits->capacity) {
        return;
    }
    if (event->address == 0 || event->kind >= DEPEND_OUT_ALL_MEMORY) {
        waits->is_on_all_memory |= is_usable || event->address == 0;
    } else if (is_usable) {
        join_queue(now, waits, event->address, event->kind);
    }
    if (event->index == event->count - 1) {
        join_queue(now, waits, 0, waits->is_on_all_memory ? DEPEND_INOUT : DEPEND_IN);
    }
}

CHECK(check_dependence, STAGE_DETAILS, ON(dependences))
{
    const struct event *event = now->event;
    const struct task *task = now->subject;
    const int64_t kind = event->kind;
    const bool is_all_memory = kind == DEPEND_OUT_ALL_MEMORY || kind == DEPEND_INOUT_ALL_MEMORY;
    const bool is_for_tasks = is_all_memory || kind == DEPEND_INOUTSET ||
                              (kind >= DEPEND_IN && kind <= DEPEND_MUTEXINOUTSET);
    if (task == NULL || task->has_begun) {
        if (kind != DEPEND_SOURCE && kind != DEPEND_SINK && !(task && task->last_merged)) {
            BREACH(now, &dependences_are_announced, NO_BUG,
                   "dependences come for %s, which is no new task", id_text("task", event->task));
        }
        return;
    }
    if (!task->has_dependences && event->count > 0) {
        BREACH(now, &dependences_are_announced, NO_BUG,
               "dependences come for a task that was created without");
    }
    /* Before OpenMP 6.0, omp_all_memory had no type of its own. */
    if (event->count > 0 && event->address == 0 && !is_all_memory && now->checker->is_libomp) {
        BREACH(now, &dependence_has_type, BUG_depend_all_memory_wrong,
               "a dependence on no address has no all-memory type");
    } else if (event->count > 0 && !is_for_tasks) {
        BREACH(now, &dependence_has_type,
               task->flags & (TASK_TASKWAIT | TASK_UNDEFERRED)
                   ? BUG_undeferred_dependence_type_wrong
                   : NO_BUG,
               "a task's dependence has the type %s", value_text(event->type, FIELD_kind, kind));
    }
    if (task->has_dependences) {
        add_dependence(now, is_for_tasks);
    }
}

/* A depend clause with an empty iterator may set has_dependences, and has nothing to announce. */
static void check_unannounced(struct moment *now, const struct task *task)
{
    if (task->waits_for_sibling) {
        BREACH_AT(now, task->site, &dependences_are_announced, NO_BUG,
                  "a task has waited for a sibling, and its dependences never came");
    } else if (now->checker->is_libomp) {
        BREACH_AT(now, task->site, &dependences_are_announced, BUG_empty_dependences_flagged,
                  "a task with has_dependences starts, and its dependences never came");
    }
}

static void check_start(struct moment *now, const struct task *task)
{
    const struct waits *waits = find_live(now->checker, KEPT_DEPENDENCE_WAITS, task->id);
    if (waits == NULL) {
        check_unannounced(now, task);
        return;
    }
    for (size_t i = 0; i < waits->count; i++) {
        if (waits->items[i].queue->completed < waits->items[i].completed) {
            BREACH_AT(now, task->site, &dependence_is_kept,
                      i + 1 == waits->count ? BUG_all_memory_not_enforced : NO_BUG,
                      "a task starts before a sibling that it depends on has completed");
            return;
        }
    }
}

static void leave_queues(const struct moment *now)
{
    const struct waits *waits = find_live(now->checker, KEPT_DEPENDENCE_WAITS, now->subject->id);
    for (size_t i = 0; waits && i < waits->count; i++) {
        struct queue *queue = waits->items[i].queue;
        if (++queue->completed == queue->issued) {
            remove_live(now->checker, KEPT_DEPENDENCE_QUEUE, queue->key);
        }
    }
    remove_live(now->checker, KEPT_DEPENDENCE_WAITS, now->subject->id);
}

CHECK(check_link, STAGE_DETAILS, ON(task_dependence))
{
    const struct event *event = now->event;
    struct task *sink = now->next;
    if (sink && sink->last_merged) {
        return;
    }
    if (!sink || sink->has_begun || !sink->has_dependences || event->task == event->next ||
        event->task <= UNSET_DATA) {
        BREACH(now, &dependence_links_siblings, NO_BUG, "%s is said to wait for %s",
               id_text("task", event->next), id_text("task", event->task));
    } else {
        sink->waits_for_sibling = true;
    }
}

/* The task that gets its first switch, or what stands for one; else NULL. */
static const struct task *starting_task(const struct moment *now)
{
    const struct task *next = now->step.opens ? now->next : NULL;
    const struct task *task = now->event->kind == STATUS_TASKWAIT_COMPLETE ? now->subject : next;
    return task && !task->has_begun && !task->is_complete ? task : NULL;
}

/* One switch can complete a task and start its successor. */
CHECK(follow_queues, STAGE_DETAILS, ON(task_schedule) | ON(cancel))
{
    const bool completes = completes_task(now) && now->subject->has_dependences;
    const struct task *starting = starting_task(now);
    if (completes && now->subject != starting) {
        leave_queues(now);
    }
    if (starting && starting->has_dependences) {
        check_start(now, starting);
    }
    if (completes && now->subject == starting) {
        leave_queues(now);
    }
}
