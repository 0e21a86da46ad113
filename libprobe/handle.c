/* The public functions. */
#include "prelude.h"

#include "answers.h"
#include "devices.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Filled in on first use: it takes longer than all the rest, and few tools ask. */
struct libprobe_description {
    atomic_bool is_ready;
    struct libprobe_loaded loaded; /* where the library was last seen */
    ompt_probe_library_t view;
    struct libprobe_library library;
    char *path;
};

/* All answers for the process in one state. Reading them needs no lock. */
struct libprobe_snapshot {
    struct libprobe_snapshot *older;
    struct libprobe_answers answers;
    struct libprobe_description runtime, offload_library;
    char paths[][LIBPROBE_PATH_SIZE]; /* room for those two, since a query must not allocate */
};

struct ompt_probe {
    struct libprobe_snapshot *_Atomic current;
    struct libprobe_snapshot *snapshots; /* one for each state that the process has been in */
    const void *address;
    unsigned long long generation; /* the loader's, when `current` was last found right */
    const char *selected_device;   /* or NULL */
    char results[];                /* those passed in */
};

/*
 * Held to change a handle, and around each look at the loader's list. fork waits for it: a child
 * would otherwise inherit this lock, or the loader's own, from a thread that it does not have.
 */
static pthread_mutex_t loader_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_flag has_fork_handlers = ATOMIC_FLAG_INIT;

static void lock_loader(void)
{
    pthread_mutex_lock(&loader_lock);
}

static void unlock_loader(void)
{
    pthread_mutex_unlock(&loader_lock);
}

/* A NULL handle has answers that know nothing. */
static const struct libprobe_answers *answers_of(const ompt_probe_t *probe)
{
    static const struct libprobe_answers none = {.process.device_kind = ""};
    return probe ? &probe->current->answers : &none;
}

/* A library that is loaded again is the same, at whatever address. */
static bool same_loaded(const struct libprobe_loaded *left, const struct libprobe_loaded *right)
{
    return !left->program_headers == !right->program_headers &&
           strcmp(left->identity, right->identity) == 0;
}

static bool same_process(const struct libprobe_process *left, const struct libprobe_process *right)
{
    return same_loaded(&left->runtime, &right->runtime) &&
           same_loaded(&left->offload_library, &right->offload_library) &&
           libprobe_same_compilers(&left->compilers, &right->compilers) &&
           strcmp(left->runtime_name, right->runtime_name) == 0 &&
           strcmp(left->device_kind, right->device_kind) == 0;
}

/* No snapshot is freed before the handle, since callers may hold its texts. So a state that comes
 * again gets its earlier one. NULL without memory. */
static struct libprobe_snapshot *snapshot_for(ompt_probe_t *probe,
                                              const struct libprobe_process *process)
{
    for (struct libprobe_snapshot *known = probe->snapshots; known; known = known->older) {
        if (same_process(&known->answers.process, process)) {
            return known;
        }
    }
    struct libprobe_snapshot *snapshot = malloc(sizeof *snapshot + (2 * sizeof *snapshot->paths));
    if (!snapshot) {
        return NULL;
    }
    *snapshot = (struct libprobe_snapshot){.older = probe->snapshots,
                                           .runtime.path = snapshot->paths[0],
                                           .offload_library.path = snapshot->paths[1]};
    const char *overrides = secure_getenv("OMPT_PROBE_OVERRIDE");
    if (!libprobe_answers_make(&snapshot->answers, process,
                               libprobe_read_sources(process, probe->results),
                               overrides ? overrides : "")) {
        libprobe_answers_free(&snapshot->answers);
        free(snapshot);
        return NULL;
    }
    probe->snapshots = snapshot;
    return snapshot;
}

