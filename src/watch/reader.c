#include "reader.h"

#include "base/text.h"

#include <errno.h>
#include <linux/memfd.h>
#include <string.h>
#include <sys/mman.h>

enum {
    READER_NAP = 10,      /* milliseconds, and so the longest that a line is late */
    READER_PATIENCE = 100 /* naps before a claimed slot is retired */
};

void reader_open(struct reader *reader)
{
    const char *name = FORMAT("ompt-probe-%d-%llx", (int)getpid(), (long long)nanoseconds_now());
    const int descriptor = (int)syscall(SYS_memfd_create, name, MFD_CLOEXEC);
    struct channel *channel = MAP_FAILED;
    if (descriptor >= 0 && ftruncate(descriptor, sizeof *channel) == 0) {
        channel = mmap(NULL, sizeof *channel, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    }
    if (channel == MAP_FAILED) {
        fail("cannot make the trace's shared memory, a file of %zu MiB: %s",
             (sizeof *channel >> 20) + 1, strerror(errno));
    }
    channel->version = CHANNEL_VERSION;
    *reader =
        (struct reader){.channel = channel,
                        .address = FORMAT("%s:/proc/%d/fd/%d", name, (int)getpid(), descriptor)};
}

/* A program that corrupts its memory can hit the channel too. */
static bool is_sound(const struct message *message)
{
    return message->event.type > EVENT_none && message->event.type < WATCH_TYPE_COUNT &&
           message->event.type != TRACE_exit && message->inquiry.levels <= INQUIRY_LEVELS &&
           message->inquiry.caller.object < CHANNEL_OBJECTS && message->object < CHANNEL_OBJECTS &&
           message->program < CHANNEL_OBJECTS;
}

static bool is_claimed(const struct reader *reader)
{
    return reader->position < (reader->closed ? reader->end : reader->channel->head);
}

/* Retires the slot unless its writer commits first. */
static void retire_slot(struct reader *reader, struct slot *slot, uint64_t turn)
{
    slot->retired_at = reader->position;
    if (atomic_compare_exchange_strong(&slot->turn, &turn, SLOT_RETIRED)) {
        reader->skipped++;
    }
}

bool reader_take(struct reader *reader, struct message *message)
{
    for (;;) {
        struct slot *slot = &reader->channel->slots[reader->position % CHANNEL_SLOTS];
        const uint64_t turn = slot->turn;
        const bool committed = turn == reader->position + 1;
        if (!committed && !is_claimed(reader)) {
            return false;
        }
        if (!committed && turn != SLOT_RETIRED) {
            if (!reader->closed && reader->naps < READER_PATIENCE) {
                return false;
            }
            retire_slot(reader, slot, turn);
            continue;
        }
        __builtin_prefetch(slot_ahead(reader->channel, reader->position));
        __builtin_prefetch(slot_ahead(reader->channel, reader->position) + CACHE_LINE);
        reader->position++;
        reader->naps = 0;
        if (committed) {
            unpack_message(message, &slot->message);
            if (is_sound(message)) {
                return true;
            }
            reader->skipped++;
        }
    }
}

void reader_release(struct reader *reader)
{
    if (reader->channel->tail != reader->position) {
        reader->channel->tail = reader->position;
        bell_ring(&reader->channel->writer_bell);
    }
}

void reader_nap(struct reader *reader)
{
    const bool waits_for_writer = is_claimed(reader);
    bell_await(&reader->channel->reader_bell, reader->bell, READER_NAP);
    const uint32_t bell = reader->channel->reader_bell;
    reader->naps += waits_for_writer && bell == reader->bell;
    reader->bell = bell;
}

void reader_close(struct reader *reader)
{
    reader->channel->closed = true;
    const uint64_t head = reader->channel->head;
    const uint64_t limit = reader->position + CHANNEL_SLOTS;
    reader->end = head < limit ? head : limit;
    reader->closed = true;
    bell_ring(&reader->channel->writer_bell);
}

uint64_t reader_losses(const struct reader *reader)
{
    const uint32_t rewritten = reader->channel->rewritten;
    return reader->skipped > rewritten ? reader->skipped - rewritten : 0;
}
