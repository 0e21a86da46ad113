/* The host probes, in the order of the report. */
#define PROBE_FOLDER "host"

#include "start.c"
#include "num_devices.c"
#include "parallel_invoker.c"
#include "test_lock.c"
#include "loop_schedule.c"
#include "teams_alone.c"

#include "tasking.h"
