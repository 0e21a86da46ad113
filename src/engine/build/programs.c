#include "programs.h"

#include "base/files.h"
#include "engine/sources.h"
#include "engine/toolchain/symbol_versions.h"
#include "native_code.h"
#include "base/workspace.h"

#include <string.h>

struct member {
    struct planned_run *planned;
    const char *file; /* that declares it */
};

/* Probe files that are compiled as one. */
struct unit {
    struct builder *builder;
    const struct offload *offload;
    bool is_native; /* its scenarios are in C++ or Fortran */
    bool is_optimized;
    bool is_own;            /* a user's file */
    struct member *members; /* the runs that are built in this way, also those of other files */
    size_t member_count;

    struct words files;
    struct words held_back; /* files to try only if this unit builds */
    struct words objects;
    const char *program;
};

static void submit_unit(const struct unit *parent, struct words files, struct words held_back);

/* A failure is also that of the files that were held back. */
static void settle_runs(const struct unit *unit, const char *failure)
{
    const struct words files = failure ? CHAINED(unit->files, unit->held_back) : unit->files;
    for (size_t i = 0; i < unit->member_count; i++) {
        if (words_contain(files, unit->members[i].file)) {
            unit->members[i].planned->program = failure ? NULL : unit->program;
            plan_failure(unit->members[i].planned, failure ? failure : NOT_RUN_YET);
        }
    }
}

static struct words some_files(struct words files, size_t start, size_t end)
{
    return (struct words){files.items + start, end - start};
}

/* gfortran puts the place and the word "error" on different lines. */
static bool is_blamed(const char *file, struct words lines)
{
    const char *twin = base_name(fortran_twin(file));
    for (size_t i = 0; i < lines.count; i++) {
        if ((strstr(lines.items[i], file) != NULL && strstr(lines.items[i], "error") != NULL) ||
            strstr(lines.items[i], twin) != NULL) {
            return true;
        }
    }
    return false;
}

/* Files that the errors name are tried alone. If they name none, the control run's file shows
 * whether anything builds at all; after that, halves are tried. */
static void split_unit(const struct unit *unit, const struct job *job)
{
    const struct words none = {0};
    const struct words files = unit->files;
    const struct words lines = words_of_list(job->output, "\n");
    const struct run *control = catalogue_find_run(unit->offload ? DEVICE_CONTROL : HOST_CONTROL);
    const bool has_control =
        !unit->is_optimized && same_text(files.items[0], source_file(&control->source));
    struct words others = {0};
    if (!has_control || !is_blamed(files.items[0], lines)) {
        for (size_t i = 0; i < files.count; i++) {
            if (is_blamed(files.items[i], lines)) {
                submit_unit(unit, some_files(files, i, i + 1), none);
            } else {
                words_add(&others, files.items[i]);
            }
        }
        if (others.count < files.count) {
            submit_unit(unit, others, none);
            return;
        }
    }
    if (has_control) {
        submit_unit(unit, some_files(files, 0, 1), some_files(files, 1, files.count));
    } else {
        submit_unit(unit, some_files(files, 0, files.count / 2), none);
        submit_unit(unit, some_files(files, files.count / 2, files.count), none);
    }
}

/* The same text wherever the sources are installed. */
static const char *build_failure(const struct job *job, const char *step)
{
    const char *root = FORMAT("%s/", folder_name(source_path("probes")));
    const char *message = job_failure(job);
    /* flang's first line says only that there are errors. */
    const char *heading = strstr(job->output, "error: Semantic errors in ");
    if (heading != NULL && strchr(heading, '\n') != NULL) {
        message = first_line(strchr(heading, '\n') + 1);
    }
    const char *found = strstr(message, root);
    if (found != NULL) {
        message = FORMAT("%.*s%s", (int)(found - message), message, found + strlen(root));
    }
    return FORMAT("does not %s: %s", step, message);
}

static void unit_failed(const struct unit *unit, const struct job *job, const char *step)
{
    if (unit->files.count > 1) {
        split_unit(unit, job);
        return;
    }
    const char *reason = FORMAT("the scenario %s", build_failure(job, step));
    const char *file = unit->files.items[0];
    if (unit->is_own && strstr(reason, base_name(file)) == NULL) {
        reason = FORMAT("%s (in %s)", reason, file);
    }
    settle_runs(unit, reason);
}

