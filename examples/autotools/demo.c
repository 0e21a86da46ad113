/* The program that the tool watches. It takes a lock by waiting once, and by testing once. */
#ifdef _OPENMP
#include <omp.h>
#endif

int main(void)
{
#ifdef _OPENMP
    omp_lock_t lock;
    omp_init_lock(&lock);
    omp_set_lock(&lock);
    omp_unset_lock(&lock);
    if (omp_test_lock(&lock)) {
        omp_unset_lock(&lock);
    }
    omp_destroy_lock(&lock);
#endif
    return 0;
}
