/* The device-tracing probes, in the order of the report. */
#define PROBE_FOLDER "tracing"

#include "probe.h"
