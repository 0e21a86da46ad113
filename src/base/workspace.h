/* Temporary folders, and the promise that no way of ending leaves one, or a process, behind. */
#ifndef BASE_WORKSPACE_H
#define BASE_WORKSPACE_H

#include "text.h"

/* The temporary folder, made on first use. From then on SIGINT, SIGTERM and SIGHUP wait for
 * workspace_check_signals, which running a job and closing the workspace both call. */
const char *workspace_folder(void);

/* A new path in it: host-1.c, host-2.c, ... */
const char *workspace_file(const char *stem, const char *suffix);

/* Such a path, of a file that holds this text. */
const char *workspace_text(const char *stem, const char *suffix, const char *text);

/* Another temporary folder, inside `parent`. It is removed at the end unless it was renamed. */
const char *workspace_folder_in(const char *parent);

/* Readable when a signal waits or a child has ended. */
int workspace_signal_descriptor(void);

/* If the user interrupted, cleans up and ends the process by that signal. */
void workspace_check_signals(void);

/* Ends all children, removes the folders and lets signals through again. Exit does it too. */
void workspace_close(void);

/* The text without the names of temporary files, which differ from run to run. */
const char *without_temporary_paths(const char *text);

#endif
