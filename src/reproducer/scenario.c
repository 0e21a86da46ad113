/* Translates a scenario's source for a bug report's program. */
#include "program.h"

#include "engine/own/own_probes.h"
#include "engine/sources.h"
#include "ompt/interface.h"
#include "source/excerpt.h"

#include <string.h>

#define ENUMERATOR_PAIR(ours, theirs, value) #ours, #theirs,
#define ENTRY_POINT_PAIR(name) "tool." #name, "ompt_" #name,
#define CALLBACK_PAIRS(name, ...)                                                               \
    "EVENT_" #name, "ompt_callback_" #name, "subscribe(EVENT_" #name ", false)",                \
        "ompt_set_callback(ompt_callback_" #name ", NULL)", "subscribe(EVENT_" #name ", true)", \
        "ompt_set_callback(ompt_callback_" #name ", (ompt_callback_t)on_" #name ")",

/* The harness's names, each followed by what omp-tools.h or a template calls it. */
/* clang-format off */
static const char *translations[] = {
    "union tool_data", "ompt_data_t",
    "struct tool_frame", "ompt_frame_t",
    "struct tool_start", "ompt_start_tool_result_t",
    "enum event_type", "ompt_callbacks_t",
    "tool_lookup", "ompt_function_lookup_t",
    "tool_function", "ompt_callback_t",
    "scenario_may_ask() && tool.get_task_memory", "ompt_get_task_memory",
    "tool.lookup", "ompt_lookup",
    ".pointer", ".ptr",
    "->pointer", "->ptr",
    "address_value", "(intptr_t)",
    "COMPILER_LACKS", "\"" COMPILER_LACKS "\"",
    "NULL_DATA", "-1",
    "UNSET_DATA", "0",
    "run_setting()", "variant",
    "pass_on(self, call);", "",
    OMPT_ENUMERATORS(ENUMERATOR_PAIR)
    OMPT_HOST_ENTRY_POINTS(ENTRY_POINT_PAIR)
    OMPT_CALLBACKS(CALLBACK_PAIRS)
};
/* clang-format on */

static struct words names_in_file(const char *relative)
{
    return declared_names(read_source(source_path(relative)));
}

/* The program neither samples nor asks the runtime, so each call of those two files goes. */
static const char *with_one_form(const char *text, const struct program_plan *plan)
{
    const char *words = template_text("sweep.c");
    const struct words unwanted =
        CHAINED(names_in_file("probes/sweep/samples.h"), names_in_file("probes/sweep/questions.h"));
    text = without_declarations(
        text, CHAINED(unwanted, declared_names(words), WORDS("SWEEP_WORD", "copied")));
    text = without_lines_using(text, unwanted);
    text = FORMAT("%s\n%s\nstatic void prepare(void)\n{\n%s}\n\n"
                  "static void scenario(void)\n{\n%s%s}\n",
                  words, text, body_of_form(text, plan->earlier_form),
                  plan->earlier_form ? "    prepare();\n" : "", body_of_form(text, plan->form));
    return with_replacements(text, WORDS("SWEEP_WORD", "static", "copied(", "moved("));
}

/* One scenario may call another. */
static const char *with_plain_scenarios(const char *text, const struct program_plan *plan)
{
    const struct words names = declared_names(text);
    struct words pairs = {0};
    for (size_t i = 0; i < names.count; i++) {
        if (strncmp(names.items[i], "scenario_", strlen("scenario_")) == 0) {
            const char *name = names.items[i] + strlen("scenario_");
            const bool is_chosen = same_text(name, run_scenario(plan->run));
            words_add(&pairs, FORMAT("SCENARIO(%s)", name));
            words_add(&pairs,
                      FORMAT("static void %s(void)", is_chosen ? "scenario" : names.items[i]));
        }
    }
    if (!plan->asks_target_info) {
        words_extend(&pairs, WORDS("on_callback(ask_target_info);", ""));
    }
    return with_replacements(text, pairs);
}

const char *scenario_text(const struct program_plan *plan)
{
    struct joining joining = {
        .defined = WORDS("PROBE_SCENARIO", plan->run->group != GROUP_HOST ? "PROBE_OFFLOAD" : "",
                         plan->tests_features ? "" : EVERY_FEATURE)};
    const char *text = joined_source(&joining, own_probes_source(&plan->run->source));
    text = plan->run->sweep ? with_one_form(text, plan) : with_plain_scenarios(text, plan);
    text = with_replacements(text, (struct words){translations, LENGTH(translations)});
    return reached_source(
        FORMAT("static const long long variant = %lld;\n\n%s", (long long)plan->run->setting, text),
        WORDS("scenario"));
}
