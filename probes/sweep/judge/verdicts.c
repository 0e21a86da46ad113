/* Turns the flaws of a sweep into one probe's verdict. */
#include "walk.h"

#include "probes/harness/judge/checks.h"
#include "probes/target/target_judging.h"

#define SWEEP_TEXT(log, ...) arena_format(&(log).judgement->arena, __VA_ARGS__)

static const char *value_in_words(struct span log, int64_t type, enum field field, int64_t value)
{
    char text[FIELD_TEXT_SIZE];
    field_text(text, type, field, value);
    return SWEEP_TEXT(log, "%s", text);
}

static const char *subject_of(struct span log, const struct flaw *flaw)
{
    const char *name = event_type_name(flaw->type);
    const int64_t endpoint = flaw->type == EVENT_nest_lock ? flaw->kind : flaw->event->endpoint;
    const enum field field = event_type_has(flaw->type, FIELD_kind) ? FIELD_kind : FIELD_flags;
    if (endpoint != 0 && (flaw->fault == FAULT_WRONG || flaw->type == EVENT_nest_lock)) {
        name = SWEEP_TEXT(log, "%s %s", name,
                          value_in_words(log, flaw->type, FIELD_endpoint, endpoint));
    }
    if (flaw->kind == 0 || !event_type_has(flaw->type, field) ||
        (flaw->fault == FAULT_WRONG && flaw->field == field)) {
        return name;
    }
    return SWEEP_TEXT(log, "%s (%s)", name, value_in_words(log, flaw->type, field, flaw->kind));
}

/* Ids and addresses are left out, so that equal runs give equal text. */
static const char *wrong_field_in_words(struct span log, const struct flaw *flaw)
{
    const char *name = field_name(flaw->field);
    const enum field_form form = field_form(flaw->field);
    if (flaw->field == FIELD_stale) {
        return "new data that holds a value";
    }
    if (flaw->type == EVENT_thread_end || (flaw->type == EVENT_flush && form == FORM_NUMBER)) {
        return "the wrong thread data";
    }
    if (form == FORM_ID && (flaw->wanted == NULL_DATA || flaw->got == NULL_DATA)) {
        return SWEEP_TEXT(log, "%s data that is %s", name,
                          flaw->got == NULL_DATA ? "NULL" : "not NULL");
    }
    if (form == FORM_ID || form == FORM_ADDRESS) {
        return SWEEP_TEXT(log, "the wrong %s%s", name, form == FORM_ID ? " data" : "");
    }
    return SWEEP_TEXT(log, "%s=%s, not %s", name,
                      value_in_words(log, flaw->type, flaw->field, flaw->got),
                      value_in_words(log, flaw->type, flaw->field, flaw->wanted));
}

static const char *wrong_answer_in_words(struct span log, const struct flaw *flaw)
{
    switch (flaw->field) {
    case FIELD_OF_STATE:
        return SWEEP_TEXT(log, "ompt_get_state gives %#x in the program's code", (int)flaw->got);
    case FIELD_OF_WAIT_STATE:
        return "ompt_get_state gives the state of another kind of mutex in a wait";
    case FIELD_count:
        return SWEEP_TEXT(log, "ompt_get_parallel_info gives a team of %d, not %d", (int)flaw->got,
                          (int)flaw->wanted);
    case FIELD_index:
        return "ompt_get_task_info gives the wrong thread_num";
    case FIELD_flags:
        return "ompt_get_task_info gives the flags of another type of task";
    case FIELD_frame:
        return "ompt_get_task_info gives the running task an enter_frame";
    case FIELD_OF_EXIT_FRAME:
        return "ompt_get_task_info gives the running task no exit_frame above its code";
    case FIELD_OF_OUTER_FRAME:
        return "ompt_get_task_info gives the suspended task no enter_frame";
    case FIELD_parent:
        return "ompt_get_task_info gives the wrong task at level 1";
    default:
        return SWEEP_TEXT(log, "ompt_get_task_info gives the wrong %s data",
                          field_name(flaw->field));
    }
}

