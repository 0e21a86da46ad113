/* The formats that build systems read: variables for a shell, and for CMake. Both carry the config
 * header too, so that a front end calls the program once. Any text stays text in them. */
#include "formats.h"

#include "base/files.h"
#include "engine/selection.h"
#include "engine/sources.h"
#include "formats/markup.h"

#include <string.h>

/* From the program's folder, so that an installation can be moved. */
#ifdef HAVE_DATA_PATH_H
#include "report/install_paths.h"
#else
#define INCLUDEDIR_FROM_PROGRAM "../include"
#define LIBDIR_FROM_PROGRAM "../lib"
#endif

static const struct variable_names {
    const char *cmake;
    const char *make_flags;
    const char *make_libs;
} variable_names[LIBPROBE_LANGUAGE_COUNT] = {
    [LIBPROBE_C] = {"C", "OMPT_CFLAGS", "OMPT_LIBS"},
    [LIBPROBE_CXX] = {"CXX", "OMPT_CXXFLAGS", "OMPT_CXX_LIBS"},
    [LIBPROBE_FORTRAN] = {"Fortran", "OMPT_FCFLAGS", "OMPT_FC_LIBS"},
};

static const char *header_text(const struct libprobe_results *results,
                               const struct options *options)
{
    struct output header;
    output_open(&header, NULL);
    write_header(header.file, results, options);
    return output_text(&header);
}

/* Results from elsewhere may lack a probe that was asked for. It still gets its variables. */
static struct words reported_ids(const struct libprobe_results *results,
                                 const struct options *options)
{
    const struct words selected = select_ids(options->settings.only, "--only", results);
    const struct words known = select_ids(NULL, "", results);
    struct words ids = {0};
    for (size_t i = 0; i < known.count; i++) {
        if (libprobe_results_find(results, known.items[i]) ||
            words_contain(selected, known.items[i])) {
            words_add(&ids, known.items[i]);
        }
    }
    return ids;
}

static struct libprobe_finding reported_finding(const struct libprobe_results *results,
                                                const char *id)
{
    const struct libprobe_finding *finding = libprobe_results_find(results, id);
    return finding ? *finding : (struct libprobe_finding){.reason = "it is not in these results"};
}

/* Flags are offered only where a tool was seen to start with them. */
static struct words proven_flags(const struct libprobe_compiler *compiler, const char *flags)
{
    return words_split(compiler->tool_starts ? flags : "", "a list of flags in the results");
}

/* A runtime that is linked by its path takes the place of the compiler's own. But make passes the
 * OpenMP flag to the link too, and the compiler would then add its own as a second. */
static struct words proven_libs(const struct libprobe_compiler *compiler)
{
    struct words libs = proven_flags(compiler, compiler->libs);
    if (libs.count > 0 && libs.items[0][0] == '/') {
        words_add(&libs, FORMAT("-L%s", source_path("probes/languages/no_runtime")));
    }
    return libs;
}

/* The advice names options, and whoever configures has variables. */
static const char *advice_for_builds(const struct libprobe_results *results)
{
    const char *advice = printable(results->advice);
    return strstr(advice, "--runtime")
               ? FORMAT("%s Here, OMPT_PROBE_RUNTIME stands for --runtime.", advice)
               : advice;
}

static const char *runtime_text(const struct libprobe_library *runtime)
{
    if (runtime->path[0] == '\0' && runtime->vendor[0] == '\0') {
        return "none";
    }
    return FORMAT("%s (%s)", release_text(runtime),
                  runtime->path[0] ? runtime->path : "linked into the program");
}

static const char *runtime_summary(const struct libprobe_results *sets)
{
    const char *text = runtime_text(&sets->runtime);
    for (const struct libprobe_results *set = sets->next; set != NULL; set = set->next) {
        if (compiler_of(set)->tool_starts && !is_same_runtime(set, sets)) {
            text =
                FORMAT("%s; with %s, %s", text, compiler_label(set), runtime_text(&set->runtime));
        }
    }
    return printable(text);
}

/* A makefile has no way to hold a line break in a value. */
static const char *flags_for_make(struct words flags)
{
    return escaped(words_join(flags), WORDS("$", "$$", "#", "\\#", "\n", "?", "\r", "?"));
}

static void set_shell_variable(FILE *file, const char *name, const char *value)
{
    fprintf(file, "%s=%s\n", name, shell_quoted(value));
}

static bool is_system_folder(const char *folder)
{
    const char *in_root = strncmp(folder, "/usr/", strlen("/usr/")) == 0 ? folder + 4 : folder;
    return same_text(in_root, "/include") || same_text(in_root, "/lib") ||
           same_text(in_root, "/lib64") ||
           (same_text(folder_name(in_root), "/lib") && strstr(in_root, "-linux-") != NULL);
}

