/*
 * The plainest use of a device: enter data, a region, update, exit data. Runtimes have lost its
 * ends and mixed up its kinds, devices and ids. `enter data` is the program's first construct,
 * because some faults show only before the device is initialized.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(data_directives)
{
    int values[10] = {0};
    int on_host = 1;
    mark("enter data");
#pragma omp target enter data map(to : values)
    mark("target");
#pragma omp target map(from : on_host)
    on_host = omp_is_initial_device() + values[0];
    mark("update");
#pragma omp target update from(values)
    mark("exit data");
#pragma omp target exit data map(from : values)
    mark("done");
    note_device(omp_get_default_device(), on_host);
}

#else

RUN(data_directives_plain, .scenario = "data_directives", .group = GROUP_TARGET,
    .callbacks = ON(target), .optional_callbacks = ON(device_initialize));
RUN(data_directives_emi, .scenario = "data_directives", .group = GROUP_TARGET,
    .callbacks = ON(target_emi), .optional_callbacks = ON(device_initialize));

static const struct data_directive {
    const char *mark;
    int kind;
} data_directives[] = {
    {"enter data", TARGET_ENTER_DATA},
    {"update", TARGET_UPDATE},
    {"exit data", TARGET_EXIT_DATA},
};

PROBE(target_data_end_missing, .class = DEFECT,
      .runs = {&run_data_directives_plain, &run_data_directives_emi},
      .summary = "target enter data, exit data or update gets a begin callback and no end.",
      .section = "OpenMP 5.2, 13.6, 13.7 and 13.9",
      .requirement = "Each data directive dispatches the target callback at its begin and its end.",
      .reports = {"https://github.com/ROCm/aomp/issues/527"},
      .workaround = "Close a data directive at its begin, or at the thread's next target event.")
{
    for (size_t i = 0; i < LENGTH(data_directives); i++) {
        const struct span directive = during(log, data_directives[i].mark);
        need(directive, BEGIN(target));
        expect(directive, END(target));
    }
}

PROBE(
    target_data_kind_wrong, .class = DEFECT,
    .runs = {&run_data_directives_plain, &run_data_directives_emi},
    .summary = "A data directive is reported with another directive's kind.",
    .section = "OpenMP 5.2, 13.6, 13.7 and 13.9",
    .requirement = "The kind is ompt_target_enter_data, exit_data or update, as the directive is.",
    .reports = {"https://github.com/ROCm/aomp/issues/527"},
    .workaround = "Tell the direction from the data operations inside the directive.")
{
    for (size_t i = 0; i < LENGTH(data_directives); i++) {
        expect_all(during(log, data_directives[i].mark), EVENT(target),
                   EVENT(target, .kind = IS(data_directives[i].kind)));
    }
}

PROBE(target_device_num_unset, .class = DEFECT,
      .runs = {&run_data_directives_plain, &run_data_directives_emi},
      .summary = "Without a device clause, a target callback names device -1 or another device.",
      .section = "OpenMP 5.2, 19.5.2.26",
      .requirement = "device_num is the number of the device that executes the region.",
      .reports = {"https://github.com/llvm/llvm-project/issues/64738",
                  "https://reviews.llvm.org/D157605"},
      .workaround = "Take the device from the first data operation inside the region.")
{
    need(during(log, "enter data"), EVENT(target));
    expect_all(log, EVENT(target),
               EVENT(target, .device = IS(need(log, EVENT(on_device))->device)));
}

PROBE(target_before_device_init, .class = QUIRK,
      .runs = {&run_data_directives_plain, &run_data_directives_emi},
      .summary = "A target callback arrives before its device's device_initialize.",
      .section = "OpenMP 5.2, 13.4 and 19.5.2.19",
      .requirement = "device_initialize comes before any code runs on the device. Its order with "
                     "the target callback is left open.",
      .reports = {"https://github.com/llvm/llvm-project/issues/64738",
                  "https://reviews.llvm.org/D157605"},
      .workaround = "Create a device's state on first use, in whichever callback that is.")
{
    need_callback(log, EVENT_device_initialize);
    need(during(log, "enter data"), EVENT(target));
    const int64_t device = need(log, EVENT(on_device))->device;
    const struct event *initialized = need(log, EVENT(device_initialize, .device = IS(device)));
    expect_that(log, first_of(log, EVENT(target)),
                !first_of(before(log, initialized), EVENT(target)),
                "device_initialize before the first target callback");
}

PROBE(target_region_id_none, .class = DEFECT, .runs = {&run_data_directives_plain},
      .summary = "The plain target callback passes id 0, or another region's id.",
      .section = "OpenMP 5.2, 19.4.4.3 and 19.5.2.26",
      .requirement = "target_id identifies the region; 0 is ompt_id_none.",
      .reports = {"https://github.com/ROCm/aomp/issues/527"},
      .workaround = "Register the EMI callback and number regions in target_data, or keep a stack "
                    "of open regions for each thread.")
{
    expect_all(log, EVENT(target), EVENT(target, .target = NOT(0)));
    need_that(log, count_of(log, BEGIN(target)) > 1, "only one region had a target callback");
    FOR_EACH(begin, log, BEGIN(target)) {
        expect_never(before(log, begin), BEGIN(target, .target = IS(begin->target)));
    }
    FOR_EACH(end, log, EVENT(target, .endpoint = IS(SCOPE_END))) {
        const struct event *begin = last_of(before(log, end), BEGIN(target));
        expect_that(log, end, !begin || begin->target == end->target,
                    "a region's end to have the id of its begin");
    }
}

#endif
