/* The reproducer that judges itself. docs/explain.md describes the file. */
#ifndef REPRODUCER_SELF_JUDGING_H
#define REPRODUCER_SELF_JUDGING_H

#include "engine/settings.h"
#include "probes/harness/judge/catalogue.h"

/* `deciding` is the run that showed the bug here, or NULL. `source` is the name under which the
 * heading says to build the file. */
const char *self_judging_text(const struct probe *probe, const struct run *deciding,
                              const struct settings *settings, const char *source);

/* heading.c. `runs` ends with NULL. */
const char *heading_text(const struct probe *probe, const struct run *const *runs,
                         const char *build);

#endif
