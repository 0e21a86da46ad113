#include "children.h"

#include "files.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* A shell that execs us can hand us its own children, such as the reader of >(...). */
static struct words inherited_children;

/* Asks without waiting or reaping. */
static bool has_child(idtype_t type, long process)
{
    siginfo_t ignored;
    return waitid(type, (id_t)process, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static struct words list_children(void)
{
    const struct words processes = has_child(P_ALL, 0) ? list_folder("/proc") : (struct words){0};
    struct words children = {0};
    for (size_t i = 0; i < processes.count; i++) {
        const char *process = processes.items[i];
        /* /proc has other names too. They read as 0, which gVisor takes for any child. */
        const long id = strtol(process, NULL, 10);
        if (id > 0 && has_child(P_PID, id) && !words_contain(inherited_children, process)) {
            words_add(&children, process);
        }
    }
    return children;
}

void children_adopt(void)
{
    words_extend(&inherited_children, list_children());
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void remove_runtime_litter(pid_t process)
{
    static const char *const folders[] = {"/dev/shm", "/tmp"};
    for (size_t i = 0; i < LENGTH(folders); i++) {
        const char *path = FORMAT("%s/__KMP_REGISTERED_LIB_%ld", folders[i], (long)process);
        unlink(path);
        unlink(FORMAT("%s_%ld", path, (long)getuid()));
    }
}

/* SIGTERM comes first, so that a launcher can give back its allocation. Each death can hand us
 * more orphans, and one that is stuck in a driver must not hold us for ever. */
void children_end_all(void)
{
    enum {
        GENTLE_ROUNDS = 100,
        ALL_ROUNDS = 300
    };
    static const struct timespec round_length = {0, 10L * 1000 * 1000};
    struct words asked = {0};
    struct words children = list_children();
    for (int round = 0; children.count > 0 && round < ALL_ROUNDS; round++) {
        for (size_t i = 0; i < children.count; i++) {
            const pid_t child = (pid_t)strtol(children.items[i], NULL, 10);
            if (round >= GENTLE_ROUNDS || !words_contain(asked, children.items[i])) {
                kill(getpgid(child) == child ? -child : child,
                     round >= GENTLE_ROUNDS ? SIGKILL : SIGTERM);
                words_add_new(&asked, children.items[i]);
            }
            if (waitpid(child, NULL, WNOHANG) == child) {
                remove_runtime_litter(child);
            }
        }
        nanosleep(&round_length, NULL);
        children = list_children();
    }
}

int await_child(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}
