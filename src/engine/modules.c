#include "modules.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#ifdef HAVE_DATA_PATH_H
#include "engine/data_path.h"
#else
#define MODULES_FROM_PROGRAM "../lib/ompt-probe"
#define LIBRARIES_FROM_PROGRAM "../lib"
#endif

/* The loader splits its lists at colons and blanks, and expands what follows a dollar sign. */
const char *listable_path(const char *path)
{
    if (strpbrk(path, ": $") == NULL) {
        return path;
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        fail("cannot read %s: %s", path, strerror(errno));
    }
    return FORMAT("/proc/%d/fd/%d", (int)getpid(), descriptor);
}

static const char *shared_object(const char *in_build, const char *in_installation,
                                 const char *name)
{
    const char *home = folder_name(own_program());
    const char *installed = FORMAT("%s/%s/%s", home, in_installation, name);
    const char *built = real_path(FORMAT("%s/%s/%s", home, in_build, name));
    const char *path = built ? built : real_path(installed);
    if (path == NULL) {
        fail("this needs %s, which a build without shared libraries lacks", installed);
    }
    return listable_path(path);
}

const char *module_path(const char *name)
{
    return shared_object("src/tool/.libs", MODULES_FROM_PROGRAM, name);
}

const char *library_path_of(const char *name)
{
    return shared_object(".libs", LIBRARIES_FROM_PROGRAM, name);
}
