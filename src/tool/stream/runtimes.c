/*
 * Tells which OpenMP runtimes the program's calls really go to. A runtime without OMPT never calls
 * us, and one that lacks an entry leaves it to the next that is loaded.
 */
#include "stream.h"

#include "tool/dynamic_section.h"

#include <errno.h>
#include <pthread.h>

struct bindings {
    const void *runtime; /* its dynamic section */
    const char *prefix;
    char *names; /* with blanks between, as many as an event's name holds */
};

static bool is_runtime(struct loaded_object object)
{
    return export_named(object, "omp_get_thread_num") != NULL &&
           (export_named(object, "GOMP_parallel") || export_named(object, "__kmpc_fork_call"));
}

/* A runtime's calls of entries that it defines itself do not count. */
static void note_binding(const struct import *import, void *context)
{
    const struct bindings *bindings = context;
    if (import->symbol->st_shndx != SHN_UNDEF || !has_prefix(import->name, bindings->prefix) ||
        object_at(*import->slot).dynamic != bindings->runtime) {
        return;
    }
    size_t used = strlen(bindings->names);
    const size_t length = strlen(import->name);
    if (used + 1 + length < EVENT_NAME_SIZE && strstr(bindings->names, import->name) == NULL) {
        if (used > 0) {
            bindings->names[used++] = ' ';
        }
        memcpy(bindings->names + used, import->name, length + 1);
    }
}

static void tell_runtime(const struct link_map *runtime)
{
    static const char *const prefixes[] = {"GOMP_", "__kmpc_", "omp_"};
    struct message message = {.event.type = WATCH_runtime};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        visit_all_imports(note_binding,
                          &(struct bindings){runtime->l_ld, prefixes[i], message.event.name});
    }
    if (message.event.name[0] != '\0' && writer_connect(false)) {
        tell_about(&message, runtime->l_ld);
    }
}

void tell_runtimes(void)
{
    for (const struct link_map *map = first_loaded(); map != NULL; map = map->l_next) {
        if (is_runtime(object_of_map(map))) {
            tell_runtime(map);
        }
    }
}

/* No library is unloaded while dl_iterate_phdr runs. */
static int tell_runtimes_under_lock(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)object, (void)size, (void)context;
    tell_runtimes();
    return 1;
}

/* The process may be killed later, or end by _exit. */
static int create_thread_for_libgomp(pthread_t *thread, const pthread_attr_t *attributes,
                                     void *(*run)(void *), void *argument)
{
    static atomic_flag has_told = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_told)) {
        dl_iterate_phdr(tell_runtimes_under_lock, NULL);
    }
    return pthread_create(thread, attributes, run, argument);
}

void watch_libgomp(void)
{
    const struct redirection creation = {"pthread_create", (tool_function)create_thread_for_libgomp,
                                         false};
    for (const struct link_map *map = first_loaded(); map != NULL; map = map->l_next) {
        if (has_prefix(soname_of(object_of_map(map)), "libgomp")) {
            redirect_imports(object_of_map(map), creation);
        }
    }
}

static void note_offloading(const struct import *import, void *offloads)
{
    *(bool *)offloads |=
        import->symbol->st_shndx == SHN_UNDEF && has_prefix(import->name, "__tgt_register_lib");
}

/* libomp has no thread when it has finalized its tool, until it is used again. In MPC, the same
 * question would start the runtime anew. */
static enum restart restart_of_runtime(void)
{
    for (const struct link_map *map = first_loaded(); map && is_finalized; map = map->l_next) {
        const enum place place = place_of(map->l_ld);
        int (*count_threads)(void *source);
        if (place == PLACE_RUNTIME || place == PLACE_UNCLEAR) {
            *(const void **)&count_threads =
                export_named(object_of_map(map), "__kmpc_global_num_threads");
            if (count_threads == NULL || !runs_on_libomp) {
                return RESTART_UNKNOWN;
            }
            return count_threads(NULL) > 0 ? RESTART_SEEN : RESTART_NONE;
        }
    }
    return RESTART_NONE;
}

__attribute__((destructor)) static void tell_unloading(void)
{
    const int saved_errno = errno;
    bool offloads = false;
    if (is_idle_fork) {
        return;
    }
    tell_runtimes();
    if (tool.lookup != NULL) {
        visit_all_imports(note_offloading, &offloads);
        writer_send(&(struct message){
            .event = {.type = WATCH_unload, .count = offloads, .value = restart_of_runtime()}});
    }
    errno = saved_errno;
}
