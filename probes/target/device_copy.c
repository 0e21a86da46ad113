/*
 * omp_target_memcpy between two devices. Where they cannot reach each other the runtime copies
 * through the host, and may report that instead of what the program asked for.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(device_copy)
{
    const size_t size = sizeof(int[10]);
    const int first = omp_get_default_device();
    confirm_device(first);
    const int devices = omp_get_num_devices();
    note("omp_get_num_devices", devices);
    if (devices < 2) {
        return;
    }
    const int second = (first + 1) % devices;
    note("second device", second);
    void *source = omp_target_alloc(size, first);
    void *destination = omp_target_alloc(size, second);
    mark("copy");
    if (source == NULL || destination == NULL ||
        omp_target_memcpy(destination, source, size, 0, 0, second, first) != 0) {
        give_up("the copy between two devices failed");
    }
    mark("done");
    omp_target_free(destination, second);
    omp_target_free(source, first);
}

#else

#include "target_judging.h"

RUN(device_copy_plain, .scenario = "device_copy", .group = GROUP_TARGET,
    .callbacks = ON(target_data_op), .optional_callbacks = ON(device_initialize));
RUN(device_copy_emi, .scenario = "device_copy", .group = GROUP_TARGET,
    .callbacks = ON(target_data_op_emi), .optional_callbacks = ON(device_initialize));

PROBE(device_copy_indirect, .class = QUIRK, .runs = {&run_device_copy_plain, &run_device_copy_emi},
      .summary = "A copy between two devices is unreported, or reported through the host.",
      .section = "OpenMP 6.0, 25.7 and 35.7",
      .requirement = "Each copy to or from a device is a data operation. That a copy between two "
                     "devices is a single one, which names both, is left open.",
      .reports = {"https://github.com/llvm/llvm-project/issues/66478",
                  "https://github.com/llvm/llvm-project/pull/81991"},
      .workaround = "Wrap omp_target_memcpy, or join a transfer from a device with the next one to "
                    "a device when both use the same host address.")
{
    /* Unknown, since the same runtime may have two devices on another machine. */
    need_that(log, noted(log, "omp_get_num_devices") > 1, "there is only one device");
    need_readable_operations(log);
    need(log, EVENT(target_data_op));
    const struct span copy = between(log, "copy", "done");
    const struct pattern *transfer =
        EVENT(target_data_op, .kind = ANY_TRANSFER, .bytes = IS(MOVED_BYTES));
    const int64_t first = device_used(log);
    const int64_t second = noted(log, "second device");
    expect_that(copy, NULL, first_of(copy, transfer) != NULL, "a transfer");
    FOR_EACH(each, copy, transfer) {
        expect_that(copy, each, each->source_device == first && each->destination_device == second,
                    "each transfer to be from device %lld to %lld, and one is from %lld to %lld",
                    (long long)first, (long long)second, (long long)each->source_device,
                    (long long)each->destination_device);
    }
}

#endif
