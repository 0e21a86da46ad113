#include "events.h"

#include "base/text.h"
#include "formats/terminal.h"
#include "ompt/event_text.h"
#include "views/evidence.h"

#include <stdlib.h>
#include <string.h>

enum {
    COLUMN_WIDTH = 45,
    CHECKS_SHOWN = 24,
    EVENTS_SHOWN = 80, /* of a longer log, only the start and what is near the last check */
    EVENTS_NEAR = 20
};

/* Values that differ from run to run get a letter and a number. Equal values get the same. */
struct short_id {
    char family; /* values are compared within one */
    int64_t value;
    const char *text;
};

struct listing {
    const struct event_page *page;
    const struct log *log;
    const char *topic; /* the text of the last checks and of the reason */
    struct short_id *ids;
    size_t id_count;
    unsigned given['z' + 1];
};

static const struct check *last_check(const struct judgement *judgement)
{
    return judgement->check_count ? &judgement->checks[judgement->check_count - 1] : NULL;
}

static bool is_offender(const struct judgement *judgement, const struct event *event)
{
    const struct check *last = last_check(judgement);
    return last != NULL && !last->held && last->event == event;
}

/* p for parallel regions, t for tasks, r for target regions, o for operations, a for addresses. */
static char id_letter(const struct event *event, enum field field)
{
    if (field == FIELD_stale && event_type_has(event->type, FIELD_operation)) {
        return 'o';
    }
    if (field == FIELD_target || (field == FIELD_stale && event->type == EVENT_target_emi)) {
        return 'r';
    }
    if (field == FIELD_operation || field == FIELD_parallel) {
        return field_name(field)[0];
    }
    return field_form(field) == FORM_ID ? 't' : 'a';
}

static const char *value_text(struct listing *listing, const struct event *event, enum field field)
{
    const int64_t value = field_value(event, field);
    const bool is_id = field_form(field) == FORM_ID && value != NULL_DATA;
    if (value == 0 || (!is_id && field_form(field) != FORM_ADDRESS)) {
        char text[FIELD_TEXT_SIZE];
        field_text(text, event->type, field, value);
        return FORMAT("%s", text);
    }
    const char letter = id_letter(event, field);
    /* So that a region's data shows as such where a task's should be. */
    const char family = (char)(letter == 'p' ? 't' : letter);
    for (size_t i = listing->id_count; i-- > 0;) {
        if (listing->ids[i].family == family && listing->ids[i].value == value) {
            return listing->ids[i].text;
        }
    }
    const char *text = FORMAT("%c%u", letter, ++listing->given[(int)letter]);
    APPEND(&lasting, listing->ids, listing->id_count, (struct short_id){family, value, text});
    return text;
}

static bool is_worth_showing(const struct listing *listing, const struct event *event,
                             enum field field)
{
    /* A detail is shown only if the checks speak of it, by one of these words. */
    static const char *const details[FIELD_COUNT][2] = {
        [FIELD_hint] = {" hint"},           [FIELD_implementation] = {" implementation"},
        [FIELD_frame] = {" frame"},         [FIELD_frame_flags] = {" frame"},
        [FIELD_code] = {" code", " place"}, [FIELD_place] = {" code", " place"},
        [FIELD_time] = {" time"},           [FIELD_end_time] = {" time", " end_time"}};
    const char *const *words = details[field];
    if (field == FIELD_stale && event->stale == 0) {
        return false;
    }
    return words[0] == NULL || strstr(listing->topic, words[0]) ||
           (words[1] && strstr(listing->topic, words[1]));
}

/* A sweep's note says which event of which callback the program has just caused. */
static const char *claim_text(const struct event *note)
{
    const enum field field = event_type_has(note->value, FIELD_kind) ? FIELD_kind : FIELD_flags;
    char kind[FIELD_TEXT_SIZE];
    field_text(kind, note->value, field, note->kind);
    return FORMAT("the program: %s%s%s%s", printable(note->name),
                  note->value ? FORMAT(" %s", event_type_name(note->value)) : "",
                  note->kind ? FORMAT(" %s", kind) : "",
                  note->count >= 0 ? FORMAT(" count=%lld", (long long)note->count) : "");
}

