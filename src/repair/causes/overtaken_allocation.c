/*
 * An allocation can get the address that another thread frees meanwhile. A tool that orders data
 * operations by their begins then takes the new block for the one that was deleted, and crashes at
 * the next delete. Such a tool keeps the time of a thread's last begin, so it gets the begin again.
 */
#include "devices.h"

enum {
    DELETE_SLOTS = 509 /* a prime, since addresses are aligned */
};

static struct {
    _Atomic uint64_t count;
    _Atomic uint64_t last[DELETE_SLOTS]; /* by address: the count with the last one that began */
} deletes;

static _Atomic uint64_t *last_delete_of(const void *address)
{
    return &deletes.last[(uintptr_t)address % DELETE_SLOTS];
}

static void note_delete(const void *address)
{
    _Atomic uint64_t *slot = last_delete_of(address);
    const uint64_t number = ++deletes.count;
    uint64_t last = *slot;
    while (number > last && !atomic_compare_exchange_weak(slot, &last, number)) {
    }
}

DEFINE_CAUSE(overtaken_allocation, .sees = ON(initialize),
             .sees_when_awake = ON(target_data_op_emi), .in_thread = sizeof(uint64_t))
{
    uint64_t *deletes_before = thread_state(self, thread);
    if (call->type == EVENT_initialize && served_tool()->orders_by_begin) {
        wake(self);
    } else if (call->kind == DATA_ALLOC && call->endpoint == SCOPE_BEGIN) {
        *deletes_before = deletes.count;
    } else if (call->kind == DATA_ALLOC && call->endpoint == SCOPE_END &&
               *last_delete_of(call->destination) > *deletes_before) {
        struct call begin = *call;
        begin.endpoint = SCOPE_BEGIN;
        forward(self, thread, &begin);
    }
    forward(self, thread, call);
    /* Only now has the tool taken its time, and the block is still there. */
    if (operation_kind(call) == DATA_DELETE && call->endpoint == SCOPE_BEGIN) {
        note_delete(call->source);
    }
}
