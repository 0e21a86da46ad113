/* Why an answer is unknown, with the command that would measure it. */
#include "prelude.h"

#include "answers.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char *known_text(const struct libprobe_answers *answers, const void *first,
                              const void *second)
{
    for (const struct libprobe_reason *known = answers->reasons; known; known = known->next) {
        if (known->first == first && known->second == second) {
            return known->text;
        }
    }
    return NULL;
}

/* The text that is made of these two things. It is formatted only the first time. */
__attribute__((format(printf, 4, 5))) static const char *text_of(struct libprobe_answers *answers,
                                                                 const void *first,
                                                                 const void *second,
                                                                 const char *format, ...)
{
    const char *known = known_text(answers, first, second);
    if (known) {
        return known;
    }
    char *text;
    va_list arguments;
    struct libprobe_reason *reason = malloc(sizeof *reason);
    va_start(arguments, format);
    const bool is_made = reason && vasprintf(&text, format, arguments) >= 0;
    va_end(arguments);
    if (!is_made) {
        free(reason);
        answers->is_out_of_memory = true;
        return "";
    }
    *reason = (struct libprobe_reason){answers->reasons, first, second, text};
    answers->reasons = reason;
    return text;
}

/* The path of a loaded object, as a shell reads it back. */
static const char *quoted_path(struct libprobe_answers *answers, const void *object)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+@%:,=";
    static const char quote_in_quotes[] = "'\\''";
    const char *known = known_text(answers, object, NULL);
    if (known) {
        return known;
    }
    char path[LIBPROBE_PATH_SIZE];
    char escaped[LIBPROBE_PATH_SIZE];
    char *end = escaped;
    libprobe_describe_loaded(object, path, NULL);
    for (const char *next = path; *next && end + sizeof quote_in_quotes <= escaped + sizeof escaped;
         next++) {
        end = *next == '\'' ? stpcpy(end, quote_in_quotes) : mempcpy(end, next, 1);
    }
    *end = '\0';
    return text_of(answers, object, NULL, path[strspn(path, plain)] ? "'%s'" : "%s", escaped);
}

/* `names_compiler` adds whose code was not measured. */
static const char *with_command(struct libprobe_answers *answers, const char *cause,
                                const struct libprobe_used_compiler *compiler, bool names_compiler)
{
    return text_of(answers, cause, compiler, "%s%s; run `ompt-probe --save%s%s --runtime %s`",
                   cause, names_compiler ? compiler->name : "", compiler ? " --for " : "",
                   compiler ? quoted_path(answers, compiler->object) : "",
                   quoted_path(answers, answers->process.runtime.program_headers));
}

static const char *why_divided(struct libprobe_answers *answers, const struct libprobe_results *one,
                               const struct libprobe_results *other)
{
    const bool is_one_name = strcmp(one->made_by, other->made_by) == 0;
    return text_of(answers, one, other,
                   "differs between the %scode of %s%s%s, and the process has both or "
                   "does not say which",
                   is_one_name ? "C and the C++ " : "", one->made_by, is_one_name ? "" : " and of ",
                   is_one_name ? "" : other->made_by);
}

/* The one to measure next. A GCC that may be just start files goes with the compiler beside it. */
static const struct libprobe_used_compiler *
open_compiler(const struct libprobe_used_compilers *compilers, unsigned open)
{
    const struct libprobe_used_compiler *chosen = NULL;
    for (size_t at = 0; at < compilers->count; at++) {
        if ((open >> at & 1U) && (!chosen || chosen->may_be_start_files)) {
            chosen = &compilers->items[at];
        }
    }
    return chosen;
}

static const char *why_not_this_code(struct libprobe_answers *answers,
                                     const struct libprobe_used_compiler *compiler)
{
    if (!compiler) {
        return "depends on the compiler, and no OpenMP code is loaded to tell which; call "
               "ompt_probe_refresh once some is";
    }
    if (!*compiler->name) {
        return text_of(answers, compiler, NULL,
                       "depends on the compiler, and %s does not say which made it; set "
                       "OMPT_PROBE_COMPILER to the name that `ompt-probe --save` prints for "
                       "that compiler",
                       quoted_path(answers, compiler->object));
    }
    const bool has_other_findings = answers->measured >> (compiler - answers->compilers.items) & 1U;
    return with_command(
        answers,
        has_other_findings && compiler->is_fortran
            ? "depends on the compiler, and has no Fortran scenario or was left out for "
            : "depends on the compiler, and was not measured with the code of ",
        compiler, true);
}

const char *libprobe_why_unknown(struct libprobe_answers *answers,
                                 const struct libprobe_answer *answer)
{
    const struct libprobe_process *process = &answers->process;
    const struct libprobe_used_compiler *compiler =
        open_compiler(&answers->compilers, answer->open);
    if (process->problem) {
        return process->problem;
    }
    if (answer->dissent) {
        return why_divided(answers, answer->evidence.set, answer->dissent);
    }
    for (const struct libprobe_source *source = answers->sources.first; source;
         source = source->next) {
        if (*source->problem.text) {
            return text_of(answers, source, NULL, "cannot use %s: %s",
                           *source->name ? source->name : "the results passed in",
                           source->problem.text);
        }
    }
    if (!answers->saw_this_runtime) {
        return with_command(answers,
                            answers->saw_other_runtime
                                ? "the results are from another runtime than the one that is loaded"
                                : "there are no results for the runtime that is loaded",
                            compiler, false);
    }
    if (answer->needs_device && !*process->device_kind) {
        return process->offload_library.program_headers
                   ? "the program may use more than one kind of device; see "
                     "ompt_probe_select_device"
                   : "no libomptarget is loaded; call ompt_probe_refresh once one is";
    }
    if (answer->reason) {
        return answer->reason;
    }
    if (answer->objection) {
        return with_command(answers, answer->objection, compiler, false);
    }
    if (answer->is_limited || (answer->depends_on_compiler && !answers->why_no_tool)) {
        return why_not_this_code(answers, compiler);
    }
    if (answers->why_no_tool) {
        return answers->why_no_tool;
    }
    return with_command(answers,
                        answer->needs_device
                            ? "not measured with this libomptarget and kind of device"
                            : "not measured on this runtime",
                        compiler, false);
}
