/* What the events so far say of a process: its threads, regions and tasks that are still alive. */
#ifndef RULES_MODEL_H
#define RULES_MODEL_H

#include "base/arena.h"
#include "base/table.h"
#include "ompt/bugs.h"
#include "ompt/scopes.h"
#include "tool/channel.h"

enum {
    MOST_LIVE_OBJECTS = 1000000,
    MOST_INDICES = 1024, /* thread numbers from here on are not tested for being unique */
    MOST_RETIRED = 64,
    CACHE_BITS = 7,
    OPENMP_5_1 = 202011
};

/* The callbacks that can open, close or change a scope. */
#define SCOPE_CALLBACKS                                                                   \
    (ON(thread_end) | ON(parallel_begin) | ON(parallel_end) | ON(task_schedule) |         \
     ON(implicit_task) | ON(work) | ON(masked) | ON(sync_region) | ON(sync_region_wait) | \
     ON(reduction) | ON(cancel) | ON(target) | ON(target_emi) | ON(target_data_op_emi) |  \
     ON(target_submit_emi))

/* A struct site in one number; 0 for none. */
typedef int64_t packed_site;

/* The breaches of one rule, of one kind, at one place. */
struct finding {
    const struct rule *rule;
    const char *probe;        /* NULL if no probe has its pattern */
    const char *finding_kind; /* the format of its messages */
    const char *message;      /* of the first */
    uint64_t callbacks;       /* that are wrong, extra or missing; 0 for an answer */
    const char *entry_point;  /* that gave a wrong answer, or NULL */
    struct site site;
    uint64_t count;
    uint64_t first; /* the numbers of the events, from 1 */
    uint64_t last;
    int64_t thread;       /* of the last */
    struct finding *next; /* in the order of their firsts */
};

struct checked {
    struct finding *findings;
    uint64_t events;
    uint64_t samples;
    uint64_t consequences; /* breaches that followed from a finding, and are part of none */
};

/* The ids of the last few objects that are over, and that a late event may still name. */
struct retired {
    int64_t ids[MOST_RETIRED];
    size_t count;
};

/* What the rules keep beside the model; see add_live. */
enum kept {
    KEPT_THREAD,
    KEPT_REGION,
    KEPT_TASK,
    KEPT_DEPENDENCE_QUEUE,
    KEPT_DEPENDENCE_WAITS,
    KEPT_DEVICE,
    KEPT_ALLOCATION,
    KEPT_DOUBTFUL_COUNT,
    KEPT_MUTEX
};

/* Most lookups are for what was looked up just before. Without this, an event takes a tenth longer.
 */
struct cached_object {
    int64_t key;
    enum kept kind;
    void *object; /* NULL in a free slot */
};

struct checker {
    struct checked results;
    struct finding *last_finding;
    struct table findings_by_place;
    struct table finding_kinds;
    bool was_named[BUG_COUNT];
    struct arena texts;
    const char *gap; /* why the rest cannot be checked, or NULL */
    bool was_cut;    /* that rest is only the runtime's shutdown */

    bool is_libomp;
    bool data_is_the_tools;
    int64_t omp_version;
    int64_t initial_device;
    bool knows_device_count; /* the user's tool has asked ompt_get_num_devices */
    int64_t device_count;
    int64_t devices_used; /* one more than the highest number */
    uint64_t unpromised;  /* the callbacks that the runtime does not always dispatch, */
    uint64_t unpaired;    /* those of them whose begins and ends do not even pair, */
    uint64_t withheld;    /* and those of them that the recorder has not registered */
    uint64_t seen;        /* the callbacks that have come, */
    uint64_t absent;      /* and those that have not, although their events have occurred */

    struct table live; /* by enum kept and id */
    struct cached_object cache[1 << CACHE_BITS];
    struct retired ended_threads;
    struct retired idle_mutexes;
    struct retired discarded_tasks;
    int64_t thread_count;
    int64_t initial_threads;    /* that have not ended */
    int64_t cancel_flags;       /* the constructs for which cancellation was activated, */
    int64_t detected_flags;     /* and detected */
    enum exit_stage exit_stage; /* at the finalizer */
    bool is_finalized;
    bool had_league;
    bool had_merged_task;
    bool was_suppressed; /* so that what is left over at the end proves nothing */
};

/* What all threads of a team must meet equally often. */
struct tally {
    int64_t worksharing;
    int64_t barriers;
    int64_t singles;
};

