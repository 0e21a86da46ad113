/* Which callbacks and fields a bug report's program must print to show its bug. */
#include "sample.h"

#include "engine/own/own_probes.h"
#include "ompt/event_text.h"
#include "source/excerpt.h"
#include "source/syntax.h"

#include <string.h>

/* The members that the judge's code reads, and the types of events that it names. */
static struct words words_of_judge(const struct probe *probe)
{
    struct joining joining = {0};
    struct words words = {0};
    const char *judge = reached_source(joined_source(&joining, own_probes_source(&probe->source)),
                                       WORDS(FORMAT("judge_%s", probe->id)));
    for (const struct top_level *item = split_source(judge); item->first != NULL; item++) {
        for (const struct token *at = item->first;
             at <= item->last && !token_is(item->first, "RUN"); at++) {
            if (strncmp(at->name, "EVENT_", strlen("EVENT_")) == 0) {
                words_add(&words, at->name + strlen("EVENT_"));
            } else if (at->name[0] == '.') {
                words_add(&words, at->name + 1);
            } else if (token_is(at, "EVENT BEGIN END")) {
                words_add(&words, at[2].name);
            }
        }
    }
    return words;
}

/* One judge serves all sweeps, so the flaw that it found must tell. */
static struct words words_of_flaw(const struct judgement *judgement)
{
    const char *callback = judgement->flawed_type ? event_type_name(judgement->flawed_type) : "";
    const struct event *event = failed_check(judgement)->event;
    /* The judge knows a region's last barrier by the region's own events. */
    const bool may_end_region =
        strstr(callback, "sync_region") &&
        (judgement->flawed_field == FIELD_kind || event->kind == SYNC_BARRIER_IMPLICIT_PARALLEL);
    struct words words =
        CHAINED(WORDS(callback, "count", "index", "flags", "value", "wait_id", "hint"));
    words_add(&words, judgement->flawed_field == FIELD_place ? "code" : "");
    words_add(&words, same_text(callback, "dispatch") ? "work" : "");
    words_add(&words, same_text(callback, "sync_region_wait") ? "sync_region" : "");
    if (strstr(callback, "target") != NULL) {
        words_extend(&words, WORDS("target", "operation", "source", "source_device", "destination",
                                   "destination_device"));
    }
    if (field_form(judgement->flawed_field) == FORM_ID || may_end_region ||
        strstr(callback, "parallel") || strstr(callback, "task") || strstr(callback, "depend")) {
        words_extend(&words, WORDS("parallel", "parent", "stale", "parallel_end", "task_schedule"));
    }
    return words;
}

/* The callbacks inside which the scenario acts. */
static void add_words_of_hook(struct words *words, const struct program_plan *plan)
{
    const struct words used = used_names(scenario_text(plan));
    for (int type = 1; type <= LAST_CALLBACK && words_contain(used, "on_callback"); type++) {
        if (words_contain(used, FORMAT("ompt_callback_%s", event_type_name(type)))) {
            words_add(words, event_type_name(type));
        }
    }
}

/* The words of the judge, and of what it met here. Ids come from the callbacks that give them. */
static struct words words_in_question(const struct search *search, const struct program_plan *plan)
{
    const struct judgement *judgement = search->judgement;
    struct words words =
        plan->run->sweep ? words_of_flaw(judgement) : words_of_judge(search->probe);
    for (size_t i = 0; i < judgement->check_count; i++) {
        const struct event *event = judgement->checks[i].event;
        words_add(&words, event ? event_type_name(event->type) : "");
    }
    add_words_of_hook(&words, plan);
    words_add(&words, plan->run->tracing ? "device_initialize" : "");
    if (words_contain(words, "parent") || words_contain(words, "next")) {
        words_add(&words, "task");
    }
    if (words_contain(words, "task")) {
        words_extend(&words, WORDS("implicit_task", "task_create"));
    }
    if (words_contain(words, "parallel")) {
        words_add(&words, "parallel_begin");
    }
    return words;
}

struct words questions_of(const struct search *search, const struct program_plan *plan,
                          bool is_wide)
{
    const struct run *run = plan->run;
    const struct words words = words_in_question(search, plan);
    struct words questions = {0};
    uint64_t callbacks = run->callbacks | run->optional_callbacks;
    if (run->sweep != NULL && callbacks & ON(target_emi)) { /* the recorder keeps one form */
        callbacks &= ~(ON(target) | ON(target_data_op) | ON(target_submit));
    }
    for (int type = 1; type <= LAST_CALLBACK; type++) {
        const char *name = event_type_name(type);
        if (callbacks >> type & 1 && (is_wide || words_contain(words, name) ||
                                      words_contain(words, event_type_name(plain_form(type))))) {
            words_add(&questions, name);
        }
    }
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        const bool is_id = field == FIELD_parallel || field == FIELD_task || field == FIELD_target;
        if (words_contain(words, field_name(field)) || (is_wide && is_id)) {
            words_add(&questions, field == FIELD_target ? "target_id" : field_name(field));
        }
    }
    words_add(&questions, words_contain(words, "start_tool") ? "start_tool" : "");
    words_add(&questions, words_contain(words, "device_entry_point") ? "device_entry_point" : "");
    return questions;
}
