/* --list: the catalogue, without measuring. */
#include "command/commands.h"

#include "base/files.h"
#include "engine/selection.h"
#include "engine/coverage.h"
#include "formats/json.h"

static void list_as_json(struct json *json, const struct probe *probe)
{
    const char *const members[][2] = {
        {"id", probe->id},
        {"group", group_name(probe_group(probe))},
        {"class", class_name(probe->class)},
        {"harm", harm_name(probe->harm)},
        {"symptom", probe->symptom},
        {"summary", probe->summary},
        {"section", probe->section},
        {"requirement", probe->requirement},
        {"workaround", probe_workaround(probe)},
        {"repair", repair_coverage_of(probe->id).status},
        {"repair_note", repair_coverage_of(probe->id).note},
    };
    json_object(json, NULL, JSON_INLINE);
    for (size_t i = 0; i < LENGTH(members); i++) {
        json_text(json, members[i][0], members[i][1] ? members[i][1] : "");
    }
    json_bool(json, "depends_on_compiler", probe->depends_on_compiler);
    json_number(json, "revision", probe->revision);
    json_array(json, "reports", JSON_INLINE);
    for (size_t i = 0; i < LENGTH(probe->reports) && probe->reports[i] != NULL; i++) {
        json_text(json, NULL, probe->reports[i]);
    }
    json_end(json);
    json_end(json);
}

static void list_all_as_json(FILE *file, struct words ids)
{
    struct json json = {.file = file};
    json_object(&json, NULL, JSON_INLINE);
    json_number(&json, "schema", 1);
    json_array(&json, "probes", JSON_LINES);
    for (size_t i = 0; i < ids.count; i++) {
        list_as_json(&json, catalogue_find_probe(ids.items[i]));
    }
    json_end(&json);
    json_end(&json);
}

int command_list(const struct options *options)
{
    const struct words ids = select_ids(options->settings.only, "--only", NULL);
    const bool as_json = same_text(options->format, "json");
    struct output output;
    output_open(&output, options->output);
    if (as_json) {
        list_all_as_json(output.file, ids);
    }
    for (size_t i = 0; !as_json && i < ids.count; i++) {
        const struct probe *probe = catalogue_find_probe(ids.items[i]);
        fprintf(output.file, "%-33s %-7s %-6s %s\n", probe->id, group_name(probe_group(probe)),
                class_name(probe->class), printable(probe->summary));
    }
    output_commit(&output);
    return STATUS_DONE;
}
