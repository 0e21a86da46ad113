/* The run stage: the control runs first, since the others mean nothing if those fail. */
#include "engine/judge/facts.h"
#include "base/files.h"
#include "scenario_process.h"
#include "engine/repairing.h"
#include "engine/stages.h"
#include "engine/toolchain/toolchain.h"
#include "base/workspace.h"

#include <stdlib.h>

/* The name under which a --runtime is preloaded: LD_PRELOAD cannot hold a path with a blank. */
#define PRELOADED_RUNTIME "ompt-probe-runtime.so"

struct hang_count {
    unsigned hung;
    unsigned ended; /* besides the control run */
    bool control_hung;
};

struct runner {
    struct bundle *bundle;
    const struct settings *settings;
    struct words environment;
    const char *library_path;   /* what goes before the user's LD_LIBRARY_PATH */
    const char *remedy;         /* a folder where libomp.so is the runtime, or NULL */
    struct hang_count hangs[2]; /* on the host, and on a device */
    size_t started;
    bool has_plugin_folder; /* on the library path */
    bool only_prepares;
};

struct running {
    struct runner *runner;
    struct planned_run *planned;
    struct run rest; /* the planned run, less the shapes and forms that earlier processes met */
    bool is_restart;
};

static const char *joined_path(const char *first, const char *second)
{
    if (first == NULL || first[0] == '\0') {
        return second ? second : "";
    }
    return second && second[0] ? FORMAT("%s:%s", first, second) : first;
}

static const char *folder_of_links(const char *library, struct words names)
{
    const char *folder = workspace_folder_in(workspace_folder());
    for (size_t i = 0; i < names.count; i++) {
        make_link(library, FORMAT("%s/%s", folder, names.items[i]));
    }
    return folder;
}

/* Every name by which a program may ask for a runtime leads to this one, so no second is loaded.
 * libomp.so is left out unless it is needed, since that name decides target_callbacks_silent; and
 * so is the name by which a shim asks for the runtime behind it. */
static void swap_runtime(struct runner *runner, const char *runtime)
{
    const struct words behind_shim = runtimes_needed_by(runtime);
    const char *const controls[] = {built_program(runner->bundle, HOST_CONTROL),
                                    built_program(runner->bundle, DEVICE_CONTROL)};
    struct words wanted = WORDS(PRELOADED_RUNTIME, "libomp.so.5", "libiomp5.so", "libgomp.so.1");
    struct words names = {0};
    for (size_t i = 0; i < LENGTH(controls); i++) {
        if (controls[i] != NULL) {
            check_runtime_fits(runtime, controls[i]);
            wanted = CHAINED(wanted, runtimes_needed_by(controls[i]));
        }
    }
    for (size_t i = 0; i < wanted.count; i++) {
        if (!words_contain(behind_shim, wanted.items[i])) {
            words_add_new(&names, wanted.items[i]);
        }
    }
    runner->library_path = joined_path(folder_of_links(runtime, names), runner->library_path);
}

/* A site may preload the repair layer everywhere, and these are to be the runtime's own verdicts.
 */
static void add_preloads(struct runner *runner, const char *runtime)
{
    const bool repairs = runner->settings->repairs != NULL && !runner->only_prepares;
    const char *ours =
        joined_path(runtime ? PRELOADED_RUNTIME : NULL, repairs ? repair_library() : NULL);
    if (ours[0] != '\0') {
        words_add(&runner->environment,
                  FORMAT("LD_PRELOAD=%s", joined_path(ours, getenv("LD_PRELOAD"))));
    }
    if (repairs) {
        words_extend(&runner->environment, recorder_repair_settings(runner->settings));
        words_add(&runner->environment, verdicts_for_repairs(&runner->bundle->results));
        runner->bundle->results.repairs = runner->settings->repairs;
    } else {
        words_add(&runner->environment, "OMPT_REPAIR=none");
    }
}

static struct hang_count *hangs_of(const struct running *running)
{
    return &running->runner->hangs[running->planned->run->group != GROUP_HOST];
}

/* A few scenarios that hang must not cost the others their verdicts, but a runtime that hangs in
 * all must not cost a timeout for each. */
static bool hangs_throughout(const struct hang_count *count)
{
    if (count->control_hung && count->hung >= 2 && count->hung > count->ended) {
        return true;
    }
    return count->hung >= (count->ended == 0 ? 6 : 16);
}

static bool scenario_starting(struct job *job)
{
    const struct running *running = job->context;
    struct runner *runner = running->runner;
    const struct run *run = &running->rest;
    const bool is_restart = running->is_restart;
    if (!is_restart && hangs_throughout(hangs_of(running))) {
        plan_failure(running->planned, "not run, because the runtime hung in the scenarios before");
        return false;
    }
    runner->started += !is_restart;
    show_progress(
        FORMAT("Running %zu of %zu: %s", runner->started, runner->bundle->run_count, run->name));
    recording_open(job, run, run->shapes);
    return true;
}

static void submit_run(struct runner *runner, struct planned_run *planned, const struct run *run);
static void submit_runs(struct runner *runner, const struct planned_run *control);

/* Debian's libomptarget 17 and 18 find their plugins only on the library path, and without them run
 * all on the host. Returns whether that is worth another try. */
static bool add_plugin_folder(struct runner *runner, const struct log *log)
{
    if (runner->has_plugin_folder || log->offload_path[0] == '\0' ||
        log->outcome != OUTCOME_FINISHED || why_no_device(log) == NULL) {
        return false;
    }
    runner->has_plugin_folder = true;
    runner->library_path = joined_path(runner->library_path, folder_name(log->offload_path));
    return true;
}

