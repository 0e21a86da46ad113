/*
 * A test of a lock can fail, and then no mutex_acquired follows. A tool that was told the blocking
 * kind keeps waiting for one.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

SCENARIO(test_lock)
{
    omp_lock_t lock;
    omp_nest_lock_t nest_lock;
    omp_init_lock(&lock);
    omp_init_nest_lock(&nest_lock);

    mark("omp_test_lock");
    if (omp_test_lock(&lock)) {
        omp_unset_lock(&lock);
    }
    mark("omp_test_nest_lock");
    if (omp_test_nest_lock(&nest_lock)) {
        omp_unset_nest_lock(&nest_lock);
    }
}

#else

RUN(test_lock, .callbacks = ON(mutex_acquire) | ON(mutex_acquired));

PROBE(test_lock_kind_wrong, .class = DEFECT, .runs = {&run_test_lock},
      .summary = "omp_test_lock or omp_test_nest_lock is reported with the blocking kind.",
      .section = "OpenMP 5.2, 18.9.6 and 19.4.4.17",
      .requirement = "The test routines dispatch mutex_acquire and mutex_acquired, and have the "
                     "kinds ompt_mutex_test_lock and ompt_mutex_test_nest_lock.",
      .reports = {"https://github.com/llvm/llvm-project/issues/63261"},
      .workaround = "Do not assume that mutex_acquired follows mutex_acquire: count the wait only "
                    "when it does.")
{
    const struct span simple = during(log, "omp_test_lock");
    const struct span nestable = during(log, "omp_test_nest_lock");
    need(simple, EVENT(mutex_acquired));
    need(nestable, EVENT(mutex_acquired));

    expect_in_order(simple, EVENT(mutex_acquire, .kind = IS(MUTEX_TEST_LOCK)),
                    EVENT(mutex_acquired, .kind = IS(MUTEX_TEST_LOCK)));
    expect_in_order(nestable, EVENT(mutex_acquire, .kind = IS(MUTEX_TEST_NEST_LOCK)),
                    EVENT(mutex_acquired, .kind = IS(MUTEX_TEST_NEST_LOCK)));
}

#endif
