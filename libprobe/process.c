/* Objects are read only inside dl_iterate_phdr's callback, where no thread can unload them. */
#include "prelude.h"

#include "devices.h"
#include "image.h"
#include "names.h"
#include "process.h"
#include "release.h"
#include "runtime_name.h"
#include "survey.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>

struct process_scan {
    const void *address;
    const void *holder; /* of the address; objects are known by their program headers */
    struct libprobe_survey survey;
    struct libprobe_device_code device_code;
    struct libprobe_process *process;
    const char *program_run_path; /* the kind that also serves its libraries */
};

static bool object_holds(const struct dl_phdr_info *object, uintptr_t address)
{
    for (size_t at = 0; at < object->dlpi_phnum; at++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[at];
        if (segment->p_type == PT_LOAD &&
            address - (object->dlpi_addr + segment->p_vaddr) < segment->p_memsz) {
            return true;
        }
    }
    return false;
}

static bool is_main_program(const struct dl_phdr_info *object)
{
    return !object->dlpi_name || !*object->dlpi_name;
}

static const char *object_path(const struct dl_phdr_info *object)
{
    return is_main_program(object) ? "/proc/self/exe" : object->dlpi_name;
}

/* A file that was replaced since it was loaded says nothing about the code that runs. */
static bool is_file_of(const struct libprobe_image *file, const struct libprobe_image *image)
{
    bool is_same = file->segment_count == image->segment_count &&
                   file->is_64_bit == image->is_64_bit &&
                   memcmp(file->program_headers, image->program_headers,
                          image->segment_count * sizeof(ElfW(Phdr))) == 0;
    for (size_t at = 0; is_same && at < image->segment_count; at++) {
        const struct libprobe_segment segment = libprobe_image_segment(image, at);
        if (segment.type == PT_NOTE) {
            const struct libprobe_span loaded = libprobe_image_contents(image, &segment);
            const struct libprobe_span stored = libprobe_image_contents(file, &segment);
            is_same = !loaded.size || (loaded.size == stored.size &&
                                       memcmp(loaded.bytes, stored.bytes, loaded.size) == 0);
        }
    }
    return is_same;
}

static void note_code(struct process_scan *scan, const struct dl_phdr_info *object,
                      const struct libprobe_image *image)
{
    const struct libprobe_imports imports = libprobe_image_imports(image);
    if (imports.code_style == LIBPROBE_CODE_UNKNOWN) {
        return;
    }
    struct libprobe_image file;
    if (libprobe_image_open(&file, object_path(object), NULL) && !is_file_of(&file, image)) {
        libprobe_image_close(&file);
    }
    libprobe_add_compilers(&scan->process->compilers, &file, imports, object->dlpi_phdr);
    if (imports.offloads) {
        libprobe_add_device_code(&scan->device_code, &file);
    }
    libprobe_image_close(&file);
}

static int scan_object(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    struct process_scan *scan = data;
    const struct libprobe_image image = libprobe_loaded_image(object);
    if (scan->address && object_holds(object, (uintptr_t)scan->address)) {
        scan->holder = object->dlpi_phdr;
    }
    if (object_holds(object, (uintptr_t)scan_object)) {
        scan->process->own_file = object_path(object);
    }
    if (is_main_program(object) && !libprobe_image_entry(&image, DT_RUNPATH)) {
        scan->program_run_path = libprobe_image_text(&image, DT_RPATH);
    }
    if (libprobe_survey_add(&scan->survey, &image, object->dlpi_phdr)) {
        note_code(scan, object, &image);
    }
    return 0;
}

static int identify_object(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    struct libprobe_process *process = data;
    if (object->dlpi_phdr == process->offload_library.program_headers) {
        const struct libprobe_image image = libprobe_loaded_image(object);
        libprobe_image_identity(&image, process->offload_library.identity);
    }
    if (object->dlpi_phdr != process->runtime.program_headers) {
        return 0;
    }

    const struct libprobe_image image = libprobe_loaded_image(object);
    if (is_main_program(object)) {
        process->problem = "the runtime is linked statically into the program, or the address "
                           "given is not the runtime's; only a shared runtime can be identified";
    } else if (!libprobe_image_is_runtime(&image)) {
        process->problem = "the address given lies in a library that exports no OpenMP routines; "
                           "a runtime that is linked statically into it cannot be identified";
    } else if (!libprobe_image_identity(&image, process->runtime.identity)) {
        process->problem = "the runtime has no build id, and its code cannot be read";
    } else {
        process->problem = NULL;
    }
    return 0;
}

struct description_request {
    const void *program_headers;
    char *path;
    struct libprobe_library *library; /* NULL if only the path is wanted */
};

/* Another library may have taken the place of one that was unloaded. */
static bool is_still(const struct libprobe_image *image, const char *identity)
{
    char now[LIBPROBE_IDENTITY_SIZE];
    return !*identity || (libprobe_image_identity(image, now) && strcmp(now, identity) == 0);
}

static int describe_object(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    const struct description_request *request = data;
    if (object->dlpi_phdr != request->program_headers) {
        return 0;
    }
    const struct libprobe_image image = libprobe_loaded_image(object);
    if (request->library && !is_still(&image, request->library->identity)) {
        return 1;
    }
    if (!realpath(object_path(object), request->path)) {
        libprobe_join(request->path, LIBPROBE_PATH_SIZE, object_path(object), NULL);
    }
    if (request->library) {
        libprobe_detect_release(&image, request->library);
    }
    return 1;
}

void libprobe_describe_loaded(const void *program_headers, char path[LIBPROBE_PATH_SIZE],
                              struct libprobe_library *library)
{
    *path = '\0';
    dl_iterate_phdr(describe_object, &(struct description_request){program_headers, path, library});
}

void libprobe_scan_process(struct libprobe_process *process, const void *address)
{
    struct process_scan scan = {.address = address, .process = process, .program_run_path = ""};
    *process = (struct libprobe_process){
        .device_kind = "",
        .runtime_name = "",
        .own_file = "",
        .problem = address ? "the address given lies in no loaded library"
                           : "no shared OpenMP runtime is loaded; one that is linked statically "
                             "cannot be identified"};
    dl_iterate_phdr(scan_object, &scan);
    process->runtime.program_headers =
        address ? scan.holder : libprobe_survey_runtime(&scan.survey, process->compilers.style);
    process->offload_library.program_headers = scan.survey.offload_library;
    dl_iterate_phdr(identify_object, process);
    if (process->offload_library.program_headers) {
        process->device_kind = libprobe_device_kind_in_use(scan.device_code.kinds);
        char runtime[LIBPROBE_PATH_SIZE];
        libprobe_describe_loaded(process->runtime.program_headers, runtime, NULL);
        process->runtime_name = libprobe_runtime_name(runtime, scan.program_run_path);
    }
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
