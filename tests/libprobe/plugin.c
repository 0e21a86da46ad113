/* A library with OpenMP code, to be loaded late. */
int count_threads(void);

int count_threads(void)
{
    int threads = 0;
#pragma omp parallel reduction(+ : threads)
    threads++;
    return threads;
}
