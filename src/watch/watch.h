/* Runs a program with the recorder in it, and hands each of its messages to a listener. */
#ifndef WATCH_WATCH_H
#define WATCH_WATCH_H

#include "destination.h"
#include "launch.h"
#include "processes.h"
#include "reader.h"

typedef void listener(struct watched_process *process, const struct message *message);

struct watch {
    double seconds;   /* after which the program is killed; 0 for never */
    bool is_isolated; /* only the tool or runtime causes signals */

    listener *listen;
    struct destination *destination;
    const struct options *options;
    struct launch launch;
    struct reader reader;
    struct processes processes;
    pid_t child;
    bool timed_out;
    int status; /* waitpid's */
};

/* Fails for wrong usage. Set the channel's further requests after it. */
void watch_open(struct watch *watch, const struct options *options, listener *listen);

/* Starts the program, or fails. The opened destination, which may be NULL, is flushed after each
 * batch of messages. Once that fails, the program runs on alone. */
void watch_start(struct watch *watch, struct destination *destination);

/* Returns when the program has ended, and all its messages are taken. */
void watch_follow(struct watch *watch);

/* One sentence for each part of the job whose events are missing. */
struct words unseen_parts(const struct watch *watch);

#endif
