#include "store_files.h"

#include "command/findings.h"
#include "base/files.h"
#include "libprobe/runtime_name.h"
#include "libprobe/store.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const char *store_folder(void)
{
    char folder[LIBPROBE_PATH_SIZE];
    const char *rest = NULL;
    if (!libprobe_next_path_store(&rest, folder) && !libprobe_user_store(folder)) {
        fail("--save: there is no place for results; set OMPT_PROBE_PATH, XDG_DATA_HOME or HOME");
    }

    /* Nothing is made until there are results, but no measurement should be wasted either. */
    const char *existing = folder;
    while (access(existing, F_OK) != 0 && errno == ENOENT &&
           !same_text(existing, folder_name(existing))) {
        existing = folder_name(existing);
    }
    if (access(FORMAT("%s/.", existing), W_OK) != 0) {
        fail("--save: cannot write to %s: %s", folder, strerror(errno));
    }
    return FORMAT("%s", folder);
}

static void make_store_folder(const char *folder)
{
    char *path = FORMAT("%s/", folder);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && !is_folder(path)) {
            fail("--save: cannot make %s: %s", path, strerror(errno));
        }
        *slash = '/';
    }
}

/* What the file has for the same runtime. A damaged one is of no use, and gets replaced. */
static void read_earlier(struct libprobe_results *earlier, const char *path,
                         const struct libprobe_results *results)
{
    struct libprobe_error error;
    libprobe_results_init(earlier);
    if (is_file(path) && !libprobe_results_read(earlier, path, &error) &&
        strstr(error.text, "newer format")) {
        fail("--save: will not replace %s: %s", path, error.text);
    }
    if (!same_text(earlier->runtime.identity, results->runtime.identity)) {
        libprobe_results_free(earlier);
    }
}

static bool finding_replaces(const struct libprobe_finding *finding,
                             const struct libprobe_finding *earlier)
{
    if (earlier->verdict == OMPT_PROBE_UNKNOWN || earlier->revision < finding->revision) {
        return true;
    }
    return finding->verdict != OMPT_PROBE_UNKNOWN && finding->revision == earlier->revision;
}

static void add_earlier(struct libprobe_results *part, const struct libprobe_results *earlier)
{
    for (size_t at = 0; at < earlier->finding_count; at++) {
        struct libprobe_finding *newer = libprobe_results_find(part, earlier->findings[at].id);
        /* That verdict goes with the library path of the set that it stands in. */
        if (same_text(earlier->findings[at].id, LIBPROBE_RUNTIME_NAME_PROBE) &&
            !same_text(earlier->offload.runtime_name, part->offload.runtime_name)) {
            if (newer) {
                continue;
            }
            part->offload.runtime_name = earlier->offload.runtime_name;
        }
        if (!newer) {
            APPEND(&lasting, part->findings, part->finding_count, earlier->findings[at]);
        } else if (!finding_replaces(newer, &earlier->findings[at])) {
            *newer = earlier->findings[at];
        }
    }
    part->callbacks = part->callbacks.count ? part->callbacks : earlier->callbacks;
    part->entry_points = part->entry_points.count ? part->entry_points : earlier->entry_points;
}

/* Chains the other compilers' sets behind this one, and merges its own compiler's into it. The
 * newest set comes first, so those that a full file loses are the oldest. */
static void join_earlier(struct libprobe_results *part, const struct libprobe_results *earlier)
{
    struct libprobe_results *last = part;
    size_t count = 1;
    for (const struct libprobe_results *set = earlier; set && *set->runtime.identity;
         set = set->next) {
        if (same_text(set->made_by, part->made_by) && set->language == part->language) {
            add_earlier(part, set);
        } else if (count++ < LIBPROBE_SET_LIMIT) {
            last = last->next = arena_allocate(&lasting, sizeof *last);
            *last = *set;
            last->next = NULL;
        }
    }
}

