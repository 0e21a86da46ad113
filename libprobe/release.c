#include "prelude.h"

#include "hash.h"
#include "names.h"
#include "release.h"

#include <elf.h>
#include <stdio.h>
#include <string.h>

struct libomp_release {
    int oldest, newest;
    const char *added;  /* a symbol that `oldest` was the first to export */
    uint32_t interface; /* the sum of interface_weight over all exports */
};

/* From conda-forge's and Debian's builds. The last row also covers the next release, which may
 * add no symbol, as 20 added none. */
static const struct libomp_release libomp_releases[] = {
    {9, 9, "omp_fulfill_event", 0x5ccda79d},
    {10, 10, "GOMP_loop_nonmonotonic_guided_next", 0x1b7c09de},
    {11, 11, "omp_display_env", 0x08f7f359},
    {12, 12, "omp_calloc", 0x51971f55},
    {13, 13, "__kmpc_masked", 0x809d419e},
    {14, 14, "__kmpc_scope", 0xe8023c5c},
    {15, 15, "omp_in_explicit_task", 0x2de87347},
    {16, 16, "__kmpc_fork_call_if", 0xcfa3f074},
    {17, 17, "__kmpc_for_collapsed_init", 0xf24c86d8},
    {18, 18, "__kmpc_set_thread_limit", 0x397dd04e},
    {19, 20, "__kmpc_dispatch_deinit", 0x6e59266b},
    {21, 21, "omp_get_submemspace", 0x5db719ec},
    {22, 22, "omp_get_device_from_uid", 0xc31c0862},
    {23, 24, "omp_get_dyn_gprivate_ptr", 0x7f2f2f27},
};

/* Builds whose symbols leave two releases open. */
static const struct {
    const char *identity;
    int release;
    const char *packager;
} known_builds[] = {
    {"build-id-88dd4c1b40803a1eb06aab61e1089e0504fed768", 19, "Debian 12"},
    {"hash-833b6eb94ee61d7a", 19, "conda-forge"},
    {"hash-0999040d26faa47f", 20, "conda-forge"},
    {"hash-98f2ebdf57d153ca", 20, "conda-forge"},
    {"hash-4572d2af23845eaa", 23, "conda-forge"},
    {"hash-6aea32de4840bd00", 23, "conda-forge"},
};

/* Newest first. From 15 on the release is in the library's name. */
static const struct libomp_release old_libomptarget_releases[] = {
    {15, 0, "__tgt_target_kernel", 0},    {14, 14, "__tgt_interop_init", 0},
    {12, 13, "__tgt_target_mapper", 0},   {10, 11, "__tgt_push_mapper_component", 0},
    {9, 9, "__tgt_register_requires", 0},
};

static const struct {
    const char *name, *vendor;
} vendors_by_name[] = {
    {"libnvomp", "NVIDIA"},
    {"libcraymp", "Cray"},
};

/* Sets the range of releases, and adds the two texts to the evidence. */
static void set_release(struct libprobe_library *library, int oldest, int newest, const char *text,
                        const char *more)
{
    const size_t used = strlen(library->evidence);
    libprobe_join(library->evidence + used, sizeof library->evidence - used, used ? "; " : "", text,
                  more, NULL);
    library->release_min = oldest;
    library->release_max = newest;
}

/* Starts anew, with an open range and this evidence. */
static void set_vendor(struct libprobe_library *library, const char *vendor, const char *text,
                       const char *more)
{
    libprobe_join(library->vendor, sizeof library->vendor, vendor, NULL);
    library->evidence[0] = '\0';
    set_release(library, 0, 0, text, more);
}

/* The hash of a name that every build of a release exports, else 0. Atomics depend on the processor
 * and the compiler, Fortran's aliases on the build, and a name with a dot is a symbol version. */