struct region {
    int64_t id;
    int64_t flags;
    int64_t requested;
    int64_t encountering; /* a task */
    int64_t outer;        /* a region */
    int64_t thread;
    int64_t code;
    packed_site site;
    int64_t size; /* from its first implicit task on */
    int64_t begun;
    int64_t ended;
    int64_t live_tasks; /* explicit ones */
    bool has_ended;
    bool is_suppressed;
    bool is_cancelled;
    bool reduces_tasks;
    bool is_combined; /* with worksharing */
    bool is_in_league;
    bool is_in_explicit_task;
    bool is_in_serial_region_of_task;
    bool is_wrapper; /* libomp's extra one around a team's code */
    bool is_helpers; /* libomp's own, for target tasks */
    struct tally primary;
    struct tally all;
    int64_t executors;
    uint64_t taken_indices[MOST_INDICES / 64];
};

/* A mutex_acquire that nothing has answered yet. */
struct mutex_wait {
    int64_t kind; /* 0 for none */
    int64_t wait_id;
    packed_site site;
};

struct task {
    int64_t id;
    int64_t flags;
    int64_t parent;
    int64_t region;
    int64_t region_alias;  /* what the runtime passes for that region, which can be wrong */
    int64_t implicit_task; /* above which it runs; its own id if it is one */
    int64_t index;         /* of an implicit task */
    int64_t thread;        /* that last ran it */
    int64_t live_children;
    int64_t last_team_size; /* of the last region that it began; 0 before one has ended */
    int64_t first_merged;   /* the ids of the tasks that were merged into it; 0 for none */
    int64_t last_merged;
    int64_t taskloop_count; /* the iterations of the taskloop that made it, or its creator */
    int64_t last_barrier;   /* the kind, if no construct has followed it */
    packed_site last_barrier_site;
    packed_site site;
    bool had_serial_region; /* it, or a task above it, has ended a region of one thread */
    bool had_inline_region; /* it has itself called the code of a region of one thread */
    bool is_of_taskloop;
    bool had_split_taskloop; /* other tasks have created tasks in its name */
    bool has_dependences;
    bool waits_for_sibling;
    bool has_begun;
    bool is_on_stack;
    bool came_from_no_task;
    bool is_detached; /* its code has ended, and its event is not fulfilled */
    bool is_fulfilled;
    bool is_discarded;
    bool is_complete;
    struct mutex_wait mutex_wait; /* while it is suspended */
    struct scopes left_open;      /* likewise */
};

struct thread {
    int64_t kind;        /* 0 without a thread_begin */
    uint64_t last_event; /* its number */
    bool has_events;
    bool has_ended;
    bool is_suppressed;
    size_t suppressed_depth;
    int working_samples; /* in a row, while it waits */
    struct mutex_wait mutex_wait;
    struct scopes scopes; /* each one's note is its site */
    struct {
        int64_t type, endpoint, kind, flags, next;
        packed_site site;
    } last; /* callback */
};

/* One message, and the process just before it. A pointer below `thread` is NULL if not known. */
struct moment {
    const struct message *message;
    const struct event *event;
    struct checker *checker;
    struct thread *thread;
    struct scope_step step;
    const struct scope *top;    /* the thread's innermost scope */
    const struct scope *closed; /* by the event */
    struct region *ending;      /* that a parallel_end closes, whichever it names */
    struct region *joined;      /* that an implicit task begins in */
    struct task *running;
    struct task *implicit_task;
    struct region *region;     /* of the implicit task */
    struct task *next;         /* event->next */
    struct task *subject;      /* event->task */
    packed_site site;          /* the nearest code of the program */
    const char *entry_point;   /* whose answer the rules are looking at, or NULL */
    bool is_broken;            /* it has had its one finding about structure */
    struct message translated; /* holds the message if it has the ids of merged tasks */
};

void find_moment(struct moment *now, struct checker *checker, const struct message *message);
void model_advance(struct moment *now);

/* Objects that last until they are removed, and count towards MOST_LIVE_OBJECTS. Returns the one
 * that has this key, or else a new one, zeroed. */
void *add_live(struct checker *checker, enum kept kind, int64_t key, size_t size);

void remove_live(struct checker *checker, enum kept kind, int64_t key);

static inline struct cached_object *cache_slot(struct checker *checker, enum kept kind, int64_t key)
{
    const uint64_t hash = ((uint64_t)key + ((uint64_t)kind << 32)) * UINT64_C(0x9e3779b97f4a7c15);
    return &checker->cache[hash >> (64 - CACHE_BITS)];
}

static inline void *find_live(struct checker *checker, enum kept kind, int64_t key)
{
    struct cached_object *slot = cache_slot(checker, kind, key);
    if (slot->key != key || slot->kind != kind || slot->object == NULL) {
        *slot = (struct cached_object){key, kind, table_find(&checker->live, kind, (uint64_t)key)};
    }
    return slot->object;
}

