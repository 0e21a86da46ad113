/* The device-tracing probes, in the order of the report. */
#define PROBE_FOLDER "tracing"

#include "trace_shutdown.c"
#include "trace_flush.c"
#include "trace_devices.c"
#include "trace_stop.c"
