#include "offload.h"

#include "libprobe/library.h"

#include <string.h>

void offload_check_setting(const char *setting)
{
    const char *wanted = in_lower_case(setting);
    if (!words_contain(WORDS("auto", "none", "host"), wanted) &&
        kind_of_architecture(wanted) == DEVICE_HOST) {
        fail("--offload takes auto, none, host or an architecture such as gfx90a, sm_90 or spir64, "
             "not '%s'",
             setting);
    }
}

static bool user_gave_flag(const struct toolchain *toolchain, const char *start)
{
    const struct words flags = given_words(toolchain);
    for (size_t i = 0; i < flags.count; i++) {
        if (strncmp(flags.items[i], start, strlen(start)) == 0) {
            return true;
        }
    }
    return false;
}

/* NULL if it has no value. struct family lists the placeholders. */
static const char *placeholder_value(const struct toolchain *toolchain, const char *placeholder,
                                     const char *architecture)
{
    if (same_text(placeholder, "{rocm}")) {
        return user_gave_flag(toolchain, "--rocm-") ? NULL : rocm_device_libraries();
    }
    if (same_text(placeholder, "{cuda}")) {
        return user_gave_flag(toolchain, "--cuda-path=") ? NULL : cuda_folder();
    }
    if (same_text(placeholder, "{triple}")) {
        return toolchain_version_field(toolchain, "\nTarget: ");
    }
    if (same_text(placeholder, "{capability}")) {
        const char *digits = architecture + strlen("sm_");
        return FORMAT("%.*s", (int)strspn(digits, "0123456789"), digits);
    }
    return architecture;
}

static struct words expanded_flags(const struct toolchain *toolchain, enum device_kind kind,
                                   const char *architecture)
{
    const struct words patterns = words_of_list(toolchain->family->offload_flags[kind], " ");
    struct words flags = {0};
    for (size_t i = 0; i < patterns.count; i++) {
        const char *pattern = patterns.items[i];
        const int fixed = (int)strcspn(pattern, "{");
        const char *value =
            pattern[fixed] ? placeholder_value(toolchain, pattern + fixed, architecture) : "";
        if (value != NULL) {
            words_add(&flags, FORMAT("%.*s%s", fixed, pattern, value));
        }
    }
    return flags;
}

static bool can_offload_to(const struct toolchain *toolchain, enum device_kind kind)
{
    const char *flags = toolchain->family->offload_flags[kind];
    return flags != NULL && (!strstr(flags, "{triple}") ||
                             toolchain_version_field(toolchain, "\nTarget: ")[0] != '\0');
}

/* Builds of ROCm's LLVM by others, such as Spack's, do not say AMD in their version. */
static bool is_rocm(const struct toolchain *toolchain)
{
    struct libprobe_library library;
    return same_text(toolchain->family->name, "ROCm") ||
           (toolchain->library_folder != NULL &&
            libprobe_identify_file(FORMAT("%s/libomptarget.so", toolchain->library_folder),
                                   &library, NULL) &&
            same_text(library.vendor, "AMD"));
}

static void add_offload_choice(struct offload_choices *choices, const struct toolchain *toolchain,
                               enum device_kind kind, const char *architecture)
{
    struct offload offload = {.device_kind = device_kind_name(kind),
                              .architecture = architecture,
                              .flags = expanded_flags(toolchain, kind, architecture)};
    if (kind == DEVICE_HOST && is_rocm(toolchain)) {
        offload.why_untraced = "ROCm's runtime takes any device that is traced for an AMD GPU, so "
                               "tracing its host plugin shows nothing";
    }
    /* Debian's clang finds its own device runtime, which lies beside libomp, in no other way. */
    if (kind != DEVICE_HOST && toolchain->library_folder != NULL) {
        const char *given = variable_value("LIBRARY_PATH");
        words_add(&offload.environment, FORMAT("LIBRARY_PATH=%s%s%s", toolchain->library_folder,
                                               given ? ":" : "", given ? given : ""));
    }
    APPEND(&lasting, choices->items, choices->count, offload);
}

/* The first GPU that the project's own flags build for, or NULL. */
static const char *architecture_in_flags(const struct toolchain *toolchain)
{
    const struct words flags = given_words(toolchain);
    for (size_t i = 0; i < flags.count; i++) {
        const struct words parts = words_of_list(flags.items[i], "=,");
        if (parts.count > 1 &&
            words_contain(WORDS("--offload-arch", "-march", "-fopenmp-targets"), parts.items[0]) &&
            kind_of_architecture(parts.items[1]) != DEVICE_HOST) {
            return parts.items[1];
        }
    }
    return NULL;
}

/* A vendor's tool can take seconds, so none starts unless its driver is there. */
static struct offload_choices automatic_choices(const struct toolchain *toolchain)
{
    struct offload_choices choices = {0};
    const char *no_gpu = "this machine has no GPU that the compiler can use";
    for (enum device_kind kind = DEVICE_AMD; kind < DEVICE_HOST; kind++) {
        if (!can_offload_to(toolchain, kind) || !gpu_driver_is_there(kind)) {
            continue;
        }
        const char *architecture =
            gpu_architecture(kind, toolchain_version_field(toolchain, "\nInstalledDir: "),
                             DEFAULT_TIMEOUT + toolchain->settings->timeout);
        if (architecture != NULL) {
            add_offload_choice(&choices, toolchain, kind, architecture);
        } else {
            no_gpu = "no tool told the GPU's architecture (name it with --offload)";
        }
    }
    if (toolchain->family->is_for_gpus || is_rocm(toolchain)) {
        choices.reason = FORMAT("%s; measure on a node that has one (--offload ARCHITECTURE with "
                                "--launcher), or ask for the host plugin (--offload host)",
                                no_gpu);
        return choices;
    }
    if (can_offload_to(toolchain, DEVICE_HOST)) {
        add_offload_choice(&choices, toolchain, DEVICE_HOST, "");
    }
    choices.reason = FORMAT("%s, and this compiler cannot offload to the host", no_gpu);
    return choices;
}

struct offload_choices offload_choices(const struct toolchain *toolchain, const char *setting)
{
    const char *wanted = in_lower_case(setting ? setting : "auto");
    struct offload_choices choices = {.reason = "offloading is off (--offload none)"};
    if (same_text(wanted, "none")) {
        return choices;
    }
    if (toolchain->family->code_style == LIBPROBE_CODE_GCC) {
        choices.reason = "GCC's code offloads only through libgomp, which has no OMPT";
        return choices;
    }
    wanted = same_text(wanted, "auto") ? architecture_in_flags(toolchain) : wanted;
    if (wanted == NULL) {
        return automatic_choices(toolchain);
    }
    const bool to_host = same_text(wanted, "host");
    const enum device_kind kind = to_host ? DEVICE_HOST : kind_of_architecture(wanted);
    choices.reason = FORMAT("this compiler cannot offload to %s", to_host ? "the host" : wanted);
    if (can_offload_to(toolchain, kind)) {
        add_offload_choice(&choices, toolchain, kind, to_host ? "" : wanted);
    }
    return choices;
}
