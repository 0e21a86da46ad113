/* The command line. */
#ifndef CLI_PARSE_H
#define CLI_PARSE_H

#include "command/commands.h"

/* Returns the command, and fails for wrong usage. */
command_function *parse_options(struct options *options, int count, char *const *arguments);

#endif
