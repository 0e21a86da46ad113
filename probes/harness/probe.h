/*
 * The one header of a probe file, which is compiled twice: with PROBE_SCENARIO by the compiler
 * under test, for the OpenMP code; and without it into ompt-probe, for the judges.
 */
#ifdef PROBE_SCENARIO
#include "scenario.h"
#else
#include "judge.h"
#endif
