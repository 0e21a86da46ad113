#include "lines.h"

#include "base/table.h"
#include "choice.h"
#include "formats/json.h"
#include "ompt/event_text.h"
#include "watch/destination.h"
#include "watch/symbols.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

enum {
    DEEPEST_INDENT = 32,
    REMEMBERED_VALUES = 4096
};

static struct {
    FILE *file;
    int64_t start; /* in nanoseconds */
    bool is_json;
    struct json json;
} line;

static void put(const char *text)
{
    for (; *text != '\0'; text++) {
        putc_unlocked(*text, line.file);
    }
}

static void put_key(const char *key)
{
    put(" ");
    put(key);
    put("=");
}

static void put_number(const char *key, int64_t number)
{
    if (line.is_json) {
        json_number(&line.json, key, number);
    } else {
        put_key(key);
        write_json_number(line.file, number);
    }
}

/* A text of our own, which needs no quotes outside JSON. NULL is null. */
static void put_word(const char *key, const char *word)
{
    if (line.is_json) {
        json_text(&line.json, key, word);
    } else {
        put_key(key);
        put(word ? word : "null");
    }
}

/* A string in JSON, whose readers round numbers of 64 bits. */
static void put_address(const char *key, uint64_t address)
{
    char word[24];
    snprintf(word, sizeof word, "0x%" PRIx64, address);
    put_word(key, word);
}

/* Both formats quote as JSON does, so that no text can start a line of its own. */
static void put_text(const char *key, const char *text)
{
    if (text != NULL && line.is_json) {
        json_text(&line.json, key, text);
    } else if (text != NULL) {
        put_key(key);
        write_json_string(line.file, text);
    }
}

/* Without this cache, a trace of tasks takes a fifth more time. */
static void decode(char text[FIELD_TEXT_SIZE], int64_t type, enum field field, int64_t value)
{
    static struct table texts;
    const uint64_t owner = ((uint64_t)type * FIELD_COUNT) + field;
    const char *known = table_find(&texts, owner, (uint64_t)value);
    if (known != NULL) {
        memcpy(text, known, FIELD_TEXT_SIZE);
        return;
    }
    field_text(text, type, field, value);
    if (texts.count < REMEMBERED_VALUES) {
        memcpy(table_add(&texts, owner, (uint64_t)value, FIELD_TEXT_SIZE), text, FIELD_TEXT_SIZE);
    }
}

/* In JSON a name is a string, flags are an array of strings, and a value without a name stays a
 * number. */
static void put_enumerated(int64_t type, enum field field, int64_t value)
{
    char text[FIELD_TEXT_SIZE];
    decode(text, type, field, value);
    if (line.is_json && field_form(field) == FORM_FLAGS) {
        json_array(&line.json, field_name(field), JSON_COMPACT);
        for (char *rest = value ? text : NULL; rest != NULL;) {
            json_text(&line.json, NULL, strsep(&rest, "|"));
        }
        json_end(&line.json);
    } else if (!line.is_json && field == FIELD_endpoint) {
        put(" ");
        put(text);
    } else if (text[0] == '-' || (text[0] >= '0' && text[0] <= '9')) {
        put_number(field_name(field), value);
    } else {
        put_word(field_name(field), text);
    }
}

static void put_site_as_json(const struct code_site *site, uint64_t offset)
{
    put_text("object", site->object);
    put_address("offset", offset);
    put_text("function", site->function);
    put_text("file", site->file);
    if (site->file != NULL) {
        put_number("line", site->line);
    }
}

static void put_code(const struct message *message)
{
    if (message->event.code == 0) {
        put_word("code", NULL);
        return;
    }
    const struct code_site *site = find_code_site((struct site){message->offset, message->object});
    if (line.is_json || site->object == NULL) {
        put_address("code", (uint64_t)message->event.code);
    }
    if (site->object != NULL && line.is_json) {
        put_site_as_json(site, message->offset);
    } else if (site->object != NULL) {
        put(" at ");
        put(site->printable_text);
    }
}