/* Returns as ompt_probe_refresh does. */
static int look_again(ompt_probe_t *probe, unsigned long long generation)
{
    struct libprobe_process process;
    libprobe_scan_process(&process, probe->address);
    if (probe->selected_device) {
        process.device_kind = probe->selected_device;
    }
    struct libprobe_snapshot *snapshot = snapshot_for(probe, &process);
    if (!snapshot) {
        return -1;
    }
    snapshot->runtime.loaded = process.runtime;
    snapshot->offload_library.loaded = process.offload_library;
    probe->generation = generation;
    return atomic_exchange(&probe->current, snapshot) != snapshot;
}

static int refresh_for_device(ompt_probe_t *probe, const char *device_kind)
{
    const int callers_errno = errno;
    lock_loader();
    const unsigned long long generation = libprobe_loader_generation();
    const bool is_current = probe->snapshots && !device_kind && probe->generation == generation;
    probe->selected_device = device_kind ? device_kind : probe->selected_device;
    const int outcome = is_current ? 0 : look_again(probe, generation);
    unlock_loader();
    errno = callers_errno;
    return outcome;
}

ompt_probe_t *ompt_probe_open(const void *address, const char *results)
{
    const int callers_errno = errno;
    if (!atomic_flag_test_and_set(&has_fork_handlers)) {
        pthread_atfork(lock_loader, unlock_loader, unlock_loader);
    }
    const size_t size = results ? strlen(results) + 1 : 1;
    ompt_probe_t *probe = calloc(1, sizeof *probe + size);
    if (probe) {
        probe->address = address;
        memcpy(probe->results, results ? results : "", size);
    }
    if (probe && refresh_for_device(probe, NULL) < 0) {
        free(probe);
        probe = NULL;
    }
    errno = callers_errno;
    return probe;
}

void ompt_probe_close(ompt_probe_t *probe)
{
    while (probe && probe->snapshots) {
        struct libprobe_snapshot *snapshot = probe->snapshots;
        probe->snapshots = snapshot->older;
        libprobe_answers_free(&snapshot->answers);
        free(snapshot);
    }
    free(probe);
}

int ompt_probe_refresh(ompt_probe_t *probe)
{
    return probe ? refresh_for_device(probe, NULL) : -1;
}

int ompt_probe_select_device(ompt_probe_t *probe, const char *kind)
{
    const char *known = kind ? libprobe_device_kind_named(kind) : NULL;
    return probe && known ? refresh_for_device(probe, known) : -1;
}

static const struct libprobe_answer *answer_for(const ompt_probe_t *probe, const char *id)
{
    static const struct libprobe_answer no_handle = {
        .reason = "the handle is NULL", .workaround = "", .source = ""};
    static const struct libprobe_answer no_such_probe = {
        .reason = "no probe of this id is known, and no results for this runtime have one",
        .workaround = "",
        .source = ""};
    if (!probe) {
        return &no_handle;
    }
    const struct libprobe_answer *answer = id ? libprobe_answers_find(answers_of(probe), id) : NULL;
    return answer ? answer : &no_such_probe;
}

ompt_probe_verdict_t ompt_probe_query(const ompt_probe_t *probe, const char *id)
{
    return answer_for(probe, id)->verdict;
}

const char *ompt_probe_reason(const ompt_probe_t *probe, const char *id)
{
    return answer_for(probe, id)->reason;
}

const char *ompt_probe_workaround(const ompt_probe_t *probe, const char *id)
{
    return answer_for(probe, id)->workaround;
}

ompt_probe_origin_t ompt_probe_origin(const ompt_probe_t *probe, const char *id)
{
    return answer_for(probe, id)->origin;
}

const char *ompt_probe_origin_file(const ompt_probe_t *probe, const char *id)
{
    return answer_for(probe, id)->source;
}

const char *ompt_probe_origin_name(ompt_probe_origin_t origin)
{
    static const char *const names[] = {"none",   "override", "path",        "argument",
                                        "preset", "user",     "installation"};
    return names[(size_t)origin < LIBPROBE_COUNT(names) ? origin : OMPT_PROBE_FROM_NOWHERE];
}

