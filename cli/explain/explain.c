#include "cli/commands.h"
#include "cli/formats.h"

int command_explain(const struct options *options)
{
    (void)options;
    fail("--explain is not built yet");
}

int command_reproducer(const struct options *options)
{
    (void)options;
    fail("--reproducer is not built yet");
}
