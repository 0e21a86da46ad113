#include "../prelude.h"

#include "../fields.h"
#include "../lines.h"
#include "../results.h"

enum {
    TABLE_ROWS_PER_LINE = 8
};

/* The value as text; empty or NULL where it is the default, and so left out. */
static const char *field_text(const struct libprobe_field *field, const char *part, char number[16])
{
    const void *member = part + field->offset;
    switch (field->type) {
    case LIBPROBE_FIELD_TEXT:
        return *(const char *const *)member;
    case LIBPROBE_FIELD_BUFFER:
        return member;
    case LIBPROBE_FIELD_NUMBER:
        snprintf(number, 16, "%d", *(const int *)member);
        return *(const int *)member > 0 ? number : "";
    case LIBPROBE_FIELD_FLAG:
        return *(const bool *)member ? "1" : "";
    default:
        return field->names[*(const int *)member];
    }
}

static void write_pair(FILE *file, const char *key, const char *value)
{
    if (!value || !*value) {
        return;
    }
    fprintf(file, " %s=", key);
    libprobe_write_word(file, value);
}

static void write_record(FILE *file, const struct libprobe_record *record, const char *part)
{
    bool started = false;
    for (const struct libprobe_field *field = record->fields; field->key; field++) {
        char number[16];
        const char *text = field_text(field, part, number);
        if (text && *text && !started) {
            fputs(record->keyword, file);
            started = true;
        }
        write_pair(file, field->key, text);
    }
    if (started) {
        fputc('\n', file);
    }
}

static void write_table(FILE *file, const struct libprobe_table_record *record,
                        const struct libprobe_table *table)
{
    for (size_t at = 0; at < table->count; at++) {
        /* A runtime can answer a registration with anything; what has no name is an error. */
        int value = table->rows[at].value;
        if (at % TABLE_ROWS_PER_LINE == 0) {
            fputs(record->keyword, file);
        }
        fprintf(file, " %s=%d", table->rows[at].name,
                value >= 0 && value <= record->largest_value ? value : 0);
        if ((at + 1) % TABLE_ROWS_PER_LINE == 0 || at + 1 == table->count) {
            fputc('\n', file);
        }
    }
}

static void write_finding(FILE *file, const struct libprobe_finding *finding)
{
    fprintf(file, "probe %s %s %s %s %d %s", finding->id, ompt_probe_verdict_name(finding->verdict),
            finding->group, finding->class_name, finding->revision,
            finding->depends_on_compiler ? "code" : "any");
    write_pair(file, "stored", finding->stored ? ompt_probe_verdict_name(finding->stored) : NULL);
    write_pair(file, "origin", finding->origin == LIBPROBE_PRESET ? "preset" : NULL);
    write_pair(file, "reason", finding->reason);
    write_pair(file, "workaround", finding->workaround);
    fputc('\n', file);
}

static void write_set(const struct libprobe_results *results, FILE *file)
{
    const char *base = (const char *)results;
    for (const struct libprobe_record *record = libprobe_records; record->keyword; record++) {
        write_record(file, record, base + record->offset);
    }
    for (size_t at = 0; at < results->finding_count; at++) {
        write_finding(file, &results->findings[at]);
    }
    for (size_t at = 0; at < LIBPROBE_TABLE_COUNT; at++) {
        const struct libprobe_table_record *record = &libprobe_table_records[at];
        write_table(file, record, (const struct libprobe_table *)(base + record->offset));
    }
}

void libprobe_results_write(const struct libprobe_results *results, FILE *file)
{
    fprintf(file, "ompt-probe-results %d\n", LIBPROBE_RESULTS_VERSION);
    for (const struct libprobe_results *set = results; set; set = set->next) {
        write_set(set, file);
        fputs(set->next ? "next\n" : "end\n", file);
    }
}
