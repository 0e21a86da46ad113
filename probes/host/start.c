/*
 * The first run of every measurement. It shows whether a tool starts at all, and fills the tables
 * of callbacks and entry points.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(start)
{
#pragma omp parallel num_threads(2)
    mark("body");
}

#else

RUN(start, .optional_callbacks = ALL_CALLBACKS, .options = RECORD_ENTRY_POINTS);

#endif
