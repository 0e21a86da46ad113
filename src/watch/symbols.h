/* What is known about a code address. */
#ifndef WATCH_SYMBOLS_H
#define WATCH_SYMBOLS_H

#include "tool/channel.h"

/* A text is NULL where it is not known. */
struct code_site {
    const char *object;
    const char *function;
    uint64_t into_function;
    const char *file;
    long line;
    const char *text; /* "sum.c:6 in main", or the best that is known */
    const char *printable_text;
};

/* symbols.c. Objects are those of this channel. */
void symbols_open(const struct channel *channel);
const char *object_path(uint32_t object);

/* The site is a return address; the answer is about the call before it. */
const struct code_site *find_code_site(struct site site);
const char *site_text(struct site site);

/* symbolizer.c: asks llvm-symbolizer or addr2line. False if none is there or none answers. */
bool symbolizer_ask(uint32_t object, const char *path, uint64_t offset, struct code_site *answer);
void symbolizers_end(void);

#endif
