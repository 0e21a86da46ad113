/* The report for other programs. Fields are only ever added. */
#include "formats.h"

#include "engine/languages.h"
#include "engine/coverage.h"

static void json_compiler_members(struct json *json, const struct libprobe_compiler *compiler)
{
    json_text(json, "command", compiler->command);
    json_text(json, "version", compiler->version);
    json_text(json, "flags",
              FORMAT("%s%s%s", compiler->cflags, compiler->user_flags[0] ? " " : "",
                     compiler->user_flags));
    json_text(json, "ompt_cflags", compiler->cflags);
    json_text(json, "ompt_libs", compiler->libs);
    json_bool(json, "ompt", compiler->tool_starts);
    json_text(json, "reason", compiler->reason);
}

static void json_set(struct json *json, const char *name, const struct libprobe_results *set)
{
    json_object(json, name, JSON_INLINE);
    json_compiler_members(json, compiler_of(set));
    json_text(json, "language", libprobe_language_name(set->language));
    json_text(json, "name", set->made_by);
    if (set->store != NULL) {
        json_text(json, "stored_in", set->store);
    }
    json_runtime(json, &set->runtime, set->reported_version);
    json_end(json);
}

static void json_compilers(struct json *json, const struct libprobe_results *results)
{
    json_set(json, "compiler", results->next);
    for (enum libprobe_language language = LIBPROBE_CXX; language < LIBPROBE_LANGUAGE_COUNT;
         language++) {
        const struct libprobe_results *set = first_in_language(results->next, language);
        if (set != NULL && compiler_of(set)->command[0] != '\0') {
            json_set(json, known_languages[language].option, set);
        } else if (results->compilers[language].command[0] != '\0') { /* of release 0.1.0 */
            json_object(json, known_languages[language].option, JSON_INLINE);
            json_compiler_members(json, &results->compilers[language]);
            json_end(json);
        }
    }
    json_array(json, "compilers", JSON_LINES);
    for (const struct libprobe_results *set = results->next; set != NULL; set = set->next) {
        json_set(json, NULL, set);
    }
    json_end(json);
}

static void json_offload(struct json *json, const struct libprobe_offload *offload)
{
    if (offload->device_kind[0] == '\0') {
        json_text(json, "offload", NULL);
        return;
    }
    json_object(json, "offload", JSON_INLINE);
    json_text(json, "device_kind", offload->device_kind);
    json_number(json, "devices", offload->devices);
    json_text(json, "architecture", offload->architecture);
    json_text(json, "flags", offload->flags);
    json_library_members(json, &offload->library);
    json_end(json);
}

static void json_table(struct json *json, const char *name, const struct libprobe_table *table,
                       bool of_registrations)
{
    json_object(json, name, JSON_LINES);
    for (size_t i = 0; i < table->count; i++) {
        const struct libprobe_capability *row = &table->rows[i];
        if (of_registrations) {
            json_text(json, row->name, libprobe_registration_name(row->value));
        } else {
            json_bool(json, row->name, row->value);
        }
    }
    json_end(json);
}

static void json_verdict_members(struct json *json, const struct libprobe_finding *finding)
{
    json_text(json, "verdict", ompt_probe_verdict_name(finding->verdict));
    if (finding->stored != OMPT_PROBE_UNKNOWN) {
        json_text(json, "stored", ompt_probe_verdict_name(finding->stored));
    }
    json_text(json, "reason", finding->reason);
}

static void json_by_compiler(struct json *json, const struct libprobe_results *sets, const char *id)
{
    int index = 0;
    json_array(json, "by_compiler", JSON_INLINE);
    for (const struct libprobe_results *set = sets; set != NULL; set = set->next, index++) {
        const struct libprobe_finding *own = measured_finding(set, id);
        if (own != NULL && own->origin == LIBPROBE_MEASURED) {
            json_object(json, NULL, JSON_INLINE);
            json_number(json, "compiler", index);
            json_text(json, "name", set->made_by);
            json_text(json, "language", libprobe_language_name(set->language));
            json_verdict_members(json, own);
            json_end(json);
        }
    }
    json_end(json);
}

static void json_finding(struct json *json, const struct libprobe_finding *finding,
                         const struct libprobe_results *results, bool is_for_program)
{
    const struct libprobe_results *deciding = deciding_set(results->next, finding->id);
    const char *origin = deciding && deciding->store ? "stored" : "measured";
    const struct description about = describe_finding(finding);
    const struct repair_coverage repair = repair_coverage_on(finding->id, results);
    json_object(json, NULL, JSON_INLINE);
    json_text(json, "id", finding->id);
    json_text(json, "group", finding->group);
    json_text(json, "class", finding->class_name);
    json_text(json, "harm", about.rank->harm);
    json_text(json, "symptom", about.symptom);
    json_verdict_members(json, finding);
    json_text(json, "origin", finding->origin == LIBPROBE_PRESET ? "preset" : origin);
    if (is_for_program) {
        json_bool(json, "applies", !finding->is_irrelevant);
    }
    json_bool(json, "depends_on_compiler", finding->depends_on_compiler);
    json_text(json, "workaround", about.workaround);
    json_text(json, "repair", repair.status);
    json_text(json, "repair_note", repair.note);
    json_by_compiler(json, results->next, finding->id);
    json_end(json);
}

void write_json(FILE *file, const struct libprobe_results *results, const struct options *options)
{
    struct json json = {.file = file};
    json_object(&json, NULL, JSON_LINES);
    json_number(&json, "schema", 1);
    json_bool(&json, "ompt", compiler_of(results)->tool_starts);
    if (!compiler_of(results)->tool_starts) {
        json_text(&json, "reason", compiler_of(results)->reason);
        json_text(&json, "advice", results->advice);
    }
    json_bool(&json, "repaired", results->repairs[0] != '\0');
    json_text(&json, "repairs", results->repairs);
    json_compilers(&json, results);
    json_runtime(&json, &results->runtime, results->reported_version);
    json_offload(&json, &results->offload);
    json_table(&json, "callbacks", &results->callbacks, true);
    json_table(&json, "entry_points", &results->entry_points, false);
    json_table(&json, "declarations", &results->declarations, false);
    json_array(&json, "probes", JSON_LINES);
    for (size_t i = 0; i < results->finding_count; i++) {
        json_finding(&json, &results->findings[i], results, options->for_program != NULL);
    }
    json_end(&json);
    json_end(&json);
}
