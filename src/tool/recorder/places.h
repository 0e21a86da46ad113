/* Which loaded object holds an address. */
#ifndef TOOL_RECORDER_PLACES_H
#define TOOL_RECORDER_PLACES_H

#include "ompt/event.h"
#include "tool/interposer.h"

/* The program, or a shared library. */
struct loaded_object {
    const char *path; /* as the loader has it: empty for the program. NULL if there is no object */
    uintptr_t bias;   /* what the loader adds to the linker's addresses */
    const void *dynamic; /* its dynamic section, which no other object shares */
};

/* Safe in a callback, also while another thread is in dlopen. From glibc 2.35 on, and for the
 * objects that find_places knows, it takes no lock and is safe in a signal handler too. */
HIDDEN struct loaded_object object_at(const void *address);

/* What a loaded object, or one that it needs, exports; else NULL. It calls the loader. */
HIDDEN const void *symbol_in(const char *path, const char *name);

/* For ompt_start_tool, with the runtime's version. It calls the loader, and the others do not. */
HIDDEN void find_places(const void *in_runtime);
HIDDEN enum place place_of(const void *code);
HIDDEN const char *path_of_place(enum place place);
HIDDEN const void *address_in_runtime(void); /* NULL if it was not found */

#endif
