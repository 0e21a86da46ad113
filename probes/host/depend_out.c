/*
 * out and inout order tasks alike, so compilers pass them to the runtime as one. A tool that draws
 * the flow of data then shows a read that the program does not have.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(depend_out)
{
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == 0) {
        int value = 0;
#pragma omp task depend(out : value) shared(value)
        value = 1;
#pragma omp taskwait
        note("value", value);
    }
}

#else

RUN(depend_out, .callbacks = ON(dependences));

PROBE(depend_out_as_inout, .class = DEFECT, .runs = {&run_depend_out},
      .summary = "depend(out) is reported as inout.", .section = "OpenMP 6.0, 33.10",
      .requirement = "The type of a dependence is the one that its depend clause has, and out and "
                     "inout have one each.",
      .depends_on_compiler = true,
      .workaround = "Treat out and inout as one type, and do not infer a read from inout.")
{
    need(log, EVENT(dependences, .kind = ONE_OF(DEPEND_OUT, DEPEND_INOUT)));

    expect(log, EVENT(dependences, .kind = IS(DEPEND_OUT)));
}

#endif
