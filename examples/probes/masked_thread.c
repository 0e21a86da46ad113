/*
 * A probe of one's own: ompt-probe --report --probe-dir examples/probes --only masked_events_wrong
 *
 * A tool that times masked regions needs one begin and one end, on the thread that ran the body.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(masked_thread)
{
#pragma omp parallel num_threads(2)
    {
        require_team(2);
#pragma omp master
        mark("body");
    }
}

#else

RUN(masked_thread, .callbacks = ON(masked));

PROBE(masked_events_wrong, .class = DEFECT, .runs = {&run_masked_thread},
      .summary = "A masked region lacks its begin or end, or another thread reports one.",
      .section = "OpenMP 5.2, 10.5",
      .requirement = "The thread that executes a masked region dispatches the masked callback at "
                     "its begin and its end.",
      .depends_on_compiler = true,
      .workaround = "Count the time of masked regions as part of the enclosing implicit task.")
{
    const struct event *body = need(log, EVENT(mark, .name = "body"));

    expect_in_order(on_thread(log, body->thread), BEGIN(masked), EVENT(mark, .name = "body"),
                    END(masked));
    expect_count(log, 2, EVENT(masked));
}

#endif
