/* What a watched process tells ompt-probe. */
#ifndef TOOL_MESSAGE_H
#define TOOL_MESSAGE_H

#include "inquiry.h"
#include "ompt/call.h"
#include "ompt/event.h"

#include <stddef.h>
#include <string.h>

enum {
    NO_OBJECT = 0
};

/* What a trace has beside the recorder's events. */
enum {
    TRACE_fork = EVENT_TYPE_COUNT,
    TRACE_exit,
    TRACE_TYPE_COUNT
};

/* What is never printed as an event. Each names the fields of the event that it sets. */
enum {
    WATCH_sample = TRACE_TYPE_COUNT,

    /* kind: a callback that was not recorded, as it has an unreadable argument. */
    WATCH_wild,

    /* The process dies. value: the signal; kind: the tool's callback, if any; place, and the
     * message's object; name: the function by which the thread entered the runtime. */
    WATCH_death,

    /* libomptarget did not find libomp.so. */
    WATCH_disconnected,

    /* The message's object called the code of the WATCH_death or WATCH_exit that follows. These
     * come innermost first, without libc's frames, and end before whatever called the tool. */
    WATCH_frame,

    /* The process calls exit. If it does so in a callback of the tool: kind, place and the
     * message's object, as for a death. */
    WATCH_exit,

    /* The message's object is the user's tool, or NO_OBJECT. value: an enum layer_position. It
     * comes again, with NO_OBJECT, if the tool's initializer declines. */
    WATCH_tool,

    /* kind: a callback that the tool registered, with the result. Else name: an entry point that it
     * calls for the first time. For ompt_get_num_devices, value: the answer, sent at each change.
     */
    WATCH_tool_uses,

    /* The message's object is an OpenMP runtime. name: its entries to which the loader has bound
     * other code, with blanks between; or none, for one that started after ours and runs
     * unwatched. It also comes from a process that started no tool. */
    WATCH_runtime,

    /* Our library's destructor. count: 1 if the process has code for a device; value: an enum
     * restart. */
    WATCH_unload,

    /* Beside a tool, the runtime has passed data that is at no known address. The ids of this
     * process mean nothing from here on. */
    WATCH_ids_lost,

    /* kind: a callback that is not registered, since the tool does without it and the runtime can
     * die of it. */
    WATCH_withheld,

    WATCH_TYPE_COUNT
};

/* Where the repair layer is. */
enum layer_position {
    LAYER_NONE,
    LAYER_BEFORE_RECORDER, /* the channel has the repaired events */
    LAYER_IN_TOOL          /* the channel has the runtime's own, and the tool gets repaired ones */
};

/* Whether the runtime went to work again after it had finalized its tool. */
enum restart {
    RESTART_UNKNOWN = -1,
    RESTART_NONE,
    RESTART_SEEN
};

struct message {
    struct event event;
    int64_t nanoseconds; /* of CLOCK_MONOTONIC; a check has it only for work and sync_region */
    uint64_t offset;     /* event.code as the linker assigned it */
    uint32_t object;     /* that holds event.code; of start_tool, the runtime */
    uint32_t program;
    uint32_t process; /* from 0, in the order of their first messages */
    int32_t pid;
    int32_t rank;        /* or -1 */
    bool is_beside_tool; /* the data is the tool's, and the ids are inferred: see stream/ids.c */
    bool has_inquiry;    /* else that is empty */
    struct inquiry inquiry;
};

enum {
    EVENT_WORDS = offsetof(struct event, name) / sizeof(int64_t),
    ORIGIN_START = offsetof(struct message, nanoseconds),
    ORIGIN_SIZE = offsetof(struct message, inquiry) - ORIGIN_START
};

/* A message on its way. It spans ten cache lines, but one for a lock touches only the first two. */
struct packed_message {
    unsigned char origin[ORIGIN_SIZE]; /* the members between the event and the inquiry */
    uint64_t present;                  /* a bit for each of the event's numbers that is not 0 */
    int64_t words[EVENT_WORDS];        /* those numbers */
    char name[EVENT_NAME_SIZE];        /* if the next bit is set */
    struct inquiry inquiry;
};

static inline void pack_message(struct packed_message *packed, const struct message *message)
{
    int64_t *next = packed->words;
    uint64_t present = 0;
    memcpy(packed->origin, (const char *)message + ORIGIN_START, ORIGIN_SIZE);
#pragma GCC unroll 64
    for (size_t i = 0; i < EVENT_WORDS; i++) {
        int64_t word;
        memcpy(&word, (const char *)&message->event + (i * sizeof word), sizeof word);
        if (word != 0) {
            *next++ = word;
            present |= UINT64_C(1) << i;
        }
    }
    if (message->event.name[0] != '\0') {
        memcpy(packed->name, message->event.name, sizeof packed->name);
        present |= UINT64_C(1) << EVENT_WORDS;
    }
    if (message->has_inquiry) {
        packed->inquiry = message->inquiry;
    }
    packed->present = present;
}

static inline void unpack_message(struct message *message, const struct packed_message *packed)
{
    const uint64_t present = packed->present;
    const int64_t *next = packed->words;
    CLEAR(*message);
    memcpy((char *)message + ORIGIN_START, packed->origin, ORIGIN_SIZE);
    for (uint64_t left = present % (UINT64_C(1) << EVENT_WORDS); left != 0; left &= left - 1) {
        memcpy((char *)&message->event + (__builtin_ctzll(left) * sizeof *next), next,
               sizeof *next);
        next++;
    }
    if (present >> EVENT_WORDS & 1) {
        memcpy(message->event.name, packed->name, sizeof packed->name - 1);
    }
    if (message->has_inquiry) {
        message->inquiry = packed->inquiry;
    }
}

#endif