static const char *meaning_text(const struct judgement *judgement, const struct event *event)
{
    for (size_t i = 0; event->type == EVENT_note && i < judgement->check_count; i++) {
        const struct check *check = &judgement->checks[i];
        if (check->event == event && meaning_of_note(event, check->text) != NULL) {
            return FORMAT(" (%s)", meaning_of_note(event, check->text));
        }
    }
    return "";
}

static const char *event_text(struct listing *listing, const struct event *event)
{
    const char *text = event_type_name(event->type);
    if (event->type == EVENT_note && (event->count != 0 || event->kind != 0) && event->value >= 0 &&
        event->value <= LAST_CALLBACK) {
        return claim_text(event);
    }
    if (event->name[0] != '\0') {
        text = FORMAT("%s '%s'", text, printable(event->name));
    }
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (event_type_has(event->type, field) &&
            (listing->page->shows_all || is_worth_showing(listing, event, field))) {
            text = FORMAT("%s %s%s%s", text, field == FIELD_endpoint ? "" : field_name(field),
                          field == FIELD_endpoint ? "" : "=", value_text(listing, event, field));
        }
    }
    return FORMAT("%s%s", text, meaning_text(listing->page->judgement, event));
}

static int compare_by_thread(const void *left_item, const void *right_item)
{
    const struct event *left = *(const struct event *const *)left_item;
    const struct event *right = *(const struct event *const *)right_item;
    if (left->thread != right->thread) {
        return left->thread < right->thread ? -1 : 1;
    }
    return (left > right) - (left < right);
}

/* Ids are given out thread by thread, so that they do not depend on how threads interleave. */
static struct listing open_listing(const struct event_page *page, const struct log *log)
{
    const struct judgement *judgement = page->judgement;
    struct listing listing = {.page = page, .log = log, .topic = FORMAT(" %s", judgement->reason)};
    const size_t count = judgement->check_count;
    for (size_t i = count > CHECKS_SHOWN ? count - CHECKS_SHOWN : 0; i < count; i++) {
        listing.topic = FORMAT("%s %s", listing.topic, judgement->checks[i].text);
    }
    const struct event **order =
        arena_allocate(&lasting, (log->count + 1) * sizeof(const struct event *));
    for (size_t i = 0; i < log->count; i++) {
        order[i] = &log->events[i];
    }
    qsort((void *)order, log->count, sizeof(const struct event *), compare_by_thread);
    for (size_t i = 0; i < log->count; i++) {
        event_text(&listing, order[i]);
    }
    return listing;
}

static bool is_in_log(const struct log *log, const struct event *event)
{
    return (uintptr_t)event - (uintptr_t)log->events < log->count * sizeof *event;
}

static void write_line(const struct event_page *page, bool is_marked, const char *text)
{
    fprintf(page->file, "%s\n",
            is_marked ? styled("1;31", FORMAT(">> %s", text)) : FORMAT("   %s", text));
}

/* Takes as many words off the text as fit in a column. */
static const char *take_column(const char **text)
{
    const char *start = *text;
    const char *end = start + strcspn(start, " ");
    while (*end == ' ' && end + 1 + strcspn(end + 1, " ") - start <= COLUMN_WIDTH) {
        end += 1 + strcspn(end + 1, " ");
    }
    *text = end + (*end == ' ');
    return FORMAT("%.*s", (int)(end - start), start);
}

static void write_row(const struct event_page *page, bool is_marked, const char *label,
                      const char *left, const char *right)
{
    do {
        const char *expected = take_column(&left);
        const char *observed = take_column(&right);
        write_line(page, is_marked,
                   FORMAT("%-6s %-*s |%s%s", label, COLUMN_WIDTH, expected, observed[0] ? " " : "",
                          observed));
        label = "";
    } while (left[0] != '\0' || right[0] != '\0');
}

