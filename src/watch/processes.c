#include "processes.h"

#include "base/files.h"
#include "libprobe/names.h"
#include "no_tool.h"
#include "statuses.h"
#include "symbols.h"

#include <string.h>

static struct watched_process *process_of(struct processes *processes,
                                          const struct message *message)
{
    struct watched_process *process = table_find(&processes->by_number, message->process, 0);
    if (process == NULL) {
        process = table_add(&processes->by_number, message->process, 0, sizeof *process);
        *process = (struct watched_process){.number = message->process,
                                            .pid = message->pid,
                                            .rank = message->rank,
                                            .program = message->program,
                                            .status_descriptor = -1,
                                            .restart = RESTART_UNKNOWN};
        APPEND(&lasting, processes->items, processes->count, process);
    }
    return process;
}

/* A child of fork starts with its parent's runtime and tool. */
static void take_fork(struct processes *processes, struct watched_process *child, int64_t number)
{
    const struct watched_process *parent = table_find(&processes->by_number, (uint64_t)number, 0);
    child->is_idle_fork = true;
    if (parent != NULL) {
        child->runtime = parent->runtime;
        child->is_watched = parent->is_watched;
        child->tool = parent->tool;
        child->layer = parent->layer;
    }
}

static void take_runtime(struct watched_process *process, uint32_t object, const char *entry_points)
{
    size_t i = 0;
    while (i < process->runtime_count && process->runtimes[i].object != object) {
        i++;
    }
    if (i == process->runtime_count) {
        APPEND(&lasting, process->runtimes, process->runtime_count, (struct called_runtime){0});
    }
    process->runtimes[i].object = object;
    if (entry_points[0] != '\0') {
        process->runtimes[i].entry_points = FORMAT("%s", entry_points);
    }
}

static void take_tool_use(struct watched_process *process, const struct event *event)
{
    if (event->kind > EVENT_none && event->kind <= LAST_CALLBACK) {
        process->tool_callbacks |= UINT64_C(1) << event->kind;
    } else if (!words_contain(process->tool_entry_points, event->name)) {
        words_add(&process->tool_entry_points, FORMAT("%s", event->name));
    }
}

/* Of several threads that die at once, the first one counts. */
static void take_death(struct watched_process *process, const struct message *message)
{
    const struct event *event = &message->event;
    process->has_exited |= event->type == WATCH_exit;
    if (process->death != NULL) {
        return;
    }
    if (event->type == WATCH_frame) {
        APPEND(&lasting, process->callers, process->caller_count,
               (struct site){message->offset, message->object});
    } else if (event->type == WATCH_death || event->kind != EVENT_none) {
        process->death = arena_allocate(&lasting, sizeof *process->death);
        *process->death = *message;
    }
}

static void forget_status(struct watched_process *process)
{
    if (process->status_descriptor >= 0) {
        close(process->status_descriptor);
    }
    process->status_descriptor = -1;
}

struct watched_process *processes_take(struct processes *processes, const struct message *message)
{
    static const uint64_t start_callbacks = ON(thread_begin) | ON(thread_end) | ON(implicit_task);
    static const uint64_t device_callbacks = ON(device_initialize) | ON(target) | ON(target_emi) |
                                             ON(target_data_op) | ON(target_data_op_emi);
    struct watched_process *process = process_of(processes, message);
    const struct event *event = &message->event;
    if (event->type <= LAST_CALLBACK) {
        process->was_busy = processes->is_near_deadline;
        process->has_device_event |= device_callbacks >> event->type & 1;
        process->is_idle_fork &= start_callbacks >> event->type & 1;
        return process;
    }
    switch (event->type) {
    case EVENT_start_tool:
        process->is_watched = true;
        process->runtime = message->object;
        process->status_descriptor = status_open(process->pid);
        break;
    case EVENT_finalize:
        forget_status(process);
        process->is_finalized = true;
        process->finalized_at = (enum exit_stage)message->inquiry.exit_stage;
        break;
    case TRACE_fork:
        take_fork(processes, process, event->value);
        break;
    case WATCH_tool:
        process->tool = message->object;
        process->layer = (enum layer_position)event->value;
        break;
    case WATCH_tool_uses:
        take_tool_use(process, event);
        break;
    case WATCH_runtime:
        take_runtime(process, message->object, event->name);
        break;
    case WATCH_unload:
        process->offloads = event->count != 0;
        process->restart = (enum restart)event->value;
        break;
    case WATCH_frame:
    case WATCH_exit:
    case WATCH_death:
        take_death(process, message);
        break;
    default:
        break;
    }
    return process;
}

/* After an exec a pid has two processes here. The first ended as if by _exit(0). */
void processes_take_statuses(struct processes *processes, pid_t child, int status)
{
    struct table later = {0};
    for (size_t i = processes->count; i-- > 0;) {
        struct watched_process *process = processes->items[i];
        const bool is_last = table_find(&later, (uint64_t)process->pid, 0) == NULL;
        process->status = status;
        process->has_status =
            process->pid == child || status_read(process->status_descriptor, &process->status);
        if (is_last) {
            table_add(&later, (uint64_t)process->pid, 0, 1);
        } else {
            process->status = 0;
        }
        forget_status(process);
    }
    table_clear(&later);
}

static const char *file_name(uint32_t object)
{
    const char *path = object_path(object);
    return path ? base_name(path) : "a deleted file";
}

const char *process_name(const struct watched_process *process)
{
    return FORMAT("%s (%spid %d)", file_name(process->program),
                  process->rank < 0 ? "" : FORMAT("rank %d, ", (int)process->rank),
                  (int)process->pid);
}

const char *unwatched_code_text(const struct watched_process *process)
{
    for (size_t i = 0; i < process->runtime_count; i++) {
        const struct called_runtime *runtime = &process->runtimes[i];
        if (runtime->object == process->runtime) {
            continue;
        }
        const char *name = file_name(runtime->object);
        if (process->is_watched) {
            return FORMAT("two runtimes answer in %s: %s, and %s for %s. Those calls have no "
                          "events, and the program's results may be wrong",
                          process_name(process), file_name(process->runtime), name,
                          runtime->entry_points ? runtime->entry_points : "some calls");
        }
        return libprobe_starts_with(name, "libgomp")
                   ? FORMAT("%s uses GCC's libgomp, which has no OMPT. " LIBGOMP_ADVICE,
                            process_name(process))
                   : FORMAT("%s uses %s, which did not start our tool", process_name(process),
                            name);
    }
    return NULL;
}

void numbers_add(struct numbers *numbers, int64_t number)
{
    size_t at = numbers->count;
    while (at > 0 && numbers->items[at - 1] > number) {
        at--;
    }
    if (number >= 0 && (at == 0 || numbers->items[at - 1] != number)) {
        APPEND(&lasting, numbers->items, numbers->count, number);
        memmove(numbers->items + at + 1, numbers->items + at,
                (numbers->count - 1 - at) * sizeof *numbers->items);
        numbers->items[at] = number;
    }
}

const char *numbers_text(const char *noun, struct numbers numbers)
{
    const char *text = FORMAT("%s%s", noun, numbers.count == 1 ? "" : "s");
    for (size_t first = 0, last = 0; first < numbers.count; first = ++last) {
        while (last + 1 < numbers.count && numbers.items[last + 1] == numbers.items[last] + 1) {
            last++;
        }
        text = FORMAT("%s%s %lld%s", text, first ? "," : "", (long long)numbers.items[first],
                      last > first ? FORMAT("-%lld", (long long)numbers.items[last]) : "");
    }
    return text;
}
