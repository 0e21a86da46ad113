/* --diff: what an upgrade changes. */
#include "views/columns.h"

#include "command/commands.h"
#include "base/files.h"
#include "formats/terminal.h"

enum change_kind {
    CHANGE_FIXED,
    CHANGE_BROKEN,
    CHANGE_LOST,
    CHANGE_GAINED,
    CHANGE_OTHER,
    CHANGE_CAPABILITY,
    CHANGE_KIND_COUNT
};

static const struct {
    const char *key;
    const char *title;
} change_kinds[CHANGE_KIND_COUNT] = {
    {"fixed", "Fixed"},
    {"newly_broken", "Newly broken"},
    {"no_longer_measurable", "No longer measurable"},
    {"newly_measurable", "Newly measurable"},
    {"other", "Other changes"},
    {"capabilities", "Capabilities"},
};

struct change {
    const char *id;
    const char *from;
    const char *to;
    const char *detail;
};

struct changes {
    struct change *items[CHANGE_KIND_COUNT];
    size_t counts[CHANGE_KIND_COUNT];
    size_t total;
};

static void add_change(struct changes *changes, enum change_kind kind, struct change change)
{
    APPEND(&lasting, changes->items[kind], changes->counts[kind], change);
    changes->total++;
}

static bool is_decided(const struct libprobe_finding *finding)
{
    return finding &&
           (finding->verdict == OMPT_PROBE_PRESENT || finding->verdict == OMPT_PROBE_ABSENT);
}

static const char *state_of(const struct libprobe_finding *finding)
{
    return finding ? ompt_probe_verdict_name(finding->verdict) : "not_selected";
}

static void compare_findings(struct changes *changes, const char *id,
                             const struct libprobe_finding *old, const struct libprobe_finding *now)
{
    struct change change = {id, state_of(old), state_of(now), now ? now->reason : ""};
    enum change_kind kind = CHANGE_OTHER;
    if (same_text(change.from, change.to)) {
        return;
    }
    if (old && now && old->revision != now->revision) {
        change.detail = "the probe itself changed between the two; measure the older again";
    } else if ((old && old->origin == LIBPROBE_PRESET) || (now && now->origin == LIBPROBE_PRESET)) {
        change.detail = "one of the two was preset, not measured";
    } else if (is_decided(old) && is_decided(now)) {
        kind = now->verdict == OMPT_PROBE_ABSENT ? CHANGE_FIXED : CHANGE_BROKEN;
    } else if (is_decided(old) != is_decided(now)) {
        kind = is_decided(old) ? CHANGE_LOST : CHANGE_GAINED;
    }
    add_change(changes, kind, change);
}

static const char *entry_point_state(int value)
{
    return value ? "found" : "missing";
}

static void compare_tables(struct changes *changes, const struct libprobe_table *old,
                           const struct libprobe_table *now, const char *prefix,
                           const char *(*state)(int value))
{
    for (size_t i = 0; i < old->count; i++) {
        const struct libprobe_capability *row = &old->rows[i];
        const struct libprobe_capability *other = libprobe_table_find(now, row->name);
        if (other != NULL && other->value != row->value) {
            add_change(changes, CHANGE_CAPABILITY,
                       (struct change){FORMAT("%s%s", prefix, row->name), state(row->value),
                                       state(other->value), ""});
        }
    }
}

static void write_changes_text(FILE *file, const struct columns *columns,
                               const struct changes *changes)
{
    fprintf(file, "From  %s\nTo    %s\n", printable(column_text(&columns->items[0])),
            printable(column_text(&columns->items[1])));
    for (enum change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        if (changes->counts[kind] > 0) {
            fprintf(file, "\n%s (%zu)\n", change_kinds[kind].title, changes->counts[kind]);
        }
        for (size_t i = 0; i < changes->counts[kind]; i++) {
            const struct change *change = &changes->items[kind][i];
            fprintf(file, "  %-33s %s -> %s\n", change->id, change->from, change->to);
            write_paragraph(file, 6, "", change->detail);
        }
    }
    fputs(changes->total == 0 ? "\nNo differences.\n" : "", file);
}

static void write_changes_json(FILE *file, const struct changes *changes)
{
    struct json json = {.file = file};
    json_object(&json, NULL, JSON_LINES);
    json_number(&json, "schema", 1);
    for (enum change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        json_array(&json, change_kinds[kind].key, JSON_LINES);
        for (size_t i = 0; i < changes->counts[kind]; i++) {
            const struct change *change = &changes->items[kind][i];
            json_object(&json, NULL, JSON_INLINE);
            json_text(&json, "id", change->id);
            json_text(&json, "from", change->from);
            json_text(&json, "to", change->to);
            json_text(&json, "reason", change->detail);
            json_end(&json);
        }
        json_end(&json);
    }
    json_end(&json);
}

int command_diff(const struct options *options)
{
    struct output output;
    struct changes changes = {0};
    output_open(&output, options->output);
    const struct columns columns = read_columns(options, false);
    const struct libprobe_results *old = columns.items[0].results;
    const struct libprobe_results *now = columns.items[1].results;
    for (size_t i = 0; i < columns.row_count; i++) {
        const struct row *row = columns.rows[i];
        compare_findings(&changes, row->first->id, row->cells[0], row->cells[1]);
    }
    if (options->settings.only == NULL) { /* declarations are the compiler's, and left out */
        compare_tables(&changes, &old->callbacks, &now->callbacks, "ompt_callback_",
                       libprobe_registration_name);
        compare_tables(&changes, &old->entry_points, &now->entry_points, "", entry_point_state);
    }
    if (same_text(options->format, "json")) {
        write_changes_json(output.file, &changes);
    } else {
        write_changes_text(output.file, &columns, &changes);
    }
    output_commit(&output);
    return changes.total > 0 ? STATUS_UNMET : STATUS_DONE;
}
