#include "watch.h"

#include "engine/modules.h"
#include "engine/repairing.h"
#include "no_tool.h"
#include "program.h"
#include "symbols.h"

#include <signal.h>
#include <string.h>

static uint64_t chosen_callbacks(const char *form)
{
    const bool wants_emi = form == NULL || strcasecmp(form, "emi") == 0;
    if (!wants_emi && strcasecmp(form, "plain") != 0) {
        fail("--callbacks takes emi or plain, not '%s'", form);
    }
    uint64_t callbacks = 0;
    for (int type = 1; type <= LAST_CALLBACK; type++) {
        if (other_form(type) == EVENT_none || wants_emi == ((int)plain_form(type) != type)) {
            callbacks |= UINT64_C(1) << type;
        }
    }
    return callbacks;
}

void watch_open(struct watch *watch, const struct options *options, listener *listen)
{
    shed_preloads(options);
    const uint64_t callbacks = chosen_callbacks(options->callbacks);
    watch->options = options;
    watch->listen = listen;
    watch->launch = launch_prepare(options, module_path(TOOL_MODULE));
    reader_open(&watch->reader);
    symbols_open(watch->reader.channel);
    watch->reader.channel->callbacks = callbacks;
    watch->reader.channel->device_tracing = options->device_tracing;
    words_add(&watch->launch.settings, FORMAT("%s=%s", CHANNEL_VARIABLE, watch->reader.address));
    words_extend(&watch->launch.settings, recorder_repair_settings(&options->settings));
}

void watch_start(struct watch *watch, struct destination *destination)
{
    /* So that a process is still there when we ask to be told its status. */
    watch->reader.channel->awaited[EVENT_start_tool] = true;
    watch->destination = destination;
    watch->child = launch_start(&watch->launch, destination);
}

/* False if the ring ran empty. */
static bool take_batch(struct watch *watch)
{
    struct message message;
    int count = 0;
    for (; count < CHANNEL_BATCH && reader_take(&watch->reader, &message); count++) {
        watch->listen(processes_take(&watch->processes, &message), &message);
    }
    if (watch->destination != NULL) {
        destination_flush(watch->destination);
    }
    reader_release(&watch->reader);
    return count == CHANNEL_BATCH;
}

static void end_for_time(struct watch *watch)
{
    for (size_t i = 0; i < watch->processes.count; i++) {
        struct watched_process *process = watch->processes.items[i];
        process->was_running = process->pid > 0 && kill(process->pid, 0) == 0;
    }
    watch->timed_out = true;
    watch->status = program_kill();
}

void watch_follow(struct watch *watch)
{
    const int64_t start = nanoseconds_now();
    while (!watch->timed_out && !program_has_ended(&watch->status)) {
        if (watch->destination != NULL && watch->destination->error != 0) {
            watch->reader.channel->output_failed = true;
            reader_close(&watch->reader);
            watch->status = program_await();
            return;
        }
        const double seconds = watch->seconds > 0 ? (double)(nanoseconds_now() - start) / 1e9 : 0;
        watch->processes.is_near_deadline = seconds > 0.9 * watch->seconds;
        if (seconds > watch->seconds) {
            end_for_time(watch);
        } else if (!take_batch(watch)) {
            reader_nap(&watch->reader);
        }
    }
    reader_close(&watch->reader);
    while (take_batch(watch)) {
    }
    processes_take_statuses(&watch->processes, watch->child, watch->status);
}

static bool has_seen(const struct watch *watch, const char *program)
{
    for (size_t i = 0; i < watch->processes.count; i++) {
        const char *path = object_path(watch->processes.items[i]->program);
        if (path != NULL && same_text(path, program)) {
            return true;
        }
    }
    return false;
}

struct words unseen_parts(const struct watch *watch)
{
    const struct channel *channel = watch->reader.channel;
    const uint64_t lost = reader_losses(&watch->reader);
    struct words parts = {0};
    for (size_t i = 0; i < watch->processes.count; i++) {
        const char *text = unwatched_code_text(watch->processes.items[i]);
        if (text != NULL) {
            words_add(&parts, text);
        }
    }
    if (channel->recorders == 0) {
        const bool is_known = parts.count > 0 && strstr(parts.items[0], LIBGOMP_ADVICE) != NULL;
        const char *reason = is_known ? parts.items[0] : why_no_tool_started(watch->options);
        parts.count = 0;
        words_add(&parts, FORMAT("no tool started: %s", reason));
    }
    const struct words escaping =
        channel->recorders > 0 ? programs_that_may_escape(watch->options) : (struct words){0};
    for (size_t i = 0; i < escaping.count; i++) {
        if (!has_seen(watch, escaping.items[i])) {
            words_add(&parts, FORMAT("the command names the OpenMP program %s, which was not seen, "
                                     "and replaces LD_PRELOAD. Add to the variable instead",
                                     escaping.items[i]));
        }
    }
    if (lost != 0) {
        words_add(&parts, FORMAT("%llu events were lost, because a process ended or was damaged "
                                 "as it wrote them",
                                 (unsigned long long)lost));
    }
    if (channel->orphaned_writers != 0) {
        words_add(&parts, FORMAT("%u processes ran on after the program had ended",
                                 (unsigned)channel->orphaned_writers));
    }
    return parts;
}