static const char *flaw_in_words(struct span log, const struct flaw *flaw)
{
    if (flaw->type == EVENT_note) {
        return wrong_answer_in_words(log, flaw);
    }
    const char *subject = subject_of(log, flaw);
    switch (flaw->fault) {
    case FAULT_MISSING:
        return SWEEP_TEXT(log, "%s is missing", subject);
    case FAULT_NO_BEGIN:
        return SWEEP_TEXT(log, "%s has no begin", subject);
    case FAULT_NO_END:
        return SWEEP_TEXT(log, "%s has no end", subject);
    case FAULT_OF_BUG:
        return SWEEP_TEXT(log, "%s %s", subject, flaw->words);
    case FAULT_EXTRA:
        return SWEEP_TEXT(log, "%s is one too many", subject);
    default:
        return SWEEP_TEXT(log, "%s has %s", subject, wrong_field_in_words(log, flaw));
    }
}

/* Which flaw a reason names must not depend on how the threads were scheduled. */
static bool is_named_first(struct span log, const struct flaw *flaw, const struct flaw *other)
{
    if (flaw->where.shape != other->where.shape) {
        return flaw->where.shape < other->where.shape;
    }
    if (flaw->where.form != other->where.form) {
        return flaw->where.form != NULL &&
               (other->where.form == NULL || flaw->where.form < other->where.form);
    }
    if (flaw->fault != other->fault) {
        return flaw->fault < other->fault;
    }
    return strcmp(flaw_in_words(log, flaw), flaw_in_words(log, other)) < 0;
}

/* Lets --explain show the events of the flaw's form, or else of its shape. */
static void narrow_trial(struct judgement *judgement, const struct flaw *flaw)
{
    const struct event *events = judgement->log->events;
    const struct event *start = flaw->where.form ? flaw->where.form : flaw->where.shape;
    if (start == NULL) {
        return;
    }
    size_t end = (size_t)(flaw->event - events) + 1;
    while (end < judgement->log->count && events[end].type != EVENT_shape &&
           !(flaw->where.form && events[end].type == EVENT_mark)) {
        end++;
    }
    judgement->trial.call = (struct range){(size_t)(start - events), end};
    judgement->trial.outcome = OUTCOME_FINISHED;
}

static _Noreturn void report_flaw(struct span log, const struct flaw *flaw)
{
    struct judgement *judgement = log.judgement;
    const char *form = flaw->where.form ? flaw->where.form->name : "the harness's own constructs";
    const char *shape = flaw->where.shape ? flaw->where.shape->name : "at the start";
    const char *expected =
        SWEEP_TEXT(log, "the events that the program must produce in '%s'", form);
    narrow_trial(judgement, flaw);
    APPEND(&judgement->arena, judgement->checks, judgement->check_count,
           (struct check){CHECK_EXPECTATION, expected, false, flaw->event});
    judgement->observed = SWEEP_TEXT(log, "%s (%s)", flaw_in_words(log, flaw), shape);
    judgement->flawed_type = (int)flaw->type;
    judgement->flawed_field = flaw->field;
    conclude(log, OMPT_PROBE_PRESENT, "%s: %s", form, judgement->observed);
}

static bool is_trusted(const struct walk *walk, const struct flaw *flaw)
{
    const struct history *shape = flaw->where.shape ? history_of(walk, flaw->where.shape) : NULL;
    if (shape != NULL && shape->is_given_up) {
        return false;
    }
    return flaw->type != EVENT_note ||
           !((shape && shape->is_confused) || history_of(walk, flaw->where.form)->is_confused);
}

/* Arguments in the wrong places would make every other bug appear. Their own probe tells of them.
 */
static void need_own_arguments(struct span log)
{
    if (log.judgement->run->group != GROUP_HOST &&
        (shifted_operation(log, EVENT_target_data_op) ||
         shifted_operation(log, EVENT_target_submit) || shifted_region(log))) {
        not_applicable(log, "a plain callback is given other arguments than its own");
    }
}

/* Ends the judge at a flaw that this bug explains; for NO_BUG, at one of the family that none does.
 */
