/* --repair: runs a program with the repair layer before its own tool. */
#include "command/commands.h"
#include "engine/repairing.h"
#include "tool/channel.h"
#include "tool/receipt.h"
#include "watch/destination.h"
#include "watch/launch.h"
#include "watch/no_tool.h"
#include "watch/program.h"

#include <stddef.h>
#include <sys/socket.h>
#include <sys/un.h>

/* A layer that stands before a tool sends a byte here. A socket with an abstract name leaves no
 * file, needs no inherited descriptor, and leads nowhere on another node. -1 if there is none. */
static int open_receipts(struct launch *launch)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    char *name = address.sun_path + 1;
    const int length = snprintf(name, sizeof address.sun_path - 1, "ompt-probe-%d-%llx",
                                (int)getpid(), (long long)nanoseconds_now());
    const socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + length);
    const int receipts = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (receipts < 0 || bind(receipts, (const struct sockaddr *)&address, size) != 0) {
        return -1;
    }
    words_add(&launch->settings, FORMAT(REPAIR_RECEIPT_VARIABLE "=%s", name));
    return receipts;
}

int command_repair(const struct options *options)
{
    shed_preloads(options);
    struct launch launch = launch_prepare(options, repair_library());
    words_extend(&launch.settings, repair_settings(&options->settings));
    const int receipts = open_receipts(&launch);
    launch_start(&launch, NULL);
    const int status = program_await();
    char receipt;
    if (receipts >= 0 && recv(receipts, &receipt, 1, 0) < 0) {
        tell_user(FORMAT("nothing was repaired, since the layer reached no tool: %s",
                         why_layer_reached_no_tool(options)));
    }
    return program_pass_on(status);
}
