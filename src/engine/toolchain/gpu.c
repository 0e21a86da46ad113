#include "gpu.h"

#include "base/files.h"
#include "base/jobs.h"

#include <glob.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct gpu_kind {
    const char *name;
    const char *architectures; /* a regular expression */
    const char *drivers[2];    /* /dev/dxg stands for any GPU under WSL */
    const char *tools[2];      /* commands that print the architecture, fastest first */
    const char *portable;      /* the architecture, where one fits all GPUs of the kind */
} gpu_kinds[DEVICE_KIND_COUNT] = {
    [DEVICE_AMD] = {.name = "amd",
                    .architectures = "^gfx([0-9]{1,2}[0-9a-f]{2}|[0-9]{1,2}(-[0-9])?-generic)"
                                     "(:(sramecc|xnack)[+-]){0,2}$",
                    .drivers = {"/dev/kfd", "/dev/dxg"},
                    .tools = {"amdgpu-arch", "rocminfo"}},
    [DEVICE_NVIDIA] = {.name = "nvidia",
                       .architectures = "^sm_[0-9]{2,3}[af]?$",
                       .drivers = {"/dev/nvidiactl", "/dev/dxg"},
                       .tools = {"nvptx-arch",
                                 "nvidia-smi --query-gpu=compute_cap --format=csv,noheader"}},
    [DEVICE_INTEL] = {.name = "intel",
                      .architectures = "^spir64$",
                      .drivers = {"/dev/dri/renderD128"},
                      .portable = "spir64"},
    [DEVICE_HOST] = {.name = "host"},
};

const char *device_kind_name(enum device_kind kind)
{
    return gpu_kinds[kind].name;
}

static bool fits_expression(const char *text, const char *expression)
{
    regex_t compiled;
    if (regcomp(&compiled, expression, REG_EXTENDED | REG_NOSUB) != 0) {
        fail("out of memory");
    }
    const bool fits = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return fits;
}

enum device_kind kind_of_architecture(const char *name)
{
    enum device_kind kind = DEVICE_AMD;
    while (kind != DEVICE_HOST && !fits_expression(name, gpu_kinds[kind].architectures)) {
        kind++;
    }
    return kind;
}

bool gpu_driver_is_there(enum device_kind kind)
{
    const char *const *drivers = gpu_kinds[kind].drivers;
    for (size_t i = 0; i < LENGTH(gpu_kinds[kind].drivers) && drivers[i] != NULL; i++) {
        if (access(drivers[i], R_OK | W_OK) == 0) {
            return true;
        }
    }
    return false;
}

static struct words folders_in_variables(struct words variables)
{
    struct words folders = {0};
    for (size_t i = 0; i < variables.count; i++) {
        if (variable_value(variables.items[i]) != NULL) {
            words_add(&folders, getenv(variables.items[i]));
        }
    }
    return folders;
}

struct words rocm_folders(void)
{
    return CHAINED(folders_in_variables(WORDS("ROCM_PATH", "AOMP")), WORDS("/opt/rocm"));
}

/* Beside the compiler first: Debian's amdgpu-arch is on PATH only with a suffix. */
static const char *find_gpu_tool(const char *name, const char *compiler_folder)
{
    const struct words installations = rocm_folders();
    struct words places = {0};
    if (compiler_folder[0] != '\0') {
        words_add(&places, FORMAT("%s/%s", compiler_folder, name));
    }
    words_add(&places, name);
    for (size_t i = 0; i < installations.count; i++) {
        words_add(&places, FORMAT("%s/bin/%s", installations.items[i], name));
        words_add(&places, FORMAT("%s/llvm/bin/%s", installations.items[i], name));
    }
    for (size_t i = 0; i < places.count; i++) {
        if (find_program(places.items[i]) != NULL) {
            return places.items[i];
        }
    }
    return NULL;
}

/* nvidia-smi prints the compute capability alone on a line: 9.0 for sm_90. */
static const char *capability_as_architecture(const char *line)
{
    const int major = (int)strcspn(line, ".");
    return fits_expression(line, "^[0-9]{1,2}[.][0-9]$")
               ? FORMAT("sm_%.*s%s", major, line, line + major + 1)
               : line;
}

static const char *first_architecture(enum device_kind kind, const char *output)
{
    const struct words lines = words_of_list(output, "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        /* rocminfo prints "Name: gfx90a"; the others print one name on each line. */
        const struct words words = words_of_list(lines.items[i], " \t");
        const bool is_name = words.count == 2 && same_text(words.items[0], "Name:");
        if (words.count == 1 || is_name) {
            const char *name = capability_as_architecture(words.items[words.count - 1]);
            if (kind_of_architecture(name) == kind) {
                return name;
            }
        }
    }
    return NULL;
}

const char *gpu_architecture(enum device_kind kind, const char *compiler_folder, double seconds)
{
    const struct gpu_kind *gpu = &gpu_kinds[kind];
    const char *architecture = gpu->portable;
    for (size_t i = 0; architecture == NULL && i < LENGTH(gpu->tools) && gpu->tools[i]; i++) {
        const struct words command = words_of_list(gpu->tools[i], " ");
        command.items[0] = find_gpu_tool(command.items[0], compiler_folder);
        if (command.items[0] != NULL) {
            struct job *job = job_new(command, seconds);
            architecture = job_run(job) ? first_architecture(kind, job->output) : NULL;
        }
    }
    return architecture;
}

const char *rocm_device_libraries(void)
{
    static const char *const debian_places[] = {
        "/usr/lib/*-linux-gnu/amdgcn/bitcode/ocml.bc",
        "/usr/lib/llvm-*/lib/clang/*/amdgcn/bitcode/ocml.bc"};
    const struct words installations = rocm_folders();
    if (variable_value("HIP_DEVICE_LIB_PATH") != NULL) {
        return NULL;
    }
    for (size_t i = 0; i < installations.count; i++) {
        const char *folder = FORMAT("%s/amdgcn/bitcode", installations.items[i]);
        if (is_file(FORMAT("%s/ocml.bc", folder))) {
            return folder;
        }
    }
    const char *folder = NULL;
    for (size_t i = 0; folder == NULL && i < LENGTH(debian_places); i++) {
        glob_t found = {0};
        if (glob(debian_places[i], 0, NULL, &found) == 0) {
            folder = folder_name(FORMAT("%s", found.gl_pathv[0]));
        }
        globfree(&found);
    }
    return folder;
}

/* clang itself looks beside ptxas on PATH and in /usr/local/cuda, but reads none of these. */
const char *cuda_folder(void)
{
    const struct words folders =
        folders_in_variables(WORDS("CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDATOOLKIT_HOME"));
    for (size_t i = 0; i < folders.count; i++) {
        if (is_file(FORMAT("%s/bin/ptxas", folders.items[i])) &&
            is_file(FORMAT("%s/nvvm/libdevice/libdevice.10.bc", folders.items[i]))) {
            return folders.items[i];
        }
    }
    return NULL;
}
