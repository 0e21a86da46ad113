#include "native_code.h"

#include "base/files.h"
#include "base/workspace.h"
#include "engine/bundle.h"
#include "engine/sources.h"

#include <string.h>

enum {
    TWIN_SIZE_LIMIT = 1 << 20
};

const char *fortran_twin(const char *file)
{
    return FORMAT("%.*s.f90", (int)(strlen(file) - strlen(".c")), file);
}

static bool has_twin(const struct run *run)
{
    const char *twin = fortran_twin(source_file(&run->source));
    const char *name = FORMAT("scenario_%s", run_scenario(run));
    const char *text = is_file(twin) ? in_lower_case(read_text(twin, TWIN_SIZE_LIMIT, NULL)) : "";
    return words_contain(words_of_list(text, " \t\r\n(&"), name);
}

/* Users' files and the others of ours were written as C, and need not be valid C++. */
static bool is_written_for_cxx(const struct run *run)
{
    size_t count;
    const struct probe *const *probes = catalogue_probes(&count);
    if (same_text(run->name, HOST_CONTROL)) {
        return true;
    }
    for (size_t i = 0; run->source.folder != NULL && i < count; i++) {
        if (probes[i]->depends_on_compiler && same_text(probes[i]->source.file, run->source.file)) {
            return true;
        }
    }
    return false;
}

bool is_native(enum libprobe_language language, const struct run *run)
{
    return (language == LIBPROBE_CXX && is_written_for_cxx(run)) ||
           (language == LIBPROBE_FORTRAN && has_twin(run));
}

/* What depends on the runtime alone is measured with C code in a Fortran program. But one compiler
 * cannot link another's code for a device. */
bool can_measure_in(enum libprobe_language language, const struct probe *probe)
{
    if (language != LIBPROBE_FORTRAN) {
        return true;
    }
    if (!probe->depends_on_compiler) {
        return probe_group(probe) == GROUP_HOST;
    }
    for (size_t i = 0; i < PROBE_RUN_LIMIT && probe->runs[i] != NULL; i++) {
        if (!is_added_sweep(probe->runs[i], probe) && !has_twin(probe->runs[i])) {
            return false;
        }
    }
    return true;
}

static struct words cxx_source(const struct toolchain *toolchain, struct words files,
                               bool for_offload)
{
    const char *path = workspace_file("scenarios", ".cc");
    FILE *file = create_file(path);
    fprintf(file, "#define PROBE_SCENARIO\n%s#include <omp.h>\nextern \"C\" {\n",
            for_offload ? "#define PROBE_OFFLOAD\n" : "");
    for (size_t i = 0; i < files.count; i++) {
        write_include(file, files.items[i]);
    }
    fputs("}\n", file);
    close_file(file, path);
    return CHAINED(toolchain_compile_flags(toolchain), WORDS("-c", path));
}

/* A line of Fortran is too short for a path, so the folders are named with -I. */
static struct words fortran_source(const struct toolchain *toolchain, struct words files)
{
    const char *path = workspace_file("scenarios", ".f90");
    struct words arguments = CHAINED(toolchain->openmp_flags);
    struct words included = {0};
    if (strstr(toolchain->version, "flang") != NULL) {
        /* Its default is OpenMP 3.1. This comes before the user's flags, which can overrule it. */
        words_add(&arguments, "-fopenmp-version=50");
    }
    words_add(&included, source_path("probes/languages/scenario.f90"));
    for (size_t i = 0; i < files.count; i++) {
        words_add(&included, fortran_twin(files.items[i]));
    }
    FILE *file = create_file(path);
    for (size_t i = 0; i < included.count; i++) {
        fprintf(file, "include \"%s\"\n", base_name(included.items[i]));
        words_add_new(&arguments, FORMAT("-I%s", folder_name(included.items[i])));
    }
    close_file(file, path);
    return CHAINED(arguments, toolchain->cflags, WORDS("-O0", "-w", "-c", path));
}

struct words native_source(const struct compiler *compiler, struct words files, bool for_offload)
{
    return compiler->language == LIBPROBE_CXX ? cxx_source(&compiler->toolchain, files, for_offload)
                                              : fortran_source(&compiler->toolchain, files);
}
