/* Runs one scenario once under --check-scenario, and reads what came of it. */
#include "trial.h"

#include "base/files.h"
#include "base/workspace.h"
#include "engine/run/scenario_process.h"
#include "probes/exercises/exercise.h"

#include <signal.h>
#include <string.h>

enum {
    GRACE_SECONDS = 20, /* for the checker, after it has ended a scenario that hung */
    LAST_LINES = 8
};

bool has_failed(const struct attempt *attempt)
{
    return attempt->lines[LINE_ENDING] != NULL;
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

bool died_in(const struct attempt *attempt, const char *place)
{
    return same_text(or_empty(attempt->lines[LINE_PLACE]), place);
}

int failed_shape(const struct attempt *attempt)
{
    return attempt->lines[LINE_FOREIGN] ? SHAPE_FOREIGN : attempt->shape;
}

static const char *without_numbers(const char *message)
{
    const struct words words = words_of_list(message, " ");
    const char *text = "";
    for (size_t i = 0; i < words.count; i++) {
        text = strpbrk(words.items[i], "0123456789") ? text : FORMAT("%s %s", text, words.items[i]);
    }
    return text;
}

/* A message may name the program's regions, so it counts only where no frame is known. */
bool failed_alike(const struct attempt *one, const struct attempt *other)
{
    const char *frame = one->lines[LINE_FRAME];
    return same_text(or_empty(one->lines[LINE_ENDING]), or_empty(other->lines[LINE_ENDING])) &&
           same_text(or_empty(frame), or_empty(other->lines[LINE_FRAME])) &&
           (frame || same_text(without_numbers(one->message), without_numbers(other->message)));
}

/* The tool's own last lines, before any backtrace that it printed. */
static struct words last_words(const char *output)
{
    const struct words lines = words_of_list(without_temporary_paths(output), "\n");
    struct words own = {0};
    for (size_t i = 0; i < lines.count && strstr(lines.items[i], ") [0x") == NULL; i++) {
        if (strncmp(lines.items[i], "ompt-", strlen("ompt-")) != 0) {
            words_add(&own, FORMAT("%.400s", lines.items[i]));
        }
    }
    return own.count > LAST_LINES ? (struct words){own.items + own.count - LAST_LINES, LAST_LINES}
                                  : own;
}

/* A complaint is often followed by lines on where to report it. A tool that faults makes none. */
static const char *telling_message(const struct attempt *attempt)
{
    const struct words lines = last_words(attempt->output);
    for (size_t i = 0; i < lines.count; i++) {
        if (fits_any(in_lower_case(lines.items[i]),
                     "*abort* *assert* *bug* *error* *fail* *fatal*")) {
            return lines.items[i];
        }
    }
    const bool has_faulted = strstr(or_empty(attempt->lines[LINE_ENDING]), strsignal(SIGSEGV));
    return lines.count > 0 && !has_faulted ? lines.items[lines.count - 1] : NULL;
}

static void read_log(struct attempt *attempt, const struct log *log)
{
    attempt->shape = attempt->shapes == 0 ? SHAPE_FIRST : 0;
    for (const struct event *event = log->events; event < log->events + log->count; event++) {
        if (event->type == EVENT_shape) {
            attempt->shape = shape_id((int)event->value) ? (int)event->value : 0;
            attempt->reached |= attempt->shape;
        }
        if (event->type == EVENT_scenario || (event->type == EVENT_mark && event->index != 0)) {
            attempt->form = event->index > 0 && event->index < FORM_LIMIT ? (int)event->index : 0;
        }
        attempt->was_meant_to_die |=
            event->type == EVENT_note && same_text(event->name, ENDS_BY_SIGNAL);
        attempt->gave_up = event->type == EVENT_gave_up ? event->name : attempt->gave_up;
    }
}

static void read_verdict(struct attempt *attempt)
{
    char *rest = read_text(attempt->verdict_file, 1 << 20, NULL);
    for (size_t i = 0; i < LINE_COUNT; i++) {
        const char *line = rest ? strsep(&rest, "\n") : "";
        attempt->lines[i] = line[0] ? line : NULL;
    }
}

bool attempt_starting(struct job *job)
{
    struct attempt *attempt = job->context;
    struct run run = attempt->trial->run;
    run.setting = attempt->setting;
    recording_open(job, &run, attempt->shapes);
    return true;
}

void attempt_ended(struct job *job)
{
    struct attempt *attempt = job->context;
    const struct log log = recording_close(job, &attempt->trial->run);
    read_log(attempt, &log);
    if (job_succeeded(job)) {
        read_verdict(attempt);
    } else {
        attempt->lines[LINE_ENDING] = FORMAT("could not be followed: %s", job_failure(job));
    }
    remove_tree(folder_name(attempt->verdict_file));
    attempt->output = job->output;
    attempt->message = telling_message(attempt);
    attempt->has_hung = strstr(or_empty(attempt->lines[LINE_ENDING]), "out of time") != NULL;
}

struct job *attempt_job(struct attempt wanted)
{
    const struct tool_test *test = wanted.trial->test;
    const struct job *plain = wanted.trial->plain_job;
    struct attempt *attempt = arena_allocate(&lasting, sizeof *attempt);
    *attempt = wanted;
    attempt->verdict_file = FORMAT("%s/verdict", workspace_folder_in(workspace_folder()));
    struct job *job =
        job_new(WORDS(own_program(), "--check-scenario", test->tool, "-o", attempt->verdict_file,
                      "--timeout", FORMAT("%f", test->options->settings.timeout)),
                plain->seconds + GRACE_SECONDS);
    if (attempt->repairs != NULL) {
        words_add(&job->command, FORMAT("--repair=%s", attempt->repairs));
    }
    words_add(&job->command, "--");
    words_extend(&job->command, plain->command);
    words_extend(&job->environment, plain->environment);
    /* Only OMP_TOOL also keeps out a tool that the compiler has linked in. */
    if (attempt->without_tool) {
        words_add(&job->environment, "OMP_TOOL=disabled");
    } else if (!test->is_linked_in) {
        words_add(&job->environment, FORMAT("OMP_TOOL_LIBRARIES=%s", test->tool));
    }
    job->context = attempt;
    job->starting = attempt_starting;
    job->ended = attempt_ended;
    return job;
}
