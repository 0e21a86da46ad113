/*
 * A tool that unwinds stacks learns from the invoker flag whether runtime frames lie between a
 * region's body and its caller. The stack itself tells the truth.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

static void parallel_invoker_body(void)
{
    if (omp_get_thread_num() == 0) {
        note("invoker", place_of_invoker());
    }
}

SCENARIO(parallel_invoker)
{
    mark("two threads");
#pragma omp parallel num_threads(2)
    {
        require_team(2);
        parallel_invoker_body();
    }
    mark("num_threads(1)");
#pragma omp parallel num_threads(1)
    parallel_invoker_body();
    mark("if(0)");
#pragma omp parallel if (0)
    parallel_invoker_body();
}

#else

RUN(parallel_invoker, .callbacks = ON(parallel_begin) | ON(parallel_end));

static void parallel_invoker_expect(struct span region)
{
    const int64_t invoker = noted(region, "invoker");
    need_that(region, invoker != PLACE_UNCLEAR, "the stack does not show who called the body");
    const int right =
        invoker == PLACE_RUNTIME ? PARALLEL_INVOKER_RUNTIME : PARALLEL_INVOKER_PROGRAM;
    const int wrong = right ^ (PARALLEL_INVOKER_RUNTIME | PARALLEL_INVOKER_PROGRAM);
    expect_all(region, EVENT(parallel_begin), EVENT(parallel_begin, .flags = HAS(right)));
    expect_all(region, EVENT(parallel_end), EVENT(parallel_end, .flags = HAS(right)));
    expect_never(region, EVENT(parallel_begin, .flags = HAS(wrong)));
    expect_never(region, EVENT(parallel_end, .flags = HAS(wrong)));
}

PROBE(parallel_invoker_wrong, .class = DEFECT, .runs = {&run_parallel_invoker},
      .summary = "The invoker flag of a parallel region disagrees with who called its body.",
      .section = "OpenMP 6.0, 33.22",
      .requirement = "The flag says whether the program or the runtime calls the region's body "
                     "on the primary thread.",
      .reports = {"https://reviews.llvm.org/D111789"}, .depends_on_compiler = true,
      .workaround = "Ignore the flag, and drop frames by whether their address is in the runtime.")
{
    parallel_invoker_expect(during(log, "two threads"));
    parallel_invoker_expect(during(log, "num_threads(1)"));
    parallel_invoker_expect(during(log, "if(0)"));
}

#endif
