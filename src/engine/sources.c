#include "sources.h"

#include "base/files.h"
#include "base/workspace.h"

#include <string.h>

/* From the program's folder to the data folder, so that an installation can be moved. */
#ifdef HAVE_DATA_PATH_H
#include "engine/data_path.h"
#else
#define DATA_FROM_PROGRAM "../share/ompt-probe"
#endif

static bool holds_sources(const char *folder)
{
    return is_file(FORMAT("%s/probes/harness/probe.h", folder));
}

static const char *find_sources(bool for_probes)
{
    const char *named = variable_value("OMPT_PROBE_SOURCES");
    if (named != NULL) {
        if (!holds_sources(named)) {
            fail("OMPT_PROBE_SOURCES names %s, which has no probes/harness/probe.h", named);
        }
        /* It may be a copy of probes/ alone. */
        if (for_probes || is_folder(FORMAT("%s/libprobe", named))) {
            return named;
        }
    }
    /* In a build folder, a link beside the program leads to the source tree. */
    const char *home = folder_name(own_program());
    const char *linked = FORMAT("%s/ompt-probe-sources", home);
    const char *installed = FORMAT("%s/%s", home, DATA_FROM_PROGRAM);
    if (!holds_sources(linked) && !holds_sources(installed)) {
        fail("the probes' sources are not in %s; install them, or set OMPT_PROBE_SOURCES",
             installed);
    }
    return holds_sources(linked) ? linked : installed;
}

const char *source_path(const char *relative)
{
    const char *root = real_path(find_sources(strncmp(relative, "probes", strlen("probes")) == 0));
    /* A vendored copy has the folders of src/ at its top. */
    if (strncmp(relative, "src/", strlen("src/")) == 0 && !is_folder(FORMAT("%s/src", root))) {
        relative += strlen("src/");
    }
    return FORMAT("%s/%s", root, relative);
}

struct words include_flags(void)
{
    return CHAINED(WORDS(FORMAT("-I%s", source_path("probes/harness")),
                         FORMAT("-I%s", source_path("src/")), FORMAT("-I%s", source_path(""))));
}

const char *source_file(const struct source *source)
{
    return source->folder
               ? source_path(FORMAT("probes/%s/%s", source->folder, base_name(source->file)))
               : source->file;
}

/* #include has no escapes, so a path that would need one is reached through a link. */
void write_include(FILE *file, const char *path)
{
    if (strpbrk(path, "\"\\\r\n?") != NULL) {
        const char *link = workspace_file("sources", "");
        make_link(folder_name(path), link);
        path = FORMAT("%s/%s", base_name(link), base_name(path));
    }
    fprintf(file, "#include \"%s\"\n", path);
}
