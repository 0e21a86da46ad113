#include "for_program.h"

#include "application.h"
#include "constructs.h"
#include "own_compiler.h"
#include "store_files.h"
#include "stored.h"

#include "base/files.h"
#include "engine/stages.h"
#include "engine/toolchain/toolchain.h"

#include <stdlib.h>

static void aim_at_device(struct settings *settings, const struct application *application)
{
    const struct libprobe_device_code *code = &application->device_code;
    if (!*application->offload_library.identity) {
        if (code->kinds) {
            fprintf(stderr,
                    "ompt-probe: the program offloads, but the loader finds no libomptarget "
                    "for it; set LD_LIBRARY_PATH to measure that too\n");
        }
        /* NVHPC and Cray offload without a libomptarget, so theirs is left to the compiler. */
        if (!settings->offload && settings->runtime) {
            settings->offload = "none";
        }
        return;
    }
    if (!settings->offload && same_text(libprobe_device_kind_in_use(code->kinds), "host")) {
        settings->offload = "host";
    }
    if (!settings->offload && *code->architecture) {
        settings->offload = code->architecture;
    }
    /* A run path, since LD_LIBRARY_PATH would also cure target_callbacks_silent. */
    settings->ldflags = FORMAT("-Xlinker -rpath -Xlinker %s %s",
                               shell_quoted(folder_name(application->offload_library.path)),
                               settings->ldflags ? settings->ldflags : "");
}

static void check_measured_for(const struct libprobe_results *set,
                               const struct application *application,
                               const struct libprobe_used_compiler *compiler)
{
    if (!same_text(set->runtime.identity, application->runtime.identity)) {
        fail(
            "--for: the program would load %s, but the probes ran on %s; give its compiler as --cc",
            application->runtime.path, set->runtime.path);
    }
    if (*compiler->name && !same_text(set->made_by, compiler->name)) {
        fail("--for: %s has the code of %s, but %s is %s; give that very build",
             (const char *)compiler->object, compiler->name, compiler_of(set)->command,
             set->made_by);
    }

    bool has_device_findings = false;
    for (size_t at = 0; at < set->finding_count; at++) {
        has_device_findings |= !same_text(set->findings[at].group, "host");
    }
    const struct libprobe_library *wanted = &application->offload_library;
    if (!has_device_findings || compiler->style == LIBPROBE_CODE_GCC || !*wanted->identity) {
        return;
    }
    if (!*set->offload.device_kind) {
        fprintf(stderr, "ompt-probe: the program's device was not measured: %s\n",
                printable(set->offload.reason));
    } else if (!same_text(set->offload.library.identity, wanted->identity)) {
        fprintf(stderr,
                "ompt-probe: the program's %s was not measured; give its compiler as --cc\n",
                printable(wanted->path));
    }
}

/* These work with their own compiler only, whose code calls entries that we do not know. */
static bool is_vendors_own(const struct libprobe_library *runtime)
{
    return same_text(runtime->vendor, "NVIDIA") || same_text(runtime->vendor, "Cray");
}

static struct settings settings_for(struct settings settings, const char *program,
                                    const struct application *application)
{
    if (application->is_library_itself) {
        fail("--for %s: a runtime, not a program; give it as --runtime", program);
    }
    if (!*application->runtime.identity) {
        fail("--for %s: its runtime is linked statically, so libprobe cannot identify it", program);
    }
    if (!is_vendors_own(&application->runtime)) {
        settings.runtime = application->runtime.path;
    }
    aim_at_device(&settings, application);
    return settings;
}

struct measurement {
    enum purpose purpose;
    const char *folder; /* to save in */
    struct bundle *first;
    struct application application;
    struct settings settings;
    const char *from_environment[LIBPROBE_LANGUAGE_COUNT]; /* $CC and $FC, or NULL */
    struct libprobe_used_compilers left;                   /* those that are still to be measured */
};

static const char *option_for(const struct libprobe_used_compiler *compiler)
{
    return compiler->is_fortran ? "--fc" : "--cc";
}

static enum libprobe_language language_of(const struct libprobe_used_compiler *compiler)
{
    return compiler->is_fortran ? LIBPROBE_FORTRAN : LIBPROBE_C;
}

