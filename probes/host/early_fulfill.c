/*
 * A detached task is complete when its body has ended and its event is fulfilled. A tool that
 * misses the fulfilment never learns that it may release the task.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

/* GCC has had detach since 11, and still claims OpenMP 4.5. */
#if _OPENMP >= 201811 || __GNUC__ >= 11

static void early_fulfill_task(void)
{
    const omp_event_handle_t unset = (omp_event_handle_t)UINTPTR_MAX;
    omp_event_handle_t event = unset;
    const omp_event_handle_t *original = &event;
#pragma omp task detach(event) firstprivate(original)
    {
        /* libomp ignores the clause in GCC's code, and would crash on the handle. */
        note("has event", *original != unset);
        if (*original != unset) {
            mark("omp_fulfill_event");
            omp_fulfill_event(*original);
            mark("fulfilled");
        }
    }
#pragma omp taskwait
}

SCENARIO(early_fulfill)
{
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == 0) {
        early_fulfill_task();
    }
}

#else

SCENARIO(early_fulfill)
{
#pragma omp parallel num_threads(1)
    give_up("the compiler lacks the detach clause of OpenMP 5.0");
}

#endif

#else

RUN(early_fulfill, .callbacks = ON(task_create) | ON(task_schedule));

PROBE(early_fulfill_missing, .class = DEFECT, .runs = {&run_early_fulfill},
      .summary = "Fulfilling a detached task's event inside the task gives no early_fulfill.",
      .section = "OpenMP 6.0, 23.2.1",
      .requirement = "omp_fulfill_event dispatches task_schedule with ompt_task_early_fulfill if "
                     "the task's body has not ended.",
      .depends_on_compiler = true,
      .workaround = "Take ompt_task_complete as a task's end, whether or not a fulfilment came "
                    "before it.")
{
    if (!noted(log, "has event")) {
        not_applicable(log, "the runtime ignores the detach clause in this compiler's code");
    }
    const struct event *task = need(log, EVENT(task_create, .flags = HAS(TASK_EXPLICIT)));

    expect(during(log, "omp_fulfill_event"),
           EVENT(task_schedule, .kind = IS(STATUS_EARLY_FULFILL), .task = IS(task->task)));
}

#endif
