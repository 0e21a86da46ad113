/* The program that the tests trace. Its first argument names what it does. */
#include <dlfcn.h>
#include <errno.h>
#include <omp.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile int sink;
static volatile int both_created;

__attribute__((noinline)) static void region(void)
{
#pragma omp parallel num_threads(2) /* the region's line */
    sink = 1;
    sink = 2;
}

static void constructs(void)
{
    omp_nest_lock_t lock;
    omp_init_nest_lock(&lock);
#pragma omp parallel num_threads(2)
    {
        int first = 0;
#pragma omp for
        for (int i = 0; i < 4; i++) {
            sink = i;
        }
#pragma omp sections
        {
#pragma omp section
            sink = 1;
        }
#pragma omp master
        {
            omp_set_nest_lock(&lock);
            omp_set_nest_lock(&lock);
            omp_unset_nest_lock(&lock);
            omp_unset_nest_lock(&lock);
#pragma omp task depend(out : first) shared(first)
            {
                /* A task that has ended before the next is created leaves no dependence. */
                while (!both_created) {
                    sched_yield();
                }
                first = 1;
            }
#pragma omp task depend(in : first) shared(first)
            sink = first;
            both_created = 1;
#pragma omp taskwait
        }
#pragma omp critical
        sink = 3;
#pragma omp flush
    }
    omp_destroy_nest_lock(&lock);
}

static void tasks(void)
{
#pragma omp parallel num_threads(1)
#pragma omp task
    {
#pragma omp task
#pragma omp critical
        sink = 1;
#pragma omp taskwait
    }
}

static void many_tasks(long count)
{
#pragma omp parallel num_threads(3)
    for (long i = 0; i < count; i++) {
#pragma omp single nowait
        {
#pragma omp task untied
            {
#pragma omp task
                sink = 1;
#pragma omp taskyield
#pragma omp taskwait
            }
        }
    }
}

/* Each round is three events: acquire, acquired and released. */
static void locks(long rounds)
{
#pragma omp parallel num_threads(2)
    {
        omp_lock_t lock;
        omp_init_lock(&lock);
        for (long i = 0; i < rounds / 2; i++) {
            omp_set_lock(&lock);
            omp_unset_lock(&lock);
        }
        omp_destroy_lock(&lock);
    }
}

static void fork_and_lock(long rounds)
{
    region();
    const pid_t child = fork();
    locks(rounds);
    if (child > 0) {
        waitpid(child, NULL, 0);
    }
}

/* Each library is gone before the next, which the loader then puts at the same address. */
static int run_plugins(char **paths)
{
    region();
    for (; *paths != NULL; paths++) {
        void (*run)(void);
        void *plugin = dlopen(*paths, RTLD_NOW);
        if (plugin == NULL) {
            return 1;
        }
        *(void **)&run = dlsym(plugin, "run");
        run();
        dlclose(plugin);
    }
    return 0;
}

static void print_between_events(void)
{
    for (int i = 0; i < 20; i++) {
#pragma omp critical
        fputs("inside\n", stderr);
    }
}

static void warn(void)
{
#if defined __clang__ && __clang_major__ >= 17
#pragma omp error at(execution) severity(warning) message("a \"b\" \\ \n <script> \xff \033[m")
#endif
}

/* Says that it is ready, and goes on when its input ends. */
static void pause_for_test(void)
{
    printf("%d\n", (int)getpid());
    fflush(stdout);
    while (getchar() != EOF) {
    }
}

static void print_peak_memory(pid_t process)
{
    char text[256];
    snprintf(text, sizeof text, "/proc/%d/status", (int)process);
    FILE *status = fopen(text, "r");
    while (status != NULL && fgets(text, sizeof text, status) != NULL) {
        if (strncmp(text, "VmHWM:", 6) == 0) {
            printf("%ld\n", strtol(text + 6, NULL, 10));
        }
    }
    if (status != NULL) {
        fclose(status);
    }
}

int main(int count, char **arguments)
{
    const char *mode = count > 1 ? arguments[1] : "region";
    const long number = count > 2 ? strtol(arguments[2], NULL, 10) : 0;
#define IS(name) (strcmp(mode, name) == 0)
    if (IS("region")) {
        region();
        return (int)number;
    }
    if (IS("plugins")) {
        return run_plugins(arguments + 2);
    }
    if (IS("constructs")) {
        constructs();
    } else if (IS("tasks")) {
        tasks();
    } else if (IS("many-tasks")) {
        many_tasks(number);
    } else if (IS("locks")) {
        locks(number);
    } else if (IS("memory")) {
        locks(number);
        print_peak_memory(getpid());
        print_peak_memory(getppid());
    } else if (IS("fork")) {
        fork_and_lock(number);
    } else if (IS("signal")) {
        locks(10000);
        raise((int)number);
    } else if (IS("pause")) {
        region();
        pause_for_test();
        locks(number);
        puts("done");
    } else if (IS("print")) {
        print_between_events();
    } else if (IS("warn")) {
        warn();
    } else {
        return EINVAL;
    }
    return 0;
}
