#include "stored.h"

#include "command/findings.h"
#include "engine/build/native_code.h"
#include "engine/selection.h"
#include "libprobe/runtime_name.h"
#include "libprobe/store.h"

static int worth_of(const struct libprobe_finding *finding)
{
    if (finding == NULL) {
        return 0;
    }
    if (finding->verdict == OMPT_PROBE_UNKNOWN) {
        return 1;
    }
    return is_outdated(finding) ? 2 : 3;
}

void complete_set(struct libprobe_results *set, const struct libprobe_results *const *others,
                  size_t count, const char *only, const char *reason)
{
    const struct words ids = select_ids(only, "--only", NULL);
    const struct libprobe_results own = *set;
    set->finding_count = 0;
    for (size_t i = 0; i < ids.count; i++) {
        const struct libprobe_finding *best = libprobe_results_find(&own, ids.items[i]);
        for (const struct libprobe_results *const *other = others; other < others + count;
             other++) {
            const struct libprobe_finding *finding = libprobe_results_find(*other, ids.items[i]);
            if (worth_of(finding) > worth_of(best) &&
                same_text((*other)->runtime.identity, set->runtime.identity) &&
                (!finding->depends_on_compiler || same_text((*other)->made_by, set->made_by))) {
                best = finding;
            }
        }
        const struct probe *probe = catalogue_find_probe(ids.items[i]);
        struct libprobe_finding *added = add_finding(set, probe);
        added->reason = can_measure_in(set->language, probe) ? reason : NO_FORTRAN_SCENARIO;
        *added = best ? *best : *added;
    }
}

static void add_matching(struct history *matching, struct history store,
                         const struct application *application)
{
    const char *device_kind = libprobe_device_kind_in_use(application->device_code.kinds);
    for (size_t i = 0; i < store.count; i++) {
        const struct libprobe_results *set = store.sets[i];
        const struct libprobe_offload *offload = &set->offload;
        const bool fits_device =
            !*offload->device_kind ||
            (same_text(offload->device_kind, device_kind) &&
             same_text(offload->library.identity, application->offload_library.identity));
        if (fits_device && !*set->repairs &&
            same_text(set->runtime.identity, application->runtime.identity)) {
            APPEND(&lasting, matching->sets, matching->count, set);
        }
    }
}

/* In the order in which libprobe asks them. */
static struct history sets_in_stores(const struct application *application)
{
    struct history matching = {0};
    char folder[LIBPROBE_PATH_SIZE];
    for (const char *rest = NULL; libprobe_next_path_store(&rest, folder);) {
        add_matching(&matching, read_history(folder), application);
    }
    if (libprobe_user_store(folder)) {
        add_matching(&matching, read_history(folder), application);
    }
    add_matching(&matching, *installed_history(), application);
    return matching;
}

bool take_stored_set(struct libprobe_results *set, const struct application *application,
                     const char *compiler, const char *only)
{
    const struct history stored = sets_in_stores(application);
    struct libprobe_offload offload = set->offload;
    for (size_t i = stored.count; i-- > 0;) {
        if (*stored.sets[i]->offload.device_kind) {
            offload = stored.sets[i]->offload;
            offload.library = application->offload_library;
        } else if (*compiler && same_text(stored.sets[i]->made_by, compiler)) {
            *set = *stored.sets[i];
        }
    }
    if (set->store == NULL) {
        return false;
    }
    set->runtime = application->runtime;
    set->offload = offload;
    set->compilers[set->language].command = compiler;
    complete_set(set, stored.sets, stored.count, only, "the stored results lack it");
    struct libprobe_finding *by_path = libprobe_results_find(set, LIBPROBE_RUNTIME_NAME_PROBE);
    if (by_path != NULL) {
        by_path->verdict = OMPT_PROBE_UNKNOWN;
        by_path->reason = "it depends on the library path, so no stored result tells";
    }
    return true;
}
