/* Random numbers that are the same in every run and with every libc. */
#ifndef TESTS_FUZZ_RANDOM_H
#define TESTS_FUZZ_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* From 0 to `bound` - 1. */
static inline size_t random_below(size_t bound)
{
    static uint64_t state = 1;
    state = (state * 6364136223846793005U) + 1442695040888963407U;
    return (size_t)(state >> 33) % bound;
}

#endif
