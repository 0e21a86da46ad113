/* Runs each scenario under the tool, and after a failure again without the shape that failed. */
#include "trial.h"

#include "base/files.h"
#include "base/workspace.h"
#include "engine/judge/facts.h"
#include "engine/stages.h"
#include "probes/exercises/exercise.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_HANGS = 8
};

static struct {
    struct run_list exercises;
    const struct attempt **failed;
    size_t failed_count;
    size_t started;
    size_t hangs;
} testing;

void add_exercise(const struct run *run)
{
    APPEND(&lasting, testing.exercises.items, testing.exercises.count, run);
}

static bool start_unless_hanging(struct job *job)
{
    const struct attempt *attempt = job->context;
    if (testing.hangs >= MOST_HANGS) {
        attempt->trial->not_run = "too many scenarios before it hung";
        return false;
    }
    show_progress(FORMAT("Running scenario %zu: %s", ++testing.started, attempt->trial->name));
    return attempt_starting(job);
}

static void submit_attempt(struct tool_trial *trial, int shapes, int64_t setting);

/* Leaves out the form that failed, or else the shape. The shapes before that stay, since a tool may
 * fail only after them. A tool that cannot start, or hangs at once, would do so in all. */
static void try_the_rest(const struct attempt *attempt)
{
    const char *callback = attempt->lines[LINE_CALLBACK];
    const bool is_at_start =
        callback && (same_text(callback, "start_tool") || same_text(callback, "initialize"));
    if (is_at_start || (attempt->has_hung && attempt->reached == attempt->shape)) {
        return;
    }
    if (attempt->form != 0) {
        submit_attempt(attempt->trial, attempt->shapes,
                       attempt->setting | INT64_C(1) << attempt->form);
    } else if (attempt->shape != 0 && (attempt->shapes & EVERY_SHAPE & ~attempt->reached) != 0) {
        submit_attempt(attempt->trial, attempt->shapes & ~attempt->shape, attempt->setting);
    }
}

static void take_result(struct job *job)
{
    attempt_ended(job);
    const struct attempt *attempt = job->context;
    struct tool_trial *trial = attempt->trial;
    const bool has_tool = attempt->lines[LINE_TOOL_STARTED] != NULL;
    testing.hangs += attempt->has_hung;
    trial->test->tool_started |= has_tool;
    if (attempt->lines[LINE_FOREIGN] && !(trial->test->shapes & SHAPE_FOREIGN)) {
        trial->not_run = "the tool fails on its second initial thread, as in the shape foreign";
    } else if (has_failed(attempt) && !(attempt->was_meant_to_die && died_in(attempt, "runtime"))) {
        APPEND(&lasting, testing.failed, testing.failed_count, attempt);
        try_the_rest(attempt);
    } else if (has_tool) {
        trial->has_run = true;
    } else {
        trial->not_run = attempt->gave_up ? attempt->gave_up : "the tool did not start";
        trial->test->last_message = attempt->output[0] ? first_line(attempt->output) : NULL;
    }
}

static void submit_attempt(struct tool_trial *trial, int shapes, int64_t setting)
{
    const char *repairs = trial->test->options->settings.repairs;
    struct job *job = attempt_job(
        (struct attempt){.trial = trial, .shapes = shapes, .setting = setting, .repairs = repairs});
    job->starting = start_unless_hanging;
    job->ended = take_result;
    job_submit(job);
}

static bool is_same_trial(const struct run *one, const struct run *other)
{
    const char *const *settings[] = {one->environment, other->environment};
    return same_text(run_scenario(one), run_scenario(other)) && one->setting == other->setting &&
           one->optimized == other->optimized && one->shapes == other->shapes &&
           same_text(settings[0][0] ? settings[0][0] : "", settings[1][0] ? settings[1][0] : "");
}

/* Runs that differ only in their callbacks are one trial. */
static void add_trial(struct tool_test *test, const struct bundle *part,
                      const struct planned_run *planned, size_t first_of_part)
{
    const struct run *run = planned->run;
    const int shapes = shapes_within(run->shapes, test->shapes);
    if (shapes < 0) {
        return;
    }
    for (size_t i = first_of_part; i < test->trial_count; i++) {
        if (is_same_trial(&test->trials[i]->run, run)) {
            return;
        }
    }
    struct tool_trial *trial = arena_allocate(&lasting, sizeof *trial);
    *trial = (struct tool_trial){
        .test = test, .name = run->name, .run = *run, .plain_job = planned->job};
    trial->run.options |= RECORD_NO_TOOL;
    if (first_of_part > 0) {
        trial->name = FORMAT("%s (%s)", run->name, compiler_of(&part->results)->command);
    }
    APPEND(&lasting, test->trials, test->trial_count, trial);
    if (planned->job != NULL) {
        submit_attempt(trial, shapes, run->setting);
    } else {
        trial->not_run = planned->log.reason;
    }
}

/* In the order of the trials, so that the output does not depend on which process ended first. */
static void judge_failures(struct tool_test *test)
{
    size_t judged = 0;
    for (size_t trial = 0; trial < test->trial_count; trial++) {
        for (size_t i = 0; i < testing.failed_count; i++) {
            if (testing.failed[i]->trial == test->trials[trial]) {
                show_progress(
                    FORMAT("Rerunning failure %zu of %zu", ++judged, testing.failed_count));
                judge_failure(testing.failed[i]);
            }
        }
    }
}

/* A tool that the compiler has linked in also runs in the control runs, and writes its files. */
static void prepare_in_workspace(struct bundle *bundle, struct settings settings)
{
    const char *home = real_path(".");
    settings.runtime = settings.runtime ? real_path(settings.runtime) : NULL;
    if (home == NULL || chdir(workspace_folder()) != 0) {
        fail("cannot leave the current folder: %s", strerror(errno));
    }
    prepare_jobs(bundle, &settings);
    if (chdir(home) != 0) {
        fail("cannot return to %s: %s", home, strerror(errno));
    }
}

static const char *for_linked_tool(const char *flags)
{
    return FORMAT("%s -DTOOL_IS_LINKED_IN", flags ? flags : "");
}

const char *run_trials(struct tool_test *test)
{
    struct settings settings = test->options->settings;
    struct bundle bundle;
    settings.more_runs = settings.only ? (struct run_list){0} : testing.exercises;
    if (test->is_linked_in) {
        settings.cflags = for_linked_tool(settings.cflags);
        settings.cxxflags =
            settings.compilers[LIBPROBE_CXX] ? for_linked_tool(settings.cxxflags) : NULL;
    }
    build_with_all(&bundle, &settings, workspace_folder(), true);
    prepare_in_workspace(&bundle, settings);
    const char *failure = why_no_tool(&bundle_find_run(&bundle, HOST_CONTROL)->log);
    for (const struct bundle *part = &bundle; part != NULL && failure == NULL; part = part->next) {
        const size_t first_of_part = test->trial_count;
        for (size_t i = 0; i < part->run_count; i++) {
            add_trial(test, part, &part->runs[i], first_of_part);
        }
    }
    jobs_finish();
    judge_failures(test);
    workspace_close();
    return failure;
}