static const char *observed_text(const struct event_page *page, struct listing listings[2],
                                 const struct check *check)
{
    if (check->event != NULL) {
        struct listing *listing = &listings[!is_in_log(listings[0].log, check->event)];
        return FORMAT("#%td %s", check->event - listing->log->events + 1,
                      event_text(listing, check->event));
    }
    if (check->held) {
        return strncmp(check->text, "no ", 3) == 0 ? "none" : "as expected";
    }
    if (page->judgement->observed != NULL) {
        return printable(page->judgement->observed);
    }
    return check->kind == CHECK_NEED ? "none" : "not so";
}

/* A check in a loop is shown once. */
static bool is_repeated(const struct judgement *judgement, size_t index)
{
    const struct check *check = &judgement->checks[index];
    for (size_t i = index; check->held && i-- > 0;) {
        if (same_text(judgement->checks[i].text, check->text)) {
            return true;
        }
    }
    return false;
}

void write_checks(const struct event_page *page)
{
    const struct judgement *judgement = page->judgement;
    struct listing listings[2] = {
        open_listing(page, judgement->log),
        open_listing(page, judgement->control ? judgement->control : judgement->log)};
    const struct check **shown = NULL;
    size_t count = 0;
    for (size_t i = 0; i < judgement->check_count; i++) {
        if (page->shows_all || !is_repeated(judgement, i)) {
            APPEND(&lasting, shown, count, &judgement->checks[i]);
        }
    }
    const size_t first = page->shows_all || count <= CHECKS_SHOWN ? 0 : count - CHECKS_SHOWN;
    write_row(page, false, "", "Expected", "Observed");
    if (first > 0) {
        write_row(page, false, "ok", FORMAT("(%zu earlier checks)", first), "");
    }
    for (size_t i = first; i < count; i++) {
        const struct check *check = shown[i];
        write_row(
            page, !check->held, check->held ? "ok" : "FAILED",
            FORMAT("%s%s", check->kind == CHECK_NEED ? "(need) " : "", printable(check->text)),
            observed_text(page, listings, check));
    }
}

static bool is_cited(const struct judgement *judgement, const struct event *event)
{
    for (size_t i = 0; i < judgement->check_count; i++) {
        if (judgement->checks[i].event == event) {
            return true;
        }
    }
    return false;
}

/* The tool's start is the same in every log. */
static bool is_routine(const struct event *event)
{
    return event->type == EVENT_start_tool || event->type == EVENT_initialize ||
           event->type == EVENT_entry_point || event->type == EVENT_device_entry_point ||
           (event->type == EVENT_registered && event->result == SET_ALWAYS);
}

static bool is_listed(const struct event_page *page, const struct log *log,
                      const struct trial *trial, size_t position)
{
    const struct event *event = &log->events[position];
    return page->shows_all || is_cited(page->judgement, event) ||
           (!is_routine(event) && is_in_trial(log, trial, position));
}

void write_events(const struct event_page *page, const struct log *log, const struct trial *trial)
{
    struct listing listing = open_listing(page, log);
    const struct check *last = last_check(page->judgement);
    const size_t end = trial->call.end;
    const size_t focus = last && last->event && is_in_log(log, last->event)
                             ? (size_t)(last->event - log->events)
                             : end;
    size_t unusual = 0;
    size_t shown = 0;
    size_t skipped = 0;
    for (size_t i = 0; i < log->count; i++) {
        unusual += is_listed(page, log, trial, i);
    }
    write_line(page, false, "    #  thread");
    for (size_t i = 0; i < log->count; i++) {
        const struct event *event = &log->events[i];
        const bool is_near = i + EVENTS_NEAR >= focus && i <= focus + EVENTS_NEAR;
        if (!is_listed(page, log, trial, i)) {
            continue;
        }
        if (!page->shows_all && unusual > EVENTS_SHOWN && shown >= EVENTS_NEAR && !is_near) {
            skipped++;
            continue;
        }
        const bool offends = is_offender(page->judgement, event);
        write_line(page, offends,
                   FORMAT("%5zu  %-6lld  %s%s", i + 1, (long long)event->thread,
                          event_text(&listing, event), offends ? "   <-- offending event" : ""));
        shown++;
    }
    if (skipped > 0) {
        write_line(page, false, FORMAT("(%zu more events; --verbose shows all)", skipped));
    }
}