/* Beside native scenarios, the code in C is only the table, and has nothing for a device. */
static struct job *unit_job(struct unit *unit, const struct toolchain *toolchain,
                            struct words arguments, void (*ended)(struct job *))
{
    struct job *job = toolchain_job(toolchain, arguments);
    if (unit->offload != NULL &&
        !(unit->is_native && toolchain == &unit->builder->compiler->for_c)) {
        words_extend(&job->command, unit->offload->flags);
        words_extend(&job->environment, unit->offload->environment);
    }
    job->context = unit;
    job->ended = ended;
    return job;
}

static void link_ended(struct job *job)
{
    const struct unit *unit = job->context;
    const char *program = FORMAT("%s/%s", unit->builder->bundle->folder, unit->program);
    toolchain_check_job(job);
    if (!job_succeeded(job)) {
        unit_failed(unit, job, "link");
    } else if (!is_file(program)) {
        settle_runs(unit, "the compiler reported success, but made no program");
    } else {
        weaken_symbol_versions(program);
        settle_runs(unit, NULL);
        submit_unit(unit, unit->held_back, (struct words){0});
    }
}

static void compile_ended(struct job *job)
{
    struct unit *unit = job->context;
    struct builder *builder = unit->builder;
    toolchain_check_job(job);
    if (!builder->recorder_ended) {
        APPEND(&lasting, builder->parked, builder->parked_count, job);
    } else if (!job_succeeded(builder->recorder_job)) {
        settle_runs(unit,
                    FORMAT("OpenMP code %s", build_failure(builder->recorder_job, "compile")));
    } else if (!job_succeeded(job)) {
        unit_failed(unit, job, "compile");
    } else {
        const struct toolchain *toolchain = &builder->compiler->toolchain;
        const char *program = FORMAT("%s/%s", builder->bundle->folder, unit->program);
        const struct words arguments =
            CHAINED(unit->objects, WORDS(builder->recorder, "-o", program),
                    toolchain_link_flags(toolchain, unit->offload != NULL));
        job_submit_first(unit_job(unit, toolchain, arguments, link_ended));
    }
}

static struct words unit_scenarios(const struct unit *unit)
{
    struct words scenarios = {0};
    for (size_t i = 0; i < unit->member_count; i++) {
        if (words_contain(unit->files, unit->members[i].file)) {
            words_add_new(&scenarios, run_scenario(unit->members[i].planned->run));
        }
    }
    return scenarios;
}

static bool is_in_fortran(const struct unit *unit)
{
    return unit->builder->compiler->language == LIBPROBE_FORTRAN;
}

/* What a unit has in C: main, the table of scenarios, and the scenarios unless they are native. */
static void write_unit(const struct unit *unit, const char *path)
{
    const struct words scenarios = unit_scenarios(unit);
    FILE *file = create_file(path);
    fprintf(file, "#define PROBE_SCENARIO\n%s%s",
            unit->is_native ? "#include \"scenario.h\"\n" : "",
            unit->offload ? "#define PROBE_OFFLOAD\n" : "");
    for (size_t i = 0; !unit->is_native && i < unit->files.count; i++) {
        write_include(file, unit->files.items[i]);
    }
    for (size_t i = 0; unit->is_native && i < scenarios.count; i++) {
        fprintf(file, "void scenario_%s(void);\n", scenarios.items[i]);
    }
    if (is_in_fortran(unit)) {
        fputs("#include \"probes/languages/fortran_calls.c\"\n#define main scenario_main\n", file);
    }
    fputs("#include \"scenario/main.c\"\nconst struct scenario scenario_table[] = {\n", file);
    for (size_t i = 0; i < scenarios.count; i++) {
        fprintf(file, "    {\"%1$s\", scenario_%1$s},\n", scenarios.items[i]);
    }
    fputs("    {0, 0}};\n", file);
    close_file(file, path);
}

static void submit_compile(struct unit *unit, const struct toolchain *toolchain,
                           struct words arguments, void (*ended)(struct job *))
{
    const char *object = workspace_file(unit->offload ? "device" : "host", ".o");
    words_add(&unit->objects, object);
    words_extend(&arguments, unit->is_optimized ? WORDS("-O2", "-o", object) : WORDS("-o", object));
    job_submit(unit_job(unit, toolchain, arguments, ended));
}

