/* Events as --explain shows them: with short ids, and without the fields that only distract. */
#ifndef EXPLAIN_EVENTS_H
#define EXPLAIN_EVENTS_H

#include "probes/harness/judge/judgement.h"

struct event_page {
    FILE *file;
    const struct judgement *judgement;
    bool shows_all;
};

/* The needs and expectations, each beside the event that met it or offended. */
void write_checks(const struct event_page *page);

/* The judgement's log or its control log, with the offending event marked. Of a log with shapes,
 * only what was judged, unless all is asked for. */
void write_events(const struct event_page *page, const struct log *log, const struct trial *trial);

#endif
