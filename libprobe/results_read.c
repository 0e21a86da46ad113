/* The parser of the results format, which docs/formats.md describes. */
#include "prelude.h"

#include "compilers.h"
#include "fields.h"
#include "lines.h"
#include "names.h"
#include "results.h"

#include <stdlib.h>
#include <string.h>

struct results_parser {
    struct libprobe_results *results; /* the set that is being read */
    struct libprobe_lines lines;
    struct libprobe_error *error;
    unsigned records_seen; /* a bit for each of libprobe_records */
    int version;
    int further_sets;
};

static bool fail_at_word(struct results_parser *parser, const char *word, const char *problem)
{
    return libprobe_fail(parser->error, "line %u: '%.60s' %s", parser->lines.number, word, problem);
}

static bool read_count(const char *text, int *number)
{
    *number = 0;
    for (const char *digit = text; *digit; digit++) {
        if (*digit < '0' || *digit > '9' || digit - text == 9) {
            return false;
        }
        *number = (*number * 10) + (*digit - '0');
    }
    return *text != '\0';
}

static bool read_field(const struct libprobe_field *field, void *member, const char *value)
{
    switch (field->type) {
    case LIBPROBE_FIELD_TEXT:
        *(const char **)member = value;
        return true;
    case LIBPROBE_FIELD_BUFFER:
        return memccpy(member, value, '\0', field->size) != NULL;
    case LIBPROBE_FIELD_NUMBER:
        return read_count(value, member);
    case LIBPROBE_FIELD_FLAG:
        *(bool *)member = strcmp(value, "1") == 0;
        return *(bool *)member || strcmp(value, "0") == 0;
    case LIBPROBE_FIELD_CHOICE:
        *(int *)member = libprobe_find_name(value, field->names);
        return *(int *)member >= 0;
    }
    return false;
}

/* Reads the line's words from `first` on, each a `key=value`, into the structure of the fields. */
static bool read_pairs(struct results_parser *parser, int first,
                       const struct libprobe_field *fields, void *structure)
{
    for (int at = first; at < parser->lines.count; at++) {
        char *key = parser->lines.words[at];
        char *value = strchr(key, '=');
        if (!value) {
            return fail_at_word(parser, key, "is not of the form key=value");
        }
        *value++ = '\0';
        const struct libprobe_field *field = fields;
        while (field->key && strcmp(field->key, key) != 0) {
            field++;
        }
        if (!field->key) {
            return fail_at_word(parser, key, "is no key of this line");
        }
        if (!read_field(field, (char *)structure + field->offset, value)) {
            return field->problem
                       ? fail_at_word(parser, value, field->problem)
                       : fail_at_word(parser, key, "has a value that is invalid or too long");
        }
    }
    return true;
}

static bool read_record(struct results_parser *parser, const struct libprobe_record *record)
{
    unsigned bit = 1U << (record - libprobe_records);
    if (parser->records_seen & bit) {
        return fail_at_word(parser, record->keyword, "comes twice");
    }
    parser->records_seen |= bit;
    return read_pairs(parser, 1, record->fields, (char *)parser->results + record->offset);
}

/* Makes room for one more row. */
static void *with_room(struct results_parser *parser, void *rows, size_t count, size_t row_size)
{
    enum {
        FIRST_SIZE = 32
    };
    if (count == LIBPROBE_ROW_LIMIT) {
        libprobe_fail(parser->error, "line %u: more than the limit of %d rows of one kind",
                      parser->lines.number, LIBPROBE_ROW_LIMIT);
        return NULL;
    }
    if (count > 0 && (count < FIRST_SIZE || (count & (count - 1)) != 0)) {
        return rows;
    }
    void *larger = realloc(rows, (count ? 2 * count : FIRST_SIZE) * row_size);
    if (!larger) {
        libprobe_fail(parser->error, "out of memory");
    }
    return larger;
}

static struct libprobe_table *table_in(struct libprobe_results *results, size_t number)
{
    return (struct libprobe_table *)((char *)results + libprobe_table_records[number].offset);
}

