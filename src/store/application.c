#include "application.h"

#include "constructs.h"

#include "base/files.h"
#include "engine/libraries.h"
#include "libprobe/survey.h"

#include <string.h>
#include <unistd.h>

#define HOW_TO_FIND_THE_LIBRARY                                                                   \
    "the library or extension module with the OpenMP code, which `LD_DEBUG=files COMMAND 2>&1 | " \
    "grep 'omp.*needed by'` shows"

struct inspection {
    struct application *application;
    const char *subject; /* the option and the file, to start an error with */
    struct libprobe_survey survey;
    struct words missing; /* the libraries that the loader does not find */
};

static void survey_object(struct inspection *inspection, const char *path)
{
    struct application *application = inspection->application;
    struct libprobe_image image;
    if (!libprobe_image_open(&image, path, NULL)) {
        application->constructs = ANY_CONSTRUCT;
        return;
    }
    if (libprobe_survey_add(&inspection->survey, &image, path)) {
        const struct libprobe_imports imports = libprobe_image_imports(&image);
        application->constructs |= constructs_called_by(&image);
        if (imports.code_style != LIBPROBE_CODE_UNKNOWN) {
            libprobe_add_compilers(&application->compilers, &image, imports, path);
        }
        if (imports.offloads) {
            libprobe_add_device_code(&application->device_code, &image);
        }
    }
    libprobe_image_close(&image);
}

static void survey_program(struct inspection *inspection, const char *path)
{
    const struct loaded_libraries libraries = libraries_of(path);
    if (libraries.problem != NULL) {
        fail("%s: cannot list its libraries, as %s; name the runtime itself", inspection->subject,
             libraries.problem);
    }
    survey_object(inspection, path);
    for (size_t i = 0; i < libraries.found.count; i++) {
        survey_object(inspection, libraries.found.items[i]);
    }
    inspection->missing = libraries.missing;
    if (libraries.missing.count > 0) {
        inspection->application->constructs = ANY_CONSTRUCT;
    }
}

static void identify_library(const struct inspection *inspection, const char *path,
                             struct libprobe_library *library)
{
    struct libprobe_error error;
    const char *real = real_path(path);
    if (!libprobe_identify_file(real ? real : path, library, &error)) {
        fail("%s: %s: %s", inspection->subject, path, error.text);
    }
}

static void identify_linked_in(const struct inspection *inspection, const char *path)
{
    struct libprobe_library *runtime = &inspection->application->runtime;
    libprobe_identify_linked_in(path, runtime);
    if (*runtime->vendor || inspection->survey.any_runtime) {
        return;
    }
    if (inspection->missing.count > 0) {
        fail("%s: the loader finds no OpenMP runtime for it, and misses %s; set LD_LIBRARY_PATH",
             inspection->subject, words_join(inspection->missing));
    }
    fail("%s: is no OpenMP runtime, and loads none unless by dlopen; for an interpreter such as "
         "python, pass " HOW_TO_FIND_THE_LIBRARY,
         inspection->subject);
}

static bool is_script(const char *path)
{
    FILE *file = is_file(path) ? fopen(path, "re") : NULL;
    char start[sizeof "#!"] = "";
    if (file == NULL) {
        return false;
    }
    const bool has_interpreter = fgets(start, sizeof start, file) && same_text(start, "#!");
    fclose(file);
    return has_interpreter;
}

void inspect_application(struct application *application, const char *name, const char *option,
                         const char *given_runtime)
{
    struct inspection inspection = {.application = application,
                                    .subject = FORMAT("%s %s", option, name)};
    const char *found = access(name, F_OK) != 0 && find_program(name) ? find_program(name) : name;
    const char *path = real_path(found) ? real_path(found) : found;
    struct libprobe_binary binary;
    struct libprobe_error error;
    if (!libprobe_inspect_file(path, &binary, &error)) {
        fail("%s: %s%s", inspection.subject, error.text,
             is_script(path) || strstr(name, ".py")
                 ? "; for a script, pass the program that it starts, or " HOW_TO_FIND_THE_LIBRARY
                 : "");
    }
    *application = (struct application){
        .offload_library.path = "",
        .is_library_itself =
            binary.is_shared_library && (binary.is_openmp_runtime || binary.is_offload_library)};
    if (application->is_library_itself) {
        identify_library(&inspection, path, &application->runtime);
        return;
    }

    survey_program(&inspection, path);
    const char *runtime =
        given_runtime ? given_runtime
                      : libprobe_survey_runtime(&inspection.survey, application->compilers.style);
    if (runtime && runtime != path) {
        identify_library(&inspection, runtime, &application->runtime);
    } else {
        identify_linked_in(&inspection, path);
    }
    if (inspection.survey.offload_library) {
        identify_library(&inspection, inspection.survey.offload_library,
                         &application->offload_library);
    }
}
