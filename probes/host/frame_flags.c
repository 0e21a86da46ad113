/*
 * An unwinder needs the flags to know what a frame's address means. libomp long left them zero or
 * uninitialized for implicit and initial tasks.
 */
#include "probe.h"

#ifdef PROBE_SCENARIO

static void frame_flags_note(const char *name, union tool_data address, int flags)
{
    if (address.pointer != NULL) {
        note(name, flags);
    }
}

static void frame_flags_walk(void)
{
    for (int level = 0; tool.get_task_info != NULL && level < 3; level++) {
        int flags = 0;
        int thread_number = 0;
        union tool_data *task = NULL;
        union tool_data *parallel = NULL;
        struct tool_frame *frame = NULL;
        if (tool.get_task_info(level, &flags, &task, &frame, &parallel, &thread_number) == 2 &&
            frame != NULL) {
            frame_flags_note("exit_frame_flags", frame->exit_frame, frame->exit_frame_flags);
            frame_flags_note("enter_frame_flags", frame->enter_frame, frame->enter_frame_flags);
        }
    }
}

/* The task is undeferred, so that its ancestors stand still while they are read. */
SCENARIO(frame_flags)
{
#pragma omp parallel num_threads(2)
    if (omp_get_thread_num() == 0) {
        frame_flags_walk();
#pragma omp task if (0)
        frame_flags_walk();
    }
}

#else

RUN(frame_flags, .callbacks = ON(parallel_begin) | ON(task_create));

/* Uninitialized flags differ from run to run, so the reason names neither them nor the frame. */
static void frame_flags_expect(struct span log, const struct event *event, int64_t flags)
{
    const int64_t position = flags & ~(int64_t)FRAME_APPLICATION;
    expect_that(log, event,
                position == FRAME_CFA || position == FRAME_FRAMEPOINTER ||
                    position == FRAME_STACKADDRESS,
                "the flags of each frame to say what kind of address it has");
}

PROBE(frame_flags_invalid, .class = DEFECT, .runs = {&run_frame_flags},
      .summary = "A frame has an address, and its flags are unset or garbage.",
      .section = "OpenMP 6.0, 33.15 and 33.16",
      .requirement = "A frame's flags say whether its address is a canonical frame address, a "
                     "frame pointer or another address in the frame.",
      .reports = {"https://github.com/llvm/llvm-project/issues/89058",
                  "https://github.com/llvm/llvm-project/pull/114118"},
      .depends_on_compiler = true,
      .workaround = "Ignore the flags, and find the frame by comparing its address with the stack "
                    "bounds of the frames that you unwind.")
{
    need_that(log, first_of(log, EVENT(any, .frame = NOT(0))) || first_of(log, EVENT(note)),
              "no frame had an address");

    FOR_EACH(callback, log, EVENT(any_callback, .frame = NOT(0))) {
        frame_flags_expect(log, callback, callback->frame_flags);
    }
    FOR_EACH(flags, log, EVENT(note)) {
        frame_flags_expect(log, flags, flags->value);
    }
}

#endif