static bool read_table_line(struct results_parser *parser, size_t number)
{
    struct libprobe_table *table = table_in(parser->results, number);
    for (int at = 1; at < parser->lines.count; at++) {
        char *name = parser->lines.words[at];
        char *equals = name + libprobe_identifier_length(name);
        if (*equals != '=' || equals == name) {
            return fail_at_word(parser, name, "is not of the form identifier=number");
        }
        *equals = '\0';
        int value;
        if (!read_count(equals + 1, &value) || equals[2] ||
            value > libprobe_table_records[number].largest_value) {
            return fail_at_word(parser, name, "has a value that is out of range");
        }
        struct libprobe_capability *rows =
            with_room(parser, table->rows, table->count, sizeof *rows);
        if (!rows) {
            return false;
        }
        table->rows = rows;
        rows[table->count++] = (struct libprobe_capability){name, value};
    }
    return true;
}

static bool keep_finding(struct results_parser *parser, const struct libprobe_finding *finding)
{
    struct libprobe_results *results = parser->results;
    struct libprobe_finding *findings =
        with_room(parser, results->findings, results->finding_count, sizeof *finding);
    if (!findings) {
        return false;
    }
    results->findings = findings;
    findings[results->finding_count++] = *finding;
    return true;
}

static bool read_finding(struct results_parser *parser)
{
    enum {
        ID = 1,
        VERDICT,
        GROUP,
        CLASS,
        REVISION,
        SCOPE,
        FIRST_PAIR
    };
    char **words = parser->lines.words;
    if (parser->lines.count < FIRST_PAIR) {
        return fail_at_word(parser, words[0],
                            "needs id, verdict, group, class, revision and scope");
    }

    struct libprobe_finding finding = {.id = words[ID],
                                       .group = words[GROUP],
                                       .class_name = words[CLASS],
                                       .depends_on_compiler = strcmp(words[SCOPE], "code") == 0,
                                       .reason = "",
                                       .workaround = ""};
    for (int at = ID; at <= CLASS; at++) {
        if (at != VERDICT && !libprobe_is_identifier(words[at])) {
            return fail_at_word(parser, words[at], "is not an identifier");
        }
    }
    if (!libprobe_parse_verdict(words[VERDICT], &finding.verdict)) {
        return fail_at_word(parser, words[VERDICT], "is not a verdict");
    }
    if (!read_count(words[REVISION], &finding.revision)) {
        return fail_at_word(parser, words[REVISION], "is not a revision number");
    }
    if (!finding.depends_on_compiler && strcmp(words[SCOPE], "any") != 0) {
        return fail_at_word(parser, words[SCOPE], "is neither code nor any");
    }
    return read_pairs(parser, FIRST_PAIR, libprobe_finding_fields, &finding) &&
           keep_finding(parser, &finding);
}

static bool start_next_set(struct results_parser *parser)
{
    if (++parser->further_sets == LIBPROBE_SET_LIMIT) {
        return libprobe_fail(parser->error, "line %u: more than the limit of %d sets",
                             parser->lines.number, LIBPROBE_SET_LIMIT);
    }
    struct libprobe_results *set = malloc(sizeof *set);
    if (!set) {
        return libprobe_fail(parser->error, "out of memory");
    }
    libprobe_results_init(set);
    parser->results->next = set;
    parser->results = set;
    parser->records_seen = 0;
    return true;
}

static bool read_results_line(struct results_parser *parser)
{
    const char *keyword = parser->lines.words[0];
    if (strcmp(keyword, "probe") == 0) {
        return read_finding(parser);
    }
    if (strcmp(keyword, "next") == 0 && parser->lines.count == 1) {
        return start_next_set(parser);
    }
    for (size_t at = 0; at < LIBPROBE_TABLE_COUNT; at++) {
        if (strcmp(keyword, libprobe_table_records[at].keyword) == 0) {
            return read_table_line(parser, at);
        }
    }
    for (const struct libprobe_record *record = libprobe_records; record->keyword; record++) {
        if (strcmp(keyword, record->keyword) == 0) {
            return read_record(parser, record);
        }
    }
    return fail_at_word(parser, keyword, "starts no line of a results file");
}

static bool read_first_line(struct results_parser *parser)
{
    struct libprobe_lines *lines = &parser->lines;
    bool is_text = libprobe_lines_next(lines, parser->error);
    if (is_text && lines->count == 0) {
        return libprobe_fail(parser->error, "empty, where results are expected");
    }
    if (!is_text || lines->count < 2 || strcmp(lines->words[0], "ompt-probe-results") != 0 ||
        !read_count(lines->words[1], &parser->version) || parser->version == 0) {
        return libprobe_fail(parser->error, "not a results file, as `ompt-probe --report "
                                            "--format results` writes one");
    }
    if (parser->version > LIBPROBE_RESULTS_VERSION) {
        return libprobe_fail(parser->error,
                             "results of the newer format %d; this ompt-probe reads format %d",
                             parser->version, LIBPROBE_RESULTS_VERSION);
    }
    return true;
}

