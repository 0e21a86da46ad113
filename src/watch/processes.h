/* What is known of each process of a job that has an OpenMP runtime. */
#ifndef WATCH_PROCESSES_H
#define WATCH_PROCESSES_H

#include "base/table.h"
#include "base/text.h"
#include "tool/channel.h"

struct called_runtime {
    uint32_t object;
    const char *entry_points; /* that the loader has bound to it; NULL if it only started */
};

/* Files are objects of the channel. */
struct watched_process {
    uint32_t number;
    int32_t pid;
    int32_t rank; /* -1 outside a launcher */
    uint32_t program;
    uint32_t runtime; /* that started the recorder */
    bool is_watched;  /* false if none did */
    struct called_runtime *runtimes;
    size_t runtime_count;

    uint32_t tool;
    uint64_t tool_callbacks;        /* that the tool registered */
    struct words tool_entry_points; /* that it called */
    enum layer_position layer;

    bool offloads;
    bool has_device_event;

    bool is_idle_fork; /* a child of fork in which the runtime only started anew */

    int status_descriptor; /* or -1 */
    bool has_status;
    int status; /* waitpid's */
    bool is_finalized;
    enum exit_stage finalized_at;
    enum restart restart;
    bool has_exited;       /* by exit, and not by _exit */
    bool was_running;      /* when the time was up */
    bool was_busy;         /* it still had events shortly before that */
    struct message *death; /* its last word, if it died by its own fault or exited in a callback */
    struct site *callers;  /* of the code in that, innermost first */
    size_t caller_count;

    struct checker *checker; /* the listener's */
};

/* Starts zeroed. In the order of their first messages. */
struct processes {
    struct watched_process **items;
    size_t count;
    struct table by_number;
    bool is_near_deadline;
};

/* Notes what the message says of its process, and returns that. */
struct watched_process *processes_take(struct processes *processes, const struct message *message);

/* Call it at the end, with the status of our own child. */
void processes_take_statuses(struct processes *processes, pid_t child, int status);

/* "solver (rank 2, pid 4711)" */
const char *process_name(const struct watched_process *process);

/* NULL, or a sentence on the process's code that ran on a runtime which sent us no events. */
const char *unwatched_code_text(const struct watched_process *process);

/* A set of ranks or threads. */
struct numbers {
    int64_t *items;
    size_t count;
};

/* Keeps them sorted. It ignores -1. */
void numbers_add(struct numbers *numbers, int64_t number);

/* "rank 2", "ranks 0-3, 8" */
const char *numbers_text(const char *noun, struct numbers numbers);

#endif