static uint32_t interface_weight(const char *name)
{
    static const char *const prefixes[] = {"omp_", "ompx_", "llvm_omp_", "__kmpc_", "GOMP_"};
    bool counts = false;
    for (size_t at = 0; at < LIBPROBE_COUNT(prefixes); at++) {
        counts |= libprobe_starts_with(name, prefixes[at]);
    }
    if (!counts || libprobe_starts_with(name, "__kmpc_atomic_") || strchr(name, '.') ||
        name[strlen(name) - 1] == '_') {
        return 0;
    }
    return libprobe_short_hash(name);
}

/* Returns the newest release that an installation may claim for the library. */
static int release_by_symbols(const struct libprobe_image *image, struct libprobe_library *library)
{
    enum {
        RELEASES_AHEAD = 20
    };
    const size_t count = LIBPROBE_COUNT(libomp_releases);
    size_t reached = 0;
    while (reached < count && libprobe_image_defines(image, libomp_releases[reached].added)) {
        reached++;
    }
    if (reached == 0) {
        set_release(library, 0, 0, "its symbols are those of no known release", "");
        return 0;
    }

    const struct libomp_release *release = &libomp_releases[reached - 1];
    if (libprobe_image_weigh_exports(image, interface_weight) == release->interface) {
        set_release(library, release->oldest, release->newest, "its exported symbols match, up to ",
                    release->added);
        return release->newest;
    }
    set_release(library, release->oldest, 0, "its symbols match no known release, but it exports ",
                release->added);
    return reached < count ? release[1].oldest : release->newest + RELEASES_AHEAD;
}

static void detect_libomp_release(const struct libprobe_image *image,
                                  struct libprobe_library *library)
{
    for (size_t at = 0; at < LIBPROBE_COUNT(known_builds); at++) {
        if (strcmp(library->identity, known_builds[at].identity) == 0) {
            set_release(library, known_builds[at].release, known_builds[at].release,
                        "the known identity of a build by ", known_builds[at].packager);
            return;
        }
    }
    int newest = release_by_symbols(image, library);
    if (library->release_min == library->release_max) {
        return;
    }
    struct libprobe_stated_release stated =
        libprobe_installed_llvm(library->path, library->release_min, newest);
    if (stated.major) {
        set_release(library, stated.major, stated.major, stated.text, "");
    }
}

static void detect_libomptarget_release(const struct libprobe_image *image,
                                        struct libprobe_library *library)
{
    static const char stem[] = "libomptarget.so.";
    const char *name = libprobe_image_text(image, DT_SONAME);
    int major = libprobe_starts_with(name, stem) ? libprobe_major_release(name + strlen(stem)) : 0;
    if (major >= old_libomptarget_releases[0].oldest) {
        set_release(library, major, major, "its soname is ", name);
        return;
    }
    for (size_t at = 0; at < LIBPROBE_COUNT(old_libomptarget_releases); at++) {
        const struct libomp_release *release = &old_libomptarget_releases[at];
        if (libprobe_image_defines(image, release->added)) {
            set_release(library, release->oldest, release->newest,
                        "the newest known symbol that it exports is ", release->added);
            return;
        }
    }
    set_release(library, 0, 0, "its symbols are those of no known release", "");
}

/* What follows a text in the read-only data, or an empty span. The text comes in two parts, or a
 * program with libprobe linked in would have it too. */
static struct libprobe_span find_banner(const struct libprobe_image *image, const char *start,
                                        const char *rest)
{
    char text[32];
    libprobe_join(text, sizeof text, start, rest, NULL);
    for (size_t at = 0; at < image->segment_count; at++) {
        struct libprobe_segment segment = libprobe_image_segment(image, at);
        if (segment.type != PT_LOAD || (segment.flags & PF_W)) {
            continue;
        }
        struct libprobe_span data = libprobe_image_contents(image, &segment);
        const unsigned char *found = libprobe_span_find(data, text);
        if (found) {
            found += strlen(text);
            return (struct libprobe_span){found, data.size - (size_t)(found - data.bytes)};
        }
    }
    return (struct libprobe_span){0};
}

