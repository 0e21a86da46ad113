/*
 * The device memory routines, which make data operations outside any target region. They allocate
 * and copy even where unified memory makes a map clause do nothing.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

#include <dlfcn.h>

/* It is new in OpenMP 6.0, so neither omp.h nor the runtime need have it. */
static void memory_routines_set(void *memory, size_t size, int device)
{
    void *(*set)(void *, int, size_t, int) = NULL;
    *(void **)&set = dlsym(dlopen(NULL, RTLD_LAZY), "omp_target_memset");
    note("has omp_target_memset", set != NULL);
    if (set != NULL) {
        note("omp_target_memset succeeded", set(memory, 0, size, device) == memory);
    }
}

SCENARIO(memory_routines)
{
    static int values[10];
    confirm_device(omp_get_default_device());

    /* On device 0, a runtime that always says 0 would pass. */
    const int device = omp_get_num_devices() - 1;
    const int host = omp_get_initial_device();
    note("device of the routines", device);
    note("omp_get_initial_device", host);
    mark("alloc");
    void *memory = omp_target_alloc(sizeof values, device);
    if (memory == NULL) {
        give_up("omp_target_alloc failed");
        return;
    }
    mark("copy to device");
    int failed = omp_target_memcpy(memory, values, sizeof values, 0, 0, device, host);
    mark("copy from device");
    failed |= omp_target_memcpy(values, memory, sizeof values, 0, 0, host, device);
    if (failed) {
        give_up("omp_target_memcpy failed");
    }
    mark("memset");
    memory_routines_set(memory, sizeof values, device);
    mark("associate");
    failed = omp_target_associate_ptr(values, memory, sizeof values, 0, device);
    note("omp_target_associate_ptr succeeded", !failed);
    mark("disassociate");
    if (!failed) {
        omp_target_disassociate_ptr(values, device);
    }
    mark("free");
    omp_target_free(memory, device);
    mark("done");
}

#else

#include "target_judging.h"

RUN(memory_routines_plain, .scenario = "memory_routines", .group = GROUP_TARGET,
    .callbacks = ON(target_data_op), .optional_callbacks = ON(device_initialize));
RUN(memory_routines_emi, .scenario = "memory_routines", .group = GROUP_TARGET,
    .callbacks = ON(target_data_op_emi), .optional_callbacks = ON(device_initialize));

PROBE(data_op_codeptr_in_runtime, .class = DEFECT,
      .runs = {&run_memory_routines_plain, &run_memory_routines_emi},
      .summary = "omp_target_alloc's codeptr_ra points into the runtime.",
      .section = "OpenMP 6.0, 34 and 35.7",
      .requirement = "codeptr_ra is the return address of the program's call of the runtime, or "
                     "NULL.",
      .reports = {"https://github.com/llvm/llvm-project/pull/80498"},
      .workaround = "Unwind the stack to the first frame outside the runtime's libraries.")
{
    need_readable_operations(log);
    expect_code_of_program(during(log, "alloc"),
                           EVENT(target_data_op, .kind = ANY_ALLOC, .bytes = IS(MOVED_BYTES)));
}

PROBE(associate_silent, .class = DEFECT,
      .runs = {&run_memory_routines_plain, &run_memory_routines_emi},
      .summary = "omp_target_associate_ptr has no data operation.", .section = "OpenMP 6.0, 25.5",
      .requirement =
          "The routine dispatches a data operation of the kind ompt_target_data_associate.",
      .workaround = "Wrap omp_target_associate_ptr, or accept transfers to addresses that were "
                    "never mapped.")
{
    need_readable_operations(log);
    need(log, EVENT(target_data_op));
    need_that(log, noted(log, "omp_target_associate_ptr succeeded"),
              "omp_target_associate_ptr failed");
    expect(between(log, "associate", "disassociate"),
           EVENT(target_data_op, .kind = IS(DATA_ASSOCIATE)));
}

PROBE(memset_op_missing, .class = GAP,
      .runs = {&run_memory_routines_plain, &run_memory_routines_emi},
      .summary = "omp_target_memset is not reported as a memset.",
      .section = "OpenMP 6.0, 25.8 and 33.35",
      .requirement = "The routine dispatches a data operation of the kind ompt_target_data_memset.",
      .reports = {"https://github.com/llvm/llvm-project/pull/194168"},
      .workaround = "Wrap omp_target_memset, and ignore any transfer that is reported inside it.")
{
    if (!noted(log, "has omp_target_memset")) {
        not_applicable(log, "the runtime has no omp_target_memset");
    }
    need_readable_operations(log);
    need(log, EVENT(target_data_op));
    need_that(log, noted(log, "omp_target_memset succeeded"), "omp_target_memset failed");
    expect(between(log, "memset", "associate"),
           EVENT(target_data_op, .kind = ONE_OF(DATA_MEMSET, DATA_MEMSET_ASYNC)));
}

#endif
