#include "prelude.h"

#include "lines.h"
#include "names.h"
#include "source.h"
#include "store.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NULL without memory. */
static struct libprobe_source *add_source(struct libprobe_sources *sources, const char *name,
                                          ompt_probe_origin_t origin)
{
    const size_t name_size = strlen(name) + 1;
    struct libprobe_source *source = calloc(1, sizeof *source + name_size);
    if (!source) {
        sources->is_out_of_memory = true;
        return NULL;
    }
    source->origin = origin;
    libprobe_results_init(&source->sets);
    memcpy(source->name, name, name_size);
    *(sources->last ? &sources->last->next : &sources->first) = source;
    sources->last = source;
    return source;
}

void libprobe_add_text_source(struct libprobe_sources *sources, const char *text)
{
    struct libprobe_source *source =
        *text ? add_source(sources, "", OMPT_PROBE_FROM_ARGUMENT) : NULL;
    if (source) {
        libprobe_results_parse(&source->sets, text, strlen(text), &source->problem);
        sources->passed_in = sources->passed_in ? sources->passed_in : source;
    }
}

/* Whether there is such a file. */
static bool add_file_source(struct libprobe_sources *sources, const char *folder, const char *name,
                            ompt_probe_origin_t origin)
{
    char path[LIBPROBE_PATH_SIZE];
    if (!libprobe_join(path, sizeof path, folder, "/", name, NULL)) {
        return false;
    }
    const int descriptor = libprobe_open_file(path);
    const int cause = errno;
    if (descriptor < 0 && (cause == ENOENT || cause == ENOTDIR)) {
        return false;
    }
    struct libprobe_source *source = add_source(sources, path, origin);
    if (descriptor < 0) {
        libprobe_fail(source ? &source->problem : NULL, "%s", strerror(cause));
        return true;
    }
    char *text;
    size_t size;
    if (source && libprobe_read_descriptor(descriptor, LIBPROBE_RESULTS_SIZE_LIMIT, &text, &size,
                                           &source->problem)) {
        libprobe_results_adopt(&source->sets, text, size, &source->problem);
    }
    close(descriptor);
    return true;
}

static void add_store(struct libprobe_sources *sources, const struct libprobe_process *process,
                      const char *folder, ompt_probe_origin_t origin)
{
    const bool prefers_gcc = process->compilers.style == LIBPROBE_CODE_GCC;
    const enum libprobe_code_style styles[] = {
        prefers_gcc ? LIBPROBE_CODE_GCC : LIBPROBE_CODE_CLANG,
        prefers_gcc ? LIBPROBE_CODE_CLANG : LIBPROBE_CODE_GCC,
    };
    const char *identity = process->runtime.identity;
    for (size_t at = 0; at < LIBPROBE_COUNT(styles); at++) {
        char name[LIBPROBE_FILE_NAME_SIZE];
        const bool is_there = libprobe_store_file_name(name, identity, styles[at], "", "") &&
                              add_file_source(sources, folder, name, origin);
        if (*process->device_kind &&
            libprobe_store_file_name(name, identity, styles[at], process->device_kind,
                                     process->offload_library.identity)) {
            add_file_source(sources, folder, name, origin);
        }
        /* Installed results are of all probes, so the other style's would add next to nothing. */
        if (is_there && origin == OMPT_PROBE_FROM_INSTALLATION &&
            styles[at] == process->compilers.style) {
            return;
        }
    }
}

struct libprobe_sources libprobe_read_sources(const struct libprobe_process *process,
                                              const char *text)
{
    struct libprobe_sources sources = {0};
    char folder[LIBPROBE_PATH_SIZE];
    for (const char *rest = NULL; libprobe_next_path_store(&rest, folder);) {
        add_store(&sources, process, folder, OMPT_PROBE_FROM_PATH);
    }
    libprobe_add_text_source(&sources, text);
    if (libprobe_user_store(folder)) {
        add_store(&sources, process, folder, OMPT_PROBE_FROM_USER);
    }
    if (libprobe_installed_store(process->own_file, folder)) {
        add_store(&sources, process, folder, OMPT_PROBE_FROM_INSTALLATION);
    }
    return sources;
}

void libprobe_sources_free(struct libprobe_sources *sources)
{
    while (sources->first) {
        struct libprobe_source *source = sources->first;
        sources->first = source->next;
        libprobe_results_free(&source->sets);
        free(source);
    }
}
