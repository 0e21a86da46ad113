/* Runs commands, several at once, each in a process group of its own and under a time limit. */
#ifndef BASE_JOBS_H
#define BASE_JOBS_H

#include "text.h"

#include <sys/types.h>

enum job_end {
    JOB_EXITED,
    JOB_SIGNALED,
    JOB_TIMED_OUT,
    JOB_FLOODED /* killed for the amount of its output */
};

struct job {
    struct words command;
    struct words environment; /* NAME=value sets, and a bare NAME unsets */
    double seconds;           /* 0 for no limit */
    int shared_descriptor;    /* stays open in the process, unless 0 */
    void *context;
    bool (*starting)(struct job *job); /* optional; false drops the job */
    void (*ended)(struct job *job);    /* optional; may submit more jobs */

    enum job_end end;
    int code;           /* the exit status or the signal */
    const char *output; /* the start of its standard output and error */

    struct job *next;
    pid_t process;
    int pipe;
    double deadline;
    char *buffer;
    size_t size; /* of all its output */
};

/* `at_once` of 0 is the number of CPUs that we may use. */
void jobs_configure(int at_once, bool verbose);

struct job *job_new(struct words command, double seconds);
void job_submit(struct job *job);
void job_submit_first(struct job *job);

/* Returns when all submitted jobs have ended. */
void jobs_finish(void);

/* Submits one job and finishes all. */
bool job_run(struct job *job);

bool job_succeeded(const struct job *job);

/* The line of its output that best says why it failed, or else how it ended. */
const char *job_failure(const struct job *job);

#endif
