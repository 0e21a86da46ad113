/*
 * omp_all_memory orders a task against all of its siblings with dependences. A tool that is not
 * told so sees a dependence on address 0, and builds the wrong graph.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(depend_all_memory)
{
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == 0) {
/* clang has had it since 15, in OpenMP 5.1 mode; GCC since 13, while it claims 4.5. */
#if defined __clang__ ? __clang_major__ >= 15 && _OPENMP >= 202011 \
                      : __GNUC__ >= 13 || _OPENMP >= 202011
        int value = 0;
        mark("variable");
#pragma omp task depend(in : value) shared(value)
        note("value", value);
        mark("omp_all_memory");
#pragma omp task depend(inout : omp_all_memory) shared(value)
        note("value", value);
        mark("done");
#pragma omp taskwait
#elif defined __clang__ && __clang_major__ >= 15
        give_up("this compiler accepts omp_all_memory only with -fopenmp-version=51");
#else
        give_up("the compiler lacks omp_all_memory of OpenMP 5.1");
#endif
    }
}

#else

#include "host_judging.h"

RUN(depend_all_memory, .callbacks = ON(dependences));

PROBE(depend_all_memory_wrong, .class = GAP, .runs = {&run_depend_all_memory},
      .summary = "A dependence on omp_all_memory gets no all-memory dependence type.",
      .section = "OpenMP 6.0, 33.9 and 33.10",
      .requirement = "Since 6.0, a dependence on omp_all_memory has the type out_all_memory or "
                     "inout_all_memory, and its variable is undefined.",
      .depends_on_compiler = true,
      .workaround = "Take a task's dependence on a NULL address for omp_all_memory, and do not "
                    "read its type.")
{
    const struct span all_memory = during(log, "omp_all_memory");
    need(during(log, "variable"), EVENT(dependences));
    need_promised_or_seen(all_memory, EVENT_dependences);

    /* The type that comes instead can be uninitialized, so the reason leaves it out. */
    const struct event *found =
        first_of(all_memory, EVENT(dependences,
                                   .kind = ONE_OF(DEPEND_OUT_ALL_MEMORY, DEPEND_INOUT_ALL_MEMORY)));
    expect_that(all_memory, found ? found : first_of(all_memory, EVENT(dependences)), found != NULL,
                "a dependence of an all-memory type");
}

#endif
