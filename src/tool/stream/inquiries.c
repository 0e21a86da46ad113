/* Asks the runtime what a sampling tool would ask, and reads the answers as that tool would. */
#include "stream.h"

#include <pthread.h>

enum {
    MOST_LEVELS = 16,
    SITE_BITS = 12,
    FIRST_VISITS = 1000, /* of a call site, at each of which the runtime is asked */
    LATER_VISITS = 127   /* of which one is. A prime does not keep step with a loop */
};

static THREAD_LOCAL struct {
    uintptr_t start;
    uintptr_t end;
    int64_t data; /* the id in the thread's data */
} own_thread;

static int ask_task(struct task_answer *answer, int level)
{
    union tool_data *task = NULL;
    union tool_data *parallel = NULL;
    struct tool_frame *frame = NULL;
    const int info =
        tool.get_task_info(level, &answer->flags, &task, &frame, &parallel, &answer->thread_number);
    if (info == INFO_AVAILABLE) {
        answer->task = answered_task(task, level);
        answer->parallel = answered_region(parallel);
    }
    if (info == INFO_AVAILABLE && frame != NULL) {
        answer->exit_frame = (uintptr_t)frame->exit_frame.pointer;
        answer->enter_frame = (uintptr_t)frame->enter_frame.pointer;
        answer->exit_flags = frame->exit_frame_flags;
        answer->enter_flags = frame->enter_frame_flags;
    }
    return info;
}

/* `wild` always names the question that is being asked, and so the one that a fault cuts short. */
static void ask_runtime(void *argument)
{
    struct message *message = argument;
    struct inquiry *inquiry = &message->inquiry;
    const int most_levels = message->event.type == WATCH_sample ? MOST_LEVELS : INQUIRY_LEVELS;
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    volatile uint8_t *wild = &inquiry->wild;
    union tool_data *region = NULL;
    uint64_t wait_id;
    if (here >= own_thread.start && here < own_thread.end) {
        inquiry->stack_pointer = here;
        inquiry->stack_end = own_thread.end;
    }
    inquiry->has_state = tool.get_state != NULL;
    inquiry->state = inquiry->has_state ? tool.get_state(&wait_id) : 0;
    *wild = WILD_TASK_INFO;
    for (int level = 0; tool.get_task_info != NULL && level < most_levels; level++) {
        struct task_answer further = {0};
        const int info =
            ask_task(level < INQUIRY_LEVELS ? &inquiry->tasks[level] : &further, level);
        if (level < INQUIRY_LEVELS && level == inquiry->levels) {
            inquiry->next_info =
                inquiry->tasks[level].task == UNKNOWN_DATA ? INFO_UNAVAILABLE : info;
            inquiry->levels = (int8_t)(level + (inquiry->next_info == INFO_AVAILABLE));
        }
        if (info != INFO_AVAILABLE) {
            break;
        }
    }
    inquiry->has_tasks = tool.get_task_info != NULL;
    *wild = WILD_PARALLEL_INFO;
    if (tool.get_parallel_info != NULL) {
        inquiry->region_info = tool.get_parallel_info(0, &region, &inquiry->team_size);
        inquiry->region = inquiry->region_info == INFO_AVAILABLE ? answered_region(region) : 0;
        inquiry->has_region = true;
    }
    *wild = WILD_THREAD_DATA;
    if (tool.get_thread_data != NULL && own_thread.data > UNSET_DATA) {
        inquiry->lost_thread_data = data_id(tool.get_thread_data()) != own_thread.data;
    }
    *wild = WILD_NONE;
}

static void find_own_stack(void)
{
    pthread_attr_t attributes;
    void *start = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &start, &size);
        pthread_attr_destroy(&attributes);
    }
    own_thread.start = (uintptr_t)start;
    own_thread.end = own_thread.start + size;
}

/* In the others, a task or a thread is on its way in or out, and either answer is right. */
static bool has_settled_context(const struct event *event)
{
    const uint64_t settled = ON(parallel_begin) | ON(task_create) | ON(work) | ON(masked) |
                             ON(sync_region) | ON(mutex_acquire) | ON(mutex_acquired) |
                             ON(mutex_released) | ON(flush) | ON(reduction) | ON(target) |
                             ON(target_emi);
    return event->type == WATCH_sample ||
           (event->type <= LAST_CALLBACK && (settled >> event->type & 1));
}

/* A loop would otherwise spend most of its time on the same questions. An entry holds a site's key
 * above its count; a collision only costs time. */
static bool is_due_for_inquiry(const struct event *event)
{
    static _Atomic uint64_t sites[1 << SITE_BITS];
    static THREAD_LOCAL unsigned later_visits;
    const uint64_t key = site_key(event) >> 16 << 16;
    _Atomic uint64_t *site = &sites[key >> (64 - SITE_BITS)];
    const uint64_t visits = *site - key;
    if (visits == FIRST_VISITS) {
        return ++later_visits % LATER_VISITS == 0;
    }
    atomic_store_explicit(site, visits < FIRST_VISITS ? key + visits + 1 : key,
                          memory_order_relaxed);
    return true;
}

void inquire(struct message *message)
{
    const struct event *event = &message->event;
    struct inquiry *inquiry = &message->inquiry;
    message->has_inquiry =
        event->code == 0 ? has_settled_context(event) : is_due_for_inquiry(event);
    const bool tool_may_ask =
        tool_asks_runtime && event->type <= LAST_CALLBACK && tool_registered(event->type);
    const bool is_asked = (message->has_inquiry || tool_may_ask) && has_settled_context(event);
    if (event->type == EVENT_thread_begin) {
        find_own_stack();
        own_thread.data =
            tool.get_thread_data && !has_tool_behind() ? data_id(tool.get_thread_data()) : 0;
    }
    if (event->code != 0) {
        examine_code(message);
    }
    if (event->type == EVENT_finalize ||
        (event->type == EVENT_implicit_task && event->endpoint == SCOPE_END &&
         event->flags & TASK_INITIAL)) {
        const enum exit_stage stage = exit_stage();
        inquiry->exit_stage = stage == EXIT_NOT_BEGUN && tool_asked_to_end ? EXIT_BY_TOOL : stage;
        message->has_inquiry = true;
    }
    if (is_asked) {
        message->has_inquiry = true;
        run_guarded(ask_runtime, message);
    }
}
