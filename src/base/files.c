#include "files.h"

#include "libprobe/lines.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *folder_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (slash == NULL) {
        return ".";
    }
    return slash == path ? "/" : FORMAT("%.*s", (int)(slash - path), path);
}

const char *real_path(const char *path)
{
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? FORMAT("%s", resolved) : NULL;
}

static bool is_program(const char *path)
{
    return is_file(path) && access(path, X_OK) == 0;
}

const char *find_program(const char *name)
{
    if (strchr(name, '/') != NULL) {
        return is_program(name) ? name : NULL;
    }
    const char *search = getenv("PATH");
    const struct words folders = words_of_list(search ? search : DEFAULT_SEARCH_PATH, ":");
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = FORMAT("%s/%s", folders.items[i], name);
        if (is_program(path)) {
            return path;
        }
    }
    return NULL;
}

struct words split_command(const char *command, const char *what)
{
    const struct words words = find_program(command) ? WORDS(command) : words_split(command, what);
    return CHAINED(words.count > 0 ? words : WORDS(""));
}

const char *own_program(void)
{
    const char *path = real_path("/proc/self/exe");
    if (path == NULL) {
        fail("cannot find this program's own file: /proc/self/exe: %s", strerror(errno));
    }
    return path;
}

struct words list_folder(const char *path)
{
    struct words names = {0};
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (!words_contain(WORDS(".", ".."), entries[i]->d_name)) {
            words_add(&names, FORMAT("%s", entries[i]->d_name));
        }
        free(entries[i]);
    }
    free((void *)entries);
    return names;
}

void make_link(const char *target, const char *path)
{
    if (symlink(target, path) != 0) {
        fail("cannot make the link %s: %s", path, strerror(errno));
    }
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

char *read_text(const char *path, size_t limit, size_t *size)
{
    struct libprobe_error error;
    char *text;
    size_t length;
    if (!libprobe_read_file(path, limit, &text, &length, &error)) {
        fail("%s: %s", path, error.text);
    }
    char *kept = memcpy(arena_allocate(&lasting, length + 1), text, length);
    free(text);
    if (size != NULL) {
        *size = length;
    }
    return kept;
}

FILE *create_file(const char *path)
{
    FILE *file = fopen(path, "we");
    if (file == NULL) {
        fail("cannot write %s: %s", path, strerror(errno));
    }
    return file;
}

void close_file(FILE *file, const char *path)
{
    const bool failed = ferror(file);
    if (fclose(file) != 0 || failed) {
        fail("cannot write %s: %s", path, strerror(errno));
    }
}
