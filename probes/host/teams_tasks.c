/*
 * When tasks are left for the closing barrier of a parallel region inside teams, libomp ends that
 * barrier with the data of another task than it began it with.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(teams_tasks)
{
#if _OPENMP >= 201811 || __GNUC__ >= 9 /* GCC has had host teams since 9, and claims 4.5. */
#pragma omp teams num_teams(2) thread_limit(2)
#pragma omp parallel num_threads(2)
    {
        require_team(2);
#pragma omp single nowait
        {
#pragma omp task
            note("task", 1);
        }
        if (omp_get_thread_num() == 0) {
            mark("closing barrier");
        }
    }
#else
#pragma omp parallel num_threads(1)
    give_up("the compiler lacks teams outside target, of OpenMP 5.0");
#endif
}

#else

RUN(teams_tasks, .callbacks = ON(implicit_task) | ON(sync_region));

PROBE(teams_barrier_task_data_wrong, .class = DEFECT, .runs = {&run_teams_tasks},
      .summary = "In a parallel region with tasks inside teams, a barrier's begin and end get "
                 "different task_data.",
      .section = "OpenMP 5.2, 15.3.2 and 19.5.2.13",
      .requirement = "Both ends of a barrier get the data of the task that encounters it.",
      .reports = {"https://github.com/llvm/llvm-project/issues/64894"}, .depends_on_compiler = true,
      .workaround = "Keep a stack of open barriers for each thread, and take the task at an end "
                    "from that stack.")
{
    need(log, EVENT(note, .name = "task"));
    FOR_EACH_STRETCH(closing, log, "closing barrier") {
        const struct event *begin = need(closing, BEGIN(sync_region, .task = AT_LEAST(1)));
        const struct event *end = need(after(closing, begin), END(sync_region));
        expect_that(closing, end, end->task == begin->task,
                    "the barrier to end with the task_data of its begin");
    }
}

#endif
