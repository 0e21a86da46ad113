/*
 * target nowait makes a target task even where nothing is offloaded, and libomp runs it on a team
 * of hidden helper threads. The first of those long had no thread_begin, so that tools met a thread
 * without their data; and the task passed for an explicit one.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(target_task)
{
    int ran = 0;
#pragma omp parallel num_threads(1)
    mark("started");
    mark("target nowait");
    /* The if clause keeps the task on the host when the user's flags turn offloading on. */
#pragma omp target nowait if (0) map(tofrom : ran)
    ran = 1;
#pragma omp taskwait
    note("ran", ran);
}

#else

RUN(target_task,
    .callbacks = ON(thread_begin) | ON(parallel_begin) | ON(implicit_task) | ON(task_create) |
                 ON(task_schedule),
    .environment = {"LIBOMP_NUM_HIDDEN_HELPER_THREADS=2"});

static const struct event *target_task_creation(struct span log)
{
    need(log, EVENT(note, .name = "ran", .value = IS(1)));
    return need(during(log, "target nowait"), EVENT(task_create));
}

PROBE(helper_thread_begin_missing, .class = DEFECT, .runs = {&run_target_task},
      .summary = "A hidden helper thread, which target nowait starts, has events and no "
                 "thread_begin.",
      .section = "OpenMP 6.0, 14.13 and 34.1.3",
      .requirement = "The runtime dispatches thread_begin for each native thread that it creates, "
                     "before the thread takes part in a region.",
      .reports = {"https://github.com/llvm/llvm-project/issues/62764",
                  "https://github.com/llvm/llvm-project/pull/93472"},
      .depends_on_compiler = true,
      .workaround = "Set up a thread's data in the first callback that lacks it, or run with "
                    "LIBOMP_USE_HIDDEN_HELPER_TASK=0.")
{
    target_task_creation(log);
    need(log, EVENT(thread_begin));

    FOR_EACH(event, log, EVENT(any_callback)) {
        if (event == first_of(log, EVENT(any_callback, .thread = IS(event->thread)))) {
            expect_that(log, event, event->type == EVENT_thread_begin,
                        "each thread's first callback to be thread_begin");
        }
    }
}

PROBE(target_task_flag_missing, .class = DEFECT, .runs = {&run_target_task},
      .summary = "The task of target nowait is not flagged as a target task.",
      .section = "OpenMP 6.0, 15.8",
      .requirement = "The task_create of a target task has the flag ompt_task_target.",
      .reports = {"https://github.com/llvm/llvm-project/pull/93472"}, .depends_on_compiler = true,
      .workaround = "Mark a task as a target task when a target callback arrives while it runs.")
{
    target_task_creation(log);

    expect(during(log, "target nowait"), EVENT(task_create, .flags = HAS(TASK_TARGET)));
}

#endif
