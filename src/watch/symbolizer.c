/* Keeps llvm-symbolizer or addr2line running for the files that were last asked about. */
#include "symbols.h"

#include "base/children.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum {
    RUNNING_SYMBOLIZERS = 8,
    SYMBOLIZER_PATIENCE = 30000, /* milliseconds; the first answer reads all debug information */
    LONGEST_ANSWER = 65536
};

/* Both then answer each address with two lines: the function, and FILE:LINE. */
static const char *const symbolizer_commands[] = {
    "llvm-symbolizer --output-style=GNU --no-inlines -f -C -e", "addr2line -f -C -e"};

struct symbolizer {
    pid_t process;
    int socket;
    unsigned failures; /* of the commands, from the first */
};

static struct symbolizer symbolizers[CHANNEL_OBJECTS];

static void end_symbolizer(struct symbolizer *symbolizer)
{
    if (symbolizer->process > 0) {
        close(symbolizer->socket);
        kill(-symbolizer->process, SIGKILL);
        await_child(symbolizer->process);
    }
    symbolizer->process = 0;
}

/* In a process group of its own, so that it still answers after Ctrl-C has ended the program. */
static bool start_symbolizer(struct symbolizer *symbolizer, const char *path)
{
    static unsigned started;
    struct words words = words_of_list(symbolizer_commands[symbolizer->failures], " ");
    const char *program = find_program(words.items[0]);
    int ends[2];
    if (program == NULL || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return false;
    }
    if (started++ % RUNNING_SYMBOLIZERS == 0) {
        symbolizers_end();
    }
    words_add(&words, path);
    words_add(&words, NULL);
    symbolizer->process = fork();
    if (symbolizer->process == 0) {
        setpgid(0, 0);
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        if (nowhere >= 0) {
            dup2(nowhere, STDERR_FILENO);
        }
        unsetenv("DEBUGINFOD_URLS"); /* no network */
        unsetenv("LLVM_SYMBOLIZER_OPTS");
        execv(program, (char *const *)words.items);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    if (symbolizer->process < 0) {
        close(ends[0]);
        return false;
    }
    setpgid(symbolizer->process, symbolizer->process);
    symbolizer->socket = ends[0];
    return true;
}

/* Returns the second line, after ending both with a NUL; NULL for no answer in that form. */
static char *read_answer(int socket, char text[LONGEST_ANSWER])
{
    struct pollfd readable = {.fd = socket, .events = POLLIN};
    for (size_t size = 0; size < LONGEST_ANSWER - 1;) {
        const int ready = poll(&readable, 1, SYMBOLIZER_PATIENCE);
        if (ready < 0 && errno == EINTR) {
            continue;
        }
        const ssize_t count = ready > 0 ? read(socket, text + size, LONGEST_ANSWER - 1 - size) : 0;
        if (count <= 0) {
            return NULL;
        }
        size += (size_t)count;
        text[size] = '\0';
        char *first_end = strchr(text, '\n');
        char *second_end = first_end ? strchr(first_end + 1, '\n') : NULL;
        if (second_end != NULL) {
            *first_end = *second_end = '\0';
            return second_end == text + size - 1 && strchr(first_end + 1, ':') ? first_end + 1
                                                                               : NULL;
        }
    }
    return NULL;
}

static bool ask_running(const struct symbolizer *symbolizer, uint64_t offset,
                        struct code_site *answer)
{
    static char function[LONGEST_ANSWER];
    char question[32];
    const int length = snprintf(question, sizeof question, "0x%llx\n", (unsigned long long)offset);
    if (send(symbolizer->socket, question, (size_t)length, MSG_NOSIGNAL) != length) {
        return false;
    }
    const char *place = read_answer(symbolizer->socket, function);
    const char *colon = place ? strrchr(place, ':') : NULL;
    if (colon == NULL) {
        return false;
    }
    answer->function = function[0] && !same_text(function, "??") ? FORMAT("%s", function) : NULL;
    answer->line = strtol(colon + 1, NULL, 10);
    answer->file = answer->line > 0 ? FORMAT("%.*s", (int)(colon - place), place) : NULL;
    return true;
}

bool symbolizer_ask(uint32_t object, const char *path, uint64_t offset, struct code_site *answer)
{
    struct symbolizer *symbolizer = &symbolizers[object];
    for (; symbolizer->failures < LENGTH(symbolizer_commands); symbolizer->failures++) {
        if ((symbolizer->process > 0 || start_symbolizer(symbolizer, path)) &&
            ask_running(symbolizer, offset, answer)) {
            return true;
        }
        end_symbolizer(symbolizer);
    }
    return false;
}

void symbolizers_end(void)
{
    for (size_t i = 0; i < LENGTH(symbolizers); i++) {
        end_symbolizer(&symbolizers[i]);
    }
}