/* Host findings hold with any device or none, so they are kept apart from a device's. */
static struct libprobe_results part_of(const struct libprobe_results *results, bool for_device)
{
    struct libprobe_results nothing;
    struct libprobe_results part = *results;
    libprobe_results_init(&nothing);
    part.next = NULL;
    part.findings = NULL;
    part.finding_count = 0;
    for (size_t at = 0; at < results->finding_count; at++) {
        const struct libprobe_finding *finding = &results->findings[at];
        if (finding->origin == LIBPROBE_MEASURED &&
            libprobe_group_needs_device(finding->group) == for_device) {
            APPEND(&lasting, part.findings, part.finding_count, *finding);
        }
    }
    /* They describe the measuring compiler's header, which a tool that asks was not built with. */
    part.declarations = nothing.declarations;
    if (for_device) {
        part.callbacks = nothing.callbacks;
    } else {
        part.offload = nothing.offload;
    }
    return part;
}

static void store_part(const char *folder, struct libprobe_results *part, FILE *report)
{
    const char *device_kind = part->offload.device_kind;
    char name[LIBPROBE_FILE_NAME_SIZE];
    if (!libprobe_store_file_name(name, part->runtime.identity, part->code_style, device_kind,
                                  part->offload.library.identity)) {
        fail("--save: these results would have the invalid file name '%s'", name);
    }
    const char *path = FORMAT("%s/%s", folder, name);
    const char *totals = totals_text(part, NULL);

    struct libprobe_results earlier;
    struct output output;
    read_earlier(&earlier, path, part);
    join_earlier(part, &earlier);
    output_open(&output, path);
    libprobe_results_write(part, output.file);
    output_commit(&output);
    libprobe_results_free(&earlier);

    fprintf(report, "Saved %s with %s code%s: %s\n  in %s\n",
            printable(release_text(&part->runtime)),
            *part->made_by ? printable(part->made_by) : libprobe_code_style_name(part->code_style),
            *device_kind ? FORMAT(" on %s devices", device_kind) : "", totals, printable(path));
}

static void store_results(const char *folder, const struct libprobe_results *results, FILE *report)
{
    make_store_folder(folder);
    /* Without locks, as on some NFS mounts, the last of two saves wins, and its file is whole. */
    const int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0) {
        flock(lock, LOCK_EX);
    }

    struct libprobe_results part = part_of(results, false);
    store_part(folder, &part, report);
    part = part_of(results, true);
    if (*part.offload.device_kind && part.finding_count > 0) {
        store_part(folder, &part, report);
    }
    if (lock >= 0) {
        close(lock);
    }
}

static int refuse_without_tool(const struct libprobe_results *set)
{
    fprintf(stderr, "ompt-probe: nothing saved%s%s, as no OMPT tool could be started: %s\n",
            *set->made_by ? " for " : "", printable(set->made_by),
            printable(compiler_of(set)->reason));
    if (*set->advice) {
        fprintf(stderr, "%s\n", printable(set->advice));
    }
    return STATUS_NO_OMPT;
}

/* NULL if libprobe could use the set. */
static const char *why_useless(const struct libprobe_results *set)
{
    if (*set->repairs) {
        return "these results were measured with --repair, and are not the runtime's own";
    }
    if (!*set->runtime.identity) {
        return "these results name no shared runtime, so libprobe could never use them";
    }
    if (set->code_style != LIBPROBE_CODE_CLANG && set->code_style != LIBPROBE_CODE_GCC) {
        return "these results do not say whether the code was clang's or GCC's style";
    }
    return NULL;
}

int save_sets(const char *folder, const struct libprobe_results *sets)
{
    if (!compiler_of(sets)->tool_starts) {
        return refuse_without_tool(sets);
    }
    if (why_useless(sets)) {
        fail("--save: %s", why_useless(sets));
    }
    struct output output;
    output_open(&output, NULL);
    for (const struct libprobe_results *set = sets; set; set = set->next) {
        if (!compiler_of(set)->tool_starts) {
            refuse_without_tool(set);
        } else if (why_useless(set)) {
            fprintf(stderr, "ompt-probe: nothing saved for %s: %s\n", printable(set->made_by),
                    why_useless(set));
        } else {
            store_results(folder, set, output.file);
        }
    }
    output_commit(&output);
    return STATUS_DONE;
}
