/* Users' outputs: see files.h. */
#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A device or a pipe cannot be replaced, and /dev/stdout must not be, even if it is a file. */
static bool is_stream(const char *path)
{
    struct stat status;
    return (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) ||
           fits_any(path, "/dev/stdout /dev/stderr /dev/fd/* /proc/*");
}

static const char *behind_links(const char *path)
{
    return real_path(path) ? real_path(path) : path;
}

void output_open(struct output *output, const char *path)
{
    *output = (struct output){.path = path && !same_text(path, "-") ? path : NULL};
    if (output->path != NULL) {
        if (is_folder(path) || path[0] == '\0') {
            fail("cannot write '%s': %s", path, strerror(path[0] ? EISDIR : ENOENT));
        }
        if ((access(path, W_OK) != 0 && errno != ENOENT) ||
            (!is_stream(path) && access(folder_name(behind_links(path)), W_OK) != 0)) {
            fail("cannot write %s: %s", path, strerror(errno));
        }
    }
    output->file = open_memstream(&output->text, &output->size);
    if (output->file == NULL) {
        fail("out of memory");
    }
}

/* Returns 0 or an errno, which for a negative descriptor is that of the open that failed. */
static int write_and_close(int descriptor, const struct output *output)
{
    if (descriptor < 0) {
        return errno;
    }
    for (size_t done = 0; done < output->size;) {
        const ssize_t written = write(descriptor, output->text + done, output->size - done);
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        done += written < 0 ? 0 : (size_t)written;
    }
    return close(descriptor) == 0 ? 0 : errno;
}

static mode_t mode_for(const char *path)
{
    struct stat status;
    const mode_t mask = umask(0);
    umask(mask);
    return stat(path, &status) == 0 ? status.st_mode & 0777 : 0666 & ~mask;
}

/* Returns 0 or an errno. Signals wait, so that none leaves the temporary file behind. */
static int replace_file(const char *path, const struct output *output)
{
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &previous);
    char *temporary = FORMAT("%s/.ompt-probe-XXXXXX", folder_name(path));
    const int descriptor = mkostemp(temporary, O_CLOEXEC);
    int error = descriptor < 0 ? errno : 0;
    if (descriptor >= 0) {
        fchmod(descriptor, mode_for(path));
        error = write_and_close(descriptor, output);
        if (error != 0 || rename(temporary, path) != 0) {
            error = error ? error : errno;
            unlink(temporary);
        }
    }
    sigprocmask(SIG_SETMASK, &previous, NULL);
    return error;
}

void output_commit(struct output *output)
{
    const char *path = output->path;
    int error = fclose(output->file) == 0 ? 0 : ENOMEM;
    show_progress(NULL);
    if (error == 0 && path != NULL && !is_stream(path)) {
        error = replace_file(behind_links(path), output);
    } else if (error == 0) {
        const int stream = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : dup(STDOUT_FILENO);
        error = write_and_close(stream, output);
    }
    free(output->text);
    if (error != 0) {
        fail("cannot write %s: %s", path ? path : "to standard output", strerror(error));
    }
}

const char *output_text(struct output *output)
{
    if (fclose(output->file) != 0) {
        fail("out of memory");
    }
    const char *text = FORMAT("%s", output->text);
    free(output->text);
    return text;
}
