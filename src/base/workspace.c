#include "workspace.h"

#include "children.h"
#include "files.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/statvfs.h>
#include <unistd.h>

static struct {
    bool open;
    const char *folder;
    struct words folders;
    int signals;
    sigset_t previous_mask;
} workspace;

static void open_workspace(void)
{
    static const int interruptions[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                        SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    sigset_t mask;
    if (workspace.open) {
        return;
    }
    sigemptyset(&mask);
    for (size_t i = 0; i < LENGTH(interruptions); i++) {
        struct sigaction action;
        /* What nohup or a shell has us ignore stays ignored. */
        if (sigaction(interruptions[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&mask, interruptions[i]);
        }
    }
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&mask, SIGCHLD);
    sigprocmask(SIG_BLOCK, &mask, &workspace.previous_mask);
    workspace.signals = signalfd(-1, &mask, SFD_NONBLOCK | SFD_CLOEXEC);
    if (workspace.signals < 0) {
        fail("cannot watch signals: %s", strerror(errno));
    }
    children_adopt();
    workspace.open = true;
    atexit(workspace_close); /* again after a close, which does no harm */
}

const char *workspace_folder_in(const char *parent)
{
    open_workspace();
    char *folder = FORMAT("%s/ompt-probe-XXXXXX", real_path(parent) ? real_path(parent) : parent);
    if (mkdtemp(folder) == NULL) {
        fail("cannot make a temporary folder in %s: %s", parent, strerror(errno));
    }
    words_add(&workspace.folders, folder);
    return folder;
}

const char *workspace_folder(void)
{
    if (workspace.folder == NULL) {
        const char *parent = variable_value("TMPDIR") ? getenv("TMPDIR") : "/tmp";
        struct statvfs status;
        workspace.folder = workspace_folder_in(parent);
        if (statvfs(workspace.folder, &status) == 0 && (status.f_flag & ST_NOEXEC)) {
            fail("the temporary folder %s is mounted noexec; set TMPDIR to another", parent);
        }
        if (strpbrk(workspace.folder, ":;") != NULL) {
            fail("the loader cannot search a folder with : or ; in its name, such as %s; set "
                 "TMPDIR to another",
                 parent);
        }
    }
    return workspace.folder;
}

const char *workspace_file(const char *stem, const char *suffix)
{
    static unsigned files;
    return FORMAT("%s/%s-%u%s", workspace_folder(), stem, ++files, suffix);
}

const char *workspace_text(const char *stem, const char *suffix, const char *text)
{
    const char *path = workspace_file(stem, suffix);
    FILE *file = create_file(path);
    fputs(text, file);
    close_file(file, path);
    return path;
}

int workspace_signal_descriptor(void)
{
    open_workspace();
    return workspace.signals;
}

static int waiting_interruption(void)
{
    struct signalfd_siginfo arrived;
    while (read(workspace.signals, &arrived, sizeof arrived) == sizeof arrived) {
        if (arrived.ssi_signo != SIGCHLD) {
            return (int)arrived.ssi_signo;
        }
    }
    return 0;
}

static void close_workspace(int interruption)
{
    workspace.open = false;
    children_end_all();
    for (size_t i = 0; i < workspace.folders.count; i++) {
        remove_tree(workspace.folders.items[i]);
    }
    workspace.folders = (struct words){0};
    workspace.folder = NULL;
    close(workspace.signals);
    show_progress(NULL);
    if (interruption != 0) {
        if (interruption != SIGPIPE) {
            fprintf(stderr, "ompt-probe: stopped by a signal (%s)\n", strsignal(interruption));
        }
        raise(interruption);
    }
    sigprocmask(SIG_SETMASK, &workspace.previous_mask, NULL);
    if (interruption != 0) {
        _exit(128 + interruption); /* our caller had blocked it */
    }
}

void workspace_check_signals(void)
{
    const int interruption = workspace.open ? waiting_interruption() : 0;
    if (interruption != 0) {
        close_workspace(interruption);
    }
}

void workspace_close(void)
{
    if (workspace.open) {
        close_workspace(waiting_interruption());
    }
}

const char *without_temporary_paths(const char *text)
{
    for (size_t i = 0; i < workspace.folders.count; i++) {
        const char *folder = workspace.folders.items[i];
        for (const char *found; (found = strstr(text, folder)) != NULL;) {
            const char *rest = found + strlen(folder);
            text = FORMAT("%.*s(temporary)%s", (int)(found - text), text,
                          rest + strcspn(rest, " :'\")"));
        }
    }
    return text;
}
