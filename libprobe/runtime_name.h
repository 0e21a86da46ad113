/* libomptarget reaches a tool through dlopen("libomp.so"), so whether target callbacks arrive
 * depends on where that name leads. The answer is one of these constants:
 *
 *     found    to the runtime, by its own name or by the library path
 *     other    to some other file on the library path
 *     missing  nowhere on the library path, which leaves it to the system's folders
 *
 * It is empty where only the loader can tell, as for a folder with $ORIGIN in it. */
#ifndef LIBPROBE_RUNTIME_NAME_H
#define LIBPROBE_RUNTIME_NAME_H

/* The probe whose verdict turns on it. */
#define LIBPROBE_RUNTIME_NAME_PROBE "target_callbacks_silent"

/* For this process, which has this runtime file, and whose program has this DT_RPATH. */
const char *libprobe_runtime_name(const char *runtime, const char *run_path);

#endif
