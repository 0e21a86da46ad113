/* What ompt_get_state answers in a sample. */
#include "rule.h"

RULE(state_fits_code, HARM_DATA, "33.31",
     "In the program's code, the state is one of work: work_parallel inside a region, work_serial "
     "outside, or one of the runtime's own. In a wait, it is not that of another wait.",
     .needs = ON(implicit_task), .needs_samples = true,
     .bugs = {BUG_serial_state_wrong, BUG_teams_state_wrong, BUG_wait_state_missing,
              BUG_critical_state_wrong})

enum {
    LAST_STATE_OF_WORK = 0x4, /* work_induction */
    FIRST_STATE_OF_VENDOR = 0x200,
    /* A wait's state may lag behind its callbacks, but not for this many samples in a row. */
    LAGGING_SAMPLES = 20
};

static void check_working_state(struct moment *now, int state)
{
    const struct region *region = now->region;
    const bool is_in_team = region && region->size > 1 && !is_league(region) && !region->is_wrapper;
    /* A target region on the host has an initial task, and may still count as inside a region. */
    if (region == NULL && now->thread->scopes.items[0].task == now->implicit_task->id &&
        state == STATE_WORK_PARALLEL) {
        BREACH(now, &state_fits_code, BUG_serial_state_wrong,
               "the state outside any region is work_parallel");
    } else if ((state > LAST_STATE_OF_WORK && state < FIRST_STATE_OF_VENDOR) ||
               (is_in_team && state == STATE_WORK_SERIAL)) {
        const bool is_in_teams = region && region->is_in_league && state == STATE_OVERHEAD;
        BREACH(now, &state_fits_code, is_in_teams ? BUG_teams_state_wrong : NO_BUG,
               "the state in the program's code is %#x", state);
    }
}

/* A state need only approximate, so one of work in a wait is legal: it is only named as a gap of
 * libomp's. A thread that has tested a lock does not wait, and may be long back in the program. */
static void check_waiting_state(struct moment *now, int state)
{
    struct thread *thread = now->thread;
    const struct scope *top = now->top;
    const int64_t mutex = thread->mutex_wait.kind;
    const bool is_in_sync_wait = top && top->type == EVENT_sync_region_wait;
    const bool is_waiting = is_in_sync_wait || mutex >= MUTEX_CRITICAL;
    thread->working_samples =
        is_waiting && state <= STATE_WORK_PARALLEL ? thread->working_samples + 1 : 0;
    if (mutex == MUTEX_CRITICAL && state == STATE_LOCK) {
        BREACH(now, &state_fits_code, BUG_critical_state_wrong,
               "a thread that waits for critical has the state wait_lock");
    } else if (thread->working_samples == LAGGING_SAMPLES && now->checker->is_libomp) {
        BREACH(now, &state_fits_code, BUG_wait_state_missing, "a thread has a state of work in %s",
               is_in_sync_wait ? scope_text(top->type, top->kind)
                               : scope_text(EVENT_mutex_acquire, mutex));
    }
}

CHECK(check_state, STAGE_DETAILS, .message = WATCH_sample)
{
    const struct inquiry *inquiry = &now->message->inquiry;
    if (!inquiry->has_state) {
        return;
    }
    now->entry_point = "ompt_get_state";
    if (!inquiry->in_user_code) {
        check_waiting_state(now, inquiry->state);
    } else if (has_settled_answers(now)) {
        check_working_state(now, inquiry->state);
    }
}