/* Adds an id, and returns the one that this pushes out, or NULL_DATA. */
int64_t retire(struct retired *retired, int64_t id);

static inline struct task *find_task(const struct moment *now, int64_t id)
{
    return id > UNSET_DATA ? find_live(now->checker, KEPT_TASK, id) : NULL;
}

static inline struct region *find_region(const struct moment *now, int64_t id)
{
    return id > UNSET_DATA ? find_live(now->checker, KEPT_REGION, id) : NULL;
}

/* The innermost open scope of one type within the running task, or NULL. */
const struct scope *scope_in_task(const struct moment *now, enum event_type type);

/* The task that the thread suspended for the running one; 0 if there is none. */
int64_t task_below(const struct moment *now);

/* Whether the region, or one around it, has one thread and was begun by an explicit task. */
bool is_serial_region_in_task(const struct moment *now);

/* Whether this id may stand for the innermost region. There must be an implicit task. */
bool is_current_region(const struct moment *now, int64_t id);

/* Whether the runtime was asked at a time when only one answer is right. */
bool has_settled_answers(const struct moment *now);

/* For a parallel_begin: whether it is a region that libomp adds; see struct region. */
bool begins_wrapper(const struct moment *now);
bool begins_helpers(const struct moment *now);

/* Whether the event ends, with blank data, a one-thread region inside teams that libomp has begun
 * without any event; or that region's task. */
bool ends_unannounced_region(const struct moment *now);

/* Whether the event is the completion of now->subject, an explicit task. */
bool completes_task(const struct moment *now);

/* Takes the tasks that a switch leaves unfinished off their threads' stacks, with the scopes that
 * are open in them; and puts those scopes back when a task is resumed. */
void set_aside_suspended_tasks(struct moment *now);
void restore_scopes(struct moment *now, struct task *task);

/* As by ompt_finalize_tool or a hard pause. */
static inline bool was_finalized_early(const struct checker *checker)
{
    return checker->exit_stage == EXIT_NOT_BEGUN || checker->exit_stage == EXIT_BY_TOOL;
}

static inline bool is_promised(const struct moment *now, uint64_t callbacks)
{
    return !(now->checker->unpromised & callbacks);
}

static inline bool is_begin(const struct event *event, enum event_type type)
{
    return event->endpoint == SCOPE_BEGIN && plain_form(event->type) == type;
}

static inline bool is_end(const struct event *event, enum event_type type)
{
    return event->endpoint == SCOPE_END && plain_form(event->type) == type;
}

static inline bool is_callback_of(const struct event *event, uint64_t callbacks)
{
    return event->type <= LAST_CALLBACK && (callbacks >> event->type & 1);
}

/* A task_schedule that changes the running task, unlike a fulfill. */
static inline bool is_switch(const struct event *event)
{
    return event->type == EVENT_task_schedule &&
           (status_ends_task(event->kind) || event->kind == STATUS_SWITCH ||
            event->kind == STATUS_YIELD);
}

/* Of a barrier that the runtime has added, which it may do anywhere, as to start a team. */
static inline bool is_own_barrier(const struct event *event)
{
    return is_callback_of(event, ON(sync_region) | ON(sync_region_wait)) &&
           event->kind == SYNC_BARRIER_IMPLEMENTATION;
}

static inline bool is_loop_kind(int64_t kind)
{
    return kind == WORK_LOOP || (kind >= WORK_LOOP_STATIC && kind <= WORK_LOOP_OTHER);
}

/* Whether a barrier of this kind closes a region, or may: the kinds of OpenMP 5.0 do not tell. */
static inline bool may_close_region(int64_t kind)
{
    return kind == SYNC_BARRIER_IMPLICIT_PARALLEL || kind == SYNC_BARRIER_TEAMS ||
           kind == SYNC_BARRIER || kind == SYNC_BARRIER_IMPLICIT;
}

static inline bool is_implicit(const struct task *task)
{
    return task->implicit_task == task->id;
}

static inline bool is_untied(const struct task *task)
{
    return task != NULL && (task->flags & TASK_UNTIED);
}

static inline bool is_league(const struct region *region)
{
    return region != NULL && (region->flags & PARALLEL_LEAGUE);
}

static inline packed_site pack_site(struct site site)
{
    return site.object == NO_OBJECT
               ? 0
               : (int64_t)((uint64_t)site.object << 48 | (site.offset << 16 >> 16));
}

static inline struct site unpack_site(packed_site site)
{
    return (struct site){(uint64_t)site << 16 >> 16, (uint32_t)((uint64_t)site >> 48)};
}

#endif
