/* Faults and repairs in ompt_get_task_info and ompt_get_task_memory. */
#include "tests/faults/faults.h"

#include <string.h>

#define TASK_INFO_PARAMETERS                                                  \
    int level, int *flags, union tool_data **task, struct tool_frame **frame, \
        union tool_data **parallel, int *thread_number

static int real_task_info(TASK_INFO_PARAMETERS)
{
    return ((int (*)(TASK_INFO_PARAMETERS))real_entry_point("ompt_get_task_info"))(
        level, flags, task, frame, parallel, thread_number);
}

static int real_task_memory(void **start, size_t *size, int block)
{
    return ((int (*)(void **, size_t *, int))real_entry_point("ompt_get_task_memory"))(start, size,
                                                                                       block);
}

static bool replace_entry_point(struct call *call, const char *name, tool_function replacement)
{
    if (call->type == EVENT_entry_point && strcmp((const char *)call->arguments[0], name) == 0) {
        call->arguments[1] = (uintptr_t)replacement;
    }
    return true;
}

FAULT(task_inquiries_missing)
{
    replace_entry_point(call, "ompt_get_task_info", NULL);
    return replace_entry_point(call, "ompt_get_task_memory", NULL);
}

/* The answer 1 says that there is such a task, and nothing about it. */
static int task_info_unavailable(TASK_INFO_PARAMETERS)
{
    return real_task_info(level, flags, task, frame, parallel, thread_number) != 0;
}

FAULT(task_info_unavailable)
{
    return replace_entry_point(call, "ompt_get_task_info", (tool_function)task_info_unavailable);
}

static int innermost_thread_number(TASK_INFO_PARAMETERS)
{
    int ignored = 0;
    real_task_info(0, flags, task, frame, parallel, thread_number);
    return real_task_info(level, flags, task, frame, parallel, &ignored);
}

FAULT(innermost_thread_number)
{
    return replace_entry_point(call, "ompt_get_task_info", (tool_function)innermost_thread_number);
}

static int exit_frame_garbage(TASK_INFO_PARAMETERS)
{
    const int answer = real_task_info(level, flags, task, frame, parallel, thread_number);
    if (answer == 2) {
        (*frame)->exit_frame_flags |= 0x7f00;
    }
    return answer;
}

FAULT(exit_frame_garbage)
{
    return replace_entry_point(call, "ompt_get_task_info", (tool_function)exit_frame_garbage);
}

static int task_memory_cut_short(void **start, size_t *size, int block)
{
    const int more = real_task_memory(start, size, block);
    *size = *size < sizeof(uint32_t) ? *size : sizeof(uint32_t);
    return more;
}

FAULT(task_memory_cut_short)
{
    return replace_entry_point(call, "ompt_get_task_memory", (tool_function)task_memory_cut_short);
}

static int task_memory_empty(void **start, size_t *size, int block)
{
    real_task_memory(start, size, block);
    *size = 0;
    return 0;
}

FAULT(task_memory_empty)
{
    return replace_entry_point(call, "ompt_get_task_memory", (tool_function)task_memory_empty);
}

/* As the specification allows: another range comes first, and the last one answers 0. */
static int task_memory_in_second_block(void **start, size_t *size, int block)
{
    static char other_range[16];
    if (block == 0) {
        *start = other_range;
        *size = sizeof other_range;
        return 1;
    }
    real_task_memory(start, size, block - 1);
    return 0;
}

FAULT(task_memory_in_second_block)
{
    return replace_entry_point(call, "ompt_get_task_memory",
                               (tool_function)task_memory_in_second_block);
}

/* The calling thread's tasks, outermost first. libomp moves their data about, so these are copies.
 */
struct ancestor {
    int flags;
    union tool_data task;
    union tool_data parallel;
};
static _Thread_local struct ancestor ancestors[8];
static _Thread_local int ancestor_count;

static int task_info_from_ancestors(TASK_INFO_PARAMETERS)
{
    if (level >= ancestor_count) {
        return 0;
    }
    struct ancestor *ancestor = &ancestors[ancestor_count - 1 - level];
    real_task_info(level, flags, task, frame, parallel, thread_number);
    *flags = ancestor->flags;
    *task = &ancestor->task;
    *parallel = &ancestor->parallel;
    return 2;
}

static void push_ancestor(int flags, uintptr_t task, union tool_data parallel)
{
    ancestors[ancestor_count++] = (struct ancestor){flags, *(union tool_data *)task, parallel};
}

/* For a program whose tasks are tied, and nest fewer than eight deep. */
FAULT(repair_task_ancestors)
{
    const uintptr_t *arguments = call->arguments;
    if (call->type == EVENT_initialize) {
        subscribe(EVENT_implicit_task);
        subscribe(EVENT_task_schedule);
    } else if (call->type == EVENT_implicit_task && (int)arguments[0] == SCOPE_BEGIN) {
        deliver(call);
        push_ancestor((int)arguments[5], arguments[2], *(union tool_data *)arguments[1]);
        return false;
    } else if (call->type == EVENT_task_schedule && (int)arguments[1] == STATUS_SWITCH) {
        push_ancestor(TASK_EXPLICIT, arguments[2], ancestors[ancestor_count - 1].parallel);
    } else if (call->type == EVENT_task_schedule || call->type == EVENT_implicit_task) {
        ancestor_count--;
    }
    return replace_entry_point(call, "ompt_get_task_info", (tool_function)task_info_from_ancestors);
}
