#include "next_tool.h"

#include "dynamic_section.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ARCHER "libarcher.so"
#define RUNTIME_ROUTINE "omp_get_thread_num"

struct tool_search {
    unsigned omp_version;
    const char *runtime_version;
};

static char tool_load_error[512];

void tell_load_error(const char *speaker)
{
    static atomic_flag has_told = ATOMIC_FLAG_INIT;
    if (tool_load_error[0] != '\0' && !atomic_flag_test_and_set(&has_told)) {
        dprintf(STDERR_FILENO, "%s: a tool in OMP_TOOL_LIBRARIES cannot be loaded: %s\n", speaker,
                tool_load_error);
    }
}

static tool_starter *last_asked;

static tool_starter *starter_in(void *library)
{
    tool_starter *starter;
    void *symbol = dlsym(library, "ompt_start_tool");
    *(void **)&starter = symbol;
    return object_at(symbol).dynamic != object_at(tool_load_error).dynamic ? starter : NULL;
}

tool_starter *overtaken_starter(void)
{
    return starter_in(RTLD_DEFAULT);
}

tool_starter *overtaken_layer(void)
{
    tool_starter *first = overtaken_starter();
    const void *mark = dlsym(RTLD_DEFAULT, "ompt_layer_mark");
    return mark && object_at(mark).dynamic == object_at(*(void **)&first).dynamic ? first : NULL;
}

/* A repair layer that the tool has called gives the runtime an initializer of its own. */
const void *found_tool_code(const struct tool_start *start)
{
    return start->data.value == LAYER_MARK ? *(void **)&last_asked
                                           : *(void *const *)&start->initialize;
}

static struct tool_start *ask_starter(void *library, const struct tool_search *search)
{
    last_asked = starter_in(library);
    return last_asked ? last_asked(search->omp_version, search->runtime_version) : NULL;
}

/* A library that declines is unloaded, as the runtime would do. */
static struct tool_start *ask_library(void *library, const struct tool_search *search)
{
    if (library == NULL) {
        return NULL;
    }
    struct tool_start *start = ask_starter(library, search);
    if (start == NULL) {
        dlclose(library);
    }
    return start;
}

static struct tool_start *ask_first_symbol(const struct tool_search *search)
{
    return ask_starter(RTLD_DEFAULT, search);
}

static struct tool_start *ask_next_symbol(const struct tool_search *search)
{
    return ask_starter(RTLD_NEXT, search);
}

/* A plugin that brings in the runtime, such as a Python module, can also bring in a tool that the
 * runtime sees and RTLD_NEXT does not. It is the first object that leads to the runtime. */
static struct tool_start *ask_plugin(const struct tool_search *search)
{
    if (dlsym(RTLD_DEFAULT, RUNTIME_ROUTINE) != NULL) {
        return NULL;
    }
    for (const struct link_map *object = first_loaded()->l_next; object; object = object->l_next) {
        if (symbol_in(object->l_name, RUNTIME_ROUTINE) != NULL) {
            return ask_library(dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD), search);
        }
    }
    return NULL;
}

/* The runtime's own search path holds its folder, and ours does not. */
static void *open_in_path_of(void *runtime, const char *name)
{
    void *library = NULL;
#ifdef __GLIBC__
    Dl_serinfo size;
    Dl_serinfo *folders =
        dlinfo(runtime, RTLD_DI_SERINFOSIZE, &size) ? NULL : malloc(size.dls_size);
    if (folders == NULL) {
        return NULL;
    }
    *folders = size;
    const unsigned count = dlinfo(runtime, RTLD_DI_SERINFO, folders) ? 0 : folders->dls_cnt;
    const Dl_serpath *folder = folders->dls_serpath;
    for (unsigned i = 0; i < count && library == NULL; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder[i].dls_name, name);
        library = dlopen(path, RTLD_LAZY);
    }
    free(folders);
#else
    (void)runtime;
    (void)name;
#endif
    return library;
}

/* The version's text lies in the runtime. */
static void *open_as_runtime(const char *name, const struct tool_search *search)
{
    const char *path = strchr(name, '/') ? NULL : object_at(search->runtime_version).path;
    void *runtime = path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *library = runtime ? open_in_path_of(runtime, name) : NULL;
    if (runtime != NULL) {
        dlclose(runtime);
    }
    return library ? library : dlopen(name, RTLD_LAZY);
}

static struct tool_start *ask_listed_libraries(const struct tool_search *search)
{
    struct tool_start *start = NULL;
    const char *list = getenv("OMP_TOOL_LIBRARIES");
    char *names = strdup(list ? list : "");
    char *rest = names;
    while (rest != NULL && start == NULL) {
        const char *name = strsep(&rest, ":");
        void *library = name[0] != '\0' ? open_as_runtime(name, search) : NULL;
        if (library == NULL && name[0] != '\0' && tool_load_error[0] == '\0') {
            snprintf(tool_load_error, sizeof tool_load_error, "%s", dlerror());
        }
        start = ask_library(library, search);
    }
    free(names);
    return start;
}

/* LLVM's last resort. Archer declines unless the program runs under ThreadSanitizer. */
static struct tool_start *ask_archer(const struct tool_search *search)
{
    const bool is_sanitized = dlsym(RTLD_DEFAULT, "__tsan_init") != NULL;
    return is_sanitized ? ask_library(open_as_runtime(ARCHER, search), search) : NULL;
}

static struct tool_start *(*const search_steps[])(const struct tool_search *) = {
    ask_first_symbol, ask_next_symbol, ask_plugin, ask_listed_libraries, ask_archer};

enum {
    SEARCH_STEPS = sizeof search_steps / sizeof *search_steps
};

static bool is_searching;

bool is_searching_for_tool(void)
{
    return is_searching;
}

static struct tool_start *continue_search(size_t *step, const struct tool_search *search)
{
    struct tool_start *start = NULL;
    while (start == NULL && *step < SEARCH_STEPS) {
        start = search_steps[(*step)++](search);
    }
    *step = SEARCH_STEPS;
    return start;
}

struct tool_start *start_next_tool(bool is_ahead, unsigned omp_version, const char *runtime_version)
{
    static const char *searched_in_vain;
    static size_t step;
    const struct tool_search search = {omp_version, runtime_version};
    if (is_searching) {
        return continue_search(&step, &search);
    }
    /* A runtime that got no tool from us goes on to OMP_TOOL_LIBRARIES, and finds us again. */
    if (searched_in_vain != NULL && searched_in_vain == runtime_version) {
        return NULL;
    }
    step = is_ahead ? 0 : 1;
    is_searching = true;
    struct tool_start *start = continue_search(&step, &search);
    is_searching = false;
    searched_in_vain = start ? NULL : runtime_version;
    return start;
}
