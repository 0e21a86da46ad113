/* Runs a whole bundle in one call of the user's launcher, so that it takes one allocation. */
#include "base/files.h"
#include "base/jobs.h"
#include "engine/libraries.h"
#include "engine/sources.h"
#include "engine/stages.h"
#include "engine/toolchain/toolchain.h"
#include "base/workspace.h"

#include <sys/stat.h>

static void fail_built_runs(struct bundle *bundle, const char *reason, const char *advice)
{
    for (struct bundle *part = bundle; part != NULL; part = part->next) {
        for (size_t i = 0; i < part->run_count; i++) {
            if (part->runs[i].program != NULL) {
                plan_failure(&part->runs[i], reason);
            }
        }
        part->results.advice = advice;
    }
}

/* The ompt-probe that runs under the launcher: this one, or one built by the bundle's compiler. */
static const char *launched_program(const struct bundle *bundle, const struct settings *settings,
                                    const char *scenarios)
{
    const bool is_cxx = bundle->results.language == LIBPROBE_CXX;
    const struct libprobe_compiler *compiler =
        &bundle->results.compilers[is_cxx ? LIBPROBE_CXX : LIBPROBE_C];
    if (!settings->cross && !architectures_differ(own_program(), scenarios)) {
        return own_program();
    }
    /* The script takes one command, which must hold the flags that choose the target. */
    const char *folder = workspace_folder_in(bundle->folder);
    const char *script =
        FORMAT("#!/bin/sh\n%sexec %s %s \"$@\"\n",
               is_cxx ? "case \" $* \" in *' -c '*) set -- -x c \"$@\" ;; esac\n" : "",
               words_join(words_split(compiler->command, "the bundle's compiler")),
               words_join(words_split(compiler->user_flags, "the bundle's flags")));
    const char *wrapper = workspace_text("compiler", ".sh", script);
    chmod(wrapper, 0700);
    show_progress("Building ompt-probe for the target");
    struct job *job =
        job_new(WORDS("/bin/sh", source_path("cli/vendor/build-engine.sh"), folder, wrapper),
                compiler_timeout(settings));
    if (!job_run(job)) {
        fail("--launcher: cannot build ompt-probe for the target with %s: %s", compiler->command,
             job_failure(job));
    }
    return FORMAT("%s/ompt-probe", folder);
}

static struct words run_arguments(const struct bundle *bundle, const struct settings *settings)
{
    struct words arguments = {0};
    words_extend(&arguments,
                 WORDS("--run", bundle->folder, "--timeout", FORMAT("%g", settings->timeout)));
    if (settings->runtime != NULL) {
        words_extend(&arguments, WORDS("--runtime", checked_runtime(settings->runtime)));
    }
    if (settings->only != NULL) {
        words_extend(&arguments, WORDS("--only", settings->only));
    }
    if (settings->jobs != 0) {
        words_extend(&arguments, WORDS("--jobs", FORMAT("%d", settings->jobs)));
    }
    if (settings->verbose) {
        words_add(&arguments, "--verbose");
    }
    return arguments;
}

static const char *any_built_program(const struct bundle *bundle)
{
    for (const struct bundle *part = bundle; part != NULL; part = part->next) {
        for (size_t i = 0; i < part->run_count; i++) {
            if (part->runs[i].program != NULL) {
                return FORMAT("%s/%s", part->folder, part->runs[i].program);
            }
        }
    }
    return NULL;
}

void launch_bundle(struct bundle *bundle, const struct settings *settings)
{
    const struct words launcher = words_split(settings->launcher, "--launcher");
    const char *name = launcher.count > 0 ? launcher.items[0] : "";
    if (settings->launcher != NULL && find_program(name) == NULL) {
        fail("--launcher: there is no program '%s'", name);
    }
    const char *scenarios = any_built_program(bundle);
    if (scenarios == NULL) {
        return; /* not worth a wait in the queue */
    }
    if (launcher.count == 0) {
        fail_built_runs(bundle, "this is a cross build, and there is no launcher to run it",
                        "Give a launcher (OMPT_PROBE_LAUNCHER, --launcher), or results that were "
                        "measured on the target (OMPT_PROBE_FROM, --from).");
        return;
    }

    /* Time in a queue counts against no limit, and our temporary folder is not on that node. */
    struct job *job = job_new(launcher, 0);
    words_add(&job->command, launched_program(bundle, settings, scenarios));
    words_extend(&job->command, run_arguments(bundle, settings));
    job->environment = (struct words){0};
    /* QEMU emulates one program, and not those that it starts. */
    if (fits_any(base_name(name), "qemu-*")) {
        words_add(&job->environment, FORMAT("OMPT_PROBE_EMULATOR=%s", settings->launcher));
    }
    remove_tree(FORMAT("%s/logs", bundle->folder));
    show_progress(FORMAT("Waiting for %s", settings->launcher));
    job_run(job);
    if (!bundle_read_logs(bundle)) {
        fail_built_runs(bundle, FORMAT("the launcher did not run the bundle: %s", job_failure(job)),
                        "The launcher must start one process, on a node that sees this program "
                        "and the current folder.");
    }
}
