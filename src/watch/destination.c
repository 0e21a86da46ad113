#include "destination.h"

#include "libprobe/library.h"
#include "tool/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const char *rank_prefix(void)
{
    return launcher_rank() < 0 ? "" : FORMAT("[rank %d] ", (int)launcher_rank());
}

void tell_user(const char *text)
{
    fprintf(stderr, "%sompt-probe: %s\n", rank_prefix(), printable(text));
}

static bool is_same_file(const struct stat *left, const struct stat *right)
{
    return left->st_dev == right->st_dev && left->st_ino == right->st_ino;
}

/* Opened anew, a standard stream would get an offset of its own and overwrite the program. */
static int standard_stream_for(const char *path)
{
    struct stat named;
    struct stat stream;
    if (path == NULL || same_text(path, "-")) {
        return path ? STDOUT_FILENO : STDERR_FILENO;
    }
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (stat(path, &named) == 0 && !S_ISCHR(named.st_mode) && fstat(descriptor, &stream) == 0 &&
            is_same_file(&named, &stream)) {
            return descriptor;
        }
    }
    return -1;
}

/* r.json becomes r.NUMBER.json. */
static const char *numbered(const char *path, int number)
{
    const char *name = base_name(path);
    const char *dot = strrchr(name, '.');
    const size_t stem = strlen(path) - (dot && dot != name ? strlen(dot) : 0);
    return FORMAT("%.*s.%d%s", (int)stem, path, number, path + stem);
}

/* As a name does after `-o trace.$SLURM_PROCID`. A number elsewhere, as in run2.json, is more
 * likely the same for all ranks. */
static bool holds_number(const char *name, int number)
{
    return strstr(FORMAT("%s.", name), FORMAT(".%d.", number)) != NULL;
}

static bool is_stream(const char *path)
{
    return standard_stream_for(path) >= 0 || strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
           (access(path, F_OK) == 0 && !is_file(path));
}

/* Expands %r, %p and %%. Without the first two, the ranks of a job would all write one file. */
static const char *path_for_rank(const char *pattern)
{
    const int rank = launcher_rank() < 0 ? 0 : launcher_rank();
    const char *path = "";
    bool is_unique = rank == 0;
    for (const char *rest = pattern; *rest != '\0'; rest++) {
        if (rest[0] == '%' && (rest[1] == 'r' || rest[1] == 'p')) {
            rest++;
            path = FORMAT("%s%d", path, *rest == 'r' ? rank : (int)getpid());
            is_unique = true;
        } else {
            rest += rest[0] == '%' && rest[1] == '%';
            path = FORMAT("%s%c", path, *rest);
        }
    }
    is_unique = is_unique || is_stream(path) || holds_number(base_name(path), rank);
    return is_unique ? path : numbered(path, rank);
}

void refuse_binary_as_output(const char *path)
{
    struct libprobe_binary binary;
    if (path != NULL && is_file(path) && libprobe_inspect_file(path, &binary, NULL)) {
        fail("-o would overwrite %s, which is a %s", path,
             binary.is_shared_library ? "library" : "program");
    }
}

/* False if another ompt-probe is writing that file. */
static bool open_file(struct destination *destination, const char *path, const char *program)
{
    struct stat status;
    struct stat program_status;
    destination->name = path;
    destination->is_new = stat(path, &status) != 0;
    if (!destination->is_new && stat(program, &program_status) == 0 &&
        is_same_file(&status, &program_status)) {
        fail("-o names the program itself, %s", path);
    }
    refuse_binary_as_output(path);
    destination->descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
    if (destination->descriptor < 0 || fstat(destination->descriptor, &status) != 0) {
        fail("cannot write %s: %s", path, strerror(errno));
    }
    destination->is_own_file = S_ISREG(status.st_mode);
    if (destination->is_own_file && flock(destination->descriptor, LOCK_EX | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK) {
        close(destination->descriptor);
        return false;
    }
    return true;
}

void destination_open(struct destination *destination, const char *pattern, const char *program)
{
    const char *path = pattern ? path_for_rank(pattern) : NULL;
    output_open(&destination->lines, NULL);
    destination->descriptor = standard_stream_for(path);
    if (destination->descriptor >= 0) {
        destination->name =
            destination->descriptor == STDOUT_FILENO ? "to standard output" : "to standard error";
        return;
    }
    for (const char *next = path; !open_file(destination, next, program);) {
        next = numbered(next, (int)getpid());
        tell_user(FORMAT("another process is writing %s, so this one writes %s", path, next));
    }
}

void destination_begin(struct destination *destination)
{
    if (destination->is_own_file && ftruncate(destination->descriptor, 0) != 0) {
        destination->error = errno;
    }
}

void destination_abandon(struct destination *destination)
{
    const char *created = destination->is_new ? real_path(destination->name) : NULL;
    if (created != NULL) {
        unlink(created);
    }
}

/* A full disk must not leave half a line. */
static void cut_to_whole_lines(const struct destination *destination, size_t done)
{
    const char *text = destination->lines.text;
    const char *last = memrchr(text, '\n', done);
    const off_t whole = destination->written + (last ? last + 1 - text : 0);
    if (destination->is_own_file && ftruncate(destination->descriptor, whole) != 0) {
        fprintf(stderr, "ompt-probe: the last line of %s is cut off\n",
                printable(destination->name));
    }
}

/* A pipe keeps no more than PIPE_BUF clear of what the program writes to it. */
static size_t size_of_write(const struct destination *destination, const char *text, size_t size)
{
    if (destination->is_own_file || size <= PIPE_BUF) {
        return size;
    }
    const char *last = memrchr(text, '\n', PIPE_BUF);
    return last ? (size_t)(last + 1 - text) : strcspn(text, "\n") + 1;
}

void destination_flush(struct destination *destination)
{
    struct output *lines = &destination->lines;
    struct pollfd writable = {.fd = destination->descriptor, .events = POLLOUT};
    if (fflush(lines->file) != 0) {
        destination->error = ENOMEM;
    }
    for (size_t done = 0; done < lines->size && destination->error == 0;) {
        const char *text = lines->text + done;
        const ssize_t count = write(destination->descriptor, text,
                                    size_of_write(destination, text, lines->size - done));
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno == EAGAIN) { /* the program made a stream that we share non-blocking */
            poll(&writable, 1, -1);
        } else if (errno != EINTR) {
            destination->error = errno;
            cut_to_whole_lines(destination, done);
        }
    }
    destination->written += (off_t)lines->size;
    fseek(lines->file, 0, SEEK_SET);
    lines->size = 0; /* musl sets it only at a write */
}

void destination_close(struct destination *destination)
{
    destination_flush(destination);
    fclose(destination->lines.file);
    free(destination->lines.text);
    if (destination->descriptor > STDERR_FILENO && close(destination->descriptor) != 0 &&
        destination->error == 0) {
        destination->error = errno;
    }
}
