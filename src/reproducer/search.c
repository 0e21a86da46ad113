/* The search for a bug report's program. */
#include "sample.h"
#include "subject.h"

#include "ompt/bugs.h"
#include "views/evidence.h"

static bool is_present_in(const struct judgement *judgement, const char *shape)
{
    for (size_t i = 0; i < judgement->shapes.count; i++) {
        if (same_text(judgement->shapes.items[i].name, shape)) {
            return judgement->shapes.items[i].verdict == OMPT_PROBE_PRESENT;
        }
    }
    return false;
}

/* The last event of this type before `event`, or NULL. */
static const struct event *last_before(const struct log *log, const struct event *event, int type)
{
    while (event-- > log->events) {
        if (event->type == type) {
            return event;
        }
    }
    return NULL;
}

/* A bug may be owed to the form or the shapes that ran before, and a judge may need events that
 * only another shape has. */
static struct sample try_after_others(const struct search *search, struct program_plan plan)
{
    const struct judgement *judgement = search->judgement;
    if (plan.form != NULL) {
        const struct event *earlier =
            last_before(judgement->log, form_of_trial(judgement), EVENT_mark);
        plan.earlier_form = earlier ? earlier->name : NULL;
        return try_plan(search, &plan);
    }
    plan.is_repeated = true;
    const struct sample repeated = try_plan(search, &plan);
    plan.is_repeated = false;
    for (plan.shape = SHAPE_PRIMARY; !repeated.shows_bug && plan.shape <= EVERY_SHAPE;
         plan.shape <<= 1) {
        if (plan.shape != judgement->trial.shape &&
            is_present_in(judgement, shape_name(plan.shape, plan.run->shapes))) {
            return try_plan(search, &plan);
        }
    }
    return repeated;
}

static struct program_plan first_plan(const struct search *search)
{
    const struct judgement *judgement = search->judgement;
    const struct log *log = judgement->log;
    struct program_plan plan = {.run = catalogue_find_run(log->run),
                                .shape = judgement->trial.shape,
                                .header = names_in_header(search->settings)};
    plan.asks_target_info = same_text(search->probe->id, bug_id(BUG_target_info_missing));
    const struct event *device =
        last_before(log, &log->events[judgement->trial.call.end], EVENT_on_device);
    plan.device = device ? (int)device->device : 0;
    if (plan.run->sweep != NULL) {
        const struct event *form = form_of_trial(judgement);
        const struct event *shape =
            last_before(log, &log->events[judgement->trial.call.start + 1], EVENT_shape);
        plan.form = form ? form->name : NULL;
        plan.shape = shape ? (int)shape->value : SHAPE_FIRST;
    }
    return plan;
}

struct sample find_sample(const struct search *search)
{
    struct program_plan plan = first_plan(search);
    plan.questions = questions_of(search, &plan, false);
    struct sample first = try_plan(search, &plan);
    if (first.program == NULL) {
        plan.tests_features = true;
        first = try_plan(search, &plan);
    }
    if (first.program == NULL || first.shows_bug) {
        return first;
    }
    struct sample sample = try_after_others(search, plan);
    plan.questions = questions_of(search, &plan, true);
    sample = sample.shows_bug ? sample : try_plan(search, &plan);
    sample = sample.shows_bug ? sample : try_after_others(search, plan);
    /* No race explains a failure of a sweep or a device, so the long program says more. */
    const bool may_be_race = !plan.run->sweep && plan.run->group == GROUP_HOST;
    first.program = may_be_race ? first.program : NULL;
    return sample.shows_bug ? sample : first;
}