static bool read_to_end_line(struct results_parser *parser)
{
    struct libprobe_lines *lines = &parser->lines;
    for (;;) {
        bool valid = libprobe_lines_next(lines, parser->error);
        if (valid && lines->count == 1 && strcmp(lines->words[0], "end") == 0) {
            break;
        }
        if (valid && lines->count > 0 && read_results_line(parser)) {
            continue;
        }
        /* A cut usually leaves a broken last line, which is the symptom and not the cause. */
        if (lines->next == lines->end) {
            return libprobe_fail(parser->error, "cut short: line %u is the last, and is not `end`",
                                 lines->number);
        }
        return false;
    }
    if (!libprobe_lines_next(lines, parser->error)) {
        return false;
    }
    return lines->count == 0 || fail_at_word(parser, lines->words[0], "comes after `end`");
}

/* Names become macros and JSON keys, so two that differ only in letter case collide too. */
static bool names_are_unique(void *rows, size_t row_size, size_t count,
                             struct libprobe_error *error)
{
    struct libprobe_index index;
    if (!libprobe_index_init(&index, rows, row_size, count)) {
        return libprobe_fail(error, "out of memory");
    }
    bool unique = true;
    for (size_t at = 0; unique && at < count; at++) {
        const char *name = *(const char *const *)((const char *)rows + (at * row_size));
        unsigned *slot = libprobe_index_slot(&index, name);
        unique = !*slot || libprobe_fail(error, "'%.60s' is listed twice", name);
        *slot = (unsigned)at + 1;
    }
    free(index.slots);
    return unique;
}

static bool set_is_valid(struct libprobe_results *set, struct libprobe_error *error)
{
    bool valid = names_are_unique(set->findings, sizeof *set->findings, set->finding_count, error);
    for (size_t at = 0; valid && at < LIBPROBE_TABLE_COUNT; at++) {
        const struct libprobe_table *table = table_in(set, at);
        valid = names_are_unique(table->rows, sizeof *table->rows, table->count, error);
    }
    return valid;
}

bool libprobe_results_adopt(struct libprobe_results *results, char *text, size_t size,
                            struct libprobe_error *error)
{
    struct results_parser parser = {.results = results, .error = error};
    libprobe_results_init(results);
    results->storage = text;
    libprobe_lines_start(&parser.lines, text, size);
    bool valid = read_first_line(&parser) && read_to_end_line(&parser);
    for (struct libprobe_results *set = results; valid && set; set = set->next) {
        valid = set_is_valid(set, error);
    }
    /* Format 1 measured C only, and has the compiler's name just in its own words. */
    if (valid && parser.version == 1 && !*results->made_by) {
        const struct libprobe_note note =
            libprobe_read_version(results->compilers[LIBPROBE_C].version);
        libprobe_note_name(&note, false, results->made_by);
    }
    if (!valid) {
        libprobe_results_free(results);
    }
    return valid;
}

bool libprobe_results_parse(struct libprobe_results *results, const char *text, size_t size,
                            struct libprobe_error *error)
{
    libprobe_results_init(results);
    if (size > LIBPROBE_RESULTS_SIZE_LIMIT) {
        return libprobe_fail(error, "larger than the limit of %d bytes",
                             LIBPROBE_RESULTS_SIZE_LIMIT);
    }
    char *copy = malloc(size + 1);
    if (!copy) {
        return libprobe_fail(error, "out of memory");
    }
    memcpy(copy, text, size);
    copy[size] = '\0';
    return libprobe_results_adopt(results, copy, size, error);
}

void libprobe_results_free(struct libprobe_results *results)
{
    for (struct libprobe_results *set = results, *next; set; set = next) {
        next = set->next;
        for (size_t at = 0; at < LIBPROBE_TABLE_COUNT; at++) {
            free(table_in(set, at)->rows);
        }
        free(set->findings);
        free(set->storage);
        if (set != results) {
            free(set);
        }
    }
    libprobe_results_init(results);
}
