/* The parts of results, and their names. */
#include "prelude.h"

#include "fields.h"
#include "names.h"
#include "results.h"

#include <string.h>

static const char *const style_names[] = {"unknown", "clang", "gcc", "both", NULL};
const char *const libprobe_language_names[] = {"c", "cxx", "fortran", NULL};
static const char *const verdict_names[] = {"unknown", "absent", "present", "not_applicable", NULL};
static const char *const origin_names[] = {"measured", "preset", NULL};

#define AT(structure, member)                                \
    .offset = offsetof(struct libprobe_##structure, member), \
    .size = sizeof(((struct libprobe_##structure *)NULL)->member)
#define PART(member) offsetof(struct libprobe_results, member)

static const struct libprobe_field library_fields[] = {
    {"identity", LIBPROBE_FIELD_BUFFER, AT(library, identity)},
    {"vendor", LIBPROBE_FIELD_BUFFER, AT(library, vendor)},
    {"release_min", LIBPROBE_FIELD_NUMBER, AT(library, release_min)},
    {"release_max", LIBPROBE_FIELD_NUMBER, AT(library, release_max)},
    {"evidence", LIBPROBE_FIELD_BUFFER, AT(library, evidence)},
    {"path", LIBPROBE_FIELD_TEXT, AT(library, path)},
    {0},
};

static const struct libprobe_field run_fields[] = {
    {"code", LIBPROBE_FIELD_CHOICE, AT(results, code_style), .names = style_names},
    {"language", LIBPROBE_FIELD_CHOICE, AT(results, language), .names = libprobe_language_names},
    {"compiler", LIBPROBE_FIELD_BUFFER, AT(results, made_by)},
    {"start_files", LIBPROBE_FIELD_BUFFER, AT(results, start_files)},
    {"reported_version", LIBPROBE_FIELD_TEXT, AT(results, reported_version)},
    {"repairs", LIBPROBE_FIELD_TEXT, AT(results, repairs)},
    {"advice", LIBPROBE_FIELD_TEXT, AT(results, advice)},
    {0},
};

static const struct libprobe_field compiler_fields[] = {
    {"command", LIBPROBE_FIELD_TEXT, AT(compiler, command)},
    {"version", LIBPROBE_FIELD_TEXT, AT(compiler, version)},
    {"user_flags", LIBPROBE_FIELD_TEXT, AT(compiler, user_flags)},
    {"cflags", LIBPROBE_FIELD_TEXT, AT(compiler, cflags)},
    {"libs", LIBPROBE_FIELD_TEXT, AT(compiler, libs)},
    {"tool_starts", LIBPROBE_FIELD_FLAG, AT(compiler, tool_starts)},
    {"reason", LIBPROBE_FIELD_TEXT, AT(compiler, reason)},
    {0},
};

static const struct libprobe_field offload_fields[] = {
    {"device_kind", LIBPROBE_FIELD_TEXT, AT(offload, device_kind)},
    {"architecture", LIBPROBE_FIELD_TEXT, AT(offload, architecture)},
    {"devices", LIBPROBE_FIELD_NUMBER, AT(offload, devices)},
    {"flags", LIBPROBE_FIELD_TEXT, AT(offload, flags)},
    {"reason", LIBPROBE_FIELD_TEXT, AT(offload, reason)},
    {"runtime_name", LIBPROBE_FIELD_TEXT, AT(offload, runtime_name)},
    {0},
};

/* `stored=` is read as the verdict. The finding's revision then shows again that it is outdated. */
const struct libprobe_field libprobe_finding_fields[] = {
    {"reason", LIBPROBE_FIELD_TEXT, AT(finding, reason)},
    {"workaround", LIBPROBE_FIELD_TEXT, AT(finding, workaround)},
    {"stored", LIBPROBE_FIELD_CHOICE, AT(finding, verdict), .names = verdict_names,
     .problem = "is not a verdict"},
    {"origin", LIBPROBE_FIELD_CHOICE, AT(finding, origin), .names = origin_names,
     .problem = "is neither measured nor preset"},
    {0},
};

const struct libprobe_record libprobe_records[] = {
    {"runtime", PART(runtime), library_fields},
    {"run", 0, run_fields},
    {"c", PART(compilers[LIBPROBE_C]), compiler_fields},
    {"cxx", PART(compilers[LIBPROBE_CXX]), compiler_fields},
    {"fortran", PART(compilers[LIBPROBE_FORTRAN]), compiler_fields},
    {"offload", PART(offload), offload_fields},
    {"offload_library", PART(offload.library), library_fields},
    {0},
};

const struct libprobe_table_record libprobe_table_records[LIBPROBE_TABLE_COUNT] = {
    {"callbacks", PART(callbacks), 5},
    {"entry_points", PART(entry_points), 1},
    {"declarations", PART(declarations), 1},
};

#undef AT
#undef PART

void libprobe_results_init(struct libprobe_results *results)
{
    memset(results, 0, sizeof *results);
    for (const struct libprobe_record *record = libprobe_records; record->keyword; record++) {
        for (const struct libprobe_field *field = record->fields; field->key; field++) {
            if (field->type == LIBPROBE_FIELD_TEXT) {
                *(const char **)((char *)results + record->offset + field->offset) = "";
            }
        }
    }
}

const struct libprobe_capability *libprobe_table_find(const struct libprobe_table *table,
                                                      const char *name)
{
    for (size_t at = 0; at < table->count; at++) {
        if (strcmp(table->rows[at].name, name) == 0) {
            return &table->rows[at];
        }
    }
    return NULL;
}

const char *ompt_probe_verdict_name(ompt_probe_verdict_t verdict)
{
    return verdict_names[(unsigned)verdict <= OMPT_PROBE_NOT_APPLICABLE ? verdict : 0];
}

bool libprobe_parse_verdict(const char *text, ompt_probe_verdict_t *verdict)
{
    const int found = libprobe_find_name(text, verdict_names);
    *verdict = found < 0 ? OMPT_PROBE_UNKNOWN : (ompt_probe_verdict_t)found;
    return found >= 0;
}

const char *libprobe_code_style_name(enum libprobe_code_style style)
{
    return style_names[style];
}
