/* Runs the scenario that the engine asked for. It makes no OpenMP call of its own. */
#include "../scenario.h"

#include <stdio.h>
#include <string.h>

#ifdef PROBE_OFFLOAD
#include <dlfcn.h>
#include <link.h>

/* libomptarget 18 can unload its plugins at exit and then call their OMPT finalizers. That crash
 * has nothing to do with what a scenario asks, so the plugins are kept loaded. */
__attribute__((constructor)) static void keep_plugins_loaded(void)
{
    struct link_map *object = NULL;
    void *program = dlopen(NULL, RTLD_LAZY);
    if (program == NULL || dlinfo(program, RTLD_DI_LINKMAP, (void *)&object) != 0) {
        return;
    }
    for (; object != NULL; object = object->l_next) {
        if (strstr(object->l_name, "libomptarget.rtl.") != NULL) {
            dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        }
    }
}
#endif

static void record_scenario(int endpoint)
{
    struct event event = {.type = EVENT_scenario, .endpoint = endpoint};
    record(&event);
}

int main(void)
{
    if (recorder_memory() == NULL) {
        fputs("this program holds scenarios for `ompt-probe --run`\n", stderr);
        return 2;
    }
    for (const struct scenario *scenario = scenario_table; scenario->name; scenario++) {
        if (strcmp(scenario->name, recorder_request()->scenario) == 0) {
            record_scenario(SCOPE_BEGIN);
            scenario->function();
            record_scenario(SCOPE_END);
            if (tool.lookup == NULL) {
                /* The report names the library that started no tool. */
                find_places(NULL);
                record_libraries();
            }
            return 0;
        }
    }
    fprintf(stderr, "this program has no scenario %s\n", recorder_request()->scenario);
    return 2;
}
