/*
 * libomp reads the kind of a static loop's end from a flag that the compiler passes. Up to release
 * 18, clang passed that of the enclosing distribute.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

#include "host_teams.h"

SCENARIO(distribute)
{
#if HAS_HOST_TEAMS
#pragma omp teams num_teams(1) thread_limit(2)
#pragma omp distribute parallel for num_threads(2)
    for (int i = 0; i < 4; i++) {
        note("iteration", i);
    }
#else
    give_up_on_host_teams();
#endif
}

#else

RUN(distribute, .callbacks = ON(work), .optional_callbacks = ON(implicit_task));

PROBE(distribute_end_kind_wrong, .class = DEFECT, .runs = {&run_distribute},
      .summary = "In distribute parallel for the loop ends with kind distribute.",
      .section = "OpenMP 6.0, 13.6 and 13.7",
      .requirement = "The worksharing loop begins and ends with a loop kind. Only the distribute "
                     "region around it has the kind ompt_work_distribute.",
      .reports = {"https://github.com/llvm/llvm-project/issues/65103",
                  "https://github.com/llvm/llvm-project/issues/80982"},
      .depends_on_compiler = true,
      .workaround = "Keep the kinds of a thread's work begins on a stack, and let each end close "
                    "the top one whatever its own kind.")
{
    const struct pattern *loop_begin = BEGIN(work, .kind = NOT(WORK_DISTRIBUTE));
    need(log, EVENT(note, .name = "iteration"));
    need(log, EVENT(any_callback));
    if (first_of(log, loop_begin) == NULL) {
        not_applicable(log, "the loop of distribute parallel for has no work callback");
    }
    need(log, END(work));

    /* Counting tells a wrong end from a missing one, which the true end of distribute follows. */
    FOR_EACH(begin, log, loop_begin) {
        const struct span thread = on_thread(log, begin->thread);
        expect_that(log, first_of(after(thread, begin), END(work)),
                    count_of(thread, END(work, .kind = IS(WORK_DISTRIBUTE))) <=
                        count_of(thread, BEGIN(work, .kind = IS(WORK_DISTRIBUTE))),
                    "the loop to end with a loop kind, not with distribute");
    }
}

#endif
