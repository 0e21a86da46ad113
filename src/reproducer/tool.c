/* Fills in templates/tool.c. */
#include "program.h"

#include "ompt/interface.h"
#include "source/excerpt.h"

#include <string.h>

#define CALLBACK_ROW(name, number, kinds, flags, fields, plain, result, arguments) \
    {#name, #kinds, #flags, #arguments},
static const struct callback {
    const char *name, *kinds, *flags, *arguments;
} callbacks[] = {OMPT_CALLBACKS(CALLBACK_ROW)};

#define NAMED_VALUE(ours, theirs, value) "NAMED(" #theirs "),\n"
static const char *const enumerations[][2] = {
    {"set_results", OMPT_REGISTRATIONS(NAMED_VALUE)},
    {"endpoints", OMPT_ENDPOINTS(NAMED_VALUE)},
    {"thread_kinds", OMPT_THREAD_KINDS(NAMED_VALUE)},
    {"work_kinds", OMPT_WORK_KINDS(NAMED_VALUE)},
    {"dispatch_kinds", OMPT_DISPATCH_KINDS(NAMED_VALUE)},
    {"sync_kinds", OMPT_SYNC_KINDS(NAMED_VALUE)},
    {"mutex_kinds", OMPT_MUTEX_KINDS(NAMED_VALUE)},
    {"status_kinds", OMPT_TASK_STATUSES(NAMED_VALUE)},
    {"dependence_kinds", OMPT_DEPENDENCE_KINDS(NAMED_VALUE)},
    {"severity_kinds", OMPT_SEVERITIES(NAMED_VALUE)},
    {"target_kinds", OMPT_TARGET_KINDS(NAMED_VALUE)},
    {"data_kinds", OMPT_DATA_OPERATIONS(NAMED_VALUE)},
    {"parallel_flags", OMPT_PARALLEL_FLAGS(NAMED_VALUE)},
    {"task_flags", OMPT_TASK_FLAGS(NAMED_VALUE)},
    {"cancel_flags", OMPT_CANCEL_FLAGS(NAMED_VALUE)},
};

static const char *enumerations_text(void)
{
    /* These came with OpenMP 6.0, and would keep a program from building with most headers. */
    const struct words newest =
        WORDS("ompt_work_workdistribute", "ompt_task_importing", "ompt_task_exporting",
              "ompt_target_data_transfer", "ompt_target_data_transfer_async",
              "ompt_target_data_memset", "ompt_target_data_memset_async",
              "ompt_target_data_transfer_rect", "ompt_target_data_transfer_rect_async");
    const char *text = "";
    for (size_t i = 0; i < LENGTH(enumerations); i++) {
        const char *values = FORMAT("%s{0}};", without_lines_using(enumerations[i][1], newest));
        text = FORMAT("%sstatic const struct named_value %s[] = {\n%s\n", text, enumerations[i][0],
                      filled_lines("    ", "    ", words_of_list(values, "\n")));
    }
    return text;
}

/* templates/handler.c from its first parameter on, with this callback's names. */
static const char *model_for(const struct callback *callback)
{
    const char *model = strstr(template_text("handler.c"), "(\n") + 2;
    const char *type =
        with_replacements(callback->kinds, WORDS("status", "task_status", "sync", "sync_region",
                                                 "data", "target_data_op"));
    return with_replacements(
        chosen_lines(model, " // in ", WORDS(callback->name)),
        WORDS("\"CALLBACK\"", FORMAT("\"%s\"", callback->name), "ompt_callback_CALLBACK",
              FORMAT("ompt_callback_%s", callback->name), "KIND_TYPE", FORMAT("ompt_%s_t", type),
              "KINDS", FORMAT("%s_kinds", callback->kinds), "FLAGS",
              FORMAT("%s_flags", callback->flags)));
}

static const char *handler_text(const struct callback *callback)
{
    const char *model = model_for(callback);
    const char *body = strstr(model, "\n{\n") + 1;
    const char *head = with_replacements(text_between(model, body), WORDS(")", ","));
    const struct words arguments = words_of_list(callback->arguments, "(,)");
    struct words parameters = {0};
    for (size_t i = 0; i < arguments.count; i++) {
        const char *line = chosen_lines(head, " // is ", WORDS(arguments.items[i]));
        words_add(&parameters, FORMAT("%s%s", words_of_list(line, ",").items[0],
                                      i + 1 < arguments.count ? "," : ")"));
    }
    const struct words own = declared_names(chosen_lines(head, " // is ", arguments));
    const char *start = FORMAT("static void on_%s(", callback->name);
    return FORMAT("%s%s\n", filled_lines(start, FORMAT("%*s", (int)strlen(start), ""), parameters),
                  without_lines_using(body, declared_names(without_lines_using(head, own))));
}

/* The statements that look up entry points and register callbacks. */
static const char *set_up_text(struct words questions, struct words used)
{
#define ENTRY_POINT_NAME(name) "ompt_" #name,
    static const char *const entry_points[] = {OMPT_HOST_ENTRY_POINTS(ENTRY_POINT_NAME)};
    struct words lookups = {0};
    struct words registrations = {0};
    for (size_t i = 0; i < LENGTH(callbacks); i++) {
        if (words_contain(questions, callbacks[i].name)) {
            words_add(&registrations,
                      FORMAT("REGISTER(ompt_callback_%1$s, on_%1$s);", callbacks[i].name));
            words_add(&used, "ompt_set_callback");
        }
    }
    for (size_t i = 0; i < LENGTH(entry_points); i++) {
        if (words_contain(used, entry_points[i])) {
            words_add(&lookups, FORMAT("%1$s = (%1$s_t)lookup(\"%1$s\");", entry_points[i]));
        }
    }
    return joined(CHAINED(lookups, registrations), "\n    ");
}

/* The records are those of the callbacks that the run registers. */
static const char *tracing_text(const struct run *run)
{
    const char *form = (run->callbacks | run->optional_callbacks) & ON(target_emi) ? "_emi" : "";
    const char *size = run->tracing == TRACING_SMALL_BUFFERS ? "256" : "65536";
    return with_replacements(template_text("tracing.c"),
                             WORDS("BUFFER_SIZE", run->tracing == TRACING_NO_BUFFERS ? "0" : size,
                                   "TRACED_REGIONS", FORMAT("ompt_callback_target%s", form),
                                   "TRACED_DATA_OPERATIONS",
                                   FORMAT("ompt_callback_target_data_op%s", form), "TRACED_KERNELS",
                                   FORMAT("ompt_callback_target_submit%s", form)));
}

const char *tool_text(const struct program_plan *plan, struct words used)
{
    const char *tool = template_text("tool.c");
    struct words handlers = {0};
    for (const struct callback *each = callbacks; each < callbacks + LENGTH(callbacks); each++) {
        if (words_contain(plan->questions, each->name) &&
            !strstr(tool, FORMAT(" on_%s(", each->name))) {
            words_add(&handlers, handler_text(each));
        }
    }
    struct words words = CHAINED(
        plan->questions, WORDS(plan->run->options & RECORD_AND_DECLINE ? "declines" : "accepts",
                               plan->run->tracing ? "tracing" : ""));
    for (size_t i = 0; i < used.count; i++) {
        if (strchr(used.items[i], '_') != NULL) { /* a call of the tool, and no mere variable */
            words_add(&words, used.items[i]);
        }
    }
    tool = with_replacements(tool, WORDS("ENUMERATIONS", enumerations_text(),
                                         "#include \"tracing.c\"", tracing_text(plan->run),
                                         "#include \"handler.c\"", joined(handlers, ""), "SET_UP;",
                                         set_up_text(plan->questions, used)));
    return chosen_lines(tool, " // if ", words);
}