/* A compiler that the user names, and that made none of the code in its language, is a mistake. */
static void check_given(const struct measurement *measurement, enum libprobe_language language)
{
    const char *given = measurement->settings.compilers[language];
    const struct libprobe_used_compiler *unmet = NULL;
    for (size_t at = 0; given && at < measurement->left.count; at++) {
        const struct libprobe_used_compiler *compiler = &measurement->left.items[at];
        if (language_of(compiler) == language &&
            compiler_fits(&measurement->settings, given, compiler)) {
            return;
        }
        unmet = language_of(compiler) == language ? compiler : unmet;
    }
    if (unmet) {
        fail("--for: the program has %s-style code, which %s does not make%s%s; give another %s",
             libprobe_code_style_name(unmet->style), given, *unmet->name ? " as it is by " : "",
             unmet->name, option_for(unmet));
    }
}

static void keep_bundle(struct measurement *measurement, struct bundle *bundle)
{
    struct bundle **end = &measurement->first;
    while (*end != NULL) {
        end = &(*end)->next;
    }
    *end = bundle;
}

static bool take_from_store(struct measurement *measurement,
                            const struct libprobe_used_compiler *compiler, const char *cause)
{
    struct bundle *bundle = arena_allocate(&lasting, sizeof *bundle);
    libprobe_results_init(&bundle->results);
    if (measurement->purpose == TO_SAVE ||
        !take_stored_set(&bundle->results, &measurement->application, FORMAT("%s", compiler->name),
                         measurement->settings.only)) {
        return false;
    }
    fprintf(stderr, "ompt-probe: the verdicts for %s are stored ones, from %s, since %s\n",
            printable(compiler->name), printable(bundle->results.store), printable(cause));
    libprobe_drop_start_files(&measurement->left, &bundle->results);
    keep_bundle(measurement, bundle);
    return true;
}

/* Beside a Fortran compiler, one for C measures what depends on no compiler. It made none of the
 * program's code, so it is shown only where its events are. */
static struct bundle *without_helper(const struct measurement *measurement, struct bundle *helper)
{
    struct libprobe_results *fortran = &helper->next->results;
    if (measurement->purpose == TO_EXPLAIN && !helper->results.findings[0].depends_on_compiler) {
        helper->next = NULL;
        return helper;
    }
    if (!*fortran->offload.device_kind) {
        fortran->offload = helper->results.offload;
    }
    complete_set(fortran, &(const struct libprobe_results *){&helper->results}, 1,
                 measurement->settings.only, NO_FORTRAN_SCENARIO);
    return helper->next;
}

/* A NULL command leaves the choice of a C compiler to the engine. */
static int measure_compiler(struct measurement *measurement,
                            const struct libprobe_used_compiler *compiler, const char *command)
{
    struct settings settings = measurement->settings;
    settings.compilers[LIBPROBE_FORTRAN] = NULL;
    if (!settings.compilers[LIBPROBE_C]) {
        settings.compilers[LIBPROBE_C] =
            compiler->is_fortran ? measurement->from_environment[LIBPROBE_C] : NULL;
    }
    settings.compilers[language_of(compiler)] = command;
    if (compiler->style == LIBPROBE_CODE_GCC) {
        settings.offload = "none";
    }
    struct bundle *bundle = arena_allocate(&lasting, sizeof *bundle);
    measure(bundle, &settings);
    if (compiler->is_fortran && bundle->results.language != LIBPROBE_FORTRAN) {
        bundle = without_helper(measurement, bundle);
    }
    const struct libprobe_results *set = &bundle->results;
    /* One that was only found on PATH may be installed without its OpenMP headers. */
    if (!compiler_of(set)->tool_starts && !measurement->settings.compilers[language_of(compiler)] &&
        take_from_store(measurement, compiler,
                        FORMAT("no tool starts with it: %s", compiler_of(set)->reason))) {
        return STATUS_DONE;
    }
    if (compiler_of(set)->tool_starts) {
        if (set->language == language_of(compiler)) {
            check_measured_for(set, &measurement->application, compiler);
        }
        libprobe_drop_start_files(&measurement->left, set);
    }
    keep_bundle(measurement, bundle);
    const bool saves = measurement->purpose == TO_SAVE;
    const int status = saves ? save_sets(measurement->folder, set) : STATUS_DONE;
    if (status == STATUS_DONE && !*compiler->name && compiler->object) {
        fprintf(stderr, "ompt-probe: %s does not say which compiler made it; %s%s\n",
                printable(compiler->object),
                saves ? "if that was this one, run it with OMPT_PROBE_COMPILER=" : "this is for ",
                printable(set->made_by));
    }
    return status;
}

static int refuse_without_compiler(const struct libprobe_used_compiler *compiler)
{
    fprintf(stderr, "ompt-probe: cannot measure the code of %s in %s: %s; give it as %s\n",
            *compiler->name ? printable(compiler->name) : "the compiler",
            printable(compiler->object),
            *compiler->name ? "there is no such compiler on PATH" : "it does not say which that is",
            option_for(compiler));
    return STATUS_BAD_INPUT;
}

