/* --for: measures with each compiler that made the program's code, on its runtime. */
#ifndef STORE_FOR_PROGRAM_H
#define STORE_FOR_PROGRAM_H

#include "command/options.h"

struct bundle;

enum purpose {
    TO_EXPLAIN, /* one probe, whose set is that of the compiler which built its scenario */
    TO_REPORT,
    TO_SAVE
};

/* A set for each compiler. That of one which is not there is a stored one, and has no runs. */
void measure_for_program(struct bundle *bundle, const struct settings *settings,
                         const char *program, enum purpose purpose);

/* Returns the exit status. */
int save_for_program(const char *folder, const struct options *options);

#endif
