/* Finds out from the stack how the program entered the runtime. */
#include "cause.h"

#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

/* The entries by which a program forks, other than GCC's. */
static uintptr_t fork_entries[2];

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *argument)
{
    struct runtime_call *found = argument;
    const void *code = data_at((int64_t)_Unwind_GetIP(context));
    const enum place place = place_of(code);
    if (place == PLACE_RUNTIME || place == PLACE_OFFLOAD_RUNTIME) {
        found->entry = _Unwind_GetRegionStart(context);
        found->frames++;
    } else if (found->frames > 0) {
        found->caller = code;
        found->stack = _Unwind_GetCFA(context);
        return _URC_END_OF_STACK;
    }
    return _URC_NO_REASON;
}

static struct runtime_call find_runtime_call(void)
{
    struct runtime_call found = {0};
    _Unwind_Backtrace(visit_frame, &found);
    return found;
}

static uintptr_t runtime_function(const char *name)
{
    return (uintptr_t)symbol_in(path_of_place(PLACE_RUNTIME), name);
}

static void find_fork_entries(void)
{
    fork_entries[0] = runtime_function("__kmpc_fork_call");
    fork_entries[1] = runtime_function("__kmpc_fork_call_if");
}

/* A program's region can have its address in the runtime too. But it was entered by one of those,
 * and the helpers' by the function with which the runtime starts a thread. */
static bool is_begin_of_helpers(const struct scopes *before, const struct call *call)
{
    if (call->type != EVENT_parallel_begin ||
        !begins_helper_team(before, call->flags, place_of(call->code) == PLACE_RUNTIME)) {
        return false;
    }
    const uintptr_t entry = find_runtime_call().entry;
    return entry != fork_entries[0] && entry != fork_entries[1] && syscall(SYS_gettid) != getpid();
}
