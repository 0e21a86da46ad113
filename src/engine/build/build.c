/* The build stage. It tries the likeliest flags on the real programs, not on test programs. */
#include "engine/toolchain/declarations.h"
#include "base/workspace.h"
#include "engine/libraries.h"
#include "engine/selection.h"
#include "engine/stages.h"
#include "libprobe/compilers.h"
#include "native_code.h"
#include "programs.h"

#include <sys/stat.h>

/* The groups from `first` on: all, those that need a device, or only those that trace it. */
static void fail_runs(struct bundle *bundle, enum group first, const char *reason)
{
    for (size_t i = 0; i < bundle->run_count; i++) {
        if (bundle->runs[i].run->group >= first) {
            bundle->runs[i].program = NULL;
            plan_failure(&bundle->runs[i], reason);
        }
    }
}

/* The first choice was built beside the host's programs. The reason given is the first's. */
static void settle_offload(struct builder *builder, const struct offload_choices *choices)
{
    struct bundle *bundle = builder->bundle;
    const char *reason = choices->reason;
    for (size_t i = 0; i < choices->count; i++) {
        const struct offload *offload = &choices->items[i];
        if (i > 0 && built_program(bundle, HOST_CONTROL) != NULL) {
            submit_programs(builder, offload);
            jobs_finish();
        }
        if (built_program(bundle, DEVICE_CONTROL) != NULL) {
            bundle->results.offload.device_kind = offload->device_kind;
            bundle->results.offload.architecture = offload->architecture;
            bundle->results.offload.flags = words_join(offload->flags);
            bundle->results.offload.reason = i > 0 ? reason : "";
            if (offload->why_untraced != NULL) {
                fail_runs(bundle, GROUP_TRACING, offload->why_untraced);
            }
            return;
        }
        if (i == 0) {
            reason = FORMAT("cannot offload to %s: %s",
                            offload->architecture[0] ? offload->architecture : "the host",
                            bundle_find_run(bundle, DEVICE_CONTROL)->log.reason);
        }
    }
    bundle->results.offload.reason = reason;
    fail_runs(bundle, GROUP_TARGET, reason);
}

static void build_programs(struct builder *builder, const struct offload_choices *choices,
                           bool with_declarations)
{
    /* The longest chain of jobs starts first. */
    if (choices->count > 0) {
        submit_programs(builder, &choices->items[0]);
    }
    submit_programs(builder, NULL);
    submit_recorder(builder);
    if (with_declarations) {
        declarations_submit(&builder->compiler->for_c, &builder->bundle->results.declarations);
    }
    jobs_finish();
}

static enum libprobe_code_style built_code_style(const char *program, const struct family *family)
{
    const enum libprobe_code_style style =
        program ? binary_at(program).code_style : LIBPROBE_CODE_UNKNOWN;
    return style == LIBPROBE_CODE_CLANG || style == LIBPROBE_CODE_GCC ? style : family->code_style;
}

static void describe_compiler(struct libprobe_compiler *compiler, const struct toolchain *toolchain)
{
    const struct settings *settings = toolchain->settings;
    compiler->command = words_join(toolchain->command);
    compiler->version = toolchain->version;
    compiler->user_flags = words_join(CHAINED(words_split(settings->cflags, "--cflags"),
                                              words_split(settings->ldflags, "--ldflags")));
    compiler->cflags = words_join(toolchain_tool_cflags(toolchain));
    compiler->libs = words_join(toolchain_tool_libs(toolchain));
}

static void describe_part(struct bundle *bundle, const struct compiler *compiler)
{
    struct libprobe_results *results = &bundle->results;
    const struct toolchain *toolchain = &compiler->toolchain;
    const char *program = built_program(bundle, HOST_CONTROL);
    results->language = compiler->language;
    describe_compiler(&results->compilers[compiler->language], toolchain);
    if (compiler->language == LIBPROBE_FORTRAN) {
        describe_compiler(&results->compilers[LIBPROBE_C], &compiler->for_c);
    }
    results->code_style = built_code_style(program, toolchain->family);
    results->advice = toolchain->family->advice;
    if (program != NULL) {
        libprobe_identify_compiler(results, program);
    }
    /* A lent runtime is only linked, as the project will link it, so the loader has its say. */
    bundle->runtime = toolchain->settings->runtime ? toolchain->runtime : NULL;
}

