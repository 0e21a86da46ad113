/* Which runtime this process has loaded and how its code calls it, read from the loader's list. */
#ifndef LIBPROBE_PROCESS_H
#define LIBPROBE_PROCESS_H

#include "used_compilers.h"

struct libprobe_loaded {
    const void *program_headers; /* tells loaded objects apart; NULL if there is no such object */
    char identity[LIBPROBE_IDENTITY_SIZE]; /* empty unless it is a shared library of its kind */
};

struct libprobe_process {
    struct libprobe_loaded runtime;
    struct libprobe_loaded offload_library;
    struct libprobe_used_compilers compilers; /* their objects are known by their program headers */
    const char *runtime_name;                 /* see runtime_name.h; empty without a libomptarget */
    const char *device_kind; /* a constant; empty if there is none, or more than one */
    const char *problem;     /* a constant that says why the runtime has no identity */
    const char *own_file;    /* the loader's name for the object that libprobe is part of */
};

/* `address` lies in the runtime, or is NULL. */
void libprobe_scan_process(struct libprobe_process *process, const void *address);

/* Changes whenever an object is loaded or unloaded. */
unsigned long long libprobe_loader_generation(void);

/* The real path of an object; empty if it is no longer loaded. Unless it is NULL, `library` has the
 * object's identity and that path, and gets its vendor and release. */
void libprobe_describe_loaded(const void *program_headers, char path[LIBPROBE_PATH_SIZE],
                              struct libprobe_library *library);

#endif
