// Shows whether a tool starts in a C++ program. The recorder is linked in.
int main()
{
    int threads = 0;
#pragma omp parallel num_threads(2) reduction(+ : threads)
    threads += 1;
    return threads > 0 ? 0 : 1;
}
