/* An entry is never removed: runtimes use their addresses again. Neighbouring addresses have
 * neighbouring entries, so the pages that are touched follow the runtime's own heap. */
#include "address_table.h"

#include "stream.h"

enum {
    TABLE_ENTRIES = 1 << 21,
    BYTES_PER_ENTRY = 128, /* of the runtime's memory; a task takes more */
    ATTEMPTS = 32,
    STEP = 400009
};

static struct known_data *entries;

void open_address_table(void)
{
    entries = map_memory(TABLE_ENTRIES * sizeof *entries);
}

static struct known_data *entry_at(const void *address, size_t attempt)
{
    return &entries[(((uintptr_t)address / BYTES_PER_ENTRY) + (attempt * STEP)) % TABLE_ENTRIES];
}

struct known_data *find_data(const void *address)
{
    for (size_t attempt = 0; entries != NULL && address != NULL && attempt < ATTEMPTS; attempt++) {
        struct known_data *entry = entry_at(address, attempt);
        const uintptr_t held = entry->address;
        if (held == 0 || held == (uintptr_t)address) {
            return held ? entry : NULL;
        }
    }
    return NULL;
}

struct known_data *add_data(const void *address)
{
    for (size_t attempt = 0; entries != NULL && address != NULL && attempt < ATTEMPTS; attempt++) {
        struct known_data *entry = entry_at(address, attempt);
        uintptr_t held = entry->address;
        if ((held == 0 &&
             atomic_compare_exchange_strong(&entry->address, &held, (uintptr_t)address)) ||
            held == (uintptr_t)address) {
            return entry;
        }
    }
    return NULL;
}
