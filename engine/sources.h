/* Where the sources that we compile at run time are. */
#ifndef ENGINE_SOURCES_H
#define ENGINE_SOURCES_H

#include "judge/catalogue.h"

/* A path in the installed, vendored or original source tree, such as "probes/harness". */
const char *source_path(const char *relative);

/* The file that declared a probe or a run. */
const char *source_file(const struct source *source);

#endif
