/* Runs a whole bundle in one call of the user's launcher, so that it takes one allocation. */
#include "files.h"
#include "jobs.h"
#include "stages.h"
#include "toolchain.h"

static struct words launch_command(const struct bundle *bundle, const struct settings *settings)
{
    struct words command = words_split(settings->launcher, "--launcher");
    if (command.count == 0 || find_program(command.items[0]) == NULL) {
        fail("--launcher: there is no program '%s'", command.count ? command.items[0] : "");
    }
    words_extend(&command, WORDS(own_program(), "--run", bundle->folder, "--timeout",
                                 FORMAT("%g", settings->timeout)));
    if (settings->runtime != NULL) {
        words_extend(&command, WORDS("--runtime", checked_runtime(settings->runtime)));
    }
    if (settings->only != NULL) {
        words_extend(&command, WORDS("--only", settings->only));
    }
    if (settings->jobs != 0) {
        words_extend(&command, WORDS("--jobs", FORMAT("%d", settings->jobs)));
    }
    return command;
}

void launch_bundle(struct bundle *bundle, const struct settings *settings)
{
    /* Time in a queue counts against no limit, and our temporary folder is not on that node. */
    struct job *job = job_new(launch_command(bundle, settings), 0);
    job->environment = (struct words){0};
    remove_tree(FORMAT("%s/logs", bundle->folder));
    show_progress(FORMAT("Waiting for %s", settings->launcher));
    job_run(job);
    if (bundle_read_logs(bundle)) {
        return;
    }
    const char *reason = FORMAT("the launcher did not run the bundle: %s", job_failure(job));
    for (size_t i = 0; i < bundle->run_count; i++) {
        if (bundle->runs[i].program != NULL) {
            plan_failure(&bundle->runs[i], reason);
        }
    }
    bundle->results.advice = "The launcher must start one process, on a node that sees this "
                             "program and the current folder.";
}
