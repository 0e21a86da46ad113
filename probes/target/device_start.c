/*
 * The first run on a device. It shows whether there is one, and fills the devices' part of the
 * tables of callbacks and entry points.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

static int device_start_tool_was_first;

__attribute__((constructor)) static void device_start_construct(void)
{
    device_start_tool_was_first = tool.lookup != NULL;
}

SCENARIO(device_start)
{
    confirm_device(omp_get_default_device());
    note("omp_get_num_devices", omp_get_num_devices());
    note("tool before constructor", device_start_tool_was_first);
}

#else

#include "target_judging.h"

RUN(device_start, .group = GROUP_TARGET, .optional_callbacks = ALL_CALLBACKS,
    .options = RECORD_ENTRY_POINTS);

PROBE(initial_device_num_wrong, .class = DEFECT, .runs = {&run_device_start},
      .summary = "The initializer's initial_device_num names a real device, not the host.",
      .section = "OpenMP 6.0, 24.10 and 34.1.1",
      .requirement = "The initializer is passed the host's number, which is the number of devices "
                     "or omp_initial_device (-1).",
      .reports = {"https://github.com/llvm/llvm-project/issues/134451"},
      .workaround = "Take -1, and any device number that got no device_initialize, to be the host.")
{
    const int64_t devices = noted(log, "omp_get_num_devices");
    const struct event *start = need(log, EVENT(initialize));
    need_that(log, devices > 0, "omp_get_num_devices() found no device");
    expect_that(log, start, start->device == -1 || start->device == devices,
                "initial_device_num to be -1 or %lld, and it is %lld", (long long)devices,
                (long long)start->device);
}

PROBE(device_init_missing, .class = DEFECT, .runs = {&run_device_start},
      .summary = "A region runs on a device that got no device_initialize.",
      .section = "OpenMP 6.0, 15.4 and 35.1",
      .requirement = "Each device that is used dispatches device_initialize.",
      .reports = {"https://github.com/ROCm/legacy-rocm-build/issues/2943",
                  "https://github.com/llvm/llvm-project/issues/64487"},
      .workaround = "Create a device's state at its first target callback, and time its work on "
                    "the host: without the callback there is no device tracing.")
{
    need_callback(log, EVENT_device_initialize);
    expect(log, EVENT(device_initialize, .device = IS(device_used(log))));
}

PROBE(device_load_missing, .class = DEFECT, .runs = {&run_device_start},
      .summary = "A kernel runs with no device_load before it.",
      .section = "OpenMP 6.0, 15.4 and 35.3",
      .requirement = "device_load is dispatched before a device runs code of that image.",
      .reports = {"https://github.com/llvm/llvm-project/issues/64487"},
      .workaround = "Name kernels by the target callback's codeptr_ra, and read device images "
                    "from the program's file.")
{
    need_callback(log, EVENT_device_load);
    const int64_t device = device_used(log);

    /* A submit only starts the launch, so the image may still be loaded after it. */
    const struct event *ended =
        first_of(log, EVENT(target, .endpoint = IS(SCOPE_END), .kind = IS(TARGET_REGION)));
    expect(before(log, ended ? ended : need(log, EVENT(on_device))),
           EVENT(device_load, .device = IS(device)));
}

PROBE(tool_init_before_constructors, .class = QUIRK, .runs = {&run_device_start},
      .depends_on_compiler = true,
      .summary = "With offloading, the tool starts before the program's constructors.",
      .section = "OpenMP 6.0, 32.2.1 and 34.1.1",
      .requirement = "The tool is initialized before the first OpenMP construct or routine. How "
                     "long before is left open.",
      .reports = {"https://github.com/llvm/llvm-project/issues/69318"},
      .workaround = "Use no C++ global, iostream or other library in ompt_start_tool and the "
                    "initializer; set those up at the first event after main has begun.")
{
    const struct event *order = need(log, EVENT(note, .name = "tool before constructor"));
    expect_that(log, order, order->value == 0,
                "the program's constructor to run before the tool's initializer");
}

#endif
