/* The report for people: who was measured, what is wrong and what to do, then the totals. */
#include "formats.h"

#include "engine/toolchain/declarations.h"
#include "engine/judge/facts.h"
#include "engine/languages.h"
#include "engine/coverage.h"
#include "formats/terminal.h"

#include <ctype.h>

enum {
    LABEL_WIDTH = 14,
    FINDING_INDENT = 18,
    MOST_IN_FULL = 10 /* probes, for which --verbose is not needed */
};

/* Paths and flags stay on one line, so that they can be copied. */
static void write_fact(FILE *file, const char *label, const char *text)
{
    fprintf(file, "%-*s%s\n", LABEL_WIDTH, label, printable(text));
}

static void write_compiler(FILE *file, const char *label, const struct libprobe_compiler *compiler,
                           bool is_first, bool is_full)
{
    write_fact(file, label,
               FORMAT("%s%s%s%s%s", compiler->command, compiler->user_flags[0] ? " " : "",
                      compiler->user_flags, compiler->version[0] ? ": " : "", compiler->version));
    if (compiler->tool_starts && is_full) {
        write_fact(
            file, "",
            FORMAT("a tool starts with %s, linked with %s", compiler->cflags, compiler->libs));
    } else if (!compiler->tool_starts && !is_first) {
        write_fact(file, "", FORMAT("no tool starts: %s", compiler->reason));
    }
}

static void write_library(FILE *file, const char *label, const struct libprobe_library *library,
                          bool is_full)
{
    if (library->path[0] != '\0') {
        write_fact(file, label, FORMAT("%s: %s", release_text(library), library->path));
    } else if (library->evidence[0] != '\0') {
        write_fact(file, label,
                   library->vendor[0] ? FORMAT("%s, linked into the program", release_text(library))
                                      : "not identified");
    }
    if (is_full) {
        write_paragraph(file, LABEL_WIDTH, "", library->evidence);
    }
}

static const char *set_title(const struct libprobe_results *sets,
                             const struct libprobe_results *set)
{
    const char *title = known_languages[set->language].title;
    if (set != first_in_language(sets, set->language) ||
        (set != sets && set->language == LIBPROBE_C)) {
        return FORMAT("Also %s", title);
    }
    return set->language == LIBPROBE_C ? "Compiler" : title;
}

static bool runtimes_differ(const struct libprobe_results *sets)
{
    for (const struct libprobe_results *set = sets; set != NULL; set = set->next) {
        if (compiler_of(set)->tool_starts && !is_same_runtime(set, sets)) {
            return true;
        }
    }
    return false;
}

static void write_compilers(FILE *file, const struct libprobe_results *results, bool is_full)
{
    const struct libprobe_results *sets = results->next;
    const bool differ = runtimes_differ(sets);
    for (const struct libprobe_results *set = sets; set != NULL; set = set->next) {
        if (set->store != NULL) {
            write_fact(file, set_title(sets, set),
                       FORMAT("%s: not usable here, so these are stored results", set->made_by));
            write_fact(file, "", FORMAT("from %s", set->store));
        } else if (compiler_of(set)->command[0] != '\0') {
            write_compiler(file, set_title(sets, set), compiler_of(set), set == sets, is_full);
        }
        if (differ) {
            write_library(file, "  its runtime", &set->runtime, is_full);
        }
    }
    /* Results of release 0.1.0 name compilers that have no set. */
    for (enum libprobe_language language = 0; language < LIBPROBE_LANGUAGE_COUNT; language++) {
        const struct libprobe_compiler *compiler = &results->compilers[language];
        if (compiler->command[0] != '\0' && first_in_language(sets, language) == NULL) {
            write_compiler(file, known_languages[language].title, compiler, false, is_full);
        }
    }
    if (!differ) {
        write_library(file, "Runtime", &results->runtime, is_full);
    }
}

/* LLVM's offload runtime has had OMPT since release 17. */
static bool lacks_device_probes(const struct libprobe_results *results,
                                const struct options *options)
{
    const struct libprobe_library *runtime = &results->runtime;
    const bool is_old = runtime->release_max != 0 && runtime->release_max < 17;
    return options->settings.offload == NULL && options->settings.only == NULL &&
           options->settings.from == NULL && options->for_program == NULL &&
           same_text(runtime->vendor, "LLVM") &&
           (is_old || results->offload.device_kind[0] == '\0');
}

static void write_subject(FILE *file, const struct libprobe_results *results,
                          const struct options *options, bool is_full)
{
    const struct libprobe_offload *offload = &results->offload;
    write_compilers(file, results, is_full);
    if (results->repairs[0] != '\0') {
        write_fact(file, "Repairs",
                   FORMAT("%s; these verdicts are not the runtime's own", results->repairs));
    }
    if (offload->device_kind[0] != '\0') {
        write_fact(file, "Offload",
                   FORMAT("%d %s device%s%s%s", offload->devices, offload->device_kind,
                          offload->devices == 1 ? "" : "s", offload->flags[0] ? ", with " : "",
                          offload->flags));
        write_library(file, "", &offload->library, is_full);
        if (offload->reason[0] != '\0') {
            write_fact(file, "", FORMAT("second choice, since ompt-probe %s", offload->reason));
        }
    } else if (offload->reason[0] != '\0' && compiler_of(results)->tool_starts &&
               options->for_program == NULL) {
        write_fact(file, "Offload", FORMAT("none: %s", offload->reason));
    }
    if (lacks_device_probes(results, options)) {
        write_fact(file, "",
                   "for the device probes, install clang 17 or later (Debian: clang-19 "
                   "clang-tools-19 libomp-19-dev)");
    }
}

