/* The needs and expectations of judge.h. */
#include "probes/harness/judge.h"

#include "ompt/event_text.h"
#include "checks.h"

#include <string.h>

#define TEXT(span, ...) arena_format(&(span).judgement->arena, __VA_ARGS__)
#define FORMAT_ARGUMENTS(text, span, format)                                             \
    va_list arguments;                                                                   \
    va_start(arguments, format);                                                         \
    const char *(text) = arena_format_list(&(span).judgement->arena, format, arguments); \
    va_end(arguments)

static const char *describe(struct span span, const struct pattern *pattern)
{
    return pattern_text(&span.judgement->arena, pattern);
}

static void add_check(struct span span, struct check check)
{
    struct judgement *judgement = span.judgement;
    APPEND(&judgement->arena, judgement->checks, judgement->check_count, check);
    if (check.held && check.event != NULL && check.event->type != EVENT_mark) {
        judgement->has_evidence = true;
    }
}

static void expectation_held(struct span span, const char *claim, const struct event *event)
{
    add_check(span, (struct check){CHECK_EXPECTATION, TEXT(span, "%s%s", claim, span.where), true,
                                   event});
}

/* A callback that registers as sometimes may leave out any event, and sometimes_paired any pair. */
static bool may_leave_out(struct span process, const struct event *registered)
{
    const int type = (int)registered->kind;
    const struct pattern begin = {.type = type, .endpoint = IS(SCOPE_BEGIN)};
    const struct pattern end = {.type = type, .endpoint = IS(SCOPE_END)};
    return registered->result == SET_SOMETIMES ||
           (registered->result == SET_SOMETIMES_PAIRED &&
            count_of(process, &begin) == count_of(process, &end));
}

/* The lack of an event shows a defect only if the runtime promised it. Users' probes decide that
 * for themselves. A `type` below 0 stands for any callback of the run. */
static void need_promise(struct span span, int type)
{
    const struct probe *probe = span.judgement->probe;
    const struct span process = logged_run(span);
    need_whole(span);
    if (probe->class != DEFECT || probe->source.folder == NULL || type > LAST_CALLBACK ||
        probe->about != OUTCOME_FINISHED) {
        return;
    }
    FOR_EACH(registered, process, EVENT(registered)) {
        if ((type < 0 || plain_form(registered->kind) == plain_form(type)) &&
            may_leave_out(process, registered)) {
            not_applicable(span, "the %s callback registers as sometimes, and leaves events out",
                           event_type_name(registered->kind));
        }
    }
}

static bool fits_last_begin(struct span process, const struct event *end)
{
    const struct event *last = NULL;
    FOR_EACH(event, on_thread(process, end->thread), &(struct pattern){.type = (int)end->type}) {
        last = event < end ? event : last;
    }
    return last != NULL && last->endpoint == SCOPE_BEGIN && last->kind == end->kind &&
           last->task == end->task && last->parallel == end->parallel;
}

/* Where a callback leaves events out, a judge may have taken an end for that of another begin. */
static void need_true_pair(struct span span, const struct event *offender)
{
    const struct span process = logged_run(span);
    const struct pattern begin = {.type = (int)offender->type, .endpoint = IS(SCOPE_BEGIN)};
    const struct pattern end = {.type = (int)offender->type, .endpoint = IS(SCOPE_END)};
    const struct pattern *sometimes =
        EVENT(registered, .kind = IS(offender->type), .result = IS(SET_SOMETIMES));
    if (first_of(process, sometimes) != NULL &&
        ((offender->endpoint == SCOPE_END && !fits_last_begin(process, offender)) ||
         count_of(process, &begin) != count_of(process, &end))) {
        need_promise(span, (int)offender->type);
    }
}

/* `instead` completes "got ...", or is NULL. */
static _Noreturn void conclude_present(struct span span, const char *claim,
                                       const struct event *offender, const char *instead)
{
    const char *text = TEXT(span, "%s%s", claim, span.where);
    add_check(span, (struct check){CHECK_EXPECTATION, text, false, offender});
    span.judgement->observed = instead;
    conclude(span, OMPT_PROBE_PRESENT, "expected %s%s%s", text, instead ? ", got " : "",
             instead ? instead : "");
}

static _Noreturn void expectation_failed(struct span span, const char *claim,
                                         const struct event *offender, const char *instead)
{
    if (offender != NULL && offender->type <= LAST_CALLBACK) {
        need_true_pair(span, offender);
    }
    conclude_present(span, claim, offender, instead);
}

