#include "parse.h"

#include "base/jobs.h"
#include "engine/own/own_probes.h"
#include "formats/terminal.h"
#include "probes/harness/judge/catalogue.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* A file that we open must not take the place of a closed standard stream. Read-only, so that
 * writing to a closed one stays an error. */
static void occupy_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

static void do_nothing(int number)
{
    (void)number;
}

/* A write past `ulimit -f` is then an error like a full disk. Unlike SIG_IGN, a handler is not
 * passed on to the programs that we start. */
static void survive_file_size_limit(void)
{
    if (signal(SIGXFSZ, do_nothing) == SIG_IGN) {
        signal(SIGXFSZ, SIG_IGN);
    }
}

int main(int count, char **arguments)
{
    struct options options;
    occupy_standard_descriptors();
    survive_file_size_limit();
    command_function *command = parse_options(&options, count, arguments);
    jobs_configure(options.settings.jobs, options.settings.verbose);
    choose_colour(options.output);
    own_probes_load(&options.settings);
    if (catalogue_mistake() != NULL) {
        fail("%s", catalogue_mistake());
    }
    const int status = command(&options);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail("cannot write to standard output: %s", strerror(errno));
    }
    return status;
}
