#include "deaths.h"

#include "ompt/event_text.h"
#include "symbols.h"

#include <string.h>
#include <sys/wait.h>

const struct tool_visit *open_visit(const struct watch *watch,
                                    const struct watched_process *process)
{
    const struct tool_visit *found = NULL;
    for (size_t i = 0; i < CHANNEL_VISITS; i++) {
        const struct tool_visit *visit = &watch->reader.channel->visits[i];
        if (visit->process == process->number &&
            (visit->fault_signal != 0 || (found == NULL && event_type_name(visit->callback)))) {
            found = visit;
        }
    }
    return found;
}

static bool is_abort_routine(struct site site)
{
    const char *function = find_code_site(site)->function;
    return function != NULL &&
           fits_any(in_lower_case(function), "*abort* *assert* *bug* *die* *error* *fail* *fatal*");
}

/* A tool mostly gives up through a routine of its own, and then only the caller tells one failure
 * from another. */
static const char *frame_text(const struct death *death, struct site site)
{
    const struct watched_process *process = death->process;
    const char *text = site_text(site);
    const bool gave_up = death->signal == SIGABRT || death->signal == 0;
    if (!gave_up || death->culprit != CULPRIT_TOOL || process->caller_count == 0 || text == NULL) {
        return text;
    }
    size_t i = 0;
    while (i + 1 < process->caller_count && is_abort_routine(process->callers[i])) {
        i++;
    }
    const char *called_from = site_text(process->callers[i]);
    return called_from ? FORMAT("%s, called from %s", text, called_from) : text;
}

static void place_death(struct death *death, struct site site, int64_t place)
{
    const struct watched_process *process = death->process;
    /* Outside its callbacks a tool has code too, such as its exit handlers. */
    const bool is_in_tool =
        site.object != NO_OBJECT && site.object == process->tool && site.object != process->program;
    if (is_runtime_place(place)) {
        death->culprit = CULPRIT_RUNTIME;
    } else if (is_in_tool || event_type_name(death->callback) != NULL) {
        death->culprit = CULPRIT_TOOL;
    } else if (place != PLACE_NULL && place != PLACE_UNCLEAR) {
        death->culprit = CULPRIT_PROGRAM;
    }
    death->frame = frame_text(death, site);
}

