#include "cli/commands.h"
#include "cli/formats.h"

void write_shell(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    (void)file;
    (void)results;
    (void)options;
    fail("this format is not built yet");
}

void write_cmake(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    (void)file;
    (void)results;
    (void)options;
    fail("this format is not built yet");
}
