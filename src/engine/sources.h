/* Where the sources that we compile at run time are. */
#ifndef ENGINE_SOURCES_H
#define ENGINE_SOURCES_H

#include "base/text.h"
#include "probes/harness/judge/catalogue.h"

/* A path in the installed, vendored or original source tree, such as "probes/harness". */
const char *source_path(const char *relative);

/* The -I options with which a probe's file compiles. */
struct words include_flags(void);

/* The file that declared a probe or a run. */
const char *source_file(const struct source *source);

/* Writes the #include of any path into a file that lies in the workspace. */
void write_include(FILE *file, const char *path);

#endif
