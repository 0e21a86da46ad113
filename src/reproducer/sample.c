#include "sample.h"

#include "subject.h"

#include "base/files.h"
#include "base/jobs.h"
#include "base/workspace.h"
#include "engine/own/own_probes.h"
#include "engine/run/recording.h"
#include "engine/sources.h"
#include "engine/stages.h"
#include "ompt/event_text.h"
#include "source/excerpt.h"
#include "watch/symbols.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *name_of_shape(const struct program_plan *plan)
{
    return plan->shape == SHAPE_EACH_DEVICE ? FORMAT("on device %d", plan->device)
                                            : shape_name(plan->shape, plan->run->shapes);
}

static const char *run_line(const struct search *search, const struct program_plan *plan)
{
    const struct run *run = plan->run;
    struct words words =
        CHAINED(WORDS("OMP_NUM_THREADS=2", "KMP_TEAMS_THREAD_LIMIT=16"), run_environment(run));
    if (plan->shape == SHAPE_EACH_DEVICE) {
        words_add(&words, FORMAT("OMP_DEFAULT_DEVICE=%d", plan->device));
    }
    const char *runtime = real_path(search->judgement->log->runtime_path);
    const char *text = "";
    /* libomptarget looks there for libomp.so. */
    if (run->group != GROUP_HOST && !run->without_remedy && runtime != NULL) {
        text = FORMAT("LD_LIBRARY_PATH=%s\"${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\" ",
                      shell_quoted(folder_name(runtime)));
    }
    for (size_t i = 0; i < words.count; i++) {
        const char *value = strchr(words.items[i], '=') + 1;
        text = FORMAT("%s%.*s%s ", text, (int)(value - words.items[i]), words.items[i],
                      shell_quoted(value));
    }
    return FORMAT("%s./%s", text, search->probe->id);
}

static struct job *run_in(const char *folder, const char *command, double seconds)
{
    struct job *job =
        job_new(WORDS("sh", "-c", FORMAT("cd %s && %s", shell_quoted(folder), command)), seconds);
    job->environment = neutral_environment();
    job_run(job);
    return job;
}

/* LLVM's host plugin leaves each device image in /tmp. The loader has logged which it loaded. */
static void remove_device_images(const char *folder)
{
    static const char sign[] = "calling init: /tmp/tmpfile_";
    const struct words names = list_folder(folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *rest =
            fnmatch("loaded.[0-9]*", names.items[i], 0) == 0
                ? read_text(FORMAT("%s/%s", folder, names.items[i]), LOG_SIZE_LIMIT, NULL)
                : "";
        while ((rest = strstr(rest, sign)) != NULL) {
            rest = strchr(rest, '/');
            unlink(first_line(rest));
        }
    }
}

/* Builds and runs the sample in a new folder, which it returns; NULL if it does not build. */
static const char *execute(const struct search *search, struct sample *sample)
{
    const char *folder = workspace_folder_in(workspace_folder());
    const char *path = FORMAT("%s/%s.c", folder, search->probe->id);
    FILE *file = create_file(path);
    fputs(sample->program, file);
    close_file(file, path);
    if (!job_succeeded(run_in(folder, sample->build, compiler_timeout(search->settings)))) {
        return NULL;
    }
    const struct job *job = run_in(folder,
                                   FORMAT("ulimit -c 0; ulimit -f 8192; exec env %s %s >>output",
                                          probe_group(search->probe) != GROUP_HOST
                                              ? "LD_DEBUG=files LD_DEBUG_OUTPUT=loaded"
                                              : "",
                                          sample->run),
                                   search->settings->timeout);
    remove_device_images(folder);
    sample->outcome = job_succeeded(job) ? OUTCOME_FINISHED : OUTCOME_CRASHED;
    sample->outcome = job->end == JOB_TIMED_OUT ? OUTCOME_TIMED_OUT : sample->outcome;
    sample->ending = job_succeeded(job) ? NULL : job_failure(job);
    sample->errors = words_of_list(sample->ending ? job->output : "", "\n");
    sample->output =
        words_of_list(read_text(FORMAT("%s/output", folder), LOG_SIZE_LIMIT, NULL), "\n");
    return folder;
}

/* The output as a log has it: with numbers for the specification's names, and its own fields. */
static const char *logged_output(struct words output)
{
#define ENUMERATOR_NUMBER(ours, theirs, value) #theirs, FORMAT("%d", ours),
#define CALLBACK_NUMBER(name, number, ...) FORMAT("ompt_callback_%s", #name), #number,
    const struct words numbers =
        WORDS(OMPT_ENUMERATORS(ENUMERATOR_NUMBER) OMPT_CALLBACKS(CALLBACK_NUMBER) "thread_id=",
              "index=", "cursor=", "source=", "owned=", "value=");
    return with_replacements(joined(output, "\n"), numbers);
}

/* What the program does not print: its shape, what else the runtime offers, and what a sweep says
 * of its compiler and its device. A sweep's judge would miss the events of any callback that seems
 * registered. */
static void add_unprinted(struct log *log, const struct search *search,
                          const struct program_plan *plan)
{
    const struct log *measured = search->judgement->log;
    for (size_t i = 0; i < measured->count && measured->events[i].type != EVENT_restart; i++) {
        const struct event *event = &measured->events[i];
        const bool is_left_out = event->type == EVENT_registered && plan->run->sweep == NULL &&
                                 !words_contain(plan->questions, event_type_name(event->kind));
        const bool is_of_sweeps_device = event->type == EVENT_on_device && plan->run->sweep != NULL;
        if (event->type == EVENT_entry_point || is_left_out || is_of_sweeps_device ||
            same_text(event->name, "code of GCC")) {
            APPEND(&lasting, log->events, log->count, *event);
        }
    }
    if (plan->shape != 0) {
        struct event shape = {.type = EVENT_shape, .value = plan->shape};
        snprintf(shape.name, sizeof shape.name, "%s", name_of_shape(plan));
        APPEND(&lasting, log->events, log->count, shape);
    }
}

