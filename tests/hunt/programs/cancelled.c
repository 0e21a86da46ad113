/* A loop whose threads each leave it in their first chunk. */
int main(void)
{
#pragma omp parallel num_threads(2)
#pragma omp for schedule(monotonic : dynamic)
    for (int i = 0; i < 100; i++) {
#pragma omp cancel for
    }
    return 0;
}
