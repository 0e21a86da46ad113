/*
 * The first run on a device. It shows whether there is one, and fills the devices' part of the
 * tables of callbacks and entry points.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(device_start)
{
    confirm_device(omp_get_default_device());
    note("omp_get_num_devices", omp_get_num_devices());
}

#else

RUN(device_start, .group = GROUP_TARGET, .optional_callbacks = ALL_CALLBACKS,
    .options = RECORD_ENTRY_POINTS);

PROBE(initial_device_num_wrong, .class = DEFECT, .runs = {&run_device_start},
      .summary = "The initializer's initial_device_num names a real device, not the host.",
      .section = "OpenMP 5.2, 19.5.1.1",
      .requirement = "The initializer is passed the host's number, which is the number of devices "
                     "or omp_initial_device (-1).",
      .reports = {"https://github.com/llvm/llvm-project/issues/134451"},
      .workaround = "Take any device number that got no device_initialize to be the host.")
{
    const int64_t devices = noted(log, "omp_get_num_devices");
    const struct event *start = need(log, EVENT(initialize));
    need_that(log, devices > 0, "omp_get_num_devices() found no device");
    expect_that(log, start, start->device == -1 || start->device == devices,
                "initial_device_num to be -1 or %lld, and it is %lld", (long long)devices,
                (long long)start->device);
}

#endif
