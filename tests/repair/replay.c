/*
 * Plays one case of a file such as tasks.events, from the standard input, through the repair layer.
 * It is both the runtime and the tool. It prints "want LINE" for each event that the case expects,
 * and "got LINE" for each that the tool gets. events.bats has the syntax.
 */
#include "ompt/event_text.h"
#include "repair/layer.h"
#include "tests/rules/event_parse.h"
#include "tool/interposer.h"

#include <stdlib.h>
#include <string.h>

enum {
    OBJECTS = 64,
    THREAD_OBJECT = 60
};

/* The runtime's side. An id in a line that it sends is the number of an object. */
static union tool_data objects[OBJECTS];
static union tool_data copies[4];
static tool_function callbacks[LAST_CALLBACK + 1];
static uint64_t sometimes;
static char runtime_kind[16] = "libomp";
static struct event sent;
static struct tool_start *layer;

/* The layer knows OMPDataPerf by this symbol, and looks for it only in a tool that it is given. */
const int known_symbol __asm__("_Z21omp_version_to_stringB5cxx11j");
static bool is_known_tool;

static void need(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "replay: %s\n", what);
        exit(2);
    }
}

static bool runtime_is(const char *kind)
{
    return strcmp(runtime_kind, kind) == 0;
}

static union tool_data *object(int64_t id)
{
    need(id < OBJECTS, "an id is too large");
    return id > 0 ? &objects[id] : NULL;
}

static int set_callback(int number, tool_function function)
{
    callbacks[number] = function;
    return sometimes >> number & 1 ? SET_SOMETIMES : SET_ALWAYS;
}

/* The running task is the one that the event names. */
static int get_task_info(int level, int *flags, union tool_data **task)
{
    *flags = (int)sent.value;
    *task = object(sent.task);
    return level == 0 && *task != NULL ? 2 : 0;
}

static int get_parallel_info(void)
{
    return 0;
}

static union tool_data *get_thread_data(void)
{
    return &objects[THREAD_OBJECT];
}

static int get_state(void)
{
    return STATE_WORK_PARALLEL;
}

static int get_num_devices(void)
{
    return 1;
}

/* Another runtime's entry points are stubs that end the process. */
static tool_function look_up(const char *name)
{
    static const struct {
        const char *name;
        tool_function function;
    } entries[] = {{"ompt_get_task_info", (tool_function)get_task_info},
                   {"ompt_get_parallel_info", (tool_function)get_parallel_info},
                   {"ompt_get_thread_data", (tool_function)get_thread_data},
                   {"ompt_get_state", (tool_function)get_state},
                   {"ompt_get_num_devices", (tool_function)get_num_devices}};
    if (strcmp(name, "ompt_set_callback") == 0) {
        return (tool_function)set_callback;
    }
    for (size_t i = 0; i < sizeof entries / sizeof *entries && !runtime_is("other"); i++) {
        if (strcmp(name, entries[i].name) == 0) {
            return entries[i].function;
        }
    }
    return abort;
}

static union tool_data *argument(int64_t id, int position)
{
    if (!runtime_is("copying") || id <= 0) {
        return object(id);
    }
    copies[position] = *object(id);
    return &copies[position];
}

static void copy_back(int64_t id, int position)
{
    if (runtime_is("copying") && id > 0) {
        *object(id) = copies[position];
    }
}

/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-branch-clone) */
#define AS_TYPE(name) argument_##name
#define FROM_CALL(name) call->name
#define INVOKE(name, number, kinds, flags, fields, plain, result, arguments) \
    case number:                                                             \
        ((result(*)(EACH_ARGUMENT(AS_TYPE, arguments)))callbacks[number])(   \
            EACH_ARGUMENT(FROM_CALL, arguments));                            \
        break;

static void invoke(const struct call *call)
{
    switch (callbacks[call->type] ? (int)call->type : 0) {
        OMPT_CALLBACKS(INVOKE)
    default:
        break;
    }
}
/* NOLINTEND(bugprone-macro-parentheses,bugprone-branch-clone) */

