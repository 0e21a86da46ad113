/*
 * A hard pause shuts libomp down, and the tool with it. The runtime starts again at the next
 * construct and the tool does not, so a profile silently ends there.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

/* Under a name of our own, since an omp.h from before OpenMP 5.0 does not declare it. */
int hard_pause_all(int kind) __asm__("omp_pause_resource_all");

/* A function of its own, and no clause: clang would hand libomp a thread id from before the pause.
 */
static void hard_pause_region(const char *name)
{
    mark(name);
#pragma omp parallel
    note("body", 1);
}

SCENARIO(hard_pause)
{
    enum {
        PAUSE_HARD = 2
    };
    hard_pause_region("before the pause");
    note("refused", hard_pause_all(PAUSE_HARD) != 0);
    hard_pause_region("after the pause");
}

#else

RUN(hard_pause, .callbacks = ON(parallel_begin));

PROBE(hard_pause_ends_tool, .class = QUIRK, .runs = {&run_hard_pause},
      .summary = "After a hard pause the tool gets no more events.", .section = "OpenMP 6.0, 30.2",
      .requirement = "A runtime may cut the tool off from a device that it pauses, and must then "
                     "call the finalizer.",
      .reports = {"https://github.com/llvm/llvm-project/pull/97100"},
      .workaround = "Write all results in the finalizer, and warn if it comes before the program's "
                    "exit. Programs can use omp_pause_soft.")
{
    need(during(log, "before the pause"), EVENT(parallel_begin));
    if (noted(log, "refused")) {
        not_applicable(log, "the runtime refuses a hard pause");
    }
    const struct span resumed = during(log, "after the pause");
    need(resumed, EVENT(note, .name = "body"));

    expect(resumed, EVENT(parallel_begin));
}

#endif