/* Text leaves out what changes from run to run, and what is nearly always the same. */
static bool is_left_to_json(enum field field, int64_t value, int64_t mutex)
{
    return field == FIELD_frame || field == FIELD_frame_flags || field == FIELD_place ||
           (field == FIELD_stale && value == 0) || (field == FIELD_wait_id && mutex != 0) ||
           (field == FIELD_endpoint && value == SCOPE_BEGINEND);
}

static void put_field(const struct event *event, enum field field, int64_t mutex)
{
    const int64_t value = field_value(event, field);
    const enum field_form form = field_form(field);
    if (field == FIELD_wait_id && mutex != 0) {
        put_number("mutex", mutex);
    }
    if (field == FIELD_code || (!line.is_json && is_left_to_json(field, value, mutex))) {
        return;
    }
    if (form == FORM_ID && value == NULL_DATA) {
        put_word(field_name(field), NULL);
    } else if (form == FORM_ID || form == FORM_NUMBER) {
        put_number(field_name(field), value);
    } else if (form == FORM_ADDRESS) {
        put_address(field_name(field), (uint64_t)value);
    } else {
        put_enumerated(event->type, field, value);
    }
}

void start_printing(FILE *file, bool is_json)
{
    line.file = file;
    line.json.file = file;
    line.start = nanoseconds_now();
    line.is_json = is_json;
}

static void finish_line(void)
{
    if (line.is_json) {
        json_end(&line.json);
    } else {
        put("\n");
    }
}

static void put_json_head(const struct message *message, size_t depth)
{
    json_object(&line.json, NULL, JSON_COMPACT);
    put_word("event", trace_type_name(message->event.type));
    put_number("process", message->process);
    put_number("pid", message->pid);
    if (message->rank >= 0) {
        put_number("rank", message->rank);
    }
    put_number("thread", message->event.thread);
    put_number("depth", (int64_t)depth);
    put_number("ns", (int64_t)((uint64_t)message->nanoseconds - (uint64_t)line.start));
}

static void put_text_head(const struct message *message, size_t depth)
{
    if (message->rank >= 0) {
        fprintf(line.file, "[rank %d] ", (int)message->rank);
    }
    put("[");
    write_json_number(line.file, message->process);
    put(":");
    write_json_number(line.file, message->event.thread);
    put("] ");
    for (size_t i = 0; i < depth && i < DEEPEST_INDENT; i++) {
        put("  ");
    }
    if (depth > DEEPEST_INDENT) {
        fprintf(line.file, "(%zu) ", depth);
    }
    put(trace_type_name(message->event.type));
}

static void put_process(const struct message *message)
{
    if (!line.is_json) {
        put_number("pid", message->pid);
    }
    if (message->event.type == TRACE_fork) {
        put_number("parent_process", message->event.value);
    } else {
        put_text("program", object_path(message->program));
        put_text("runtime", object_path(message->object));
    }
}

void print_message(const struct message *message, size_t depth, int64_t mutex)
{
    const struct event *event = &message->event;
    if (line.is_json) {
        put_json_head(message, depth);
    } else {
        put_text_head(message, depth);
    }
    if (event->type == EVENT_start_tool || event->type == TRACE_fork) {
        put_process(message);
    }
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (event_type_has(event->type, field)) {
            put_field(event, field, mutex);
        }
    }
    put_text("name", event->name[0] != '\0' ? event->name : NULL);
    if (event_type_has(event->type, FIELD_code)) {
        put_code(message);
    }
    finish_line();
}

void print_exit(int status, uint64_t events, uint64_t lost)
{
    if (line.is_json) {
        json_object(&line.json, NULL, JSON_COMPACT);
        put_word("event", "exit");
    } else {
        fprintf(line.file, "%sexit", rank_prefix());
    }
    if (line.is_json && launcher_rank() >= 0) {
        put_number("rank", launcher_rank());
    }
    if (WIFSIGNALED(status)) {
        put_number("signal", WTERMSIG(status));
        put_text("name", strsignal(WTERMSIG(status)));
    } else {
        put_number("status", WEXITSTATUS(status));
    }
    put_number("events", (int64_t)events);
    put_number("lost", (int64_t)lost);
    finish_line();
}
