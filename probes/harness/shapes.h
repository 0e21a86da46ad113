/* Shapes: the surroundings in which the harness calls a scenario. Both halves of a probe see this.
 */
#ifndef HARNESS_SHAPES_H
#define HARNESS_SHAPES_H

/* One process goes through them in this order, so those that disturb a runtime most come last. A
 * bundle's programs and logs hold these numbers. */
enum shape {
    SHAPE_FIRST = 1 << 0, /* outside any region, before any other OpenMP code */
    SHAPE_AGAIN = 1 << 1, /* twice running */
    SHAPE_PRIMARY = 1 << 2,
    SHAPE_WORKER = 1 << 3,
    SHAPE_ONE_THREAD = 1 << 4,
    SHAPE_NESTED = 1 << 5,
    SHAPE_NESTED_ONE_THREAD = 1 << 6,
    SHAPE_TASK = 1 << 7,
    SHAPE_TEAMS = 1 << 8,
    SHAPE_FOREIGN = 1 << 9, /* after its thread's exit, libomp can crash at target nowait */
    SHAPE_EACH_DEVICE = 1 << 10,
    WHOLE_TEAM = 1 << 11, /* no shape: in each of them, all threads of a team call the scenario */
    WITH_IDLE_THREAD = 1 << 12,   /* nor this: a caller that would be alone gets a second thread */
    SHAPE_TEAM_OF_FIVE = 1 << 13, /* in none of the sets below; it runs before SHAPE_TEAMS */

    EVERY_SHAPE = (WHOLE_TEAM - 1) | SHAPE_TEAM_OF_FIVE,
    ANYWHERE = SHAPE_EACH_DEVICE - 1,
    OUTSIDE_REGIONS = SHAPE_FIRST | SHAPE_AGAIN | SHAPE_FOREIGN,
    IN_TEAM_OF_ONE = SHAPE_FIRST | SHAPE_ONE_THREAD | SHAPE_NESTED_ONE_THREAD,
    ANYWHERE_IN_PAIR = WITH_IDLE_THREAD | (ANYWHERE & ~IN_TEAM_OF_ONE),
    ANY_TEAM = WHOLE_TEAM | (ANYWHERE & ~SHAPE_WORKER),
    ANY_PAIR = ANY_TEAM & ~IN_TEAM_OF_ONE
};

/* A sweep's scenario goes through forms, numbered from 1. Each has a bit in the run's setting. */
enum {
    FORM_LIMIT = 63
};

/* Starts the reason of a scenario that gives up for want of a construct. A cache keeps such a
 * verdict, since another try cannot change it. */
#define COMPILER_LACKS "the compiler lacks "

/* Completes "the bug shows ...". */
static inline const char *shape_name(int shape, int shapes)
{
    switch (shape) {
    case SHAPE_FIRST:
        return "as the first construct";
    case SHAPE_AGAIN:
        return "a second time";
    case SHAPE_PRIMARY:
        return shapes & WHOLE_TEAM ? "in a team of two" : "on the primary thread";
    case SHAPE_WORKER:
        return "on a worker";
    case SHAPE_ONE_THREAD:
        return "in a one-thread region";
    case SHAPE_NESTED:
        return "in a nested region";
    case SHAPE_NESTED_ONE_THREAD:
        return "in a nested one-thread region";
    case SHAPE_TASK:
        return "inside a task";
    case SHAPE_TEAM_OF_FIVE:
        return "in a team of five";
    case SHAPE_FOREIGN:
        return "on a foreign thread";
    case SHAPE_TEAMS:
        return "inside teams";
    default:
        return "on each device";
    }
}

#endif