static void report_first_flaw(struct span log, enum bug bug, enum family family)
{
    const struct walk *walk = walk_of(log.judgement->log);
    const struct flaw *first = NULL;
    need_own_arguments(log);
    for (size_t i = 0; i < walk->flaw_count; i++) {
        const struct flaw *flaw = &walk->flaws[i];
        const bool counts =
            !(flaw->is_legal && log.judgement->probe->class == DEFECT) && is_trusted(walk, flaw);
        if (counts && (bug != NO_BUG || flaw->family == family) &&
            is_flaw_of(bug, flaw, walk, log.judgement->run) &&
            (first == NULL || is_named_first(log, flaw, first))) {
            first = flaw;
        }
    }
    if (first != NULL) {
        report_flaw(log, first);
    }
}

/* The first form or shape that could not be judged, and why; or an empty text. */
static const char *omission_in(struct span log)
{
    const struct walk *walk = walk_of(log.judgement->log);
    const struct trial *whole = &log.judgement->trial;
    const char *where = "";
    for (size_t i = 0; i < log.count; i++) {
        const struct event *event = log.events[i];
        const struct history *history = history_of(walk, event);
        if (event->type == EVENT_gave_up || event->type == EVENT_restart) {
            return SWEEP_TEXT(log, "not judged%s: %s", where, event->name);
        }
        if (event->type == EVENT_shape || event == history->form || event->type == EVENT_scenario) {
            where = SWEEP_TEXT(log, " %s%s%s", history->shape ? history->shape->name : "",
                               history->form ? ", " : "", history->form ? event->name : "");
        }
    }
    return whole->outcome == OUTCOME_FINISHED
               ? ""
               : SWEEP_TEXT(log, "not judged%s: %s", where, whole->reason);
}

static bool has_judged_form(struct span log)
{
    const struct walk *walk = walk_of(log.judgement->log);
    FOR_EACH(end, log, END(scenario)) {
        const struct event *shape = history_of(walk, end)->shape;
        if (shape != NULL && !history_of(walk, shape)->is_given_up) {
            return true;
        }
    }
    return false;
}

/* A runtime can have no bug in constructs that it cannot run. */
static _Noreturn void conclude_without_forms(struct span log)
{
    const struct trial *whole = &log.judgement->trial;
    const struct event *gave_up = first_of(log, EVENT(gave_up));
    const struct event *restart = first_of(log, EVENT(restart));
    const char *death = restart ? restart->name : whole->reason;
    if (gave_up != NULL || strstr(death, LACKS_SYMBOL) != NULL) {
        not_applicable(log, "%s", gave_up ? gave_up->name : death);
    }
    conclude(log, OMPT_PROBE_UNKNOWN, "%s",
             death[0] ? death : "the scenario did not reach its end");
}

/* The judge of a probe that names a sweep among its runs; a general one passes NO_BUG. A form that
 * kills the process does not cost the others. */
void expect_no_flaw_of(struct span log, enum bug bug, enum family family)
{
    struct judgement *judgement = log.judgement;
    const struct trial *whole = &judgement->trial;
    if (first_of(log, EVENT(initialize)) == NULL) {
        need_that(log, whole->outcome != OUTCOME_FINISHED || first_of(log, EVENT(restart)),
                  "the runtime did not start the tool");
        conclude_without_forms(log);
    }
    need_that(log, family != FAMILY_TARGETS || first_of(log, EVENT(on_device)),
              "no region was seen to run on a device");
    report_first_flaw(log, bug, family);
    need_that(log, whole->outcome != OUTCOME_TIMED_OUT, "%s", whole->reason);
    if (!has_judged_form(log)) {
        conclude_without_forms(log);
    }
    const struct event *evidence = walk_of(judgement->log)->evidence[family];
    if (evidence == NULL && family == FAMILY_ANSWERS) {
        const struct event *death = first_of(log, EVENT(restart));
        need_that(log, death == NULL || !first_of(log, EVENT(note, .name = FIRST_QUESTION)), "%s",
                  death ? death->name : "");
        not_applicable(log, "no answer of ompt_get_task_info can be held to the callbacks");
    }
    if (evidence == NULL) {
        not_applicable(log, "no callback of these constructs registers as always and has events");
    }
    expect_that(log, evidence, true, "each form to have the events that its program must produce");
    judgement->reason = omission_in(log);
}

void judge_known_cause(struct span log, const struct probe *probe)
{
    if (first_of(log, EVENT(initialize)) != NULL) {
        report_first_flaw(log, bug_of_probe(probe), FAMILY_COUNT);
    }
}
