/* The recorder as one translation unit: it is compiled anew for every measurement. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#ifndef _OPENMP
#error "the compiler's flags do not turn OpenMP on"
#endif

#include "memory_log.c"
#include "values.c"
#include "places.c"
#include "host_callbacks.c"
#include "device_callbacks.c"
#include "device_records.c"
#include "device_tracing.c"
#include "tool.c"
#include "litter.c"
#include "scenario_support.c"
#include "second_runtime.c"
