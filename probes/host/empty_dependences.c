/* A depend clause can name nothing at all. The task is then still announced as having dependences.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

#include "host_features.h"

#if HAS_ITERATOR
static void empty_dependences_task(const char *name, int count)
{
    int values[1] = {0};
    mark(name);
    note("count", count);
#pragma omp task depend(iterator(i = 0 : count), in : values[i]) shared(values)
    note("task", values[0]);
    mark("done");
#pragma omp taskwait
}
#endif

SCENARIO(empty_dependences)
{
#if HAS_ITERATOR
    empty_dependences_task("one", 1);
    empty_dependences_task("none", 0);
#else
    give_up_for_lack(COMPILER_LACKS "iterators of OpenMP 5.0");
#endif
}

#else

RUN(empty_dependences, .shapes = ANYWHERE, .callbacks = ON(task_create) | ON(dependences));

PROBE(
    empty_dependences_flagged, .class = QUIRK, .harm = HARM_DATA, .runs = {&run_empty_dependences},
    .constructs = CONSTRUCT_DEPEND,
    .summary = "A task whose depend clause names nothing has has_dependences set, and no "
               "dependences callback.",
    .symptom = "A tool waits for the task's dependences, and gives it those of the next task.",
    .section = "OpenMP 6.0, 34.5.1 and 34.7.1",
    .requirement = "has_dependences says that the new task has dependences. A clause with an empty "
                   "list is not spelled out.",
    .depends_on_compiler = true,
    .workaround =
        "Do not wait for a dependences callback: apply one to the task that it names, if it comes.",
    .no_repair = LEFT_TO_THE_TOOL)
{
    const struct span empty = during(log, "none");
    need(during(log, "one"), EVENT(dependences));
    const struct event *task = need(empty, EVENT(task_create));

    expect_that(log, task, task->value == 0 || first_of(empty, EVENT(dependences)) != NULL,
                "a task with has_dependences set to have a dependences callback");
}

#endif