/* Fails for want of a match, and blames the event that comes nearest. */
static _Noreturn void expectation_unmatched(struct span span, const char *claim,
                                            const struct pattern *pattern)
{
    const struct event *nearest = NULL;
    int fewest = FIELD_COUNT + 2;
    need_promise(span, pattern->type);
    for (size_t i = 0; i < span.count; i++) {
        const struct event *event = span.events[i];
        const int misses = pattern_misses(pattern, event);
        /* A begin is not a wrong end: the end is missing. */
        const bool same_endpoint = matches(
            event, &(const struct pattern){.type = EVENT_any, .endpoint = pattern->endpoint});
        if (misses > 0 && misses < fewest && same_endpoint) {
            nearest = event;
            fewest = misses;
        }
    }
    expectation_failed(span, claim, nearest,
                       nearest ? pattern_misses_text(&span.judgement->arena, pattern, nearest)
                               : "none");
}

const struct event *need(struct span span, const struct pattern *pattern)
{
    const struct event *event = first_of(span, pattern);
    const char *text = TEXT(span, "%s%s", describe(span, pattern), span.where);
    add_check(span, (struct check){CHECK_NEED, text, event != NULL, event});
    if (event == NULL) {
        conclude(span, OMPT_PROBE_UNKNOWN, "cannot tell without %s", text);
    }
    return event;
}

void need_that(struct span span, bool holds, const char *otherwise, ...)
{
    if (!holds) {
        FORMAT_ARGUMENTS(reason, span, otherwise);
        conclude(span, OMPT_PROBE_UNKNOWN, "%s", reason);
    }
}

int64_t noted(struct span span, const char *name)
{
    return need(span, EVENT(note, .name = name))->value;
}

void not_applicable(struct span span, const char *reason, ...)
{
    FORMAT_ARGUMENTS(text, span, reason);
    conclude(span, OMPT_PROBE_NOT_APPLICABLE, "%s", text);
}

void rests_on(struct span span, const char *basis, ...)
{
    FORMAT_ARGUMENTS(text, span, basis);
    span.judgement->reason = TEXT(span, "not seen in %s", text);
}

int64_t registration(struct span span, enum event_type callback)
{
    const struct pattern *pattern = EVENT(registered, .kind = IS(callback));
    const struct event *event = first_of(span, pattern);
    if (event == NULL) {
        event = first_of(whole_run(span), pattern);
    }
    if (event == NULL) {
        conclude(span, OMPT_PROBE_UNKNOWN, "the %s callback was not registered",
                 event_type_name(callback));
    }
    return event->result;
}

void need_callback(struct span span, enum event_type callback)
{
    const int64_t result = registration(span, callback);
    if (result < SET_SOMETIMES) {
        char text[FIELD_TEXT_SIZE];
        field_text(text, EVENT_registered, FIELD_result, result);
        not_applicable(span, "the %s callback registers as %s", event_type_name(callback), text);
    }
}

const struct event *expect(struct span span, const struct pattern *pattern)
{
    const struct event *event = first_of(span, pattern);
    const char *words = describe(span, pattern);
    const bool is_only_type =
        pattern->type <= LAST_CALLBACK && pattern->type > 0 && !strchr(words, ' ');
    const char *claim = is_only_type ? TEXT(span, "the %s callback", words) : words;
    if (event == NULL) {
        expectation_unmatched(span, claim, pattern);
    }
    expectation_held(span, claim, event);
    return event;
}

void expect_never(struct span span, const struct pattern *pattern)
{
    const struct event *event = first_of(span, pattern);
    const char *claim = TEXT(span, "no %s", describe(span, pattern));
    if (event != NULL) {
        expectation_failed(span, claim, event, NULL);
    }
    expectation_held(span, claim, NULL);
}

void expect_count(struct span span, size_t count, const struct pattern *pattern)
{
    const struct span found = only(span, pattern);
    const char *claim = TEXT(span, "%s exactly %s", describe(span, pattern),
                             count == 1 ? "once" : TEXT(span, "%zu times", count));
    if (found.count < count) {
        need_promise(span, pattern->type);
    }
    /* A callback that may leave events out still may not send too many. */
    if (found.count != count) {
        conclude_present(span, claim, found.count > count ? found.events[count] : NULL,
                         TEXT(span, "%zu", found.count));
    }
    expectation_held(span, claim, found.events[0]);
}

