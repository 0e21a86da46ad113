/*
 * In nested regions a thread has one number for each level. A tool that is given the wrong one
 * charges a sample to another thread's part of the outer region.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

static void task_thread_number_ask(const char *ancestor, int level, int expected)
{
    int flags = 0;
    int thread_number = -1;
    union tool_data *task = NULL;
    union tool_data *parallel = NULL;
    struct tool_frame *frame = NULL;
    mark(ancestor);
    note("answer", tool.get_task_info(level, &flags, &task, &frame, &parallel, &thread_number));
    note("thread_num", thread_number);
    note("omp_get_thread_num", expected);
}

SCENARIO(task_thread_number)
{
    omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
    {
        const int outer = omp_get_thread_num();
        require_team(2);
#pragma omp parallel num_threads(2)
        if (tool.get_task_info != NULL) {
            require_team(2);
            task_thread_number_ask("level 0", 0, omp_get_thread_num());
            task_thread_number_ask("level 1", 1, outer);
        }
    }
}

#else

RUN(task_thread_number, .options = RECORD_ENTRY_POINTS);

static void task_thread_number_expect(struct span log, const char *level)
{
    FOR_EACH_STRETCH(asked, log, level) {
        const struct event *number = need(asked, EVENT(note, .name = "thread_num"));
        need_that(asked, noted(asked, "answer") == 2,
                  "ompt_get_task_info has no information on a task");
        expect_that(asked, number, number->value == noted(asked, "omp_get_thread_num"),
                    "thread_num to be the number of the task's thread in the task's own team");
    }
}

PROBE(task_info_thread_num_wrong, .class = DEFECT, .runs = {&run_task_thread_number},
      .summary = "ompt_get_task_info gives the wrong thread_num in nested regions.",
      .section = "OpenMP 6.0, 36.15",
      .requirement = "thread_num is the number, in that task's parallel region, of the thread that "
                     "executes the task.",
      .reports = {"https://github.com/OpenMPToolsInterface/LLVM-openmp/issues/43"},
      .depends_on_compiler = true,
      .workaround = "Store the index argument of implicit_task in the task's record, and read it "
                    "from there.")
{
    if (!need(log, EVENT(entry_point, .name = "ompt_get_task_info"))->value) {
        not_applicable(log, "the runtime has no ompt_get_task_info");
    }
    task_thread_number_expect(log, "level 0");
    task_thread_number_expect(log, "level 1");
}

#endif
