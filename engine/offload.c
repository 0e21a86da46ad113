#include "offload.h"

#include <string.h>

void offload_check_setting(const char *setting)
{
    if (!words_contain(WORDS("auto", "none", "host"), setting)) {
        fail("--offload takes auto, none or host, not '%s'", setting);
    }
}

struct offload_choices offload_choices(const struct toolchain *toolchain, const char *setting)
{
    struct offload_choices choices = {.reason = "offloading is off (--offload none)"};
    const char *target = strstr(toolchain->version_output, "\nTarget: ");
    if (same_text(setting, "none")) {
        return choices;
    }
    if (target == NULL) {
        choices.reason = "this compiler cannot offload to the host";
        return choices;
    }
    struct offload host = {.device_kind = "host", .architecture = ""};
    words_add(&host.flags, FORMAT("-fopenmp-targets=%s", first_line(target + 9)));
    words_add(&host.flags, "-nogpulib");
    APPEND(&lasting, choices.items, choices.count, host);
    return choices;
}
