#include "cli/commands.h"
#include "cli/formats.h"

int command_diff(const struct options *options)
{
    (void)options;
    fail("--diff is not built yet");
}

int command_matrix(const struct options *options)
{
    (void)options;
    fail("--matrix is not built yet");
}

void write_tap(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    (void)file;
    (void)results;
    (void)options;
    fail("this format is not built yet");
}

void write_junit(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    (void)file;
    (void)results;
    (void)options;
    fail("this format is not built yet");
}

void write_html(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    (void)file;
    (void)results;
    (void)options;
    fail("this format is not built yet");
}
