/* Objects are read only inside dl_iterate_phdr's callback, where no thread can unload them. */
#include "prelude.h"

#include "devices.h"
#include "image.h"
#include "names.h"
#include "process.h"
#include "release.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>

/* The first runtime, in the loader's order, that each kind of call would reach. */
enum runtime_role {
    HOLDS_ADDRESS,
    SERVES_CLANG,
    SERVES_GCC,
    SERVES_ANY,
    ROLE_COUNT
};

struct process_scan {
    struct libprobe_process *process;
    const void *address;
    const void *runtimes[ROLE_COUNT]; /* their program headers */
    unsigned code_style;
    struct libprobe_device_code device_code;
};

static bool object_holds(const struct dl_phdr_info *object, uintptr_t address)
{
    for (size_t at = 0; at < object->dlpi_phnum; at++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[at];
        if (segment->p_type == PT_LOAD &&
            address - (object->dlpi_addr + segment->p_vaddr) < segment->p_memsz)
            return true;
    }
    return false;
}

static void object_image(const struct dl_phdr_info *object, struct libprobe_image *image)
{
    libprobe_image_from_loaded(image, object->dlpi_addr, object->dlpi_phdr, object->dlpi_phnum);
}

static bool is_main_program(const struct dl_phdr_info *object)
{
    return !object->dlpi_name || !*object->dlpi_name;
}

static const char *object_path(const struct dl_phdr_info *object)
{
    return is_main_program(object) ? "/proc/self/exe" : object->dlpi_name;
}

static void note_device_code(struct process_scan *scan, const struct dl_phdr_info *object,
                             const struct libprobe_image *image)
{
    struct libprobe_image file;
    struct libprobe_error ignored;
    bool opened = libprobe_image_open(&file, object_path(object), &ignored);
    libprobe_add_device_code(&scan->device_code, opened ? &file : NULL, image);
    if (opened)
        libprobe_image_close(&file);
}

static void note_role(struct process_scan *scan, enum runtime_role role,
                      const struct dl_phdr_info *object)
{
    if (!scan->runtimes[role])
        scan->runtimes[role] = object->dlpi_phdr;
}

static int scan_object(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    struct process_scan *scan = data;
    struct libprobe_image image;
    object_image(object, &image);
    if (scan->address && object_holds(object, (uintptr_t)scan->address))
        note_role(scan, HOLDS_ADDRESS, object);

    if (libprobe_image_is_runtime(&image)) {
        note_role(scan, SERVES_ANY, object);
        if (libprobe_image_defines(&image, "__kmpc_fork_call"))
            note_role(scan, SERVES_CLANG, object);
        if (libprobe_image_defines(&image, "GOMP_barrier"))
            note_role(scan, SERVES_GCC, object);
    } else if (libprobe_image_is_offload_library(&image)) {
        /* It calls __kmpc_* too, but that is not the program's code. */
        if (!scan->process->offload_library.program_headers)
            scan->process->offload_library.program_headers = object->dlpi_phdr;
    } else {
        struct libprobe_imports imports = libprobe_image_imports(&image);
        scan->code_style |= imports.code_style;
        if (imports.offloads)
            note_device_code(scan, object, &image);
    }
    return 0;
}

static const void *choose_runtime(const struct process_scan *scan)
{
    if (scan->address)
        return scan->runtimes[HOLDS_ADDRESS];
    if (scan->code_style == LIBPROBE_CODE_GCC && scan->runtimes[SERVES_GCC])
        return scan->runtimes[SERVES_GCC];
    return scan->runtimes[scan->runtimes[SERVES_CLANG] ? SERVES_CLANG : SERVES_ANY];
}

static int identify_object(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    struct libprobe_process *process = data;
    struct libprobe_image image;
    if (object->dlpi_phdr == process->offload_library.program_headers) {
        object_image(object, &image);
        libprobe_image_identity(&image, process->offload_library.identity);
    }
    if (object->dlpi_phdr != process->runtime.program_headers)
        return 0;

    object_image(object, &image);
    if (is_main_program(object))
        process->problem = "the runtime is linked statically into the program, or the address "
                           "given is not the runtime's; only a shared runtime can be identified";
    else if (!libprobe_image_is_runtime(&image))
        process->problem = "the address given lies in a library that exports no OpenMP routines; "
                           "a runtime that is linked statically into it cannot be identified";
    else if (!libprobe_image_identity(&image, process->runtime.identity))
        process->problem = "the runtime has no build id, and its code cannot be read";
    else
        process->problem = NULL;
    return 0;
}

void libprobe_scan_process(struct libprobe_process *process, const void *address)
{
    struct process_scan scan = {.process = process, .address = address};
    *process = (struct libprobe_process){
        .device_kind = "",
        .problem = address ? "the address given lies in no loaded library"
                           : "no shared OpenMP runtime is loaded; one that is linked statically "
                             "cannot be identified"};
    dl_iterate_phdr(scan_object, &scan);
    process->code_style = (enum libprobe_code_style)scan.code_style;
    process->runtime.program_headers = choose_runtime(&scan);
    dl_iterate_phdr(identify_object, process);
    if (process->offload_library.program_headers)
        process->device_kind = libprobe_device_kind_in_use(scan.device_code.kinds);
}

static int read_generation(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    *(unsigned long long *)data = object->dlpi_adds + object->dlpi_subs;
    return 1;
}

unsigned long long libprobe_loader_generation(void)
{
    unsigned long long generation = 0;
    dl_iterate_phdr(read_generation, &generation);
    return generation;
}

struct description_request {
    const struct libprobe_loaded *loaded;
    struct libprobe_library *library;
};

static int describe_object(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    const struct description_request *request = data;
    struct libprobe_library *library = request->library;
    if (object->dlpi_phdr != request->loaded->program_headers)
        return 0;

    /* Another library may have taken the place of one that was unloaded. */
    struct libprobe_image image;
    char identity[LIBPROBE_IDENTITY_SIZE];
    object_image(object, &image);
    if (*library->identity &&
        (!libprobe_image_identity(&image, identity) || strcmp(identity, library->identity) != 0))
        return 1;
    if (!realpath(object_path(object), library->path))
        libprobe_join(library->path, sizeof library->path, object_path(object), NULL);
    libprobe_detect_release(&image, library);
    return 1;
}

void libprobe_describe_loaded(const struct libprobe_loaded *loaded,
                              struct libprobe_library *library)
{
    struct description_request request = {loaded, library};
    memset(library, 0, sizeof *library);
    memcpy(library->identity, loaded->identity, sizeof library->identity);
    dl_iterate_phdr(describe_object, &request);
}

static int name_own_object(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    if (!object_holds(object, (uintptr_t)name_own_object))
        return 0;
    *(const char **)data = object_path(object);
    return 1;
}

const char *libprobe_own_file(void)
{
    const char *name = "";
    dl_iterate_phdr(name_own_object, (void *)&name);
    return name;
}