/* The folder beside the program that has this file, or NULL. */
static const char *folder_near_program(const char *relative, const char *file)
{
    const char *folder = FORMAT("%s/%s", folder_name(own_program()), relative);
    return is_file(FORMAT("%s/%s", folder, file)) ? real_path(folder) : NULL;
}

/* The flags for the libprobe that was installed or built with this program. */
static void write_libprobe_flags(FILE *file)
{
    const char *headers = folder_near_program(INCLUDEDIR_FROM_PROGRAM, "ompt-probe.h");
    const char *uninstalled = folder_near_program("ompt-probe-sources/libprobe", "ompt-probe.h");
    const char *libraries = uninstalled ? ".libs" : LIBDIR_FROM_PROGRAM;
    const char *shared = folder_near_program(libraries, "libompt-probe.so");
    const char *folder = shared ? shared : folder_near_program(libraries, "libompt-probe.a");
    struct words cflags = {0};
    struct words libs = {0};
    if (uninstalled != NULL) { /* its error.h must not hide the system's */
        words_extend(&cflags, WORDS("-idirafter", uninstalled));
    } else if (headers != NULL && !is_system_folder(headers)) {
        words_add(&cflags, FORMAT("-I%s", headers));
    }
    if (folder != NULL && !is_system_folder(folder)) {
        words_add(&libs, FORMAT("-L%s", folder));
    }
    if (shared != NULL && !is_system_folder(shared)) {
        words_extend(&libs, strchr(shared, ',') ? WORDS("-Xlinker", "-rpath", "-Xlinker", shared)
                                                : WORDS(FORMAT("-Wl,-rpath,%s", shared)));
    }
    words_add(&libs, "-lompt-probe");
    set_shell_variable(file, "ompt_probe_library_cflags", flags_for_make(cflags));
    set_shell_variable(file, "ompt_probe_library_libs", flags_for_make(libs));
}

static void write_shell_language(FILE *file, const struct libprobe_compiler *compiler,
                                 enum libprobe_language language)
{
    const char *prefix = FORMAT("ompt_probe_%s", libprobe_language_name(language));
    const struct words cflags = proven_flags(compiler, compiler->cflags);
    const struct words libs = proven_libs(compiler);
    set_shell_variable(file, FORMAT("%s_starts", prefix), compiler->tool_starts ? "yes" : "no");
    set_shell_variable(file, FORMAT("%s_reason", prefix), printable(compiler->reason));
    set_shell_variable(file, FORMAT("%s_flags", prefix), words_join(cflags));
    set_shell_variable(file, FORMAT("%s_libs", prefix), words_join(libs));
    set_shell_variable(file, variable_names[language].make_flags, flags_for_make(cflags));
    set_shell_variable(file, variable_names[language].make_libs, flags_for_make(libs));
}

void write_shell(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    const struct words ids = reported_ids(results, options);
    fputs("# Generated by ompt-probe, for a POSIX shell to source.\n", file);
    set_shell_variable(file, "ompt_probe_starts", compiler_of(results)->tool_starts ? "yes" : "no");
    set_shell_variable(file, "ompt_probe_trouble", printable(compiler_of(results)->reason));
    set_shell_variable(file, "ompt_probe_runtime", runtime_summary(results->next));
    set_shell_variable(file, "ompt_probe_advice", advice_for_builds(results));
    set_shell_variable(file, "ompt_probe_totals", totals_text(results, NULL));
    for (enum libprobe_language language = 0; language < LIBPROBE_LANGUAGE_COUNT; language++) {
        write_shell_language(file, &results->compilers[language], language);
    }
    write_libprobe_flags(file);
    set_shell_variable(file, "ompt_probe_ids", words_join(ids));
    for (size_t i = 0; i < ids.count; i++) {
        const struct libprobe_finding finding = reported_finding(results, ids.items[i]);
        set_shell_variable(file, FORMAT("ompt_probe_verdict_%s", ids.items[i]),
                           ompt_probe_verdict_name(finding.verdict));
        set_shell_variable(file, FORMAT("ompt_probe_reason_%s", ids.items[i]),
                           printable(finding.reason));
    }
    const struct libprobe_table capabilities = all_capabilities(results);
    for (size_t i = 0; i < capabilities.count; i++) {
        fprintf(file, "ompt_probe_%s=%d\n", capabilities.rows[i].name, capabilities.rows[i].value);
    }
    set_shell_variable(file, "ompt_probe_header", header_text(results, options));
}

struct cmake_script {
    FILE *file;
    struct words names; /* of the variables so far */
};

static void set_cmake_variable(struct cmake_script *script, const char *name, const char *value)
{
    fprintf(script->file, "set(%s \"%s\")\n", name,
            escaped(value, WORDS("\\", "\\\\", "\"", "\\\"", "$", "\\$", "@", "\\@", "\r", "\\r")));
    words_add(&script->names, name);
}

