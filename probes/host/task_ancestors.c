/*
 * A sampling tool rebuilds the calling context by asking for each enclosing task. libomp mixes them
 * up when an explicit task lies between two one-thread regions.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

static void task_ancestors_ask(const char *ancestor, int level)
{
    int flags = 0;
    int thread_number = 0;
    union tool_data *task = NULL;
    union tool_data *parallel = NULL;
    struct tool_frame *frame = NULL;
    mark(ancestor);
    const int answer = tool.get_task_info(level, &flags, &task, &frame, &parallel, &thread_number);
    note("answer", answer);
    if (answer == 2) {
        note("flags", flags);
        note("task", data_id(task));
        note("parallel", data_id(parallel));
    }
}

SCENARIO(task_ancestors)
{
#pragma omp parallel num_threads(1)
#pragma omp task
    {
        mark("inner region");
#pragma omp parallel num_threads(1)
        if (tool.get_task_info != NULL) {
            task_ancestors_ask("level 0", 0);
            task_ancestors_ask("level 1", 1);
            task_ancestors_ask("level 2", 2);
        }
    }
}

#else

RUN(task_ancestors, .callbacks = ON(parallel_begin) | ON(implicit_task) | ON(task_create),
    .options = RECORD_ENTRY_POINTS);

static void task_ancestors_expect(struct span level, const struct event *task, int kind,
                                  const struct event *region)
{
    const struct event *answer = need(level, EVENT(note, .name = "answer"));
    need_that(level, answer->value != 1, "ompt_get_task_info has no information on a task");

    expect_that(level, answer, answer->value == 2, "ompt_get_task_info to find a task");
    expect_that(level, task, noted(level, "task") == task->task, "the task_data of that ancestor");
    expect_that(level, task, (noted(level, "flags") & (TASK_IMPLICIT | TASK_EXPLICIT)) == kind,
                "the flag of an %s task", kind == TASK_EXPLICIT ? "explicit" : "implicit");
    expect_that(level, region, noted(level, "parallel") == region->parallel,
                "the parallel_data of that ancestor's region");
}

PROBE(task_info_serialized_wrong, .class = DEFECT, .runs = {&run_task_ancestors},
      .summary = "ompt_get_task_info gives the wrong ancestors when a task lies between two "
                 "one-thread regions.",
      .section = "OpenMP 6.0, 36.15",
      .requirement = "Each ancestor level gives the flags, task_data and parallel_data of the next "
                     "enclosing task.",
      .reports = {"https://reviews.llvm.org/D110707"}, .depends_on_compiler = true,
      .workaround = "Link each task's record to its parent's in task_create and implicit_task, "
                    "and follow those links.")
{
    if (!need(log, EVENT(entry_point, .name = "ompt_get_task_info"))->value) {
        not_applicable(log, "the runtime has no ompt_get_task_info");
    }
    const struct span inner = during(log, "inner region");
    const struct event *task = need(log, EVENT(task_create, .flags = HAS(TASK_EXPLICIT)));
    const struct event *outer_region = need(before(log, task), EVENT(parallel_begin));
    const struct event *outer_task =
        need(before(log, task), BEGIN(implicit_task, .flags = LACKS(TASK_INITIAL)));
    const struct event *inner_region = need(inner, EVENT(parallel_begin));
    const struct event *inner_task = need(inner, BEGIN(implicit_task));

    task_ancestors_expect(during(log, "level 0"), inner_task, TASK_IMPLICIT, inner_region);
    task_ancestors_expect(during(log, "level 1"), task, TASK_EXPLICIT, outer_region);
    task_ancestors_expect(during(log, "level 2"), outer_task, TASK_IMPLICIT, outer_region);
}

#endif
