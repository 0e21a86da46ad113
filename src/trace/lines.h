/* An event as a line of text or of JSON. Names and values come from ompt/event_text.h. */
#ifndef TRACE_LINES_H
#define TRACE_LINES_H

#include "tool/channel.h"

#include <stdio.h>

/* Call it first. JSON's times count from here. */
void start_printing(FILE *file, bool is_json);

/* `mutex` is the short number of the event's wait id, or 0. */
void print_message(const struct message *message, size_t depth, int64_t mutex);

/* The last line. `status` is waitpid's. */
void print_exit(int status, uint64_t events, uint64_t lost);

#endif
