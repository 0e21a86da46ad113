/* The target probes, in the order of the report. */
#define PROBE_FOLDER "target"

#include "device_start.c"
#include "callbacks_silent.c"
#include "data_directives.c"
#include "data_nowait.c"
