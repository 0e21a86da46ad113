/*
 * What surrounds the scenario in a bug report's program: a function for each step of
 * shape_routes.h. INNER is the next step, THREADS the size of its team, and THREAD the one
 * that goes on. For the comments at the ends of lines, see tool.c.
 */
#include "tool.c"
#include "sweep.c"

static void call_scenario(void)
{
    mark_scenario("begin");
    INNER();
    mark_scenario("end");
    mark_scenario("begin"); // if twice
    INNER();                // if twice
    mark_scenario("end");   // if twice
}

/* The threads wait for each other outside the runtime, so that they cause no events. */
static void call_together(pthread_barrier_t *meeting)
{
    if (omp_get_thread_num() == 0) {
        mark_scenario("begin");
    }
    pthread_barrier_wait(meeting);
    INNER();
    pthread_barrier_wait(meeting);
    if (omp_get_thread_num() == 0) {
        mark_scenario("end");
    }
}

static void on_all_threads(void)
{
    pthread_barrier_t meeting;
    pthread_barrier_init(&meeting, NULL, THREADS);
#pragma omp parallel num_threads(THREADS)
    {
        pthread_barrier_wait(&meeting);
        call_together(&meeting);
        call_together(&meeting); // if twice
    }
}

/* Other threads wait outside the runtime, so that they cause no events. */
static void on_one_thread(void)
{
    pthread_barrier_t meeting;
    pthread_barrier_init(&meeting, NULL, THREADS);
#pragma omp parallel num_threads(THREADS)
    {
        pthread_barrier_wait(&meeting);
        if (omp_get_thread_num() == THREAD) {
            INNER();
        }
        pthread_barrier_wait(&meeting);
    }
}

static void in_team_of_one(void)
{
#pragma omp parallel num_threads(1)
    INNER();
}

static void inside_task(void)
{
#pragma omp task
    INNER();
#pragma omp taskwait
}

static void *pthread_main(void *unused)
{
    INNER();
    return unused;
}

static void on_pthread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, pthread_main, NULL);
    pthread_join(thread, NULL);
}

static void inside_teams(void)
{
#pragma omp teams num_teams(1) thread_limit(8)
    INNER();
}

int main(void)
{
    omp_set_max_active_levels(8); // if nested
    INNER();
    INNER(); // if repeated
    return 0;
}
