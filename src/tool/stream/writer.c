/* Writes events into the channel. It keeps no descriptor open. */
#include "stream.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/stat.h>

enum {
    WRITER_NAP = 100 /* milliseconds between looks at whether the reader lives */
};

struct channel *channel;
uint32_t process_number;
atomic_bool is_idle_fork;

static struct {
    char path[64];
    char link[128]; /* what the path leads to while the reader lives */
    int32_t pid;
    int32_t rank;
    uint32_t program;
    _Atomic int64_t threads;
    _Atomic bool stopped;
} writer;

static THREAD_LOCAL int64_t writer_thread; /* its number + 1 */

static bool reader_lives(void)
{
    char link[sizeof writer.link] = "";
    return readlink(writer.path, link, sizeof link - 1) > 0 && strcmp(link, writer.link) == 0;
}

/* Use write(): this also runs in signal handlers, and dprintf allocates. */
static void say_untraced(const char *reason)
{
    char line[256];
    snprintf(line, sizeof line, "ompt-probe: process %d runs untraced: %s\n", (int)getpid(),
             reason);
    (void)!write(STDERR_FILENO, line, strlen(line));
}

static void stop_writing(void)
{
    if (atomic_exchange(&writer.stopped, true)) {
        return;
    }
    atomic_fetch_add(&channel->orphaned_writers, 1);
    /* A reader whose output failed has said so itself. */
    if (!channel->output_failed) {
        say_untraced("the trace has ended");
    }
}

/* False if the reader will never get there. */
static bool await_tail(uint64_t wanted)
{
    for (;;) {
        const uint32_t seen = channel->writer_bell;
        if (channel->tail >= wanted) {
            return true;
        }
        if (channel->closed) {
            return false;
        }
        bell_await(&channel->writer_bell, seen, WRITER_NAP);
        if (channel->writer_bell == seen && !reader_lives()) {
            return channel->tail >= wanted;
        }
    }
}

static bool claim_position(uint64_t *position)
{
    *position = channel->head;
    do {
        const bool is_full = *position >= channel->tail + CHANNEL_SLOTS;
        if (channel->closed || (is_full && !await_tail(*position - CHANNEL_SLOTS + 1))) {
            return false;
        }
    } while (!atomic_compare_exchange_weak(&channel->head, position, *position + 1));
    return true;
}

/* On x86, compilers give the form for reading unless they are told the processor. */
static void prefetch_for_writing(const char *address)
{
#ifdef __x86_64__
    __asm__("prefetchw %0" : : "m"(*address));
#else
    __builtin_prefetch(address, 1);
#endif
}

static bool commit_message(const struct message *message, uint64_t position)
{
    struct slot *slot = &channel->slots[position % CHANNEL_SLOTS];
    uint64_t turn = slot->turn;
    prefetch_for_writing(slot_ahead(channel, position));
    prefetch_for_writing(slot_ahead(channel, position) + CACHE_LINE);
    if (turn != SLOT_RETIRED) {
        pack_message(&slot->message, message);
        if (atomic_compare_exchange_strong(&slot->turn, &turn, position + 1)) {
            return true;
        }
    }
    /* The reader counted a loss if it retired the slot at this very position. */
    if (slot->retired_at == position) {
        atomic_fetch_add(&channel->rewritten, 1);
    }
    return false;
}

static bool deliver_message(const struct message *message)
{
    uint64_t position;
    do {
        if (!claim_position(&position)) {
            return false;
        }
    } while (!commit_message(message, position));
    const bool awaited = channel->awaited[message->event.type];
    if (awaited || position % CHANNEL_BATCH == CHANNEL_BATCH - 1) {
        bell_ring(&channel->reader_bell);
    }
    /* The reader takes a last look after it closes, so only a later commit can be missed. */
    return awaited ? await_tail(position + 1) : !channel->closed;
}

int64_t writer_thread_number(void)
{
    if (writer_thread == 0) {
        writer_thread = atomic_fetch_add(&writer.threads, 1) + 1;
    }
    return writer_thread - 1;
}

static void send_message(struct message *message)
{
    if (writer.stopped) {
        return;
    }
    message->event.thread = writer_thread_number();
    message->process = process_number;
    message->pid = writer.pid;
    message->rank = writer.rank;
    message->program = writer.program;
    if (!channel->inquires || message->event.type == EVENT_work ||
        message->event.type == EVENT_sync_region) {
        message->nanoseconds = nanoseconds_now();
    }
    if (!deliver_message(message)) {
        stop_writing();
    }
}

static void number_process(void)
{
    process_number = atomic_fetch_add(&channel->processes, 1);
    writer.pid = getpid();
}

static void on_fork_in_child(void)
{
    writer.threads = 0;
    writer_thread = 0;
    is_idle_fork = true;
}

static void announce_fork(void)
{
    static _Atomic int32_t announcer;
    const int32_t pid = getpid();
    if (atomic_exchange(&announcer, pid) == pid) {
        while (is_idle_fork) {
            sched_yield();
        }
        return;
    }
    struct message message = {.event = {.type = TRACE_fork, .value = process_number}};
    number_process();
    send_message(&message);
    is_idle_fork = false;
}

void writer_send(struct message *message)
{
    if (is_idle_fork) {
        announce_fork();
    }
    send_message(message);
}

static struct channel *map_channel(void)
{
    struct stat status;
    struct channel *mapped = MAP_FAILED;
    const int descriptor = open(writer.path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    if (fstat(descriptor, &status) == 0 && status.st_size == (off_t)sizeof *mapped) {
        mapped = mmap(NULL, sizeof *mapped, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    }
    close(descriptor);
    return mapped != MAP_FAILED && mapped->version == CHANNEL_VERSION ? mapped : NULL;
}

/* Returns why that fails, or NULL. */
static const char *connect_to_reader(void)
{
    const char *address = getenv(CHANNEL_VARIABLE);
    const char *colon = address ? strchr(address, ':') : NULL;
    if (colon == NULL) {
        return "start it with ompt-probe --trace, and pass " CHANNEL_VARIABLE " on to it";
    }
    snprintf(writer.path, sizeof writer.path, "%s", colon + 1);
    snprintf(writer.link, sizeof writer.link, "/memfd:%.*s (deleted)", (int)(colon - address),
             address);
    /* On another machine the same path belongs to some other process, and must not be opened. */
    if (!reader_lives()) {
        return "ompt-probe has ended, or runs on another node, in another container or as another "
               "user";
    }
    channel = map_channel();
    if (channel == NULL) {
        return "it cannot map the trace's memory; are ompt-probe and its tool of one build?";
    }
    uint64_t offset;
    pthread_atfork(NULL, NULL, on_fork_in_child);
    writer.rank = launcher_rank();
    writer.program = object_of((const void *)getauxval(AT_PHDR), &offset);
    number_process();
    return NULL;
}

bool writer_connect(bool explains_failure)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (channel != NULL) {
        return true;
    }
    pthread_mutex_lock(&lock);
    const char *failure = channel ? NULL : connect_to_reader();
    pthread_mutex_unlock(&lock);
    if (failure != NULL && explains_failure) {
        say_untraced(failure);
    }
    return failure == NULL;
}