static void scenario_ended(struct job *job)
{
    const struct running *running = job->context;
    struct planned_run *planned = running->planned;
    struct hang_count *hangs = hangs_of(running);
    const bool is_control = is_control_run(planned->run);
    const struct log log = recording_close(job, planned->run);
    struct run rest = running->rest;
    planned->log = running->is_restart ? joined_logs(&planned->log, log) : log;
    if (has_rest(&rest, &log,
                 log.outcome == OUTCOME_CRASHED || (job->end == JOB_EXITED && job->code != 0))) {
        submit_run(running->runner, planned, &rest);
        return;
    }
    if (same_text(planned->run->name, DEVICE_CONTROL) && add_plugin_folder(running->runner, &log)) {
        running->runner->started--;
        submit_run(running->runner, planned, planned->run);
        return;
    }
    if (job->end == JOB_TIMED_OUT) {
        hangs->hung++;
        hangs->control_hung |= is_control;
    } else if (!is_control) {
        hangs->ended++;
    }
    if (is_control) {
        submit_runs(running->runner, planned);
    }
}

static void submit_run(struct runner *runner, struct planned_run *planned, const struct run *run)
{
    const bool with_remedy = run->group != GROUP_HOST && !run->without_remedy;
    const char *library_path =
        joined_path(with_remedy ? runner->remedy : NULL, runner->library_path);
    struct running *running = arena_allocate(&lasting, sizeof *running);
    *running = (struct running){runner, planned, *run, run != planned->run};
    struct words command = words_split(getenv("OMPT_PROBE_EMULATOR"), "OMPT_PROBE_EMULATOR");
    /* The argument is only for those who watch: the request is in the shared memory. */
    words_extend(&command, WORDS(built_program(runner->bundle, run->name), run->name));
    struct job *job = job_new(command, runner->settings->timeout);
    words_extend(&job->environment, runner->environment);
    words_extend(&job->environment, run_environment(run));
    if (library_path[0] != '\0') {
        words_add(&job->environment, FORMAT("LD_LIBRARY_PATH=%s",
                                            joined_path(library_path, getenv("LD_LIBRARY_PATH"))));
    }
    if (runner->only_prepares) {
        planned->job = job_new(job->command, job->seconds);
        words_extend(&planned->job->environment, job->environment);
    }
    job->context = running;
    job->starting = scenario_starting;
    job->ended = scenario_ended;
    if (is_control_run(run)) {
        job_submit_first(job);
    } else if (!runner->only_prepares) {
        job_submit(job);
    }
}

/* Submits, or fails, the runs that waited for a control run. */
static void submit_runs(struct runner *runner, const struct planned_run *control)
{
    const bool on_device = control->run->group != GROUP_HOST;
    const char *failure = on_device ? why_no_device(&control->log) : why_no_tool(&control->log);
    if (!on_device && failure == NULL && control->log.runtime_path[0] != '\0') {
        runner->remedy = folder_of_links(control->log.runtime_path, WORDS("libomp.so"));
    }
    for (size_t i = 0; i < runner->bundle->run_count; i++) {
        struct planned_run *planned = &runner->bundle->runs[i];
        const bool needs_device = planned->run->group != GROUP_HOST;
        if (planned == control || planned->program == NULL || (on_device && !needs_device)) {
            continue;
        }
        if (failure != NULL) {
            plan_failure(planned, failure);
        } else if (on_device || !needs_device || is_control_run(planned->run)) {
            submit_run(runner, planned, planned->run);
        }
    }
}

/* A runtime that is linked into our program has no identity that another program could share. */
static void identify_library(struct libprobe_library *library, const char *path,
                             const struct bundle *bundle)
{
    const char *real = real_path(path);
    if (same_text(folder_name(path), bundle->folder)) {
        libprobe_identify_linked_in(path, library);
        library->path = "";
    } else if (real == NULL || !libprobe_identify_file(real, library, NULL)) {
        *library = (struct libprobe_library){.path = FORMAT("%s", path)};
    }
}

static void run_part(struct bundle *bundle, const struct settings *settings, const char *carried,
                     bool only_prepares)
{
    struct runner runner = {.bundle = bundle,
                            .settings = settings,
                            .environment = neutral_environment(),
                            .only_prepares = only_prepares};
    struct planned_run *control = bundle_find_run(bundle, HOST_CONTROL);
    const struct planned_run *device_control = bundle_find_run(bundle, DEVICE_CONTROL);
    const char *runtime = settings->runtime ? settings->runtime : bundle->runtime;
    runner.library_path = is_folder(carried) ? carried : NULL;
    if (runtime != NULL) {
        swap_runtime(&runner, checked_runtime(runtime));
    }
    add_preloads(&runner, runtime);
    if (control->program != NULL) {
        submit_run(&runner, control, control->run);
    } else {
        submit_runs(&runner, control);
    }
    jobs_finish();
    identify_library(&bundle->results.runtime, control->log.runtime_path, bundle);
    if (device_control != NULL) {
        identify_library(&bundle->results.offload.library, device_control->log.offload_path,
                         bundle);
    }
}

void run_bundle(struct bundle *bundle, const struct settings *settings)
{
    for (struct bundle *part = bundle; part != NULL; part = part->next) {
        run_part(part, settings, FORMAT("%s/lib", bundle->folder), false);
    }
}

void prepare_jobs(struct bundle *bundle, const struct settings *settings)
{
    for (struct bundle *part = bundle; part != NULL; part = part->next) {
        run_part(part, settings, "", true);
    }
}
