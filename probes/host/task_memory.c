/*
 * A race detector must forget a task's private memory when the task ends, or it reports races with
 * the next task that gets the same memory. ompt_get_task_memory tells it where that is.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

#include <string.h>

/* GCC's code works on a copy on the stack, so the value is looked for and not the address. */
static int task_memory_holds(const uint64_t *wanted)
{
    int more = 1;
    for (int block = 0; more && block < 64; block++) {
        void *start = NULL;
        size_t size = 0;
        more = tool.get_task_memory(&start, &size, block);
        if (start != NULL && memmem(start, size, wanted, sizeof *wanted) != NULL) {
            return 1;
        }
    }
    return 0;
}

SCENARIO(task_memory)
{
    static int created;
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == 0 && tool.get_task_memory != NULL) {
        uint64_t value = UINT64_C(0x0123456789abcdef);
        require_team(2);
#pragma omp task firstprivate(value)
        {
            note("deferred", omp_get_thread_num() != 0 || created);
            note("found", task_memory_holds(&value));
        }
        created = 1;
    }
}

#else

RUN(task_memory, .options = RECORD_ENTRY_POINTS);

PROBE(task_memory_wrong, .class = DEFECT, .runs = {&run_task_memory},
      .summary = "ompt_get_task_memory misses a task's firstprivate data.",
      .section = "OpenMP 6.0, 36.16",
      .requirement = "The entry point lists the ranges of memory in which the runtime keeps the "
                     "current task's data environment from its creation to its execution.",
      .depends_on_compiler = true)
{
    if (!need(log, EVENT(entry_point, .name = "ompt_get_task_memory"))->value) {
        not_applicable(log, "the runtime has no ompt_get_task_memory");
    }
    const struct event *found = need(log, EVENT(note, .name = "found"));
    need_that(log, found->value || noted(log, "deferred"),
              "the task ran at once, so the runtime had no data to keep");

    expect_that(log, found, found->value, "a block of the task's memory to hold its firstprivate");
}

#endif
