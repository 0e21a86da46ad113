/* The `key=value` lines of the results format: one description for the reader and the writer. */
#ifndef LIBPROBE_FIELDS_H
#define LIBPROBE_FIELDS_H

#include <stddef.h>

enum libprobe_field_type {
    LIBPROBE_FIELD_TEXT,   /* const char * */
    LIBPROBE_FIELD_BUFFER, /* char[size] */
    LIBPROBE_FIELD_NUMBER, /* int, not negative */
    LIBPROBE_FIELD_FLAG,   /* bool */
    LIBPROBE_FIELD_CHOICE, /* an enum, spelt by `names` */
};

struct libprobe_field {
    const char *key; /* NULL ends a list */
    enum libprobe_field_type type;
    size_t offset;
    size_t size;
    const char *const *names;
    const char *problem; /* what is said of a wrong value; NULL for the usual words */
};

struct libprobe_record {
    const char *keyword; /* NULL ends the list */
    size_t offset;       /* in struct libprobe_results, of what the fields are members of */
    const struct libprobe_field *fields;
};

struct libprobe_table_record {
    const char *keyword;
    size_t offset; /* in struct libprobe_results */
    int largest_value;
};

enum {
    LIBPROBE_TABLE_COUNT = 3
};

extern const char *const libprobe_language_names[];
extern const struct libprobe_field libprobe_finding_fields[]; /* only the reader goes by these */
extern const struct libprobe_record libprobe_records[];
extern const struct libprobe_table_record libprobe_table_records[LIBPROBE_TABLE_COUNT];

#endif
