/* Reads the stack: who called the runtime, and who is behind a signal. */
#include "stream.h"

#include "ompt/scopes.h"
#include "tool/dynamic_section.h"

#include <ucontext.h>
#include <unwind.h>

enum {
    MOST_FRAMES = 48,
    TOLD_FRAMES = 12,
    TABLE_BITS = 12 /* of the cache below, in which a collision only costs time */
};

/* Return addresses, innermost first. */
struct frames {
    const void *items[MOST_FRAMES];
    int count;
    int interrupted; /* the frame that the last signal interrupted */
};

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *argument)
{
    struct frames *frames = argument;
    int is_interrupted = 0;
    const uintptr_t code = _Unwind_GetIPInfo(context, &is_interrupted);
    if (is_interrupted && frames->interrupted == 0) {
        frames->interrupted = frames->count;
    }
    frames->items[frames->count++] = (const void *)(code + (is_interrupted != 0));
    return frames->count < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static bool is_in_runtime(const void *code)
{
    return is_runtime_place(place_of(code));
}

const void *interrupted_code(const void *context)
{
    const mcontext_t *machine = &((const ucontext_t *)context)->uc_mcontext;
#if defined __x86_64__
    return (const void *)machine->gregs[REG_RIP];
#elif defined __aarch64__
    return (const void *)machine->pc;
#else
    (void)machine;
    return NULL;
#endif
}

static bool is_our_code(const void *code)
{
    static const char here;
    return object_at(code).dynamic == object_at(&here).dynamic;
}

static bool is_helper_code(const void *code)
{
    static const char *const helpers[] = {"/libc.so", "/libpthread.so", "/libstdc++.so",
                                          "/libgcc_s.so", "/ld-musl"};
    const char *path = object_at(code).path;
    for (size_t i = 0; path != NULL && i < sizeof helpers / sizeof *helpers; i++) {
        if (strstr(path, helpers[i]) != NULL) {
            return true;
        }
    }
    return path == NULL;
}

/* From the last signal or from our exit handler outwards, without libc's frames. It ends where we
 * called the tool: if that has left by a tail call, the runtime is still not to blame. */
static struct frames responsible_frames(void)
{
    struct frames frames = {0};
    _Unwind_Backtrace(add_frame, &frames);
    int i = frames.interrupted;
    int kept = 0;
    while (frames.interrupted == 0 && i < frames.count && is_our_code(frames.items[i])) {
        i++;
    }
    for (; i < frames.count && !is_our_code(frames.items[i]); i++) {
        if (!is_helper_code(frames.items[i])) {
            frames.items[kept++] = frames.items[i];
        }
    }
    frames.count = kept;
    return frames;
}

const void *responsible_code(void)
{
    const struct frames frames = responsible_frames();
    return frames.count > 0 ? frames.items[0] : NULL;
}

/* The layer is known by what it defines, since its file has another name once it is installed. */
static bool may_call_tool(const void *code)
{
    return is_in_runtime(code) || export_named(object_at(code), "ompt_layer_mark") != NULL;
}

void tell_with_callers(struct message *message)
{
    const struct frames frames = responsible_frames();
    for (int i = 1; i < frames.count && i < TOLD_FRAMES && !may_call_tool(frames.items[i]); i++) {
        tell_about(&(struct message){.event.type = WATCH_frame}, frames.items[i]);
    }
    tell_about(message, frames.count > 0 ? frames.items[0] : NULL);
}

/* The first frame, from `i` outwards, that has called the runtime; else the count of frames. */
static int caller_of_runtime(const struct frames *frames, int i)
{
    while (i < frames->count && !is_in_runtime(frames->items[i])) {
        i++;
    }
    while (i < frames->count && is_in_runtime(frames->items[i])) {
        i++;
    }
    return i;
}

/* A worker's stack ends in libc, and that is nobody's call of the runtime. */
static void take_caller(struct site *caller, const struct frames *frames, int i)
{
    if (i < frames->count &&
        (place_of(frames->items[i]) == PLACE_PROGRAM || i + 3 < frames->count)) {
        caller->object = object_of(frames->items[i], &caller->offset);
    }
}

static const char *exported_name(const void *return_address)
{
    return export_at(object_at(return_address), (const char *)return_address - 1);
}

void examine_entry(struct message *message)
{
    struct frames frames = {0};
    _Unwind_Backtrace(add_frame, &frames);
    const int i = caller_of_runtime(&frames, frames.interrupted);
    if (i > 0 && is_in_runtime(frames.items[i - 1])) {
        strncpy(message->event.name, exported_name(frames.items[i - 1]), EVENT_NAME_SIZE - 1);
        take_caller(&message->inquiry.caller, &frames, i);
    }
}

enum exit_stage exit_stage(void)
{
    struct frames frames = {0};
    _Unwind_Backtrace(add_frame, &frames);
    for (int i = 0; i + 1 < frames.count; i++) {
        if (strcmp(exported_name(frames.items[i]), "exit") == 0) {
            return is_helper_code(frames.items[i + 1]) ? EXIT_AFTER_MAIN : EXIT_CALLED;
        }
    }
    /* Only a stack that was read to its end shows that exit is not on it. */
    const bool is_whole =
        frames.count < MOST_FRAMES && frames.count > 0 && frames.items[frames.count - 1] == NULL;
    return is_whole ? EXIT_NOT_BEGUN : EXIT_UNEXAMINED;
}

/* A runtime calls the program through a register or a pointer, and itself by name. */
static enum code_standing standing_in_runtime(const unsigned char *code)
{
#if defined __x86_64__
    const bool is_by_name = code[-5] == 0xe8 || (code[-6] == 0xff && code[-5] == 0x15);
    return is_by_name ? CODE_OF_RUNTIME : CODE_OF_TAIL_CALL;
#elif defined __aarch64__
    return code[-1] >> 2 == 0x25 ? CODE_OF_RUNTIME : CODE_OF_TAIL_CALL;
#else
    (void)code;
    return CODE_UNEXAMINED;
#endif
}

/* The program may hold a malloc, or a sanitizer's interceptors, which the runtime calls by name. */
bool is_called_as_library(void)
{
    struct frames frames = {0};
    _Unwind_Backtrace(add_frame, &frames);
    for (int i = frames.interrupted; i < frames.count; i++) {
        if (is_in_runtime(frames.items[i])) {
            return standing_in_runtime(frames.items[i]) == CODE_OF_RUNTIME;
        }
    }
    return false;
}

/* Other events may carry the address of the construct that they belong to. */
static bool must_name_current_call(const struct event *event)
{
    return event->type == EVENT_parallel_begin || event->type == EVENT_task_create ||
           event->type == EVENT_mutex_acquire ||
           (event->type == EVENT_sync_region && event->endpoint == SCOPE_BEGIN &&
            !is_barrier_kind(event->kind));
}

/* Unwinding takes microseconds, so each address that proved right is examined once for each type
 * of event. */
static void compare_with_stack(struct message *message, const void *code)
{
    static _Atomic uint64_t known_calls[1 << TABLE_BITS];
    const uint64_t key = site_key(&message->event);
    _Atomic uint64_t *known = &known_calls[key >> (64 - TABLE_BITS)];
    struct inquiry *inquiry = &message->inquiry;
    if (*known == key) {
        return;
    }
    struct frames frames = {0};
    _Unwind_Backtrace(add_frame, &frames);
    int i = caller_of_runtime(&frames, 0);
    if (i == frames.count || frames.items[i] == NULL) {
        *known = key; /* a runtime that is linked in, or one without unwind tables */
        return;
    }
    take_caller(&inquiry->caller, &frames, i);
    if (inquiry->standing == CODE_OF_RUNTIME) {
        return;
    }
    /* A tool or a sanitizer can wrap the call. */
    while (i < frames.count && frames.items[i] != code && !is_in_runtime(frames.items[i])) {
        i++;
    }
    if (i < frames.count && frames.items[i] == code) {
        *known = key;
    } else {
        inquiry->standing = CODE_OF_OTHER_CALL;
    }
}

/* A scope that the runtime begins with an address of its own gets its place from the stack, so that
 * is read each time. Other events can take the place of their scope. */
void examine_code(struct message *message)
{
    struct event *event = &message->event;
    const void *code = (const void *)(uintptr_t)event->code;
    if (!is_runtime_place(event->place)) {
        if (message->has_inquiry && must_name_current_call(event)) {
            compare_with_stack(message, code);
        }
    } else if (message->has_inquiry || event->endpoint == SCOPE_BEGIN ||
               event->type == EVENT_parallel_begin) {
        message->has_inquiry = true;
        message->inquiry.standing = (uint8_t)standing_in_runtime(code);
    }
    if (message->inquiry.standing == CODE_OF_RUNTIME) {
        strncpy(event->name, exported_name(code), EVENT_NAME_SIZE - 1);
        compare_with_stack(message, code);
    }
}
