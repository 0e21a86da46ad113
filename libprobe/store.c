#include "prelude.h"

#include "names.h"
#include "store.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The build defines both. A vendored copy has no installed store. */
#ifndef LIBPROBE_STORE
#define LIBPROBE_STORE ""
#endif
#ifndef LIBPROBE_STORE_FROM_LIBDIR
#define LIBPROBE_STORE_FROM_LIBDIR "../share/ompt-probe/results"
#endif

bool libprobe_next_path_store(const char **rest, char folder[LIBPROBE_PATH_SIZE])
{
    *rest = *rest ? *rest : secure_getenv("OMPT_PROBE_PATH");
    while (*rest && **rest) {
        const char *start = *rest;
        const size_t length = strcspn(start, ":");
        *rest += length + (start[length] == ':');
        if (length > 0 && length < LIBPROBE_PATH_SIZE) {
            libprobe_join(folder, length + 1, start, NULL);
            return true;
        }
    }
    return false;
}

bool libprobe_user_store(char folder[LIBPROBE_PATH_SIZE])
{
    /* The XDG Base Directory Specification has relative paths ignored. */
    const char *data = secure_getenv("XDG_DATA_HOME");
    if (data && *data == '/') {
        return libprobe_join(folder, LIBPROBE_PATH_SIZE, data, "/ompt-probe/results", NULL);
    }
    const char *home = secure_getenv("HOME");
    return home && *home &&
           libprobe_join(folder, LIBPROBE_PATH_SIZE, home, "/.local/share/ompt-probe/results",
                         NULL);
}

/* The shared library finds its own installation's store wherever that has been moved. */
static bool store_beside_library(const char *own_file, char folder[LIBPROBE_PATH_SIZE])
{
    char *slash =
        libprobe_join(folder, LIBPROBE_PATH_SIZE, own_file, NULL) ? strrchr(folder, '/') : NULL;
    return slash && libprobe_starts_with(slash, "/libompt-probe.so") &&
           libprobe_join(slash, LIBPROBE_PATH_SIZE - (size_t)(slash - folder),
                         "/" LIBPROBE_STORE_FROM_LIBDIR, NULL) &&
           access(folder, F_OK) == 0;
}

bool libprobe_installed_store(const char *own_file, char folder[LIBPROBE_PATH_SIZE])
{
    const char *chosen = secure_getenv("OMPT_PROBE_INSTALLED");
    if (!chosen && store_beside_library(own_file, folder)) {
        return true;
    }
    return libprobe_join(folder, LIBPROBE_PATH_SIZE, chosen ? chosen : LIBPROBE_STORE, NULL) &&
           *folder;
}

bool libprobe_store_file_name(char name[LIBPROBE_FILE_NAME_SIZE], const char *identity,
                              enum libprobe_code_style style, const char *device_kind,
                              const char *offload_identity)
{
    const char *library = *device_kind ? offload_identity : "";
    return libprobe_join(name, LIBPROBE_FILE_NAME_SIZE, identity, ".",
                         libprobe_code_style_name(style), *device_kind ? "." : "", device_kind,
                         *library ? "." : "", library, ".results", NULL) &&
           *name != '.' && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-.")];
}

bool libprobe_group_needs_device(const char *group)
{
    return strcmp(group, "target") == 0 || strcmp(group, "tracing") == 0;
}
