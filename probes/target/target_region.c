/* What a tool can learn about one synchronous target region, besides the target callback. */
#include "probe.h"

#ifdef PROBE_SCENARIO

static void target_region_ask_info(const struct event *event)
{
    uint64_t device = 0;
    uint64_t region = 0;
    uint64_t operation = 0;
    const int is_submit =
        event->type == EVENT_target_submit || event->type == EVENT_target_submit_emi;
    if (is_submit && (event->endpoint & SCOPE_BEGIN) && tool.get_target_info != NULL) {
        note("ompt_get_target_info", tool.get_target_info(&device, &region, &operation));
    }
}

SCENARIO(target_region)
{
    const int device = omp_get_default_device();
    on_callback(target_region_ask_info);
    mark("target");
    confirm_device(device);
    mark("done");
    note("has ompt_get_target_info", tool.get_target_info != NULL);
}

#else

#include "target_judging.h"

RUN(target_region_plain, .scenario = "target_region", .group = GROUP_TARGET,
    .callbacks = ON(target),
    .optional_callbacks = ON(device_initialize) | ON(task_create) | ON(target_submit));
RUN(target_region_emi, .scenario = "target_region", .group = GROUP_TARGET,
    .callbacks = ON(target_emi),
    .optional_callbacks = ON(device_initialize) | ON(task_create) | ON(target_submit_emi));

PROBE(target_task_missing, .class = QUIRK,
      .runs = {&run_target_region_plain, &run_target_region_emi}, .depends_on_compiler = true,
      .summary = "A synchronous target region creates no target task.",
      .section = "OpenMP 6.0, 15.8 and 35.8",
      .requirement = "A target construct generates a task with the flag ompt_task_target. Yet the "
                     "target callback allows for a region with no such task, or a merged one.",
      .reports = {"https://github.com/llvm/llvm-project/issues/67664"},
      .workaround = "Keep a region's state in target_data, not in target_task_data, and charge it "
                    "to the encountering task.")
{
    need_callback(log, EVENT_task_create);
    const struct span region = between(log, "target", "done");
    need(region, BEGIN(target));
    expect(region, EVENT(task_create, .flags = HAS(TASK_TARGET)));
}

PROBE(target_info_missing, .class = DEFECT,
      .runs = {&run_target_region_plain, &run_target_region_emi},
      .summary = "ompt_get_target_info returns 0 during a target region's submit callback.",
      .section = "OpenMP 6.0, 36.17",
      .requirement = "ompt_get_target_info returns 1 on a thread that is in a target region.",
      .reports = {"https://github.com/llvm/llvm-project/pull/202392"},
      .workaround = "Keep the device and the ids from the thread's last target callback.")
{
    need_either_form(log, EVENT_target_submit, EVENT_target_submit_emi);
    if (!noted(log, "has ompt_get_target_info")) {
        not_applicable(log, "the runtime has no ompt_get_target_info");
    }
    need(log, BEGIN(target_submit));
    const struct event *answer = need(log, EVENT(note, .name = "ompt_get_target_info"));
    expect_that(log, answer, answer->value != 0,
                "ompt_get_target_info to return 1 in the submit callback");
}

#endif