/* Tells LLVM's runtime from Intel's, its ancestor. LLVM's version has stayed what it was at the
 * fork, and up to release 10 it still said Intel. */
static bool detect_by_banner(const struct libprobe_image *image, struct libprobe_library *library)
{
    if (!find_banner(image, "@(#) LLVM", " OMP version: ").size) {
        char version[sizeof "5.0.20140926"] = "";
        const struct libprobe_span banner = find_banner(image, "@(#) Intel(R)", " OMP version: ");
        if (banner.size < sizeof version) {
            return false;
        }
        memcpy(version, banner.bytes, sizeof version - 1);
        version[strspn(version, "0123456789.")] = '\0';
        if (strcmp(version, "5.0.20140926") != 0) {
            set_vendor(library, "Intel", "its version string is Intel(R) OMP version: ", version);
            return true;
        }
    }
    set_vendor(library, "LLVM", "", "");
    detect_libomp_release(image, library);
    return true;
}

static void detect_other_vendor(const struct libprobe_image *image,
                                struct libprobe_library *library)
{
    const char *name = libprobe_image_text(image, DT_SONAME);
    const char *slash = strrchr(library->path, '/');
    if (!*name && slash) {
        name = slash + 1;
    }
    for (size_t at = 0; at < LIBPROBE_COUNT(vendors_by_name); at++) {
        if (libprobe_starts_with(name, vendors_by_name[at].name)) {
            set_vendor(library, vendors_by_name[at].vendor, "its name is ", name);
            return;
        }
    }
    /* Other runtimes offer GOMP_* too, and LLVM's is also installed as libgomp.so. */
    if (find_banner(image, "\nlib", "gomp: ").size ||
        (libprobe_starts_with(name, "libgomp") && libprobe_image_defines(image, "GOMP_barrier") &&
         !libprobe_image_defines(image, "__kmpc_fork_call"))) {
        set_vendor(library, "GNU",
                   "it has libgomp's messages or name, and not libomp's version string", "");
    }
}

#define AMD_SYMBOL "libomptarget_ompt_set_trace_ompt"

/* ROCm ships a changed LLVM runtime, under release numbers of its own. */
static void detect_rocm(const struct libprobe_image *image, struct libprobe_library *library)
{
    struct libprobe_stated_release stated = libprobe_installed_rocm(library->path);
    if (!*stated.text && !libprobe_image_defines(image, AMD_SYMBOL)) {
        return;
    }
    char base[64] = "";
    if (library->release_min) {
        snprintf(base, sizeof base, "; based on LLVM %d%s", library->release_min,
                 library->release_min == library->release_max ? "" : " or later");
    }
    set_vendor(library, "AMD", "", "");
    set_release(library, stated.major, stated.major,
                *stated.text ? stated.text : "it exports AMD's " AMD_SYMBOL, base);
}

/* Intel's libomptarget must not be dated by LLVM's symbols. */
static void detect_offload_library(const struct libprobe_image *image,
                                   struct libprobe_library *library)
{
    if (!libprobe_starts_with(libprobe_image_text(image, DT_SONAME), "libomptarget.so.") &&
        find_banner(image, "Intel", "(R)").size) {
        set_vendor(library, "Intel", "it has Intel's name in its texts", "");
        return;
    }
    set_vendor(library, "LLVM", "", "");
    detect_libomptarget_release(image, library);
}

void libprobe_detect_release(const struct libprobe_image *image, struct libprobe_library *library)
{
    /* Stubs carry their runtime's version string, also where they are linked into a program. */
    if (!libprobe_image_is_runtime(image) &&
        find_banner(image, " OMP library", " type: stub").size) {
        return;
    }
    if (libprobe_image_is_offload_library(image)) {
        detect_offload_library(image, library);
    } else if (!detect_by_banner(image, library)) {
        detect_other_vendor(image, library);
    }
    if (strcmp(library->vendor, "LLVM") == 0) {
        detect_rocm(image, library);
    }
}
