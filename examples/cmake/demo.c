/* Prints what libprobe knows of the runtime that starts this program's tool. */
#include "ompt-probe-config.h"

#include <ompt-probe.h>
#include <stdio.h>

void *ompt_start_tool(unsigned openmp_version, const char *runtime_version);

void *ompt_start_tool(unsigned openmp_version, const char *runtime_version)
{
    ompt_probe_t *probe = ompt_probe_open(runtime_version, OMPT_PROBE_RESULTS);
    (void)openmp_version;
    printf("on this runtime: test_lock_kind_wrong is %s\n",
           ompt_probe_verdict_name(ompt_probe_query(probe, "test_lock_kind_wrong")));
    ompt_probe_close(probe);
    return NULL;
}

int main(void)
{
#if OMPT_PROBE_HAVE_OMPT
#pragma omp parallel num_threads(1)
    puts("in a parallel region");
#else
    puts("built without OMPT");
#endif
    return 0;
}
