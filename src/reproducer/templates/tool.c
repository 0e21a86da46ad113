/*
 * The tool of a bug report's program; it is no part of ompt-probe. tool.c of the folder above fills
 * in what is in capitals, and a program keeps what it reaches. A line that ends in "if WORD..."
 * stays only if one of those words is in question.
 *
 * What it prints is an event log, so the probe's judge can tell whether it still shows the bug.
 */
/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

#include <dlfcn.h>    // declares dladdr
#include <execinfo.h> // declares backtrace
#include <inttypes.h>
#include <omp-tools.h>
#include <omp.h>
#include <pthread.h> // declares pthread_t pthread_barrier_t
#include <stdbool.h> // declares bool true false
#include <stdio.h>
#include <string.h> // declares strstr
#include <unistd.h> // declares usleep

static ompt_function_lookup_t ompt_lookup;
static ompt_set_callback_t ompt_set_callback;
static ompt_get_callback_t ompt_get_callback;
static ompt_get_thread_data_t ompt_get_thread_data;
static ompt_get_num_devices_t ompt_get_num_devices;
static ompt_get_state_t ompt_get_state;
static ompt_get_parallel_info_t ompt_get_parallel_info;
static ompt_get_task_info_t ompt_get_task_info;
static ompt_get_task_memory_t ompt_get_task_memory;
static ompt_get_target_info_t ompt_get_target_info;
static ompt_finalize_tool_t ompt_finalize_tool;

/* Each line starts with a number for its thread. */
static void begin_line(const char *text)
{
    static int threads;
    static _Thread_local int thread = -1;
    flockfile(stdout);
    if (thread < 0) {
        thread = threads++;
    }
    printf("%d %s", thread, text);
}

static void end_line(void)
{
    printf("\n");
    fflush(stdout);
    funlockfile(stdout);
}

struct named_value {
    int value;
    const char *name; /* NULL ends a list */
};

#define NAMED(enumerator) {(int)(enumerator), #enumerator}

ENUMERATIONS

static void print_enum(const char *label, int value, const struct named_value *names)
{
    for (; names->name != NULL; names++) {
        if (names->value == value) {
            printf(" %s=%s", label, names->name);
            return;
        }
    }
    printf(" %s=%d", label, value);
}

static void print_flags(int flags, const struct named_value *names)
{
    const char *separator = " flags=";
    for (; names->name != NULL; names++) {
        if (flags & names->value) {
            printf("%s%s", separator, names->name);
            flags &= ~names->value;
            separator = "|";
        }
    }
    if (flags != 0 || separator[0] != '|') {
        printf("%s%#x", separator, flags);
    }
}

/* -1 stands for a NULL pointer. */
static int64_t data_id(const ompt_data_t *data)
{
    return data != NULL ? (int64_t)data->value : -1;
}

static void print_id(const char *label, const ompt_data_t *data)
{
    if (data == NULL) {
        printf(" %s=null", label);
    } else {
        printf(" %s=%" PRId64, label, (int64_t)data->value);
    }
}

/* Numbers what begins, from 1. The lock on stdout guards the counter. */
static void give_id(ompt_scope_endpoint_t endpoint, ompt_data_t *data)
{
    static uint64_t last_id;
    if (endpoint != ompt_scope_end && data != NULL) {
        print_id("stale", data); // if stale
        data->value = ++last_id;
    }
}

/* No target callback comes before a memory routine's operation, so this numbers its target_data. */
static void give_id_if_blank(ompt_scope_endpoint_t endpoint, ompt_data_t *target_data)
{
    if (data_id(target_data) == 0) {
        give_id(endpoint, target_data);
    }
}

static void print_frame(const ompt_frame_t *frame)
{
    if (frame != NULL) {
        printf(" frame=%#" PRIxPTR, (uintptr_t)frame->enter_frame.ptr);
        printf(" frame_flags=%#x", frame->enter_frame_flags);
    }
}

