/* --trace: runs a program with the tool in it, and prints the events that the tool sends. */
#include "choice.h"
#include "command/commands.h"
#include "lines.h"
#include "nesting.h"
#include "watch/deaths.h"
#include "watch/program.h"
#include "watch/symbols.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static struct {
    struct watch watch;
    struct choice choice;
    struct destination destination;
    uint64_t printed;
    uint64_t unreadable;
    uint64_t refused;  /* the callbacks that a runtime said it never dispatches */
    uint64_t withheld; /* those that the recorder did not register, as libomp can die of them */
    bool saw_dependences;
    bool saw_device;
    bool is_disconnected;
    const char *device_lack; /* why the first device that cannot be traced cannot */
} trace;

static void observe_event(const struct event *event)
{
    if (event->type == EVENT_registered && event->result <= SET_IMPOSSIBLE &&
        event->kind > EVENT_none && event->kind <= LAST_CALLBACK) {
        trace.refused |= UINT64_C(1) << event->kind;
    }
    trace.saw_dependences |= event->type == EVENT_task_create && event->value != 0;
    trace.saw_device |= event->type == EVENT_device_initialize;
    if (event->type == EVENT_trace_unavailable && trace.device_lack == NULL) {
        trace.device_lack = FORMAT("--device-tracing: device %lld cannot be traced; it lacks %s",
                                   (long long)event->device, event->name);
    }
}

static void show_message(struct watched_process *process, const struct message *message)
{
    const struct event *event = &message->event;
    (void)process;
    if (event->type >= TRACE_TYPE_COUNT) {
        trace.unreadable += event->type == WATCH_wild;
        trace.is_disconnected |= event->type == WATCH_disconnected;
        trace.withheld |= (uint64_t)(event->type == WATCH_withheld) << (event->kind & 63);
        return;
    }
    const size_t depth = nesting_depth(message);
    const int64_t mutex = mutex_number(message);
    const bool is_routine = event->type == EVENT_registered && event->result == SET_ALWAYS &&
                            !trace.choice.named[EVENT_registered];
    observe_event(event);
    if (trace.choice.shown[event->type] && !is_routine) {
        print_message(message, depth, mutex);
        trace.printed++;
    }
}

/* Whether to say that a callback was withheld. Most programs would have had no such event. */
static bool is_missed(int type)
{
    const bool had_any = type == EVENT_dependences && trace.saw_dependences;
    return (trace.withheld >> type & 1) &&
           (trace.choice.named[type] || (trace.choice.shown[type] && had_any));
}

static void tell_missing_callbacks(void)
{
    for (int type = EVENT_thread_begin; type <= LAST_CALLBACK; type++) {
        if (trace.choice.named[type] && (trace.refused >> type & 1)) {
            tell_user(FORMAT("the runtime never dispatches %s", trace_type_name(type)));
        }
        if (is_missed(type)) {
            tell_user(
                FORMAT("%s is left out: your tool does not register it, and libomp can die of "
                       "it. To see it, trace without the tool",
                       trace_type_name(type)));
        }
    }
    if (trace.is_disconnected && !trace.saw_device) {
        tell_user("libomptarget cannot load libomp.so by that name, so it dispatched no target "
                  "callback. Put the folder that has libomp.so in LD_LIBRARY_PATH");
    }
    if (trace.device_lack != NULL) {
        tell_user(trace.device_lack);
    } else if (trace.watch.reader.channel->device_tracing && !trace.saw_device) {
        tell_user("--device-tracing: no device was initialized");
    }
}

static void tell_gaps(void)
{
    const struct words unseen = unseen_parts(&trace.watch);
    for (size_t i = 0; i < unseen.count; i++) {
        tell_user(unseen.items[i]);
    }
    if (trace.unreadable != 0) {
        tell_user(FORMAT("events left out, because the runtime passed a wild pointer: %llu",
                         (unsigned long long)trace.unreadable));
    }
    if (trace.watch.reader.channel->recorders > 0) {
        tell_missing_callbacks();
    }
}

static void tell_deaths(void)
{
    const struct deaths deaths = find_deaths(&trace.watch);
    for (const struct death *death = deaths.items; death < deaths.items + deaths.count; death++) {
        tell_user(FORMAT(
            "%s%s", death_text(death),
            death->culprit == CULPRIT_TOOL ? "; --check tells whether its events were legal" : ""));
    }
}

static void start_traced(const struct options *options)
{
    watch_open(&trace.watch, options, show_message);
    struct channel *channel = trace.watch.reader.channel;
    trace.choice = choose_events(options, channel->callbacks);
    destination_open(&trace.destination, options->output, trace.watch.launch.path);
    start_printing(trace.destination.lines.file, !same_text(options->format, "text"));
    /* On a terminal, events stand in order with what the program prints. */
    if (isatty(trace.destination.descriptor)) {
        memcpy(channel->awaited, trace.choice.shown, sizeof trace.choice.shown);
    }
    watch_start(&trace.watch, &trace.destination);
    destination_begin(&trace.destination);
}

int command_trace(const struct options *options)
{
    start_traced(options);
    watch_follow(&trace.watch);
    const int status = trace.watch.status;
    if (trace.choice.shown[TRACE_exit]) {
        print_exit(status, trace.printed, reader_losses(&trace.watch.reader));
    }
    destination_close(&trace.destination);
    const int error = trace.destination.error;
    if (error == 0) {
        tell_gaps();
        tell_deaths();
    } else {
        tell_user(FORMAT("cannot write %s: %s; the trace ends early", trace.destination.name,
                         strerror(error)));
    }
    symbolizers_end();
    /* A reader that has seen enough, such as head, is no failure. */
    return status == 0 && error != 0 && error != EPIPE ? STATUS_BAD_INPUT : program_pass_on(status);
}
