#include "places.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

/* An object with the addresses that it spans. */
struct extent {
    struct loaded_object object;
    uintptr_t start;
    uintptr_t end;
};

/* Of the program and its runtimes, in which nearly all addresses of events lie. */
static struct extent extents[PLACE_ELSEWHERE];

static bool extent_holds(const struct extent *extent, const void *address)
{
    return (uintptr_t)address >= extent->start && (uintptr_t)address < extent->end;
}

struct extent_search {
    const void *address; /* NULL for the first that is visited, which is the program */
    struct extent found;
};

static int visit_object(struct dl_phdr_info *object, size_t size, void *context)
{
    struct extent_search *search = (struct extent_search *)context;
    struct extent extent = {{object->dlpi_name, object->dlpi_addr, NULL}, UINTPTR_MAX, 0};
    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        const uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD) {
            extent.start = start < extent.start ? start : extent.start;
            extent.end = start + segment->p_memsz;
        } else if (segment->p_type == PT_DYNAMIC) {
            extent.object.dynamic = (const void *)start; /* NOLINT(performance-no-int-to-ptr) */
        }
    }
    if (search->address != NULL && !extent_holds(&extent, search->address)) {
        return 0;
    }
    search->found = extent;
    return 1;
}

/* dladdr would wait for a dlopen whose constructor has started the region that we are in. */
static struct extent extent_at(const void *address)
{
    struct extent_search search = {address, {{NULL, 0, NULL}, 0, 0}};
    dl_iterate_phdr(visit_object, &search);
    return search.found;
}

struct loaded_object object_at(const void *address)
{
    struct loaded_object object = {NULL, 0, NULL};
    if (extent_holds(&extents[PLACE_PROGRAM], address)) {
        return extents[PLACE_PROGRAM].object;
    }
#ifdef DLFO_STRUCT_HAS_EH_DBASE
    struct dl_find_object found;
    if (_dl_find_object((void *)address, &found) == 0) {
        object.path = found.dlfo_link_map->l_name;
        object.bias = found.dlfo_link_map->l_addr;
        object.dynamic = found.dlfo_link_map->l_ld;
    }
    return object;
#else
    for (int place = PLACE_RUNTIME; place < PLACE_ELSEWHERE; place++) {
        if (extent_holds(&extents[place], address)) {
            return extents[place].object;
        }
    }
    return address ? extent_at(address).object : object;
#endif
}

const void *symbol_in(const char *path, const char *name)
{
    void *library = path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    const void *symbol = library ? dlsym(library, name) : NULL;
    if (library != NULL) {
        dlclose(library);
    }
    /* The program's next dlerror is not to find ours. */
    dlerror();
    return symbol;
}

/* dlsym does not see a libomptarget that came with a plugin, such as a Python module. */
static int visit_if_offload_runtime(struct dl_phdr_info *object, size_t size, void *context)
{
    return strstr(object->dlpi_name, "/libomptarget.so") ? visit_object(object, size, context) : 0;
}

static struct extent offload_runtime_extent(void)
{
    struct extent_search search = {dlsym(RTLD_DEFAULT, "__tgt_register_lib"),
                                   {{NULL, 0, NULL}, 0, 0}};
    dl_iterate_phdr(search.address ? visit_object : visit_if_offload_runtime, &search);
    return search.found;
}

/* A runtime may keep its version in another library, or on the heap. */
void find_places(const void *in_runtime)
{
    const void *routine = dlsym(RTLD_DEFAULT, "omp_get_thread_num");
    struct extent runtime = extent_at(in_runtime ? in_runtime : routine);
    if (routine != NULL && !extent_holds(&runtime, routine) &&
        !extent_holds(&runtime, symbol_in(runtime.object.path, "omp_get_thread_num"))) {
        runtime = extent_at(routine);
    }
    extents[PLACE_PROGRAM] = extent_at(NULL);
    extents[PLACE_RUNTIME] = runtime;
    extents[PLACE_OFFLOAD_RUNTIME] = offload_runtime_extent();
}

enum place place_of(const void *code)
{
    if (code == NULL) {
        return PLACE_NULL;
    }
    const bool in_program = extent_holds(&extents[PLACE_PROGRAM], code);
    if (extent_holds(&extents[PLACE_RUNTIME], code)) {
        return in_program ? PLACE_UNCLEAR : PLACE_RUNTIME;
    }
    if (extent_holds(&extents[PLACE_OFFLOAD_RUNTIME], code)) {
        return in_program ? PLACE_UNCLEAR : PLACE_OFFLOAD_RUNTIME;
    }
    return in_program ? PLACE_PROGRAM : PLACE_ELSEWHERE;
}

const char *path_of_place(enum place place)
{
    const char *path = place < PLACE_ELSEWHERE ? extents[place].object.path : NULL;
    const bool is_program = path != NULL && extents[place].start == extents[PLACE_PROGRAM].start;
    return is_program ? "/proc/self/exe" : path;
}

const void *address_in_runtime(void)
{
    return extents[PLACE_RUNTIME].end ? (const void *)extents[PLACE_RUNTIME].start : NULL;
}
