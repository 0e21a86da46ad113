/*
 * libomptarget reaches the tool through dlopen("libomp.so"). Where the loader does not find that
 * name, as on Debian, registration succeeds and nothing is ever dispatched. All other runs on a
 * device get the name put on their library path; this one has the user's own.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(callbacks_silent)
{
    confirm_device(omp_get_default_device());
}

#else

/* With device_initialize, or target_needs_device_init would look like this defect. */
RUN(callbacks_silent, .group = GROUP_TARGET, .without_remedy = true,
    .optional_callbacks = ON(device_initialize) | ON(target) | ON(target_emi));

PROBE(target_callbacks_silent, .class = DEFECT, .runs = {&run_callbacks_silent},
      .summary = "Target callbacks register as always, and none is dispatched in this environment.",
      .section = "OpenMP 6.0, 32.2.4 and 33.28",
      .requirement = "ompt_set_always promises a callback for every such event.",
      .reports = {"https://github.com/llvm/llvm-project/pull/214556"},
      .workaround = "Put the folder that holds libomp.so in LD_LIBRARY_PATH; an rpath is not "
                    "enough.")
{
    if (registration(log, EVENT_target) != SET_ALWAYS &&
        registration(log, EVENT_target_emi) != SET_ALWAYS) {
        not_applicable(log, "no target callback registers as always");
    }
    expect(log, EVENT(target));
}

#endif
