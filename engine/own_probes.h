/* Users' own probe files: their judges are compiled and added to the catalogue. */
#ifndef ENGINE_OWN_PROBES_H
#define ENGINE_OWN_PROBES_H

#include "settings.h"

/* Adds the probes of settings->probe_folders. Fails with the compiler's message for a mistake. */
void own_probes_load(const struct settings *settings);

/* Puts what was loaded into a bundle, and loads it from one. */
void own_probes_store(const char *bundle_folder);
void own_probes_restore(const char *bundle_folder);

#endif
