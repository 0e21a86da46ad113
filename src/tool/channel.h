/*
 * The memory that ompt-probe shares with every traced process: a ring of events, and the files that
 * their code addresses lie in. It outlives any of those processes, so a crash loses nothing.
 *
 * A writer claims a position by advancing `head`, fills that slot, and commits it by setting the
 * slot's `turn`. It holds no lock, since it can be killed at any point. A slot that stays claimed
 * is retired for good by the reader, so that a writer that was only slow cannot damage a later
 * event; that writer finds its commit refused, and takes another slot.
 */
#ifndef TOOL_CHANNEL_H
#define TOOL_CHANNEL_H

#include "message.h"

#include <limits.h>
#include <linux/futex.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Holds "NAME:PATH": a memory file's name, and its link under ompt-probe's /proc/PID/fd. Unlike an
 * inherited descriptor, a path survives launchers that close what they do not know. */
#define CHANNEL_VARIABLE "OMPT_PROBE_TRACE"

#define TOOL_MODULE "ompt-probe-trace.so"

#define SLOT_RETIRED UINT64_MAX

enum {
    CHANNEL_VERSION = 4, /* raise it with any change to the channel, a message or their types */
    CHANNEL_SLOTS = 8192,
    CHANNEL_BATCH = CHANNEL_SLOTS / 4, /* each side wakes the other after this many events */
    CHANNEL_OBJECTS = 4096,
    CHANNEL_VISITS = 1024,
    PREFETCH_DISTANCE = 8,
    CACHE_LINE = 64
};

/* Which of the user's tool's callbacks a thread is in. */
struct tool_visit {
    _Alignas(CACHE_LINE) volatile int32_t callback;
    uint32_t process;
    int64_t thread;

    /* A fault that the program's own handler was given, and that the thread has not got over. It is
     * the cause of death only if the process then sends no WATCH_death, and never calls exit. */
    int32_t fault_signal;
    int32_t fault_place;
    struct site fault_site;
};

struct slot {
    _Alignas(CACHE_LINE) _Atomic uint64_t turn; /* the position + 1, once committed */
    struct packed_message message;
    _Atomic uint64_t retired_at;
};

struct object_file {
    _Atomic bool ready;
    uint64_t inode; /* with `modified`, tells a file from a later one of the same path */
    int64_t modified;
    char path[PATH_MAX];
};

struct channel {
    uint32_t version;
    uint64_t callbacks;
    bool device_tracing;
    bool inquires;
    bool samples;
    bool awaited[WATCH_TYPE_COUNT]; /* the writer goes on only when such an event is printed */
    _Atomic bool closed;
    _Atomic bool output_failed;
    _Atomic uint32_t processes; /* that have sent a message */
    _Atomic uint32_t recorders; /* those of them whose runtime started the recorder */
    _Atomic uint32_t tools;     /* of the user's, that were initialized */
    _Atomic uint32_t objects_taken;
    _Atomic uint32_t visitors;
    _Atomic uint32_t rewritten;        /* events that took another slot after theirs was retired */
    _Atomic uint32_t orphaned_writers; /* processes that lost sight of the reader */
    _Alignas(CACHE_LINE) _Atomic uint64_t head;
    _Alignas(CACHE_LINE) _Atomic uint64_t tail;
    _Atomic uint32_t reader_bell;
    _Atomic uint32_t writer_bell;
    struct tool_visit visits[CHANNEL_VISITS];
    struct slot slots[CHANNEL_SLOTS];
    struct object_file objects[CHANNEL_OBJECTS];
};

/* The other side has touched a slot last, and fetching it from that core takes longer than all
 * else that is done with an event. So each side asks for it some events ahead. */
static inline const char *slot_ahead(const struct channel *channel, uint64_t position)
{
    return (const char *)&channel->slots[(position + PREFETCH_DISTANCE) % CHANNEL_SLOTS];
}

/* This process's rank, as its launcher tells it, or -1. */
static inline int32_t launcher_rank(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                        "PALS_RANKID", "SLURM_PROCID"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *text = getenv(names[i]);
        char *end = NULL;
        const long rank = text ? strtol(text, &end, 10) : -1;
        if (rank >= 0 && rank <= INT32_MAX && end != text && *end == '\0') {
            return (int32_t)rank;
        }
    }
    return -1;
}

static inline void bell_ring(_Atomic uint32_t *bell)
{
    atomic_fetch_add(bell, 1);
    syscall(SYS_futex, bell, FUTEX_WAKE, INT_MAX, NULL, NULL, 0);
}

/* Returns at once if the bell has rung since it held `seen`. */
static inline void bell_await(_Atomic uint32_t *bell, uint32_t seen, long milliseconds)
{
    const struct timespec limit = {.tv_nsec = milliseconds * 1000000};
    syscall(SYS_futex, bell, FUTEX_WAIT, seen, &limit, NULL, 0);
}

static inline int64_t nanoseconds_of(struct timespec time)
{
    return ((int64_t)time.tv_sec * 1000000000) + time.tv_nsec;
}

static inline int64_t nanoseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return nanoseconds_of(now);
}

#endif
