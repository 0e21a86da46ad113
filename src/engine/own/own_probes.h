/* Users' own probe files: their judges are compiled and added to the catalogue. */
#ifndef ENGINE_OWN_OWN_PROBES_H
#define ENGINE_OWN_OWN_PROBES_H

#include "probes/harness/judge/judgement.h"
#include "engine/settings.h"

/* Adds the probes of settings->probe_folders. Fails with the compiler's message for a mistake. */
void own_probes_load(const struct settings *settings);

/* Puts what was loaded into a bundle, and loads it from one. Probes that are loaded already, as
 * from --probe-dir, take the place of a bundle's. Judges that another version compiled are
 * compiled again. */
void own_probes_store(const char *bundle_folder);
void own_probes_restore(const char *bundle_folder);

/* Where to read a probe's file: a bundle's copy if its judge came from there. */
const char *own_probes_source(const struct source *source);

/* judge_log, but a user's judge runs in a child process, so that a crash or an endless loop
 * makes only its own verdict unknown. */
void judge_log_guarded(struct judgement *judgement, const struct probe *probe,
                       const struct run *run, const struct log *log, const struct log *control);

/* The time that a user's judge gets. */
double own_probes_timeout(void);

#endif
