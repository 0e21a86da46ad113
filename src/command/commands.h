/* The commands. Each returns the program's exit status. */
#ifndef COMMAND_COMMANDS_H
#define COMMAND_COMMANDS_H

#include "options.h"

typedef int command_function(const struct options *options);

command_function command_report, command_list, command_build, command_run;
command_function command_help, command_version;

/* The copy that a configure script builds for itself lacks these. */
command_function command_explain, command_reproducer, command_identify, command_save;
command_function command_diff, command_matrix, command_vendor;
command_function command_trace, command_check, command_rules, command_repair;
command_function command_test_tool, command_check_scenario;

#endif
