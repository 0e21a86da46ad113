/* Tells which callbacks and answers the user's tool gets, since only those can be its undoing. */
#include "stream.h"

#include <errno.h>

atomic_bool tool_asks_runtime;
atomic_bool tool_asked_to_end;

static struct tool runtime; /* what the tool would have been given */

/* The tool may ask from a signal handler. */
static void tell_use(const char *entry, int64_t answer)
{
    const int saved_errno = errno;
    const bool was_in_callback = is_in_callback;
    struct message message = {.event = {.type = WATCH_tool_uses, .value = answer}};
    strncpy(message.event.name, entry, sizeof message.event.name - 1);
    is_in_callback = true;
    writer_send(&message);
    is_in_callback = was_in_callback;
    errno = saved_errno;
}

/* Defines watched_ENTRY, which tells of its first call, for an entry that the rules examine. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define WATCH_ENTRY(result, entry, is_about_context, parameters, arguments) \
    static result watched_##entry parameters                                \
    {                                                                       \
        static atomic_bool was_called;                                      \
        if (!was_called) {                                                  \
            tool_asks_runtime = tool_asks_runtime || is_about_context;      \
            tell_use("ompt_" #entry, 0);                                    \
            was_called = true;                                              \
        }                                                                   \
        return runtime.entry arguments;                                     \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

WATCH_ENTRY(union tool_data *, get_thread_data, false, (void), ())
WATCH_ENTRY(int, get_state, true, (uint64_t *wait_id), (wait_id))
WATCH_ENTRY(int, get_parallel_info, true, (int level, union tool_data **parallel, int *size),
            (level, parallel, size))
WATCH_ENTRY(int, get_task_info, true,
            (int level, int *flags, union tool_data **task, struct tool_frame **frame,
             union tool_data **parallel, int *thread),
            (level, flags, task, frame, parallel, thread))

static int watched_get_num_devices(void)
{
    static _Atomic int told = INT_MIN;
    const int answer = runtime.get_num_devices();
    if (atomic_exchange(&told, answer) != answer) {
        tell_use("ompt_get_num_devices", answer);
    }
    return answer;
}

static void watched_finalize_tool(void)
{
    tool_asked_to_end = true;
    runtime.finalize_tool();
}

void note_tools_use(struct call *call)
{
#define WATCHED(entry) {"ompt_" #entry, &runtime.entry, (tool_function)watched_##entry}
    static const struct {
        const char *name;
        void *original;
        tool_function watched;
    } entries[] = {WATCHED(get_thread_data), WATCHED(get_state),       WATCHED(get_parallel_info),
                   WATCHED(get_task_info),   WATCHED(get_num_devices), WATCHED(finalize_tool)};
    if (call->type == EVENT_registered) {
        writer_send(&(struct message){
            .event = {.type = WATCH_tool_uses, .kind = call->kind, .result = call->result}});
    }
    for (size_t i = 0; call->function != NULL && i < sizeof entries / sizeof *entries; i++) {
        if (strcmp(call->name, entries[i].name) == 0) {
            memcpy(entries[i].original, (const void *)&call->function, sizeof call->function);
            call->function = entries[i].watched;
        }
    }
}
