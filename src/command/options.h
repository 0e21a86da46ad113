/* The command line, parsed and checked. */
#ifndef COMMAND_OPTIONS_H
#define COMMAND_OPTIONS_H

#include "engine/settings.h"

/* A text is NULL where nothing was given. */
struct options {
    char *const *arguments; /* as main got them */
    const char *subject;    /* the ID, FILE or DIR of the command */
    struct words operands;  /* the files of --diff and --matrix; the program of --trace */
    const char *format;     /* one that the command takes, in small letters; never NULL */
    const char *output;
    const char *require;
    const char *for_program;
    const char *presets;
    const char *cache;
    const char *callbacks;
    const char *events;
    const char *shapes;  /* of --test-tool */
    const char *without; /* what --vendor leaves out */
    bool device_tracing;
    bool samples;
    bool has_timeout;
    struct settings settings;
};

#endif
