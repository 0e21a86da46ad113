/* Runs the traced program so that, to its caller and to itself, ompt-probe is hardly there. */
#ifndef WATCH_PROGRAM_H
#define WATCH_PROGRAM_H

#include "base/text.h"

#include <sys/types.h>

/* Keeps the signal settings that the program is to inherit. After it, a failed write is an error
 * and no longer a signal. */
void program_prepare(void);

/* Returns the process, or minus an errno. `settings` are NAME=value. */
pid_t program_start(const char *path, struct words arguments, struct words settings);

/* Each gives waitpid's status. The first does not wait. The last ends it with its children. */
bool program_has_ended(int *status);
int program_await(void);
int program_kill(void);

/* Returns the exit status, or ends this process by the signal that ended the program. */
int program_pass_on(int status);

#endif