/* Returns where each line's event is in the log. */
static const size_t *add_printed(struct log *log, const struct log *printed, const char *form)
{
    size_t *positions = arena_allocate(&lasting, (printed->count + 1) * sizeof *positions);
    for (size_t i = 0; i < printed->count; i++) {
        struct event event = printed->events[i];
        positions[i] = log->count;
        if (event.type == EVENT_note && form != NULL) {
            event.value = plain_form(event.value); /* a claim names the form that is registered */
        }
        if (event.type == EVENT_target_data_op || event.type == EVENT_target_submit) {
            event.endpoint = SCOPE_BEGINEND; /* as the recorder has them */
        }
        APPEND(&lasting, log->events, log->count, event);
        if (form != NULL && event.type == EVENT_scenario && event.endpoint == SCOPE_BEGIN) {
            struct event mark = {.type = EVENT_mark, .thread = event.thread, .index = 1};
            snprintf(mark.name, sizeof mark.name, "%s", form);
            APPEND(&lasting, log->events, log->count, mark);
        }
    }
    return positions;
}

const struct check *failed_check(const struct judgement *judgement)
{
    return &judgement->checks[judgement->check_count - 1];
}

const char *claim_of(const struct judgement *judgement)
{
    const char *text = failed_check(judgement)->text;
    return fnmatch(RUN_TO_FINISH ",*", text, 0) == 0 ? RUN_TO_FINISH : text;
}

static const char *failure_of(const struct judgement *judgement, const struct run *run)
{
    return run->sweep ? judgement->reason : claim_of(judgement);
}

/* Another failure than the measured one may be owed to what the program leaves out. */
static void judge_output(struct sample *sample, const struct search *search,
                         const struct program_plan *plan)
{
    const struct probe *probe = search->probe;
    char *text = FORMAT(LOG_SIGNATURE " 1\nrun %s\noutcome finished\n%s\nend\n", plan->run->name,
                        logged_output(sample->output));
    struct log *log = arena_allocate(&lasting, sizeof *log); /* a sweep's judge remembers it */
    struct libprobe_error error;
    struct judgement judgement;
    struct log *printed;
    size_t count;
    if (!log_parse(&lasting, text, strlen(text), &printed, &count, &error)) {
        return;
    }
    *log =
        log_of_outcome(plan->run->name, sample->outcome, sample->ending ? "the scenario died" : "");
    add_unprinted(log, search, plan);
    const size_t *positions = add_printed(log, printed, plan->form);
    judge_log_guarded(&judgement, probe, plan->run, log, search->judgement->control);
    sample->shows_bug =
        judgement.verdict == OMPT_PROBE_PRESENT &&
        same_text(failure_of(&judgement, plan->run), failure_of(search->judgement, plan->run));
    sample->offender = sample->shows_bug ? failed_check(&judgement)->event : NULL;
    for (size_t i = 0; i < printed->count; i++) {
        if (sample->offender == &log->events[positions[i]]) {
            sample->offending_line = i;
        }
    }
    arena_release(&judgement.arena);
}

static const char *frame_text(const char *folder, const char *line)
{
    char *rest;
    const uint64_t offset = strtoull(line, &rest, 16);
    rest++;
    const char *symbol = strsep(&rest, " ");
    const char *path = rest[0] == '/' ? rest : FORMAT("%s/%s", folder, rest);
    struct code_site site = {0};
    symbolizer_ask(1, path, offset, &site);
    symbolizers_end();
    /* Without debug information, a symbolizer names the nearest symbol, however far it is. */
    if (site.file != NULL && site.function != NULL) {
        return FORMAT("%s at %s:%ld", site.function, base_name(site.file), site.line);
    }
    return FORMAT("%s in %s+%#llx", symbol, base_name(path), (unsigned long long)offset);
}

/* From a second run, so that the report's program needs no signal handler. */
static struct words backtrace_of(struct sample sample, const struct search *search,
                                 const struct run *run)
{
    const char *id = search->probe->id;
    const char *handler = shell_quoted(source_path("src/reproducer/templates/backtrace.h"));
    struct words frames = {0};
    sample.build = build_line(search->settings, search->probe, run->optimized,
                              FORMAT("-g -include %s %s.c", handler, id));
    const char *folder = execute(search, &sample);
    for (size_t i = 0; folder != NULL && i < sample.output.count; i++) {
        const char *line = sample.output.items[i];
        if (strncmp(line, "frame ", strlen("frame ")) == 0) {
            words_add(&frames, FORMAT("#%-2zu %s\n", frames.count,
                                      frame_text(folder, line + strlen("frame "))));
        }
    }
    return frames;
}

struct sample try_plan(const struct search *search, const struct program_plan *plan)
{
    const struct probe *probe = search->probe;
    const struct run *run = plan->run;
    struct sample sample = {
        .program = program_text(plan),
        .build = build_line(search->settings, probe, run->optimized, FORMAT("%s.c", probe->id)),
        .run = run_line(search, plan),
        .shape = plan->shape ? name_of_shape(plan) : NULL,
        .offending_line = SIZE_MAX};
    if (execute(search, &sample) == NULL) {
        sample.program = NULL;
    } else {
        judge_output(&sample, search, plan);
    }
    if (sample.shows_bug && sample.outcome == OUTCOME_CRASHED) {
        sample.backtrace = backtrace_of(sample, search, run);
    }
    workspace_close();
    return sample;
}