void expect_all(struct span span, const struct pattern *which, const struct pattern *pattern)
{
    const struct event *first = need(span, which);
    const char *claim =
        TEXT(span, "every %s to be %s", describe(span, which), describe(span, pattern));
    FOR_EACH(event, span, which) {
        if (!matches(event, pattern)) {
            const char *misses = pattern_misses_text(&span.judgement->arena, pattern, event);
            expectation_failed(span, claim, event, misses[0] ? misses : NULL);
        }
    }
    expectation_held(span, claim, first);
}

void expect_sequence(struct span span, const struct pattern *const *patterns)
{
    for (size_t i = 0; patterns[i] != NULL; i++) {
        const struct event *event = first_of(span, patterns[i]);
        const char *claim = describe(span, patterns[i]);
        if (i > 0) {
            claim = TEXT(span, "%s after %s", claim, describe(span, patterns[i - 1]));
        }
        if (event == NULL) {
            expectation_unmatched(span, claim, patterns[i]);
        }
        expectation_held(span, claim, event);
        span = after(span, event);
    }
}

void expect_whole(struct span span, const struct pattern *const *patterns)
{
    FOR_EACH(event, span, EVENT(any)) {
        if (*patterns != NULL && matches(event, *patterns)) {
            expectation_held(span, describe(span, *patterns++), event);
        } else if (event->type <= LAST_CALLBACK) {
            const char *claim = *patterns ? TEXT(span, "%s next", describe(span, *patterns))
                                          : "no further callback";
            need_promise(span, *patterns ? (*patterns)->type : EVENT_mark);
            expectation_failed(span, claim, event, event_type_name(event->type));
        }
    }
    if (*patterns != NULL) {
        need_promise(span, (*patterns)->type);
        expectation_failed(span, TEXT(span, "%s next", describe(span, *patterns)), NULL, "none");
    }
}

struct assignment {
    const struct pattern *const *taken_by;
    bool tried;
};

/* Finds an event for a pattern, moving earlier patterns to other events where that helps: a
 * general pattern must not use up the only match of a specific one. The depth is at most the
 * number of patterns. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static const struct event *assign_event(struct span span, struct assignment *assignments,
                                        const struct pattern *const *pattern)
{
    for (size_t i = 0; i < span.count; i++) {
        struct assignment *assignment = &assignments[i];
        if (!assignment->tried && matches(span.events[i], *pattern)) {
            assignment->tried = true;
            if (!assignment->taken_by || assign_event(span, assignments, assignment->taken_by)) {
                assignment->taken_by = pattern;
                return span.events[i];
            }
        }
    }
    return NULL;
}

void expect_set(struct span span, const struct pattern *const *patterns)
{
    struct assignment *assignments =
        arena_allocate(&span.judgement->arena, span.count * sizeof *assignments);
    for (; *patterns != NULL; patterns++) {
        for (size_t i = 0; i < span.count; i++) {
            assignments[i].tried = false;
        }
        const struct event *event = assign_event(span, assignments, patterns);
        const char *claim = describe(span, *patterns);
        if (event == NULL && first_of(span, *patterns) != NULL) {
            need_promise(span, (*patterns)->type);
            expectation_failed(span, TEXT(span, "one more %s", claim), NULL, NULL);
        }
        if (event == NULL) {
            expectation_unmatched(span, claim, *patterns);
        }
        expectation_held(span, claim, event);
    }
}

void expect_that(struct span span, const struct event *about, bool holds, const char *claim, ...)
{
    FORMAT_ARGUMENTS(text, span, claim);
    if (!holds) {
        /* Any other `about` is an event that came and is wrong. */
        if (about == NULL || about->type == EVENT_mark) {
            need_promise(span, EVENT_any);
        }
        expectation_failed(span, text, about, NULL);
    }
    expectation_held(span, text, about);
}

void expect_finished(struct span span)
{
    const struct trial *trial = &span.judgement->trial;
    const struct event *last = last_of(span, EVENT(any));
    if (trial->outcome != OUTCOME_FINISHED) {
        expectation_failed(span, TEXT(span, RUN_TO_FINISH ", but %s", trial->reason), last, NULL);
    }
    expectation_held(span, RUN_TO_FINISH, last);
}
