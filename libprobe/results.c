/* The parts of results, and their names. */
#include "prelude.h"

#include "fields.h"
#include "names.h"
#include "results.h"

#include <string.h>

static const char *const style_names[] = {"unknown", "clang", "gcc", "both", NULL};
static const char *const language_names[] = {"c", "cxx", "fortran", NULL};
static const char *const verdict_names[] = {"unknown", "absent", "present", "not_applicable", NULL};
static const char *const origin_names[] = {"measured", "preset", NULL};

#define FIELD(name, kind, structure, member, ...)                   \
    {.key = (name),                                                 \
     .type = LIBPROBE_FIELD_##kind,                                 \
     .offset = offsetof(struct libprobe_##structure, member),       \
     .size = sizeof(((struct libprobe_##structure *)NULL)->member), \
     __VA_ARGS__}
#define PART(member) offsetof(struct libprobe_results, member)

static const struct libprobe_field library_fields[] = {
    FIELD("identity", BUFFER, library, identity),
    FIELD("vendor", BUFFER, library, vendor),
    FIELD("release_min", NUMBER, library, release_min),
    FIELD("release_max", NUMBER, library, release_max),
    FIELD("evidence", BUFFER, library, evidence),
    FIELD("path", TEXT, library, path),
    {0},
};

static const struct libprobe_field run_fields[] = {
    FIELD("code", CHOICE, results, code_style, .names = style_names),
    FIELD("language", CHOICE, results, language, .names = language_names),
    FIELD("compiler", BUFFER, results, made_by),
    FIELD("start_files", BUFFER, results, start_files),
    FIELD("reported_version", TEXT, results, reported_version),
    FIELD("repairs", TEXT, results, repairs),
    FIELD("advice", TEXT, results, advice),
    {0},
};

static const struct libprobe_field compiler_fields[] = {
    FIELD("command", TEXT, compiler, command),
    FIELD("version", TEXT, compiler, version),
    FIELD("user_flags", TEXT, compiler, user_flags),
    FIELD("cflags", TEXT, compiler, cflags),
    FIELD("libs", TEXT, compiler, libs),
    FIELD("tool_starts", FLAG, compiler, tool_starts),
    FIELD("reason", TEXT, compiler, reason),
    {0},
};

static const struct libprobe_field offload_fields[] = {
    FIELD("device_kind", TEXT, offload, device_kind),
    FIELD("architecture", TEXT, offload, architecture),
    FIELD("devices", NUMBER, offload, devices),
    FIELD("flags", TEXT, offload, flags),
    FIELD("reason", TEXT, offload, reason),
    FIELD("runtime_name", TEXT, offload, runtime_name),
    {0},
};

/* A stored verdict is the finding's again: its revision still tells that it is outdated. */
const struct libprobe_field libprobe_finding_fields[] = {
    FIELD("reason", TEXT, finding, reason),
    FIELD("workaround", TEXT, finding, workaround),
    FIELD("stored", CHOICE, finding, verdict, .names = verdict_names,
          .problem = "is not a verdict"),
    FIELD("origin", CHOICE, finding, origin, .names = origin_names,
          .problem = "is neither measured nor preset"),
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

#undef FIELD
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

const char *libprobe_language_name(enum libprobe_language language)
{
    return language_names[language];
}

const char *libprobe_code_style_name(enum libprobe_code_style style)
{
    return style_names[style];
}