/* As an item of a target's property, in which $<...> would be evaluated. */
static const char *cmake_property(const char *text)
{
    return escaped(text, WORDS("$", "$<1:$>", ";", "\\;"));
}

/* One item, so that CMake does not drop a repeated word such as -Xlinker. It takes a backslash
 * for an escape even in single quotes. */
static const char *cmake_options(struct words flags)
{
    const char *item = "SHELL:";
    for (size_t i = 0; i < flags.count; i++) {
        item = FORMAT("%s%s\"%s\"", item, i > 0 ? " " : "",
                      escaped(flags.items[i], WORDS("\\", "\\\\", "\"", "\\\"")));
    }
    return flags.count > 0 ? cmake_property(item) : "";
}

/* CMake puts libraries after the objects, and options before them. */
static void write_cmake_language(struct cmake_script *script,
                                 const struct libprobe_compiler *compiler, const char *language)
{
    const struct words libs = proven_libs(compiler);
    const char *prefix = FORMAT("OMPT_%s", language);
    struct words libraries = {0};
    struct words link_options = {0};
    for (size_t i = 0; i < libs.count; i++) {
        const char *word = libs.items[i];
        const bool is_argument = i > 0 && same_text(libs.items[i - 1], "-Xlinker");
        if (!is_argument && (word[0] == '/' || strncmp(word, "-l", 2) == 0)) {
            words_add(&libraries, cmake_property(word));
        } else {
            words_add(&link_options, word);
        }
    }
    set_cmake_variable(script, FORMAT("%s_FOUND", prefix), compiler->tool_starts ? "1" : "0");
    set_cmake_variable(script, FORMAT("%s_REASON", prefix), printable(compiler->reason));
    set_cmake_variable(script, FORMAT("%s_COMPILE_OPTIONS", prefix),
                       cmake_options(proven_flags(compiler, compiler->cflags)));
    set_cmake_variable(script, FORMAT("%s_LINK_OPTIONS", prefix), cmake_options(link_options));
    set_cmake_variable(script, FORMAT("%s_LIBRARIES", prefix), joined(libraries, ";"));
}

static void write_cmake_finding(struct cmake_script *script, const char *id,
                                struct libprobe_finding finding)
{
    const char *name = in_upper_case(id);
    set_cmake_variable(script, FORMAT("OMPT_PROBE_VERDICT_%s", name),
                       ompt_probe_verdict_name(finding.verdict));
    set_cmake_variable(script, FORMAT("OMPT_PROBE_REASON_%s", name), printable(finding.reason));
    set_cmake_variable(script, FORMAT("OMPT_PROBE_BUG_%s", name),
                       finding.verdict == OMPT_PROBE_PRESENT ? "1" : "0");
    set_cmake_variable(script, FORMAT("OMPT_PROBE_OK_%s", name),
                       finding.verdict == OMPT_PROBE_ABSENT ? "1" : "0");
}

void write_cmake(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    const struct words ids = reported_ids(results, options);
    struct cmake_script script = {file, {0}};
    fputs("# Generated by ompt-probe, for CMake to include.\n", file);
    set_cmake_variable(&script, "OMPT_PROBE_HAVE_OMPT",
                       compiler_of(results)->tool_starts ? "1" : "0");
    set_cmake_variable(&script, "OMPT_PROBE_MEASURED_RUNTIME", runtime_summary(results->next));
    set_cmake_variable(&script, "OMPT_PROBE_TROUBLE", printable(compiler_of(results)->reason));
    set_cmake_variable(&script, "OMPT_PROBE_ADVICE", advice_for_builds(results));
    set_cmake_variable(&script, "OMPT_PROBE_TOTALS", totals_text(results, NULL));
    for (enum libprobe_language language = 0; language < LIBPROBE_LANGUAGE_COUNT; language++) {
        write_cmake_language(&script, &results->compilers[language],
                             variable_names[language].cmake);
    }
    set_cmake_variable(&script, "OMPT_PROBE_IDS", joined(ids, ";"));
    for (size_t i = 0; i < ids.count; i++) {
        write_cmake_finding(&script, ids.items[i], reported_finding(results, ids.items[i]));
    }
    const struct libprobe_table capabilities = all_capabilities(results);
    for (size_t i = 0; i < capabilities.count; i++) {
        set_cmake_variable(&script,
                           FORMAT("OMPT_PROBE_%s", in_upper_case(capabilities.rows[i].name)),
                           FORMAT("%d", capabilities.rows[i].value));
    }
    set_cmake_variable(&script, "OMPT_PROBE_HEADER", header_text(results, options));
    set_cmake_variable(&script, "OMPT_PROBE_VARIABLES", joined(script.names, ";"));
}
