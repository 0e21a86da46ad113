#include "no_tool.h"

#include "base/files.h"
#include "command_line.h"
#include "engine/toolchain/toolchain.h"
#include "launch.h"
#include "libprobe/image.h"
#include "libprobe/library.h"
#include "libprobe/names.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What a command's files show. Each text names the first file that does, or is NULL. */
struct evidence {
    const char *cannot_start; /* a whole reason: no tool at all can start */
    const char *libgomp_user;
    const char *tool;
    bool has_libomp;
};

static const char *why_none_can_start(const struct libprobe_image *image, const char *name)
{
    if (libprobe_image_is_runtime(image) && !libprobe_image_is_shared_library(image)) {
        return FORMAT("%s has its runtime linked in, which has no OMPT or starts a tool of the "
                      "program's own. Link the runtime as a shared library",
                      name);
    }
    if (image->is_64_bit != (sizeof(void *) == 8)) {
        return FORMAT("%s and the tool differ in word size. Build ompt-probe as it was built",
                      name);
    }
    if (libprobe_image_needs(image, "libiompstubs5.so")) {
        return FORMAT("%s uses Intel's stubs in place of a runtime. Link it with -fiopenmp", name);
    }
    if (libprobe_image_needs(image, "libnvomp.so")) {
        return FORMAT("%s uses NVHPC's runtime. Compile and link it with -mp=ompt", name);
    }
    return NULL;
}

static void examine_file(struct evidence *evidence, const char *path)
{
    struct libprobe_image image;
    if (!libprobe_image_open(&image, path, NULL)) {
        return;
    }
    if (evidence->cannot_start == NULL) {
        evidence->cannot_start = why_none_can_start(&image, path);
    }
    if (evidence->libgomp_user == NULL && libprobe_image_needs(&image, "libgomp*")) {
        evidence->libgomp_user = path;
    }
    if (evidence->tool == NULL && libprobe_image_defines(&image, "ompt_start_tool") &&
        !libprobe_image_is_runtime(&image) && !libprobe_image_defines(&image, "ompt_layer_mark")) {
        evidence->tool = path;
    }
    evidence->has_libomp |= libprobe_image_defines(&image, "__kmpc_fork_call");
    libprobe_image_close(&image);
}

/* What the command sets a variable to, or else what it inherits. */
static const char *setting_of(const struct options *options, const char *name)
{
    const struct words words = words_in_command(options->operands);
    const char *start = FORMAT("%s=", name);
    for (size_t i = 0; i < words.count; i++) {
        if (libprobe_starts_with(words.items[i], start)) {
            return words.items[i] + strlen(start);
        }
    }
    const char *value = same_text(name, "LD_PRELOAD") ? users_preloads() : getenv(name);
    return value ? value : "";
}

static struct evidence gather_evidence(const struct options *options)
{
    struct evidence evidence = {.has_libomp = options->settings.runtime != NULL};
    struct words files = words_of_list(setting_of(options, "LD_PRELOAD"), ": ");
    words_extend(&files, binaries_in_command(options->operands));
    words_extend(&files, words_of_list(setting_of(options, "OMP_TOOL_LIBRARIES"), ":"));
    for (size_t i = 0; i < files.count; i++) {
        examine_file(&evidence, files.items[i]);
    }
    const char *use = setting_of(options, "OMP_TOOL");
    if (use[0] != '\0' && strcasecmp(use, "enabled") != 0) {
        evidence.cannot_start = FORMAT("OMP_TOOL=%s turns tools off. Unset it", use);
    }
    if (evidence.cannot_start == NULL && evidence.libgomp_user != NULL && !evidence.has_libomp) {
        evidence.cannot_start = FORMAT("%s uses GCC's libgomp, which has no OMPT. " LIBGOMP_ADVICE,
                                       evidence.libgomp_user);
    }
    return evidence;
}

/* A name without a slash is for the loader to find, and one with a $ for the shell to expand. */
static const char *why_tool_is_missing(const struct options *options, const char *variable)
{
    const struct words tools = words_of_list(setting_of(options, variable), ":");
    for (size_t i = 0; i < tools.count; i++) {
        const char *tool = tools.items[i];
        if (strchr(tool, '/') && !strpbrk(tool, "$~ ") && access(tool, F_OK) != 0) {
            return FORMAT("%s names %s, and there is no such file", variable, tool);
        }
    }
    return NULL;
}

/* It sets the variable without its old value, unsets it, or runs `env -i`. */
static bool drops_preloads(const struct options *options)
{
    const struct words words = words_in_command(options->operands);
    for (size_t i = 0; i < words.count; i++) {
        if (libprobe_starts_with(words.items[i], "LD_PRELOAD") &&
            strstr(words.items[i] + 1, "LD_PRELOAD") == NULL) {
            return true;
        }
    }
    return words_contain(words, "env") && words_contain(words, "-i");
}

struct words programs_that_may_escape(const struct options *options)
{
    struct words programs = {0};
    const struct words words =
        drops_preloads(options) ? words_in_command(options->operands) : programs;
    for (size_t i = 0; i < words.count; i++) {
        struct libprobe_binary binary;
        const char *path = find_program(words.items[i]);
        if (path != NULL && libprobe_inspect_file(path, &binary, NULL) &&
            !binary.is_shared_library && runtimes_needed_by(path).count > 0) {
            words_add(&programs, real_path(path));
        }
    }
    return programs;
}

static const char *why_not_asked(const struct options *options, const struct evidence *evidence,
                                 const char *otherwise)
{
    if (evidence->tool == NULL) {
        return FORMAT("%s. With OMP_TOOL_VERBOSE_INIT=stderr the runtime tells its search",
                      otherwise);
    }
    if (drops_preloads(options)) {
        return FORMAT(
            "%s holds an OMPT tool that comes before ours, since the command sets its own "
            "LD_PRELOAD or removes it. Add to the variable "
            "(LD_PRELOAD=$LD_PRELOAD:LIBRARY), or set it before you start ompt-probe",
            evidence->tool);
    }
    return FORMAT("the program ran no OpenMP code on this node, or the tool in %s declined, or a "
                  "runtime that was loaded late started that directly",
                  evidence->tool);
}

const char *why_no_tool_started(const struct options *options)
{
    const struct evidence evidence = gather_evidence(options);
    return evidence.cannot_start
               ? evidence.cannot_start
               : why_not_asked(options, &evidence,
                               "the program ran no OpenMP code on this node, its runtime has no "
                               "OMPT, or another tool came first");
}

const char *why_layer_reached_no_tool(const struct options *options)
{
    const struct evidence evidence = gather_evidence(options);
    const char *reason = evidence.cannot_start;
    reason = reason ? reason : why_tool_is_missing(options, "OMP_TOOL_LIBRARIES");
    reason = reason ? reason : why_tool_is_missing(options, "LD_PRELOAD");
    return reason ? reason
                  : why_not_asked(options, &evidence,
                                  "the program ran no OpenMP code on this node, has no OMPT tool, "
                                  "or has one that declined");
}