static void *pointer_of(int64_t address)
{
    return (void *)(intptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

static void send_event(void)
{
    struct tool_chunk chunk = {(uint64_t)sent.index, (uint64_t)sent.count};
    if (sent.type == EVENT_finalize) {
        layer->finalize(&layer->data);
        return;
    }
    invoke(&(struct call){.type = (enum event_type)sent.type,
                          .endpoint = (int)sent.endpoint,
                          .kind = (int)sent.kind,
                          .flags = (int)sent.flags,
                          .thread = sent.type == EVENT_flush ? NULL : get_thread_data(),
                          .parallel = argument(sent.parallel, 0),
                          .task = argument(sent.task, 1),
                          .parent = argument(sent.parent, 2),
                          .next = argument(sent.next, 3),
                          .target = object(sent.target),
                          .target_task = object(sent.target_task),
                          .threads = (unsigned)sent.count,
                          .iterations = (uint64_t)sent.count,
                          .index = (unsigned)sent.index,
                          .instance.pointer = &chunk,
                          .code = pointer_of(sent.code),
                          .source = pointer_of(sent.source),
                          .destination = pointer_of(sent.destination),
                          .device = (int)sent.device,
                          .source_device = (int)sent.source_device,
                          .destination_device = (int)sent.destination_device});
    copy_back(sent.parallel, 0);
    copy_back(sent.task, 1);
}

/* The tool's side. An id in a line that it gets is the value of the data. */

static void print_event(const char *prefix, const struct event *event)
{
    printf("%s %s", prefix, event_type_name(event->type));
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        char text[FIELD_TEXT_SIZE];
        field_text(text, event->type, field, field_value(event, field));
        if (field_value(event, field) != 0 && field != FIELD_value) {
            printf(" %s=%s", field_name(field), text);
        }
    }
    putchar('\n');
}

static int64_t value_of(const union tool_data *data)
{
    return data ? (int64_t)data->value : 0;
}

/* What begins gets the number of the object that the runtime meant. */
static int64_t number_new_data(const struct call *call)
{
    union tool_data *data = call->type == EVENT_thread_begin ? NULL : new_data_of(call);
    const int64_t stale = value_of(data);
    if (data != NULL) {
        const int64_t region = call->type == EVENT_parallel_begin ? sent.parallel : sent.task;
        const int64_t meant = data == call->target ? data - objects : region;
        data->value = (uint64_t)(sent.hint ? sent.hint : meant);
    }
    return stale;
}

static void take_call(const struct filter *self, struct call *call)
{
    const struct tool_chunk *chunk = call->type == EVENT_dispatch ? call->instance.pointer : NULL;
    const int64_t stale = number_new_data(call);
    if (call->type == EVENT_start_tool || call->type == EVENT_initialize) {
        for (int type = 1; type <= LAST_CALLBACK && call->type == EVENT_initialize; type++) {
            if ((int)other_form(type) < type) {
                subscribe(type, true);
            }
        }
        call->result = 1;
    }
    if (call->type != EVENT_start_tool) {
        print_event("got",
                    &(struct event){.type = call->type,
                                    .endpoint = call->endpoint,
                                    .kind = call->kind,
                                    .flags = call->flags,
                                    .parallel = value_of(call->parallel),
                                    .task = value_of(call->task),
                                    .parent = value_of(call->parent),
                                    .next = value_of(call->next),
                                    .target = value_of(call->target),
                                    .target_task = value_of(call->target_task),
                                    .stale = stale,
                                    .count = (int64_t)(chunk ? chunk->iterations
                                                             : call->iterations + call->threads),
                                    .index = (int64_t)(chunk ? chunk->start : call->index),
                                    .code = (intptr_t)call->code,
                                    .source = (intptr_t)call->source,
                                    .destination = (intptr_t)call->destination,
                                    .device = call->device,
                                    .source_device = call->source_device,
                                    .destination_device = call->destination_device});
    }
    (void)self;
}

static void start(void)
{
    static struct filter printer = {take_call, NULL};
    const char *version = runtime_is("other") ? "Some vendor's" : "LLVM OMP version: 5.0";
    add_filter(&printer);
    struct tool_start *printing = interpose(NULL, 0, version);
    layer = ompt_repair_before(printing, version, is_known_tool ? printing : NULL);
    need(layer->initialize(look_up, 0, &layer->data) != 0, "the tool declined");
}

static bool follow_directive(const char *line)
{
    char word[96];
    int id;
    int value;
    /* NOLINTBEGIN(cert-err34-c): the cases are ours */
    if (sscanf(line, " repairs %95s", word) == 1) {
        setenv("OMPT_REPAIR", word, 1);
    } else if (sscanf(line, " verdicts %95s", word) == 1) {
        setenv("OMPT_PROBE_OVERRIDE", word, 1);
    } else if (strstr(line, "tool OMPDataPerf") != NULL) {
        is_known_tool = true;
    } else if (sscanf(line, " sometimes %95s", word) == 1) {
        sometimes |= UINT64_C(1) << event_type_named(word);
    } else if (sscanf(line, " put %d=%d", &id, &value) == 2) {
        object(id)->value = (uint64_t)value;
    } else if (sscanf(line, " holds %d=%d", &id, &value) == 2) {
        printf("want %d=%d\ngot %d=%d\n", id, value, id, (int)object(id)->value);
    } else if (sscanf(line, " devices %d", &value) == 1) {
        printf("want %d devices\ngot %d devices\n", value, tool.get_num_devices());
    } else {
        return sscanf(line, " runtime %15s", runtime_kind) == 1;
    }
    /* NOLINTEND(cert-err34-c) */
    return true;
}

int main(void)
{
    char line[512];
    while (fgets(line, sizeof line, stdin) != NULL) {
        char text[sizeof line + 2];
        struct event event = {0};
        if (follow_directive(line)) {
            continue;
        }
        snprintf(text, sizeof text, "0 %s", line + 1);
        const char *mistake = event_parse(text, &event, NULL, NULL);
        need(mistake == NULL, line);
        if (line[0] != '+') {
            sent = event;
            event.hint = 0;
            (sent.type == EVENT_initialize ? start : send_event)();
        }
        if (line[0] != '-') {
            print_event("want", &event);
        }
    }
    return 0;
}