static bool is_left(const struct measurement *measurement,
                    const struct libprobe_used_compiler *compiler)
{
    for (size_t at = 0; at < measurement->left.count; at++) {
        if (same_text(measurement->left.items[at].name, compiler->name)) {
            return true;
        }
    }
    return false;
}

/* Goes from the last, as the GCC of the start files is first in GNU ld's programs. */
static int measure_compilers(struct measurement *measurement)
{
    const struct libprobe_used_compilers *compilers = &measurement->application.compilers;
    bool is_missing[LIBPROBE_COMPILER_LIMIT] = {false};
    int status = STATUS_DONE;
    for (size_t at = compilers->count; at-- > 0;) {
        const struct libprobe_used_compiler *compiler = &compilers->items[at];
        if (!is_left(measurement, compiler)) {
            continue;
        }
        const char *command = find_own_compiler(
            &measurement->settings, measurement->from_environment[language_of(compiler)], compiler);
        if (command ||
            (!*compiler->name && !compiler->is_fortran && compiler->style != LIBPROBE_CODE_GCC)) {
            const int outcome = measure_compiler(measurement, compiler, command);
            status = status == STATUS_DONE ? outcome : status;
        } else {
            is_missing[at] = !take_from_store(measurement, compiler, "it is not on PATH");
        }
    }
    for (size_t at = 0; at < compilers->count; at++) {
        const struct libprobe_used_compiler *compiler = &compilers->items[at];
        if (is_missing[at] && is_left(measurement, compiler)) {
            const int outcome = refuse_without_compiler(compiler);
            const bool may_have_none = compiler->is_language_open && measurement->first != NULL;
            status = status == STATUS_DONE && !may_have_none ? outcome : status;
        }
    }
    return status;
}

static int measure_program(struct measurement *measurement, const struct settings *settings,
                           const char *program)
{
    const char *runtime = settings->runtime;
    measurement->from_environment[LIBPROBE_C] = variable_value("CC");
    measurement->from_environment[LIBPROBE_FORTRAN] = variable_value("FC");
    inspect_application(&measurement->application, program, "--for",
                        runtime ? checked_runtime(runtime) : NULL);
    measurement->settings = settings_for(*settings, program, &measurement->application);
    measurement->left = measurement->application.compilers;
    /* A program that only calls the runtime's routines has no compiler to speak of. */
    if (measurement->left.count == 0) {
        return measure_compiler(measurement, &(struct libprobe_used_compiler){0},
                                measurement->settings.compilers[LIBPROBE_C]);
    }
    unsetenv("CC"); /* libc frees no inherited variable, so `from_environment` stays valid */
    check_given(measurement, LIBPROBE_C);
    check_given(measurement, LIBPROBE_FORTRAN);
    return measure_compilers(measurement);
}

int save_for_program(const char *folder, const struct options *options)
{
    return measure_program(&(struct measurement){.purpose = TO_SAVE, .folder = folder},
                           &options->settings, options->for_program);
}

static void mark_irrelevant(struct libprobe_results *sets, const struct application *application)
{
    if (is_vendors_own(&application->runtime) || application->compilers.count == 0) {
        return;
    }
    unsigned constructs = application->constructs;
    for (size_t at = 0; at < application->compilers.count; at++) {
        const struct libprobe_used_compiler *compiler = &application->compilers.items[at];
        /* Fortran makes it of loops and singles. */
        constructs |= compiler->is_fortran || !*compiler->name ? CONSTRUCT_WORKSHARE : 0;
    }
    for (struct libprobe_results *set = sets; set != NULL; set = set->next) {
        for (size_t i = 0; i < set->finding_count; i++) {
            struct libprobe_finding *finding = &set->findings[i];
            finding->is_irrelevant = !can_meet(catalogue_find_probe(finding->id), constructs);
        }
    }
}

/* Without one of its compilers, an absent would not be the program's. */
void measure_for_program(struct bundle *bundle, const struct settings *settings,
                         const char *program, enum purpose purpose)
{
    struct measurement measurement = {.purpose = purpose};
    if (measure_program(&measurement, settings, program) != STATUS_DONE ||
        measurement.first == NULL) {
        fail("--for %s: nothing is reported without all of its compilers", program);
    }
    *bundle = *measurement.first;
    bundle_link_results(bundle);
    mark_irrelevant(&bundle->results, &measurement.application);
}
