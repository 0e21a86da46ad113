#include "cli/commands.h"
#include "cli/formats.h"

int command_trace(const struct options *options)
{
    (void)options;
    fail("--trace is not built yet");
}
