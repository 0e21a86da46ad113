/* Where saved results are, and what their files are called. Set-uid and set-gid programs ignore
 * the environment here. */
#ifndef LIBPROBE_STORE_H
#define LIBPROBE_STORE_H

#include "library.h"

enum {
    LIBPROBE_FILE_NAME_SIZE = 256
};

/* The next folder of OMPT_PROBE_PATH that is not empty or overlong. `*rest` starts as NULL. */
bool libprobe_next_path_store(const char **rest, char folder[LIBPROBE_PATH_SIZE]);

/* Each is false if there is no such store. `own_file` is the object that libprobe is part of. */
bool libprobe_user_store(char folder[LIBPROBE_PATH_SIZE]);
bool libprobe_installed_store(const char *own_file, char folder[LIBPROBE_PATH_SIZE]);

/* Without a kind of device, it is the file of the host findings. False if the name is not plain. */
bool libprobe_store_file_name(char name[LIBPROBE_FILE_NAME_SIZE], const char *identity,
                              enum libprobe_code_style style, const char *device_kind,
                              const char *offload_identity);

/* Whether the findings of a group hold only for one libomptarget and kind of device. */
bool libprobe_group_needs_device(const char *group);

#endif