static void build_part(struct bundle *bundle, struct compiler *compiler, bool is_first)
{
    struct toolchain *toolchain = &compiler->toolchain;
    struct builder builder;
    struct offload_choices choices = {.reason = "no probe that needs a device was selected"};
    show_progress(FORMAT("Building the scenarios with %s", words_join(toolchain->command)));
    if (bundle_find_run(bundle, DEVICE_CONTROL) != NULL) {
        choices = offload_choices(toolchain, compiler->settings.offload);
    }

    const struct words flag_choices = words_of_list(toolchain->family->openmp_flags, "|");
    const char *first_failure = NULL;
    size_t tried = 0;
    bool flags_work;
    do {
        use_openmp_flags(compiler, words_of_list(flag_choices.items[tried], " "));
        builder = (struct builder){.bundle = bundle, .compiler = compiler};
        build_programs(&builder, &choices, is_first && compiler->language != LIBPROBE_FORTRAN);
        if (tried == 0) {
            first_failure = bundle_find_run(bundle, HOST_CONTROL)->log.reason;
        }
        flags_work = compiler->language == LIBPROBE_FORTRAN
                         ? built_program(bundle, HOST_CONTROL) != NULL
                         : job_succeeded(builder.recorder_job);
    } while (!flags_work && ++tried < flag_choices.count);
    if (!flags_work) {
        fail_runs(bundle, GROUP_HOST, first_failure);
    }
    settle_offload(&builder, &choices);
    describe_part(bundle, compiler);
}

void build_bundle(struct bundle *bundle, const struct settings *settings, const char *compiler)
{
    build_part(bundle, open_compiler(settings, LIBPROBE_C, compiler, "CC"), true);
}

/* The first compiler has what depends on the runtime alone measured for all that share it. Code
 * that cannot run on a device has none of a device's troubles. */
static bool is_measured_again(const struct probe *probe, const struct compiler *compiler,
                              bool offloads)
{
    return (probe->depends_on_compiler || compiler->has_other_runtime) &&
           (offloads || probe_group(probe) == GROUP_HOST) &&
           can_measure_in(compiler->language, probe);
}

/* The first set has a finding for each selected probe, so that none vanishes from the report. */
static void plan_first(struct bundle *bundle, struct words ids, enum libprobe_language language)
{
    for (size_t i = 0; i < ids.count; i++) {
        if (can_measure_in(language, catalogue_find_probe(ids.items[i]))) {
            bundle_add_probe(bundle, catalogue_find_probe(ids.items[i]));
        }
    }
    for (size_t i = 0; i < ids.count; i++) {
        if (libprobe_results_find(&bundle->results, ids.items[i]) == NULL) {
            add_finding(&bundle->results, catalogue_find_probe(ids.items[i]))->reason =
                NO_FORTRAN_SCENARIO;
        }
    }
}

static void build_further(struct bundle *first, struct compiler *compiler, struct words ids)
{
    struct bundle *part = bundle_extend(first);
    const bool offloads =
        !compiler->is_missing && bundle_find_run(first, DEVICE_CONTROL) != NULL &&
        offload_choices(&compiler->toolchain, compiler->settings.offload).count > 0;
    bundle_start(part, part->folder);
    for (size_t i = 0; i < ids.count; i++) {
        if (is_measured_again(catalogue_find_probe(ids.items[i]), compiler, offloads)) {
            bundle_add_probe(part, catalogue_find_probe(ids.items[i]));
        }
    }
    mkdir(part->folder, 0777);
    if (!compiler->is_missing) {
        build_part(part, compiler, false);
        return;
    }
    part->results.language = compiler->language;
    part->results.compilers[compiler->language].command = compiler->command;
    fail_runs(part, GROUP_HOST, FORMAT("there is no compiler '%s'", compiler->command));
}

void build_with_all(struct bundle *bundle, const struct settings *settings, const char *parent,
                    bool may_run)
{
    const struct words ids = select_ids(settings->only, "--only", NULL);
    const struct compiler_list compilers = open_compilers(settings, may_run);
    bundle_start(bundle, FORMAT("%s/bundle", workspace_folder_in(parent)));
    plan_first(bundle, ids, compilers.items[0]->language);
    for (size_t i = 0; i < settings->more_runs.count; i++) {
        bundle_add_run(bundle, settings->more_runs.items[i]);
    }
    mkdir(bundle->folder, 0777);
    build_part(bundle, compilers.items[0], true);
    for (size_t i = 1; i < compilers.count; i++) {
        build_further(bundle, compilers.items[i], ids);
    }
    bundle_link_results(bundle);
}