static void submit_part_in_c(struct unit *unit)
{
    const struct toolchain *for_c = &unit->builder->compiler->for_c;
    const char *source = workspace_file(unit->offload ? "device" : "host", ".c");
    write_unit(unit, source);
    struct words arguments = toolchain_compile_flags(for_c);
    for (size_t i = 0; unit->is_own && i < arguments.count; i++) {
        /* A misspelt function is the file's mistake, not a symbol that the runtime lacks. */
        if (same_text(arguments.items[i], "-w")) {
            arguments.items[i] = "-Werror=implicit-function-declaration";
        }
    }
    words_extend(&arguments, WORDS("-c", source));
    submit_compile(unit, for_c, arguments, compile_ended);
}

static void native_compile_ended(struct job *job)
{
    if (job_succeeded(job)) {
        submit_part_in_c(job->context);
    } else {
        compile_ended(job);
    }
}

static void submit_unit(const struct unit *parent, struct words files, struct words held_back)
{
    if (files.count == 0) {
        return;
    }
    struct builder *builder = parent->builder;
    struct unit *unit = arena_allocate(&lasting, sizeof *unit);
    *unit = *parent;
    unit->files = files;
    unit->held_back = held_back;
    unit->objects = (struct words){0};
    unit->program = FORMAT("%s-%u", unit->offload ? "device" : "host", ++builder->programs);
    if (unit->is_native || is_in_fortran(unit)) {
        const struct words native = unit->is_native ? files : (struct words){0};
        submit_compile(unit, &builder->compiler->toolchain,
                       native_source(builder->compiler, native, unit->offload != NULL),
                       native_compile_ended);
    } else {
        submit_part_in_c(unit);
    }
}

static bool is_for(const struct unit *unit, const struct run *run)
{
    return (run->group != GROUP_HOST) == (unit->offload != NULL) &&
           run->optimized == unit->is_optimized &&
           is_native(unit->builder->compiler->language, run) == unit->is_native;
}

/* Users' files are kept apart from ours and from each other, as their names could collide. */
static void submit_group(struct unit *group)
{
    const struct bundle *bundle = group->builder->bundle;
    struct words built_in = {0};
    struct words own = {0};
    for (size_t i = 0; i < bundle->run_count; i++) {
        const struct run *run = bundle->runs[i].run;
        if (is_for(group, run)) {
            const struct member member = {&bundle->runs[i], source_file(&run->source)};
            APPEND(&lasting, group->members, group->member_count, member);
            words_add_new(run->source.folder ? &built_in : &own, member.file);
        }
    }
    submit_unit(group, built_in, (struct words){0});
    group->is_own = true;
    for (size_t i = 0; i < own.count; i++) {
        submit_unit(group, some_files(own, i, i + 1), (struct words){0});
    }
}

void submit_programs(struct builder *builder, const struct offload *offload)
{
    for (int variant = 0; variant < 4; variant++) {
        submit_group(&(struct unit){.builder = builder,
                                    .offload = offload,
                                    .is_native = variant % 2 == 0,
                                    .is_optimized = variant >= 2});
    }
}

static void recorder_ended(struct job *job)
{
    struct builder *builder = job->context;
    const char *runtime = builder->compiler->toolchain.runtime;
    toolchain_check_job(job);
    if (job_succeeded(job) && runtime != NULL) {
        check_runtime_fits(runtime, builder->recorder);
    }
    builder->recorder_ended = true;
    for (size_t i = 0; i < builder->parked_count; i++) {
        compile_ended(builder->parked[i]);
    }
}

void submit_recorder(struct builder *builder)
{
    struct words arguments = toolchain_compile_flags(&builder->compiler->for_c);
    builder->recorder = workspace_file("recorder", ".o");
    words_extend(&arguments, WORDS("-fPIC", "-c", source_path("probes/harness/scenario/all.c"),
                                   "-o", builder->recorder));
    builder->recorder_job = toolchain_job(&builder->compiler->for_c, arguments);
    builder->recorder_job->context = builder;
    builder->recorder_job->ended = recorder_ended;
    job_submit(builder->recorder_job);
}
