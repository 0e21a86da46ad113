/* The recorder as a library that is preloaded into a program. */
#ifndef TOOL_STREAM_STREAM_H
#define TOOL_STREAM_STREAM_H

#include "tool/channel.h"
#include "tool/recorder/recorder.h"

#include <setjmp.h>
#include <sys/mman.h>

/* Signal handlers read these, and GCC 12's LeakSanitizer crashes on the other models. */
#ifdef __GLIBC__
#define THREAD_LOCAL __attribute__((tls_model("initial-exec"))) _Thread_local
#else
#define THREAD_LOCAL _Thread_local
#endif

/* writer.c. The first is false if ompt-probe is out of reach, and else sets `channel`. */
HIDDEN bool writer_connect(bool explains_failure);
HIDDEN void writer_send(struct message *message);
HIDDEN int64_t writer_thread_number(void);
HIDDEN extern struct channel *channel;
HIDDEN extern uint32_t process_number;

/* A child of fork gets a number only with its first message: most just exec another program. */
HIDDEN extern atomic_bool is_idle_fork;

/* objects.c: the number of the file that holds an address, or NO_OBJECT. */
HIDDEN uint32_t object_of(const void *address, uint64_t *offset);

/* witness.c: adds the filter that records each call, and then hands it to the user's tool. */
HIDDEN void add_witness(void);

/* Sends a message with the object, offset and place of an address, which may be NULL. */
HIDDEN void tell_about(struct message *message, const void *address);

HIDDEN extern THREAD_LOCAL bool is_in_callback;
HIDDEN extern atomic_bool is_finalized;
HIDDEN extern bool runs_on_libomp;

/* ids.c: what stands for record_callback() beside a tool, and what follows the tool's callback. */
struct data_values {
    uint64_t task, parent, next, parallel;
};
HIDDEN void record_beside_tool(const struct call *call, struct data_values *before);
HIDDEN void note_tools_values(const struct call *call, const struct data_values *before);

/* The ids in the answer to an inquiry, with or without a tool. Safe in a signal handler. */
enum {
    UNKNOWN_DATA = -2
};
HIDDEN int64_t answered_task(const union tool_data *data, int level);
HIDDEN int64_t answered_region(const union tool_data *data);

/* tool_uses.c: takes EVENT_registered and EVENT_entry_point. */
HIDDEN void note_tools_use(struct call *call);
HIDDEN extern atomic_bool tool_asks_runtime; /* about tasks, regions or states */
HIDDEN extern atomic_bool tool_asked_to_end;

/* deadly_callbacks.c: those that we must not register in this process. Once the tool is
 * initialized, the second tells which of them will not come. */
HIDDEN uint64_t deadly_callbacks(void);
HIDDEN void tell_withheld(uint64_t callbacks);

/* endings.c: tells of deaths and exits. */
HIDDEN void watch_endings(void);

/* Lets the death of this thread be told though its stack has overflowed. */
HIDDEN void add_signal_stack(void);
HIDDEN void remove_signal_stack(void);

/* Says that this thread is in a callback of the tool, or EVENT_none. Returns the one before. */
HIDDEN enum event_type enter_tool(enum event_type callback);

/* The thread has got over any fault that the program's own handler was given. */
HIDDEN void forget_fault(void);

/* A fault only ends `run`, also if the program has since blocked or taken SIGSEGV. Where that
 * cannot be had, it is not called. This takes two system calls. */
HIDDEN void run_guarded(void (*run)(void *argument), void *argument);

/* Where a fault of this thread goes on, or NULL. */
HIDDEN extern THREAD_LOCAL sigjmp_buf *fault_landing;

/* runtimes.c: tells which runtimes the program's calls go to. The first is for the constructor. */
HIDDEN void watch_libgomp(void);
HIDDEN void tell_runtimes(void);

/* device_traces.c: hands device_initialize to the tool, and traces the device unless that does. */
HIDDEN void share_device(struct call *call, void (*deliver)(struct call *call));
HIDDEN void end_device_traces(void);

/* inquiries.c: fills in message->inquiry. For a sample it is async-signal-safe. */
HIDDEN void inquire(struct message *message);

/* samples.c: the first takes SIGURG as a sample; the others start and end this thread's timer. */
HIDDEN void accept_samples(void);
HIDDEN void start_sample_timer(void);
HIDDEN void stop_sample_timer(void);

/* callers.c */
HIDDEN void examine_code(struct message *message);
HIDDEN enum exit_stage exit_stage(void);

/* Sends a message about responsible_code(), after a WATCH_frame for each of its callers. */
HIDDEN void tell_with_callers(struct message *message);

/* For a death in the runtime: the function by which it was entered, and who called that. */
HIDDEN void examine_entry(struct message *message);

/* For a signal handler: the instruction that it interrupted; from there the innermost code outside
 * libc, or NULL if that is ours; and whether the runtime called that code as it calls libc. */
HIDDEN const void *interrupted_code(const void *context);
HIDDEN const void *responsible_code(void);
HIDDEN bool is_called_as_library(void);

/* Zeroed, and paid for only where it is touched; or NULL. Safe in a signal handler. */
static inline void *map_memory(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

/* A number whose high bits depend on all bits of the key, for the index in a table. */
static inline uint64_t scattered(uint64_t key)
{
    return key * UINT64_C(0x9e3779b97f4a7c15);
}

/* Stands for the events of one type at one code address. */
static inline uint64_t site_key(const struct event *event)
{
    return scattered(((uint64_t)event->code << 6) ^ (uint64_t)event->type);
}

#endif