enum place {
    PLACE_NULL,
    PLACE_PROGRAM,
    PLACE_RUNTIME,
    PLACE_OFFLOAD_RUNTIME,
    PLACE_ELSEWHERE
};

static Dl_info object_of(const void *address)
{
    Dl_info info = {.dli_fname = ""};
    dladdr(address, &info);
    return info;
}

static enum place place_of(const void *address)
{
    const Dl_info object = object_of(address);
    if (address == NULL) {
        return PLACE_NULL;
    }
    if (object.dli_fbase == object_of((void *)place_of).dli_fbase) {
        return PLACE_PROGRAM;
    }
    if (object.dli_fbase == object_of((void *)ompt_lookup).dli_fbase) {
        return PLACE_RUNTIME;
    }
    return strstr(object.dli_fname, "libomptarget") ? PLACE_OFFLOAD_RUNTIME : PLACE_ELSEWHERE;
}

static void print_codeptr(const void *codeptr_ra)
{
    static const char *const places[] = {"null", "program", "runtime", "offload_runtime",
                                         "elsewhere"};
    printf(" code=%#" PRIxPTR " place=%s", (uintptr_t)codeptr_ra, places[place_of(codeptr_ra)]);
}

/* Who called the body of the current region. */
static enum place place_of_invoker(void)
{
    void *frames[16];
    const int depth = backtrace(frames, 16);
    for (int i = 0; i < depth; i++) {
        if (place_of(frames[i]) == PLACE_RUNTIME) {
            return PLACE_RUNTIME;
        }
    }
    return PLACE_PROGRAM;
}

/* The program may set a function to be called inside the callbacks. */
struct event {
    ompt_callbacks_t type;
    int endpoint;
    int kind;
    int64_t task;
};

static void (*callback_hook)(const struct event *event);

static void on_callback(void (*hook)(const struct event *event))
{
    callback_hook = hook;
}

static void call_hook(const struct event *event)
{
    if (callback_hook != NULL) {
        callback_hook(event);
    }
}

static ompt_callbacks_t plain_form(ompt_callbacks_t type)
{
    if (type == ompt_callback_target_emi) {
        return ompt_callback_target;
    }
    if (type == ompt_callback_target_data_op_emi) {
        return ompt_callback_target_data_op;
    }
    return type == ompt_callback_target_submit_emi ? ompt_callback_target_submit : type;
}

/* The program may set a function to be called inside parallel_end. */
struct call {
    ompt_callbacks_t type;
    ompt_data_t *parallel;
};

struct filter {
    void (*apply)(const struct filter *self, struct call *call);
};

static const struct filter *end_filter;

static void add_filter(const struct filter *filter)
{
    end_filter = filter;
}

static void call_filter(ompt_data_t *parallel_data)
{
    struct call call = {ompt_callback_parallel_end, parallel_data};
    if (end_filter != NULL) {
        end_filter->apply(end_filter, &call);
    }
}

#include "tracing.c"

static void on_dependences(ompt_data_t *task_data, const ompt_dependence_t *deps, int ndeps)
{
    if (ndeps == 0) {
        begin_line("dependences count=0");
        print_id("task", task_data); // if task
        end_line();
    }
    for (int i = 0; i < ndeps; i++) {
        begin_line("dependences");
        print_enum("kind", deps[i].dependence_type, dependence_kinds);
        printf(" index=%d count=%d address=%#" PRIx64, i, ndeps, deps[i].variable.value);
        print_id("task", task_data); // if task
        end_line();
    }
}

