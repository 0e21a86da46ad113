/*
 * Since OpenMP 5.1, a taskwait with dependences is reported as a task of its own. Without that, a
 * race detector misses the ordering, or takes the wait for an ordinary task.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(taskwait_depend)
{
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == 0) {
/* clang has had this form since 14, and GCC since 9. */
#if defined __clang__ ? __clang_major__ >= 14 && _OPENMP >= 201811 \
                      : __GNUC__ >= 9 || _OPENMP >= 201811
        int value = 0;
        require_team(2);
        mark("task");
#pragma omp task depend(out : value) shared(value)
        value = 1;
        mark("taskwait");
#pragma omp taskwait depend(in : value)
        note("value", value);
        mark("done");
#pragma omp taskwait
#else
        give_up("the compiler lacks the depend clause on taskwait");
#endif
    }
}

#else

RUN(taskwait_depend, .callbacks = ON(task_create));

PROBE(taskwait_depend_missing, .class = GAP, .runs = {&run_taskwait_depend},
      .summary = "taskwait depend has no task_create that is flagged as a taskwait.",
      .section = "OpenMP 6.0, 17.5",
      .requirement = "Since 5.1, a taskwait with a depend clause dispatches task_create with "
                     "ompt_task_taskwait.",
      .depends_on_compiler = true,
      .workaround = "Take an undeferred task that has dependences and is never switched to for a "
                    "taskwait.")
{
    need(during(log, "task"), EVENT(task_create));

    expect(during(log, "taskwait"), EVENT(task_create, .flags = HAS(TASK_TASKWAIT)));
}

#endif
