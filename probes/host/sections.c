/*
 * Compilers turn sections into a loop over the sections' numbers. The tool may then be told of a
 * loop, or of sections that never end.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(sections)
{
#pragma omp parallel num_threads(2)
    {
        require_team(2);
        mark(omp_get_thread_num() == 0 ? "sections, primary" : "sections, worker");
#pragma omp sections
        {
#pragma omp section
            note("section", 0);
#pragma omp section
            note("section", 1);
        }
        mark("done");
    }
}

#else

#include "host_judging.h"

RUN(sections, .callbacks = ON(work), .optional_callbacks = ON(implicit_task));

static void sections_expect(struct span thread)
{
    need_promised_or_seen(thread, EVENT_work);
    expect_in_order(thread, BEGIN(work, .kind = IS(WORK_SECTIONS)),
                    END(work, .kind = IS(WORK_SECTIONS)));
}

PROBE(sections_events_missing, .class = DEFECT, .runs = {&run_sections},
      .summary = "sections lacks a begin and end of kind sections on each thread.",
      .section = "OpenMP 6.0, 13.3",
      .requirement = "Each thread that meets a sections construct dispatches a work begin and a "
                     "work end, both of kind ompt_work_sections.",
      .depends_on_compiler = true,
      .workaround = "Let a work end close the thread's innermost work region whatever its kind, "
                    "and close open sections at the thread's next barrier.")
{
    need(log, EVENT(any_callback));

    sections_expect(during(log, "sections, primary"));
    sections_expect(during(log, "sections, worker"));
}

#endif