static void write_detail(FILE *file, const char *label, const char *text)
{
    if (text[0] != '\0') {
        write_paragraph(file, FINDING_INDENT, "", FORMAT("%s%s", label, text));
    }
}

/* Findings with one verdict. A reason that several in a row share stands once, after the last. */
static void write_findings(FILE *file, const struct libprobe_results *results, const char *group,
                           ompt_probe_verdict_t verdict)
{
    static const char *const styles[] = {[OMPT_PROBE_PRESENT] = "1;31",
                                         [OMPT_PROBE_UNKNOWN] = "33",
                                         [OMPT_PROBE_ABSENT] = "32",
                                         [OMPT_PROBE_NOT_APPLICABLE] = "2"};
    const char *reason = "";
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct libprobe_finding *finding = &results->findings[i];
        if (finding->verdict != verdict || !same_text(finding->group, group)) {
            continue;
        }
        if (!same_text(reason, finding->reason)) {
            write_detail(file, "Reason: ", reason);
        }
        fprintf(file, "  %s %s%s%s%s\n",
                styled(styles[verdict], FORMAT("%-*s", FINDING_INDENT - 3, verdict_words(verdict))),
                verdict == OMPT_PROBE_PRESENT ? styled("1", finding->id) : finding->id,
                verdict == OMPT_PROBE_PRESENT ? FORMAT(" (%s)", finding->class_name) : "",
                finding->origin == LIBPROBE_PRESET ? " [preset]" : "",
                finding->is_irrelevant ? " [not in this program]" : "");
        if (verdict == OMPT_PROBE_PRESENT) {
            const struct description about = describe_finding(finding);
            write_detail(file, "", about.summary);
            if (about.rank->harm[0] != '\0') {
                write_detail(file, FORMAT("Harm: %s. ", about.rank->harm), about.symptom);
            }
            write_detail(file, "Compilers: ", verdicts_by_compiler(results->next, finding->id));
            write_detail(file, "Workaround: ", about.workaround);
            write_detail(file, "--repair: ", repair_coverage_on(finding->id, results).words);
        } else if (verdict == OMPT_PROBE_ABSENT) {
            write_detail(file,
                         "But present with the code of: ", other_compilers_with(results, finding));
        } else {
            reason = finding->reason;
        }
    }
    write_detail(file, "Reason: ", reason);
}

static void write_groups(FILE *file, const struct libprobe_results *results)
{
    static const ompt_probe_verdict_t order[] = {OMPT_PROBE_PRESENT, OMPT_PROBE_UNKNOWN,
                                                 OMPT_PROBE_ABSENT, OMPT_PROBE_NOT_APPLICABLE};
    struct words groups = {0};
    for (size_t i = 0; i < results->finding_count; i++) {
        const char *group = results->findings[i].group;
        if (words_contain(groups, group)) {
            continue;
        }
        words_add(&groups, group);
        fprintf(file, "\n%s: %s\n",
                styled("1", FORMAT("%c%s probes", toupper((unsigned char)group[0]), group + 1)),
                totals_text(results, group));
        for (size_t verdict = 0; verdict < LENGTH(order); verdict++) {
            write_findings(file, results, group, order[verdict]);
        }
    }
}

/* Counts the rows with the best value, and names the others. */
static void write_table(FILE *file, const char *label, const struct libprobe_table *table, int best,
                        const char *best_words)
{
    size_t good = 0;
    for (size_t i = 0; i < table->count; i++) {
        good += table->rows[i].value == best;
    }
    if (table->count > 0) {
        write_fact(file, label, FORMAT("%zu of %zu %s", good, table->count, best_words));
    }
    for (int value = best - 1; value >= 0; value--) {
        struct words names = {0};
        for (size_t i = 0; i < table->count; i++) {
            if (table->rows[i].value == value) {
                words_add(&names, table->rows[i].name);
            }
        }
        if (names.count > 0) {
            write_paragraph(file, LABEL_WIDTH, "",
                            FORMAT("%s: %s",
                                   best == 1 ? "missing" : libprobe_registration_name(value),
                                   words_join(names)));
        }
    }
}

static void write_capabilities(FILE *file, const struct libprobe_results *results)
{
    const struct libprobe_capability *header =
        libprobe_table_find(&results->declarations, DECLARATIONS_HEADER);
    if (results->callbacks.count + results->entry_points.count + results->declarations.count > 0) {
        fputc('\n', file);
    }
    write_table(file, "Callbacks", &results->callbacks, SET_ALWAYS, "register as always");
    write_table(file, "Entry points", &results->entry_points, 1, "are found");
    if (header != NULL && !header->value) {
        write_fact(file, "Declarations", "the compiler has no omp-tools.h");
    } else {
        write_table(file, "Declarations", &results->declarations, 1,
                    "names of OpenMP 5.0 to 6.0 are in omp-tools.h");
    }
}

void write_text(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    const bool is_full = options->settings.verbose || results->finding_count <= MOST_IN_FULL;
    const struct libprobe_compiler *compiler = compiler_of(results);
    write_subject(file, results, options, is_full);
    if (compiler->tool_starts && !is_full) {
        write_summary(file, results, options);
    } else if (compiler->tool_starts) {
        write_groups(file, results);
    } else {
        fprintf(file, "\n%s %s\n", styled("1;31", "No OMPT tool could be started:"),
                printable(compiler->reason));
        if (results->advice[0] != '\0') {
            write_fact(file, "What to try", results->advice);
        }
    }
    if (compiler->tool_starts && options->for_program != NULL) {
        fputs(
            "A library that it loads later, by dlopen, may bring more constructs and compilers.\n",
            file);
    }
    if (is_full) {
        write_capabilities(file, results);
    }
    fprintf(file, "\n%s %s\n", styled("1", "Total:"), totals_text(results, NULL));
}
