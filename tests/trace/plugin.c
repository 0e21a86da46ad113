/* A library with one region, in a function that -DNAME=... names. */
void run(void);

static volatile int sink;

static void NAME(void)
{
#pragma omp parallel num_threads(2)
    sink = 1;
}

void run(void)
{
    NAME();
}
