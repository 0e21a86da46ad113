#include "own_probes.h"

void own_probes_load(const struct settings *settings)
{
    if (settings->probe_folders.count > 0) {
        fail("--probe-dir is not built yet");
    }
}

void own_probes_store(const char *bundle_folder)
{
    (void)bundle_folder;
}

void own_probes_restore(const char *bundle_folder)
{
    (void)bundle_folder;
}
