/* What is known of the ompt_data_t at an address. No call takes a lock, or allocates. */
#ifndef TOOL_STREAM_ADDRESS_TABLE_H
#define TOOL_STREAM_ADDRESS_TABLE_H

#include "tool/interposer.h"

#include <stdatomic.h>

struct known_data {
    _Atomic uintptr_t address;
    _Atomic int64_t id;     /* negative when that has ended */
    _Atomic uint64_t value; /* as the tool last left it */
};

/* Call it first. */
HIDDEN void open_address_table(void);

/* NULL if the address was never added. */
HIDDEN struct known_data *find_data(const void *address);

/* The same entry each time. NULL if there is no room. */
HIDDEN struct known_data *add_data(const void *address);

#endif
