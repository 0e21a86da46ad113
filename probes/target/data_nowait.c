/* A data directive with nowait takes another path through the runtime, which once had no OMPT. */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(data_nowait)
{
    static int values[10];
    mark("region");
    confirm_device(omp_get_default_device());
    mark("enter data");
#pragma omp target enter data map(to : values) nowait
#pragma omp taskwait
    mark("update");
#pragma omp target update from(values) nowait
#pragma omp taskwait
    mark("exit data");
#pragma omp target exit data map(from : values) nowait
#pragma omp taskwait
    mark("done");
}

#else

RUN(data_nowait_plain, .scenario = "data_nowait", .group = GROUP_TARGET, .callbacks = ON(target),
    .optional_callbacks = ON(device_initialize));
RUN(data_nowait_emi, .scenario = "data_nowait", .group = GROUP_TARGET, .callbacks = ON(target_emi),
    .optional_callbacks = ON(device_initialize));

PROBE(target_nowait_data_silent, .class = DEFECT,
      .runs = {&run_data_nowait_plain, &run_data_nowait_emi},
      .summary = "enter data, exit data or update with nowait dispatches no target callback.",
      .section = "OpenMP 5.2, 13.6, 13.7 and 13.9",
      .requirement = "A data directive dispatches the target callback with or without nowait.",
      .reports = {"https://reviews.llvm.org/D157605"},
      .workaround = "Accept data operations that belong to no open target region.")
{
    need(during(log, "region"), EVENT(target));

    /* A helper thread may run the directive, but not past the taskwait. */
    expect(between(log, "enter data", "update"), EVENT(target));
    expect(between(log, "update", "exit data"), EVENT(target));
    expect(between(log, "exit data", "done"), EVENT(target));
}

#endif
