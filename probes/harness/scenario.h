/* What the OpenMP half of a probe file can use. It is C99, whatever the compiler's default. */
#ifndef HARNESS_SCENARIO_H
#define HARNESS_SCENARIO_H

#include "tool/recorder/recorder.h"
#include "shapes.h"

#include <omp.h>

/* GCC has had teams outside target since 9, and claims OpenMP 4.5. NVHPC claims 5.1, and rejects
 * it. */
#ifndef HAS_HOST_TEAMS
#if (_OPENMP >= 201811 || __GNUC__ >= 9) && !defined __NVCOMPILER
#define HAS_HOST_TEAMS 1
#else
#define HAS_HOST_TEAMS 0
#endif
#endif
#define NO_HOST_TEAMS COMPILER_LACKS "teams outside target, of OpenMP 5.0"

/* Starts the definition of a scenario. It runs in a new process: once and before any OpenMP code,
 * or in each of its run's shapes. */
#define SCENARIO(name)                 \
    HIDDEN void scenario_##name(void); \
    void scenario_##name(void)

/* Starts a stretch of the calling thread's events, which lasts until its next mark. */
HIDDEN void mark(const char *name);

/* Logs a value for the judge. */
HIDDEN void note(const char *name, int64_t value);

/* Keeps this call of the scenario from being judged. The scenario goes on. */
HIDDEN void give_up(const char *reason);

/* Gives up unless the current team has this size. Call it inside the region. */
HIDDEN void require_team(int threads);

/* Flags order threads without events and without sleeps. A flag is an int that starts at 0. */
HIDDEN void raise_flag(int *flag);
HIDDEN void await_flag(const int *flag, int times_raised);

/* Who called the current region's body: the runtime, the program, or PLACE_UNCLEAR. */
HIDDEN enum place place_of_invoker(void);

/* The run's `.setting`, for a scenario that several runs share. */
HIDDEN int64_t run_setting(void);

/* From now on, calls `hook` inside each callback, after its event is logged. */
HIDDEN void on_callback(void (*hook)(const struct event *event));

/* Logs where a target region ran, given its omp_is_initial_device(). A target or tracing run
 * counts only if it calls this, and no call tells of a fallback to the host. */
HIDDEN void note_device(int device, int is_initial_device);

#ifdef PROBE_OFFLOAD
/* Runs a small target region, only to show that the device is real. Scenarios choose a device
 * through the default, since Cray's compiler has no device clause. */
__attribute__((unused)) static void confirm_device(int device)
{
    const int usual = omp_get_default_device();
    int on_host = 1;
    omp_set_default_device(device);
#pragma omp target map(from : on_host)
    on_host = omp_is_initial_device();
    omp_set_default_device(usual);
    note_device(device, on_host);
}
#endif

/* For main.c and the sweep; see surroundings.c and second_runtime.c. */
HIDDEN extern __thread uintptr_t scenario_caller; /* the frame beyond which lies the shape */
HIDDEN void call_in_shapes(void (*scenario)(void), int shapes);
HIDDEN int scenario_begins_form(const char *name, int shapes);
HIDDEN int scenario_may_ask(void);
HIDDEN extern __thread int scenario_is_in_task_form;
HIDDEN void give_up_if_libgomp_answered(void);

/* The engine writes this table for each program that it builds. It ends with a NULL name. */
struct scenario {
    const char *name;
    void (*function)(void);
};
HIDDEN extern const struct scenario scenario_table[];

#endif