size_t ompt_probe_count(const ompt_probe_t *probe)
{
    return answers_of(probe)->count;
}

const char *ompt_probe_id(const ompt_probe_t *probe, size_t index)
{
    const struct libprobe_answers *answers = answers_of(probe);
    return index < answers->count ? answers->rows[index].id : NULL;
}

static struct libprobe_table table_for(const struct libprobe_answers *answers,
                                       ompt_probe_table_t table)
{
    if (table == OMPT_PROBE_CALLBACKS) {
        return answers->callbacks;
    }
    if (table == OMPT_PROBE_ENTRY_POINTS) {
        return answers->entry_points;
    }
    /* They belong to the compiler that the tool was built with, so they hold on any runtime. */
    if (table == OMPT_PROBE_DECLARATIONS && answers->sources.passed_in) {
        return answers->sources.passed_in->sets.declarations;
    }
    return (struct libprobe_table){0};
}

int ompt_probe_capability(const ompt_probe_t *probe, ompt_probe_table_t table, const char *name)
{
    static const char prefix[] = "ompt_callback_";
    /* Parts of the names that a device's lookup function finds. */
    static const char *const of_devices[] = {"_trace", "_record",           "_buffer",
                                             "_time",  "_device_num_procs", NULL};
    const struct libprobe_answers *answers = answers_of(probe);
    if (!name || (table == OMPT_PROBE_ENTRY_POINTS && !answers->has_device_entry_points &&
                  libprobe_contains_any(name, of_devices))) {
        return -1;
    }
    if (table == OMPT_PROBE_CALLBACKS && libprobe_starts_with(name, prefix)) {
        name += strlen(prefix);
    }
    struct libprobe_table rows = table_for(answers, table);
    const struct libprobe_capability *row = libprobe_table_find(&rows, name);
    return row ? row->value : -1;
}

const char *ompt_probe_capability_name(const ompt_probe_t *probe, ompt_probe_table_t table,
                                       size_t index)
{
    struct libprobe_table rows = table_for(answers_of(probe), table);
    return index < rows.count ? rows.rows[index].name : NULL;
}

static const ompt_probe_library_t *described(struct libprobe_description *description)
{
    if (!atomic_load(&description->is_ready)) {
        const int callers_errno = errno;
        struct libprobe_library *library = &description->library;
        lock_loader();
        if (!atomic_load(&description->is_ready) && description->loaded.program_headers) {
            library->path = description->path;
            memcpy(library->identity, description->loaded.identity, sizeof library->identity);
            libprobe_describe_loaded(description->loaded.program_headers, description->path,
                                     library);
            description->view = (ompt_probe_library_t){library->path,        library->identity,
                                                       library->vendor,      library->release_min,
                                                       library->release_max, library->evidence};
        }
        atomic_store(&description->is_ready, true);
        unlock_loader();
        errno = callers_errno;
    }
    return description->view.path ? &description->view : NULL;
}

const ompt_probe_library_t *ompt_probe_runtime(const ompt_probe_t *probe)
{
    return probe ? described(&probe->current->runtime) : NULL;
}

const ompt_probe_library_t *ompt_probe_offload_runtime(const ompt_probe_t *probe)
{
    return probe ? described(&probe->current->offload_library) : NULL;
}

const char *ompt_probe_code_style(const ompt_probe_t *probe)
{
    return libprobe_code_style_name(answers_of(probe)->compilers.style);
}

const char *ompt_probe_compiler(const ompt_probe_t *probe, size_t index)
{
    const struct libprobe_used_compilers *compilers = &answers_of(probe)->compilers;
    return index < compilers->count ? compilers->items[index].name : NULL;
}

const char *ompt_probe_device_kind(const ompt_probe_t *probe)
{
    return answers_of(probe)->process.device_kind;
}
