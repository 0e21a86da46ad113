/* A directive with nowait takes another path through the runtime, which once had no OMPT. */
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
    mark("target");
#pragma omp target nowait
    values[0]++;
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
      .section = "OpenMP 6.0, 15.5, 15.6 and 15.9",
      .requirement = "A data directive dispatches the target callback with or without nowait.",
      .workaround = "Accept data operations that belong to no open target region.")
{
    need(during(log, "region"), EVENT(target));

    /* A helper thread may run the directive, but not past the taskwait. */
    expect(between(log, "enter data", "target"), EVENT(target));
    expect(between(log, "update", "exit data"), EVENT(target));
    expect(between(log, "exit data", "done"), EVENT(target));
}

PROBE(
    target_nowait_kind_missing, .class = GAP,
    .runs = {&run_data_nowait_plain, &run_data_nowait_emi},
    .summary = "target nowait is reported as plain target.", .section = "OpenMP 6.0, 15.8",
    .requirement = "Since OpenMP 5.1, the kind is ompt_target_nowait if the construct has nowait.",
    .reports = {"https://github.com/llvm/llvm-project/pull/93472"},
    .workaround = "Take a region to be nowait if it begins inside a deferred task that has the "
                  "flag ompt_task_target.")
{
    const struct span region = between(log, "target", "update");
    const struct pattern *kernel = EVENT(target, .kind = ONE_OF(TARGET_REGION, TARGET_NOWAIT));
    expect_all(region, kernel, EVENT(target, .kind = IS(TARGET_NOWAIT)));
}

#endif
