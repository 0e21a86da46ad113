/* Starts a user's command with one of our libraries as its OMPT tool. */
#ifndef WATCH_LAUNCH_H
#define WATCH_LAUNCH_H

#include "command/options.h"
#include "destination.h"

struct launch {
    const char *path;
    struct words command;
    struct words settings; /* NAME=value */
    bool verbose;
};

/* A tool in LD_PRELOAD is meant for the program, but is loaded into ompt-probe too, and at our exit
 * would overwrite the program's profile. So this starts ompt-probe anew without it, and returns
 * there. Call it first. */
void shed_preloads(const struct options *options);

/* What LD_PRELOAD held. It stays unset, so that our helper programs do not load the tool either. */
const char *users_preloads(void);

/* Fails if there is no such program, or it cannot run on --runtime. */
struct launch launch_prepare(const struct options *options, const char *tool);

/* Returns the process; or fails, and gives up the opened destination, which may be NULL. */
pid_t launch_start(const struct launch *launch, struct destination *destination);

#endif
