/*
 * The end of a tool's measurement: few records, and then a flush and a stop for each device, used
 * or not. No other run stops a trace, so a stop that hangs costs no other verdict.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

#include "recorder/device_tracing.h"

SCENARIO(trace_stop)
{
    confirm_device(omp_get_default_device());
    pause_traces(1);
    pause_traces(0);
    flush_traces();
    stop_traces();
}

#else

#include "trace_needs.h"

#include <string.h>

static const struct run run_trace_shutdown, run_trace_flush, run_trace_devices;

RUN(trace_stop, .group = GROUP_TRACING, .tracing = TRACING_SMALL_BUFFERS,
    .callbacks = ON(device_initialize), .optional_callbacks = TRACE_EMI_CALLBACKS);

PROBE(trace_flush_hangs, .class = DEFECT,
      .runs = {&run_trace_stop, &run_trace_flush, &run_trace_devices},
      .control = &run_trace_shutdown, .about = OUTCOME_TIMED_OUT,
      .summary = "ompt_flush_trace or ompt_stop_trace does not return.",
      .section = "OpenMP 6.0, 32.2.5, 37.9 and 37.10",
      .requirement = "A tool may flush or stop a trace at any time between the device's "
                     "initialization and its finalization.",
      .reports = {"https://github.com/ROCm/aomp/issues/840"},
      .workaround = "Call neither. Use small buffers, and take the rest at shutdown.")
{
    need_trace(log);
    const struct event *call = last_of(log, EVENT(trace_call));
    const bool is_flush_or_stop =
        strcmp(call->name, "ompt_flush_trace") == 0 || strcmp(call->name, "ompt_stop_trace") == 0;
    need_that(log, is_flush_or_stop, "the scenario did not get as far as a flush");
    /* A run that hangs anywhere else leaves the verdict unknown. */
    if (call->endpoint == SCOPE_BEGIN) {
        expect_finished(log);
    }
    expect(log, END(trace_call, .name = "ompt_flush_trace"));
}

#endif
