/* The counts and chunks of loops. */
#include "rule.h"

RULE(dispatch_is_in_work, HARM_DATA, "34.4.2",
     "A chunk or a section is dispatched between the begin and the end of its construct, or in "
     "a taskloop's task.",
     .needs = ON(work), .about = ON(work) | ON(dispatch))
RULE(chunk_is_in_loop, HARM_DATA, "33.14 and 34.4.2",
     "A chunk's logical iterations are from 0 to below the count of its loop.", .needs = ON(work),
     .bugs = {BUG_dispatch_empty_chunk_negative, BUG_dispatch_chunk_past_end,
              BUG_dispatch_chunk_not_logical, BUG_taskloop_count_wrong})
RULE(count_is_possible, HARM_DATA, "34.4.1", "The count of a loop is its number of iterations.",
     .about = ON(work), .bugs = {BUG_taskloop_count_wrong})

enum {
    NEAR = 1 << 20,
    MOST_PER_NANOSECOND = 8 /* iterations, on one thread */
};

/* A loop whose count looks like a negative number of 32 bits, until its time tells. */
struct doubt {
    uint64_t count;
    int64_t began;
    packed_site site;
};

CHECK(check_count, STAGE_DETAILS, ON(work))
{
    const struct event *event = now->event;
    const bool is_taskloop = event->kind == WORK_TASKLOOP;
    if (event->endpoint != SCOPE_BEGIN) {
        return;
    }
    if (event->count < 0) {
        BREACH(now, &count_is_possible, is_taskloop ? BUG_taskloop_count_wrong : NO_BUG,
               "%s has a count of %llu", scope_text(event->type, event->kind),
               (unsigned long long)event->count);
    } else if (is_taskloop && now->checker->is_libomp && now->running &&
               now->message->nanoseconds && (uint64_t)((INT64_C(1) << 32) - event->count) < NEAR) {
        struct doubt *doubt =
            add_live(now->checker, KEPT_DOUBTFUL_COUNT, now->running->id, sizeof *doubt);
        *doubt = (struct doubt){(uint64_t)event->count, now->message->nanoseconds, now->site};
    }
}

CHECK(settle_doubt, STAGE_DETAILS, ON(work) | ON(sync_region))
{
    const bool ends = now->running && now->event->endpoint == SCOPE_END;
    const struct doubt *doubt =
        ends ? find_live(now->checker, KEPT_DOUBTFUL_COUNT, now->running->id) : NULL;
    if (doubt == NULL || now->running->live_children > 0 || now->message->nanoseconds == 0) {
        return;
    }
    const uint64_t nanoseconds = (uint64_t)(now->message->nanoseconds - doubt->began);
    const int64_t threads = now->region && now->region->size > 0 ? now->region->size : 1;
    if (nanoseconds < doubt->count / MOST_PER_NANOSECOND / (uint64_t)threads) {
        BREACH_AT(now, doubt->site, &count_is_possible, BUG_taskloop_count_wrong,
                  "a taskloop has a count of %llu, and is done after %llu microseconds",
                  (unsigned long long)doubt->count, (unsigned long long)nanoseconds / 1000);
    }
    remove_live(now->checker, KEPT_DOUBTFUL_COUNT, now->running->id);
}

/* A count of 0 is not known. */
static bool is_in_loop(uint64_t start, uint64_t length, uint64_t count)
{
    return count == 0 || length == 0 || (start < count && length <= count - start);
}

static void report_chunk(struct moment *now, packed_site site, enum bug bug, int64_t kind,
                         int64_t count)
{
    BREACH_AT(now, site, &chunk_is_in_loop, bug,
              "a chunk of %llu from %lld on lies in %s of %llu iterations",
              (unsigned long long)now->event->count, (long long)now->event->index,
              scope_text(EVENT_work, kind), (unsigned long long)count);
}

/* libomp gives clang's static loop each thread's first chunk, uncut. It cuts those of GCC's loops,
 * but counts them from the loop's own start. */
static enum bug bug_of_chunk(const struct moment *now, const struct scope *work, uint64_t start)
{
    const struct event *chunk = now->event;
    const uint64_t number = now->region ? (uint64_t)now->implicit_task->index : 0;
    const bool is_static =
        work->kind == WORK_LOOP_STATIC || work->kind == WORK_LOOP || work->kind == WORK_DISTRIBUTE;
    if (is_static && chunk->count < 0) {
        return BUG_dispatch_empty_chunk_negative;
    }
    if (is_static && start < (uint64_t)work->count &&
        (start == 0 || start == number * (uint64_t)chunk->count || work->kind == WORK_DISTRIBUTE)) {
        return BUG_dispatch_chunk_past_end;
    }
    return chunk->count > 0 && chunk->count <= work->count && chunk->kind == DISPATCH_WS_LOOP_CHUNK
               ? BUG_dispatch_chunk_not_logical
               : NO_BUG;
}

static void check_loop_chunk(struct moment *now, const struct scope *work)
{
    const struct event *event = now->event;
    /* The specification does not say whether a loop's chunks inside distribute count from the
     * start of the team's chunk, so only their lengths are judged. */
    const bool has_origin = event->kind == DISPATCH_DISTRIBUTE_CHUNK || now->region == NULL ||
                            !now->region->is_in_league;
    const uint64_t start = has_origin ? (uint64_t)event->index : 0;
    if (!is_in_loop(start, (uint64_t)event->count, (uint64_t)work->count)) {
        report_chunk(now, work->note, bug_of_chunk(now, work, start), work->kind, work->count);
    }
}

static void check_taskloop_chunk(struct moment *now, const struct task *task)
{
    const struct event *event = now->event;
    if (!is_in_loop((uint64_t)event->index, (uint64_t)event->count,
                    (uint64_t)task->taskloop_count)) {
        report_chunk(now, task->site, BUG_taskloop_count_wrong, WORK_TASKLOOP,
                     task->taskloop_count);
    }
}

CHECK(check_dispatch, STAGE_DETAILS, ON(dispatch))
{
    const struct event *event = now->event;
    const struct scope *work = scope_in_task(now, EVENT_work);
    const struct task *task = now->subject ? now->subject : now->running;
    const bool may_be_of_taskloop =
        event->kind == DISPATCH_TASKLOOP_CHUNK || event->kind == DISPATCH_ITERATION;
    if (may_be_of_taskloop && task && task->is_of_taskloop) {
        check_taskloop_chunk(now, task);
    } else if (work != NULL && event->kind != DISPATCH_SECTION) {
        check_loop_chunk(now, work);
    } else if (work == NULL && !(may_be_of_taskloop && task == NULL)) {
        BREACH(now, &dispatch_is_in_work, NO_BUG, "%s comes outside any work",
               scope_text(event->type, event->kind));
    }
}
