#include "prelude.h"

#include "names.h"
#include "release.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int libprobe_major_release(const char *text)
{
    const size_t digits = strspn(text, "0123456789");
    return digits == 1 || digits == 2 ? (int)strtol(text, NULL, 10) : 0;
}

/* Makes the path of `name` in the folder that is `levels` above the library's own. */
static bool path_above(char path[LIBPROBE_PATH_SIZE], const char *library, int levels,
                       const char *name)
{
    size_t length = strlen(library);
    for (int level = 0; level <= levels; level++) {
        const char *slash = memrchr(library, '/', length);
        if (!slash) {
            return false;
        }
        length = (size_t)(slash - library);
    }
    return snprintf(path, LIBPROBE_PATH_SIZE, "%.*s/%s", (int)length, library, name) <
           LIBPROBE_PATH_SIZE;
}

static bool exists_above(const char *library, int levels, const char *name)
{
    char path[LIBPROBE_PATH_SIZE];
    return path_above(path, library, levels, name) && access(path, F_OK) == 0;
}

enum {
    VERSION_SIZE = 16
};

/* Copies the digits and dots after the last `marker` of a file, or at its start without one. */
static bool read_version_above(const char *library, int levels, const char *name,
                               const char *marker, char version[VERSION_SIZE])
{
    char path[LIBPROBE_PATH_SIZE];
    struct libprobe_span file;
    if (!path_above(path, library, levels, name) || !libprobe_map_file(path, &file, NULL)) {
        return false;
    }

    const unsigned char *end = file.bytes + file.size;
    const unsigned char *start = marker ? end : file.bytes;
    for (const unsigned char *next = file.bytes;
         marker && (next = memmem(next, (size_t)(end - next), marker, strlen(marker)));) {
        start = next += strlen(marker);
    }
    memset(version, 0, VERSION_SIZE);
    memcpy(version, start, end - start < VERSION_SIZE ? (size_t)(end - start) : VERSION_SIZE - 1);
    version[strspn(version, "0123456789.")] = '\0';
    libprobe_unmap_file(file);
    return true;
}

/* libomp's build installs its header as lib/clang/MAJOR/include/omp.h, with the library in lib/ or
 * lib/TRIPLE/. Where several releases share lib/clang/, it does not tell whose the library is. */
static struct libprobe_stated_release release_by_header(const char *path, int oldest, int newest)
{
    struct libprobe_stated_release stated = {0};
    for (int major = oldest; major <= newest; major++) {
        char name[sizeof "clang/-2147483648/include/omp.h"];
        snprintf(name, sizeof name, "clang/%d/include/omp.h", major);
        if (!exists_above(path, 0, name) && !exists_above(path, 1, name)) {
            continue;
        }
        if (stated.major) {
            return (struct libprobe_stated_release){0};
        }
        stated.major = major;
        snprintf(stated.text, sizeof stated.text, "the installation has %s", name);
    }
    return stated;
}

struct libprobe_stated_release libprobe_installed_llvm(const char *path, int oldest, int newest)
{
    struct libprobe_stated_release stated = {0};
    char version[VERSION_SIZE];

    /* Under another name the file is a copy, and the installation describes something else. */
    const char *name = strrchr(path, '/');
    if (!name || (!libprobe_starts_with(name, "/libomp.so") &&
                  !libprobe_starts_with(name, "/libomptarget.so"))) {
        return stated;
    }
    if (!read_version_above(path, 1, "conda-meta/history", "::llvm-openmp-", version)) {
        return release_by_header(path, oldest, newest);
    }

    int major = libprobe_major_release(version);
    if (major >= oldest && major <= newest) {
        stated.major = major;
        snprintf(stated.text, sizeof stated.text, "conda-meta/history names llvm-openmp %s",
                 version);
    }
    return stated;
}

struct libprobe_stated_release libprobe_installed_rocm(const char *path)
{
    /* The library is in ROOT/lib/, ROOT/llvm/lib/ or ROOT/lib/llvm/lib/, or one folder deeper. */
    enum {
        DEEPEST = 4
    };
    struct libprobe_stated_release stated = {0};
    char version[VERSION_SIZE];
    for (int levels = 1; levels <= DEEPEST; levels++) {
        if (!read_version_above(path, levels, ".info/version", NULL, version)) {
            continue;
        }
        stated.major = libprobe_major_release(version);
        if (stated.major) {
            snprintf(stated.text, sizeof stated.text, "ROCm's .info/version says %s", version);
            return stated;
        }
    }
    /* A distribution may put these into /usr/bin, beside an upstream libomp. */
    if (!exists_above(path, 1, "bin/env") &&
        (exists_above(path, 1, "bin/amdclang") || exists_above(path, 1, "bin/aompcc"))) {
        snprintf(stated.text, sizeof stated.text, "installed beside AMD's compiler");
    }
    return stated;
}