static void on_dispatch(ompt_data_t *parallel_data, ompt_data_t *task_data, ompt_dispatch_t kind,
                        ompt_data_t instance)
{
    begin_line("dispatch");
    print_enum("kind", kind, dispatch_kinds);
    print_id("parallel", parallel_data); // if parallel
    print_id("task", task_data);         // if task
    if (kind == ompt_dispatch_iteration) {
        printf(" index=%" PRId64 " count=1", instance.value);
    } else if (kind != ompt_dispatch_section) {
        const ompt_dispatch_chunk_t *chunk = instance.ptr;
        printf(" index=%" PRId64 " count=%" PRId64, chunk->start, chunk->iterations);
    } else {                         // if code place
        print_codeptr(instance.ptr); // if code place
    }
    end_line();
}

static int on_control_tool(uint64_t command, uint64_t modifier, void *arg, const void *codeptr_ra)
{
    begin_line("control_tool");
    printf(" kind=%" PRId64 " value=%" PRId64, command, modifier);
    printf(" address=%#" PRIxPTR, (uintptr_t)arg);
    print_codeptr(codeptr_ra); // if code place
    end_line();
    return 0;
}

#include "handler.c"

static const char *registered_names[64];

static void register_callback(const char *name, ompt_callbacks_t event, ompt_callback_t handler)
{
    const ompt_set_result_t result = ompt_set_callback(event, handler);
    registered_names[event] = name;             // if registered_names
    registered_names[plain_form(event)] = name; // if passed_target sweep_data
    begin_line("registered");
    printf(" kind=%s", name);
    print_enum("result", result, set_results);
    end_line();
}

#define REGISTER(event, handler) register_callback(#event, event, (ompt_callback_t)(handler))

static int initialize(ompt_function_lookup_t lookup, int initial_device, ompt_data_t *tool_data)
{
    begin_line("initialize");
    printf(" device=%d", initial_device); // if device
    end_line();
    ompt_lookup = lookup; // if ompt_lookup code place place_of place_of_invoker
    SET_UP;
    return 1;
}

static void finalize(ompt_data_t *tool_data)
{
    begin_line("finalize");
    end_line();
}

ompt_start_tool_result_t *ompt_start_tool(unsigned int omp_version, const char *runtime_version)
{
    static ompt_start_tool_result_t result = {initialize, finalize, {0}}; // if accepts
    begin_line("start_tool");                                             // if start_tool declines
    printf(" value=%u", omp_version);                                     // if start_tool declines
    end_line();                                                           // if start_tool declines
    return NULL;                                                          // if declines
    return &result;                                                       // if accepts
}

/* Shows among the events how far the program is. */
static inline void mark(const char *name)
{
    begin_line("mark");
    printf(" name=\"%s\"", name);
    end_line();
}

static inline void note(const char *name, int64_t value)
{
    begin_line("note");
    printf(" name=\"%s\" value=%" PRId64, name, value);
    end_line();
}

/* After this, the output proves nothing. */
static inline void give_up(const char *reason)
{
    begin_line("gave_up");
    printf(" name=\"%s\"", reason);
    end_line();
}

static inline void require_team(int threads)
{
    if (omp_get_num_threads() != threads) {
        give_up("the team has another size than was asked for");
    }
}

static inline void note_device(int device, int is_initial_device)
{
    if (is_initial_device) {
        give_up("the target region fell back to the host");
        return;
    }
    begin_line("on_device");
    printf(" device=%d", device);
    end_line();
}

/* Runs a target region, to show that the device is real. */
static inline void confirm_device(int device)
{
    int on_host = 1;
#pragma omp target device(device) map(from : on_host)
    on_host = omp_is_initial_device();
    note_device(device, on_host);
}

/* Flags order threads without causing events. */
static inline void raise_flag(int *flag)
{
    __atomic_add_fetch(flag, 1, __ATOMIC_SEQ_CST);
}

static inline void await_flag(const int *flag, int times_raised)
{
    while (__atomic_load_n(flag, __ATOMIC_SEQ_CST) < times_raised) {
        usleep(50);
    }
}

static void mark_scenario(const char *endpoint)
{
    begin_line("scenario");
    printf(" endpoint=%s", endpoint);
    end_line();
}

/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
