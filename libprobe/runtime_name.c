#include "prelude.h"

#include "image.h"
#include "lines.h"
#include "names.h"
#include "runtime_name.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>

#define ASKED_NAME "libomp.so"

static bool has_asked_name(const char *runtime)
{
    struct libprobe_image image;
    libprobe_image_open(&image, runtime, NULL);
    const bool has_it = strcmp(libprobe_image_text(&image, DT_SONAME), ASKED_NAME) == 0;
    libprobe_image_close(&image);
    return has_it;
}

static const char *state_on_path(const char *runtime, const char *library_path)
{
    struct stat wanted;
    if (stat(runtime, &wanted) != 0) {
        return "";
    }
    if (has_asked_name(runtime)) {
        return "found";
    }
    /* To the loader, an empty folder in a list is the current one. */
    for (const char *next = *library_path ? library_path : NULL; next;) {
        const int length = (int)strcspn(next, ":;");
        char path[LIBPROBE_PATH_SIZE];
        struct stat found;
        snprintf(path, sizeof path, "%.*s%s" ASKED_NAME, length, next, length ? "/" : "");
        if (strchr(path, '$')) {
            return "";
        }
        if (stat(path, &found) == 0) {
            return found.st_dev == wanted.st_dev && found.st_ino == wanted.st_ino ? "found"
                                                                                  : "other";
        }
        next = next[length] ? next + length + 1 : NULL;
    }
    return "missing";
}

/* The loader read LD_LIBRARY_PATH when the process started, and ignores any setenv since. */
const char *libprobe_runtime_name(const char *runtime, const char *run_path)
{
    static const char variable[] = "LD_LIBRARY_PATH=";
    enum {
        ENVIRONMENT_LIMIT = 64 * 1024 * 1024
    };
    const char *state = state_on_path(runtime, run_path);
    if (strcmp(state, "missing") != 0 || getauxval(AT_SECURE)) {
        return state;
    }
    char *environment;
    size_t size;
    if (!libprobe_read_file("/proc/self/environ", ENVIRONMENT_LIMIT, &environment, &size, NULL)) {
        return "";
    }
    for (size_t at = 0; at < size; at += strlen(environment + at) + 1) {
        if (libprobe_starts_with(environment + at, variable)) {
            state = state_on_path(runtime, environment + at + strlen(variable));
        }
    }
    free(environment);
    return state;
}

#undef ASKED_NAME
