/* Chooses the C compiler when the user names none. */
#include "base/files.h"
#include "engine/stages.h"
#include "toolchain.h"
#include "base/workspace.h"

#include <stdlib.h>

enum {
    NEWEST_CLANG = 40,
    OLDEST_CLANG = 7
};

static long plain_clang_release(const struct settings *settings)
{
    struct job *job = job_new(WORDS("clang", "-dumpversion"), compiler_timeout(settings));
    return find_program("clang") && job_run(job) ? strtol(job->output, NULL, 10) : 0;
}

static struct words candidate_compilers(const struct settings *settings)
{
    const long plain = plain_clang_release(settings);
    struct words names = vendor_compilers();
    for (long release = NEWEST_CLANG; release >= OLDEST_CLANG; release--) {
        words_add(&names, release == plain ? "clang" : FORMAT("clang-%ld", release));
    }
    words_extend(&names, WORDS("clang", "gcc", "cc"));
    struct words found = {0};
    for (size_t i = 0; i < names.count; i++) {
        if (find_program(names.items[i]) != NULL) {
            words_add_new(&found, names.items[i]);
        }
    }
    return found;
}

bool has_c_compiler(const struct settings *settings)
{
    return candidate_compilers(settings).count > 0;
}

const char *choose_compiler(const struct settings *settings, bool may_run)
{
    const char *named = named_c_compiler(settings);
    if (named != NULL) {
        return named;
    }
    const struct words candidates = candidate_compilers(settings);
    struct settings on_trial = *settings;
    const char *links = NULL;
    on_trial.is_trial = true;
    if (candidates.count == 0) {
        fail("there is no C compiler on PATH; install clang and libomp, or give --cc");
    }
    for (size_t i = 0; i < candidates.count; i++) {
        struct bundle trial;
        bundle_start(&trial, workspace_folder_in(workspace_folder()));
        build_bundle(&trial, &on_trial, candidates.items[i]);
        if (built_program(&trial, HOST_CONTROL) == NULL) {
            continue;
        }
        links = links ? links : candidates.items[i];
        if (may_run) {
            run_bundle(&trial, &on_trial);
            gather_facts(&trial);
        }
        if (!may_run || trial.results.compilers[LIBPROBE_C].tool_starts) {
            return candidates.items[i];
        }
    }
    return links ? links : candidates.items[0];
}
