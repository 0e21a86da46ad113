/* Lists the troubles that are present on the runtime of this process. */
#include "ompt-probe-config.h"

#include <ompt-probe.h>
#include <stdio.h>

int main(void)
{
#if OMPT_PROBE_HAVE_OMPT
#pragma omp parallel num_threads(1)
    puts("built with OMPT");
#endif
    ompt_probe_t *probe = ompt_probe_open(NULL, OMPT_PROBE_RESULTS);
    for (size_t i = 0; i < ompt_probe_count(probe); i++) {
        const char *id = ompt_probe_id(probe, i);
        if (ompt_probe_query(probe, id) == OMPT_PROBE_PRESENT) {
            printf("%s is present. %s\n", id, ompt_probe_workaround(probe, id));
        }
    }
    ompt_probe_close(probe);
    return 0;
}
