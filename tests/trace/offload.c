/* One target region. It fails if that ran on the host. */
#include <omp.h>

int main(void)
{
    int on_host = 1;
#pragma omp target map(tofrom : on_host)
    on_host = omp_is_initial_device();
    return on_host;
}