static int signal_of(int status)
{
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static bool is_fault(int signal)
{
    return signal == SIGSEGV || signal == SIGBUS;
}

/* For a process without a last word: after a hang or an _exit. A busy process is in some callback
 * at any moment, so an end from outside is not laid on that, nor a fault, which may be another
 * thread's. */
static bool ended_in_callback(const struct watch *watch, const struct watched_process *process)
{
    const int signal = signal_of(process->status);
    return process->was_running
               ? !process->was_busy
               : process->has_status && !process->has_exited && (signal == 0 || watch->is_isolated);
}

static const char *place_text(const struct death *death)
{
    const char *callback = event_type_name(death->callback);
    const char *in_callback = callback ? FORMAT("the tool's %s callback", callback) : NULL;
    switch (death->culprit) {
    case CULPRIT_TOOL:
        return FORMAT("in %s", callback ? in_callback : "the tool, outside its callbacks");
    case CULPRIT_RUNTIME:
        return callback ? FORMAT("in the runtime, called from %s", in_callback) : "in the runtime";
    case CULPRIT_PROGRAM:
        return "in its own code";
    default:
        return "at a place that could not be found";
    }
}

static void add_death(struct deaths *deaths, const struct watch *watch, struct death death)
{
    const struct watched_process *process = death.process;
    const bool is_child = process == NULL || process->pid == watch->child;
    const char *how = "exited";
    if (death.signal == SIGKILL && (process == NULL || process->was_running)) {
        how = "ran out of time";
    } else if (death.signal != 0) {
        how = FORMAT("died of signal %d (%s)", death.signal, strsignal(death.signal));
    } else if (process != NULL && process->has_status && WIFEXITED(process->status)) {
        how = FORMAT("exited with status %d", WEXITSTATUS(process->status));
    }
    death.subject = is_child ? "the program" : FORMAT("the step %s", process_name(process));
    const bool has_place = death.culprit != CULPRIT_UNKNOWN || is_fault(death.signal);
    death.ending = has_place ? FORMAT("%s %s", how, place_text(&death)) : how;
    APPEND(&lasting, deaths->items, deaths->count, death);
}

static void add_death_by_last_word(struct deaths *deaths, const struct watch *watch,
                                   const struct watched_process *process)
{
    const struct message *word = process->death;
    struct death death = {.process = process,
                          .signal = (int)word->event.value,
                          .callback = (enum event_type)word->event.kind,
                          .thread = word->event.thread};
    place_death(&death, (struct site){word->offset, word->object}, word->event.place);
    add_death(deaths, watch, death);
}

static void add_death_by_visit(struct deaths *deaths, const struct watch *watch,
                               const struct watched_process *process)
{
    const struct tool_visit *visit = open_visit(watch, process);
    if (visit == NULL) {
        return;
    }
    struct death death = {
        .process = process, .callback = (enum event_type)visit->callback, .thread = visit->thread};
    if (visit->fault_signal != 0 && !process->has_exited && !process->was_running &&
        visit->fault_site.object < CHANNEL_OBJECTS) {
        death.signal = visit->fault_signal;
        place_death(&death, visit->fault_site, visit->fault_place);
        add_death(deaths, watch, death);
    } else if (event_type_name(visit->callback) != NULL && ended_in_callback(watch, process)) {
        death.culprit = CULPRIT_TOOL;
        death.signal = process->was_running ? SIGKILL : signal_of(process->status);
        add_death(deaths, watch, death);
    }
}

const struct death *death_of(const struct deaths *deaths, const struct watched_process *process)
{
    for (size_t i = 0; i < deaths->count; i++) {
        if (deaths->items[i].process == process) {
            return &deaths->items[i];
        }
    }
    return NULL;
}

/* Of the program itself, the exit status already tells an end from outside. */
static void add_death_by_status(struct deaths *deaths, const struct watch *watch,
                                const struct watched_process *process)
{
    const int signal =
        process->has_status && !process->was_running ? signal_of(process->status) : 0;
    if (signal != 0 && (process->pid != watch->child || is_fault(signal)) &&
        death_of(deaths, process) == NULL) {
        add_death(deaths, watch,
                  (struct death){.process = process, .signal = signal, .thread = -1});
    }
}

struct deaths find_deaths(const struct watch *watch)
{
    struct deaths deaths = {0};
    for (size_t i = 0; i < watch->processes.count; i++) {
        const struct watched_process *process = watch->processes.items[i];
        if (process->death != NULL) {
            add_death_by_last_word(&deaths, watch, process);
        } else {
            add_death_by_visit(&deaths, watch, process);
        }
    }
    /* These come last, since a launcher kills the other ranks when one has died. */
    for (size_t i = 0; i < watch->processes.count; i++) {
        add_death_by_status(&deaths, watch, watch->processes.items[i]);
    }
    const int signal = signal_of(watch->status);
    bool is_explained = false;
    for (size_t i = 0; i < deaths.count; i++) {
        const struct death *death = &deaths.items[i];
        is_explained |=
            death->signal == signal && (is_fault(signal) || death->process->was_running);
    }
    if (!is_explained && (is_fault(signal) || (watch->timed_out && signal == SIGKILL))) {
        add_death(&deaths, watch, (struct death){.signal = signal});
    }
    return deaths;
}

const char *death_text(const struct death *death)
{
    return FORMAT("%s %s%s%s", death->subject, death->ending, death->frame ? ", at " : "",
                  death->frame ? death->frame : "");
}
