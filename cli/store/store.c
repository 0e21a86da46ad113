#include "cli/commands.h"
#include "cli/formats.h"

int command_identify(const struct options *options)
{
    (void)options;
    fail("--identify is not built yet");
}

int command_save(const struct options *options)
{
    (void)options;
    fail("--save is not built yet");
}
