/* Untied tasks of two parts, made as clang makes them. The first part lingers after it has queued
 * the second, as it would if its thread were preempted. With an argument it even stays until the
 * second has run, which no compiler's code does. */
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

struct task {
    void *shared;
    int (*routine)(int thread, struct task *task);
    int part;
    void *reserved[2];
};

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __kmpc_global_thread_num(void *place);
struct task *__kmpc_omp_task_alloc(void *place, int thread, int flags, size_t size,
                                   size_t shared_size, int (*routine)(int, struct task *));
int __kmpc_omp_task(void *place, int thread, struct task *task);
/* NOLINTEND(bugprone-reserved-identifier) */

enum {
    UNTIED = 0,
    TASKS = 5
};

static atomic_int finished;
static int stays;

static int run_part(int thread, struct task *task)
{
    const int finished_before = finished;
    if (task->part++ > 0) {
        finished++;
        return 0;
    }
    __kmpc_omp_task(NULL, thread, task);
    for (int waited = 0; finished == finished_before && (stays || waited < 100); waited++) {
        usleep(1000);
    }
    usleep(1000);
    return 0;
}

int main(int count, char **arguments)
{
    (void)arguments;
    stays = count > 1;
#pragma omp parallel num_threads(2)
#pragma omp master
    for (int i = 0; i < TASKS; i++) {
        const int thread = __kmpc_global_thread_num(NULL);
        struct task *task = __kmpc_omp_task_alloc(NULL, thread, UNTIED, sizeof *task, 0, run_part);
        task->part = 0;
        __kmpc_omp_task(NULL, thread, task);
#pragma omp taskwait
    }
    return finished != TASKS;
}
