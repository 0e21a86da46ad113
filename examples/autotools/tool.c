/*
 * An OMPT tool that counts how often a program waits for a lock and how often it only tests one.
 * The config header says what can be compiled; libprobe says what the loaded runtime does.
 */
#include "ompt-probe-config.h"

#include <ompt-probe.h>
#include <stdio.h>

#if OMPT_PROBE_HAVE_OMPT && OMPT_PROBE_HAVE_DECL_OMPT_MUTEX_TEST_LOCK
#include <omp-tools.h>
#include <stdatomic.h>

static const char probe_id[] = "test_lock_kind_wrong";
static ompt_probe_t *probe;
static atomic_int waits;
static atomic_int tests;

static void on_acquire(ompt_mutex_t kind, unsigned hint, unsigned implementation,
                       ompt_wait_id_t lock, const void *code)
{
    (void)hint, (void)implementation, (void)lock, (void)code;
    waits += kind == ompt_mutex_lock;
    tests += kind == ompt_mutex_test_lock;
}

static int initialize(ompt_function_lookup_t lookup, int initial_device, ompt_data_t *data)
{
    const ompt_set_callback_t set_callback = (ompt_set_callback_t)lookup("ompt_set_callback");
    (void)initial_device, (void)data;
    return set_callback(ompt_callback_mutex_acquire, (ompt_callback_t)on_acquire) > ompt_set_never;
}

static void finalize(ompt_data_t *data)
{
    const ompt_probe_verdict_t verdict = ompt_probe_query(probe, probe_id);
    (void)data;
    printf("at configure time: %s is %s\n", probe_id,
           OMPT_PROBE_OK_TEST_LOCK_KIND_WRONG ? "absent" : "not ruled out");
    printf("on this runtime: %s is %s\n", probe_id, ompt_probe_verdict_name(verdict));
    if (verdict == OMPT_PROBE_ABSENT) {
        printf("waits: %d, tests: %d\n", waits, tests);
    } else {
        printf("waits and tests: %d (not told apart: %s)\n", waits + tests,
               ompt_probe_reason(probe, probe_id));
    }
    ompt_probe_close(probe);
}

ompt_start_tool_result_t *ompt_start_tool(unsigned openmp_version, const char *runtime_version);

ompt_start_tool_result_t *ompt_start_tool(unsigned openmp_version, const char *runtime_version)
{
    static ompt_start_tool_result_t tool = {initialize, finalize, {0}};
    (void)openmp_version;
    probe = ompt_probe_open(runtime_version, OMPT_PROBE_RESULTS);
    return &tool;
}
#endif
