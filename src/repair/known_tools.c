/* The tools whose needs and workarounds we know, and which repairs a tool gets by default. */
#include "cause.h"

static const struct known_tool known_tools[] = {
    /* It skips the first region in a team itself. */
    {"Score-P",
     "SCOREP_Subsystem_OmptAdapter",
     {[REPAIR_initial_device_num_wrong] = true},
     .has_one_initial_thread = true},
    /* It pairs only events that have an address, which the wrapper's end has and its begin lacks.
     */
    {"TAU",
     "Tau_init_initializeTAU",
     {[REPAIR_taskwait_next_task_null] = true, [REPAIR_teams_extra_parallel] = true},
     .next_task = BLANK_AT_BOTH},
    {"Otter", "otterTaskContext_alloc", .needs = {[REPAIR_taskwait_next_task_null] = true},
     .next_task = RUNNING_AFTER_SWITCH},
    {"EZTrace", "pptrace_hijack_list_ompt", .needs = {[REPAIR_taskwait_next_task_null] = true},
     .next_task = RUNNING_AT_FULFILL_TOO},
    {"Caliper", "_ZN4cali12ompt_serviceE", .needs = {false}},
    /* It takes the number of devices for the host's, so it must not get -1. */
    {"OMPDataPerf", "_Z21omp_version_to_stringB5cxx11j", .orders_by_begin = true},
};

static const struct known_tool *recognized_tool;

static inline const struct known_tool *served_tool(void)
{
    return recognized_tool;
}

static struct loaded_object object_of_tool(const struct tool_start *start)
{
    const void *initializer;
    memcpy((void *)&initializer, (const void *)&start->initialize, sizeof initializer);
    return object_at(initializer);
}

static const struct known_tool *recognize_tool(struct loaded_object object)
{
    static const struct known_tool unknown = {.name = "an unknown tool"};
    for (size_t i = 0; i < sizeof known_tools / sizeof *known_tools; i++) {
        const void *symbol = symbol_in(object.path, known_tools[i].symbol);
        if (symbol != NULL && object_at(symbol).dynamic == object.dynamic) {
            return &known_tools[i];
        }
    }
    return &unknown;
}

/* Such a tool aborts on libomp's helper threads, however they are shown. libomp reads its settings
 * after it has found its tool, and without helpers the program's threads run the target tasks. */
static void keep_helpers_away(const struct repair_choice *choice)
{
    static const char variable[] = "LIBOMP_USE_HIDDEN_HELPER_TASK";
    if (choice->has[REPAIR_helper_thread_begin_missing] && getenv(variable) == NULL &&
        !choice->has[REPAIR_helper_team_visible] && !choice->refuses[REPAIR_helper_team_visible] &&
        setenv(variable, "0", 0) == 0 && is_verbose) {
        say("%s allows one initial thread, so %s is set to 0", recognized_tool->name, variable);
    }
}

/* `stranger` is a tool that has not asked for the layer, or NULL. */
static struct repair_choice choose_for_tool(const struct tool_start *stranger)
{
    const char *list = getenv(REPAIR_LIST_VARIABLE);
    const struct loaded_object object =
        stranger ? object_of_tool(stranger) : (struct loaded_object){0};
    const char *path = object.path && object.path[0] ? object.path : "the program";
    recognized_tool = recognize_tool(object);
    if (is_verbose && stranger == NULL) {
        say("serving a tool that has called ompt_repair()");
    } else if (is_verbose) {
        say("serving %s in %s", recognized_tool->name, path);
    }
    bool defaults[REPAIR_COUNT];
    for (int i = 0; i < REPAIR_COUNT; i++) {
        defaults[i] = cause_of_repair(i)->use == BY_DEFAULT || recognized_tool->needs[i];
    }
    const struct repair_choice choice = choose_repairs_for(list, stranger ? defaults : NULL);
    if (recognized_tool->has_one_initial_thread && on_libomp()) {
        keep_helpers_away(&choice);
    }
    return choice;
}
