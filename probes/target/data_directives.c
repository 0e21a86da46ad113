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
    uintptr_t address_on_device = 0;
    mark("enter data");
#pragma omp target enter data map(to : values)
    mark("target");
#pragma omp target map(from : on_host, address_on_device)
    {
        on_host = omp_is_initial_device();
        address_on_device = (uintptr_t)values;
    }
    mark("update");
#pragma omp target update from(values)
    mark("exit data");
#pragma omp target exit data map(from : values)
    mark("done");
    note_device(omp_get_default_device(), on_host);
    note("omp_get_initial_device", omp_get_initial_device());
    note("memory is unified", address_on_device == (uintptr_t)values);
}

#else

#include "target_judging.h"

RUN(data_directives_plain, .scenario = "data_directives", .group = GROUP_TARGET,
    .callbacks = ON(target),
    .optional_callbacks = ON(device_initialize) | ON(target_data_op) | ON(target_submit));
RUN(data_directives_emi, .scenario = "data_directives", .group = GROUP_TARGET,
    .callbacks = ON(target_emi),
    .optional_callbacks = ON(device_initialize) | ON(target_data_op_emi) | ON(target_submit_emi));

static const struct data_directive {
    const char *mark;
    int kind;
    int nowait_kind;
} data_directives[] = {
    {"enter data", TARGET_ENTER_DATA, TARGET_ENTER_DATA_NOWAIT},
    {"update", TARGET_UPDATE, TARGET_UPDATE_NOWAIT},
    {"exit data", TARGET_EXIT_DATA, TARGET_EXIT_DATA_NOWAIT},
};

/* A log that was transcribed from a bug report may be of a program without one of them. */
static bool data_directive_ran(struct span log, size_t index)
{
    return first_of(log, EVENT(mark, .name = data_directives[index].mark)) != NULL;
}

PROBE(target_data_end_missing, .class = DEFECT,
      .runs = {&run_data_directives_plain, &run_data_directives_emi},
      .summary = "target enter data, exit data or update gets a begin callback and no end.",
      .section = "OpenMP 6.0, 15.5, 15.6 and 15.9",
      .requirement = "Each data directive dispatches the target callback at its begin and its end.",
      .reports = {"https://github.com/ROCm/aomp/issues/527",
                  "https://github.com/ROCm/legacy-rocm-build/issues/2611"},
      .workaround = "Close a data directive at its begin, or at the thread's next target event.")
{
    for (size_t i = 0; i < LENGTH(data_directives); i++) {
        if (data_directive_ran(log, i)) {
            const struct span events = during(log, data_directives[i].mark);
            need(events, BEGIN(target));
            expect(events, END(target));
        }
    }
}

PROBE(
    target_data_kind_wrong, .class = DEFECT,
    .runs = {&run_data_directives_plain, &run_data_directives_emi},
    .summary = "A data directive is reported with another directive's kind.",
    .section = "OpenMP 6.0, 15.5, 15.6 and 15.9",
    .requirement = "The kind is ompt_target_enter_data, exit_data or update, as the directive is.",
    .reports = {"https://github.com/ROCm/aomp/issues/527"},
    .workaround = "Tell the direction from the data operations inside the directive.")
{
    for (size_t i = 0; i < LENGTH(data_directives); i++) {
        if (data_directive_ran(log, i)) {
            expect_all(during(log, data_directives[i].mark), EVENT(target),
                       EVENT(target, .kind = ONE_OF(data_directives[i].kind,
                                                    data_directives[i].nowait_kind)));
        }
    }
}

PROBE(target_device_num_unset, .class = DEFECT,
      .runs = {&run_data_directives_plain, &run_data_directives_emi},
      .summary = "Without a device clause, a target callback names device -1 or another device.",
      .section = "OpenMP 6.0, 35.8",
      .requirement = "device_num is the number of the device that executes the region.",
      .reports = {"https://github.com/llvm/llvm-project/issues/64738",
                  "https://github.com/ROCm/aomp/issues/376"},
      .workaround = "Take the device from the first data operation inside the region.")
{
    need(during(log, "enter data"), EVENT(target));
    expect_all(log, EVENT(target), EVENT(target, .device = IS(device_used(log))));
}

PROBE(target_before_device_init, .class = QUIRK,
      .runs = {&run_data_directives_plain, &run_data_directives_emi},
      .summary = "A target callback arrives before its device's device_initialize.",
      .section = "OpenMP 6.0, 15.4 and 35.1",
      .requirement = "device_initialize comes before any code runs on the device. Its order with "
                     "the target callback is left open.",
      .reports = {"https://github.com/llvm/llvm-project/issues/64738"},
      .workaround = "Create a device's state on first use, in whichever callback that is.")
{
    need_callback(log, EVENT_device_initialize);
    need(during(log, "enter data"), EVENT(target));
    const int64_t device = device_used(log);
    const struct event *initialized = need(log, EVENT(device_initialize, .device = IS(device)));
    expect_that(log, first_of(log, EVENT(target)),
                !first_of(before(log, initialized), EVENT(target)),
                "device_initialize before the first target callback");
}

PROBE(target_region_id_none, .class = DEFECT, .runs = {&run_data_directives_plain},
      .summary = "The plain target callback passes id 0, or another region's id.",
      .section = "OpenMP 6.0, 33.18 and 35.8",
      .requirement = "Each device region has an id of its own. 0 is ompt_id_none, for an id that "
                     "is not available.",
      .reports = {"https://github.com/ROCm/aomp/issues/527"},
      .workaround = "Register the EMI callback and number regions in target_data, or keep a stack "
                    "of open regions for each thread.")
{
    need_readable_regions(log);
    expect_all(log, EVENT(target), EVENT(target, .target = NOT(0)));
    need_that(log, count_of(log, BEGIN(target)) > 1, "only one region had a target callback");
    FOR_EACH(begin, log, BEGIN(target)) {
        expect_never(before(log, begin), BEGIN(target, .target = IS(begin->target)));
    }
    FOR_EACH(end, log, EVENT(target, .endpoint = IS(SCOPE_END))) {
        const struct event *begin = last_of(before(log, end), BEGIN(target, .kind = IS(end->kind)));
        expect_that(log, end, !begin || begin->target == end->target,
                    "a region's end to have the id of its begin");
    }
}

PROBE(target_codeptr_in_runtime, .class = DEFECT,
      .runs = {&run_data_directives_plain, &run_data_directives_emi}, .depends_on_compiler = true,
      .summary = "A data directive's codeptr_ra points into the runtime.",
      .section = "OpenMP 6.0, 34 and 35.8",
      .requirement = "codeptr_ra is the return address of the program's call of the runtime, or "
                     "NULL.",
      .reports = {"https://github.com/llvm/llvm-project/pull/80498"},
      .workaround = "Unwind the stack to the first frame outside the runtime's libraries.")
{
    need_readable_regions(log);
    for (size_t i = 0; i < LENGTH(data_directives); i++) {
        if (data_directive_ran(log, i)) {
            expect_code_of_program(during(log, data_directives[i].mark), EVENT(target));
        }
    }
}

#endif
