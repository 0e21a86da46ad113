/* Cancellation: what its events say, and that it has a cause. */
#include "rule.h"

RULE(cancel_has_flags, HARM_DATA, "18.2 and 34.6",
     "A cancel event says activated, detected or discarded, and an activation names its construct.")
RULE(cancellation_was_activated, HARM_DATA, "18.2 and 18.3",
     "Cancellation is detected, and a task discarded, only for a construct that was cancelled.",
     .needs = ON(cancel), .about = ON(cancel))

enum {
    CONSTRUCTS = CANCEL_PARALLEL | CANCEL_SECTIONS | CANCEL_LOOP | CANCEL_TASKGROUP,
    STEPS = CANCEL_ACTIVATED | CANCEL_DETECTED | CANCEL_DISCARDED_TASK
};

CHECK(note_cancel, STAGE_DETAILS, ON(cancel))
{
    const int64_t flags = now->event->flags;
    if (!(flags & STEPS) || (flags & ~(CONSTRUCTS | STEPS)) ||
        ((flags & CANCEL_ACTIVATED) && !(flags & CONSTRUCTS))) {
        BREACH(now, &cancel_has_flags, NO_BUG, "a cancel event has the flags %s",
               value_text(EVENT_cancel, FIELD_flags, flags));
        return;
    }
    if (flags & CANCEL_ACTIVATED) {
        /* The tasks of a cancelled region are cancelled as those of a taskgroup are. */
        now->checker->cancel_flags |= flags | (flags & CANCEL_PARALLEL ? CANCEL_TASKGROUP : 0);
    } else {
        now->checker->detected_flags |= flags;
    }
    if (now->region != NULL && (flags & CANCEL_PARALLEL)) {
        now->region->is_cancelled = true;
    }
}

/* Another thread can detect a cancellation before it is reported, so only the end tells. */
CHECK(check_all_activated, STAGE_DETAILS, .message = TRACE_exit)
{
    const int64_t activated = now->checker->cancel_flags;
    const int64_t detected = now->checker->detected_flags;
    const int64_t unfounded = activated ? detected & ~activated & CONSTRUCTS : detected;
    if (unfounded != 0) {
        BREACH(now, &cancellation_was_activated, NO_BUG,
               "a cancel event says %s, and no such cancellation is activated",
               value_text(EVENT_cancel, FIELD_flags, unfounded));
    }
}
