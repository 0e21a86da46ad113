/* Counts breaches, and tells those that follow from an earlier one from new findings. */
#include "rule.h"

#include <stdarg.h>

enum {
    MOST_FINDINGS = 5000 /* further ones lose their place, and so join others */
};

/* Breaches are of one kind if they have one rule, and one probe or else one format. */
static uint64_t key_of_kind(const struct rule *rule, enum bug bug, const char *format)
{
    return ((uintptr_t)rule * 31) ^ (bug ? (uint64_t)bug << 48 : (uintptr_t)format << 1);
}

static bool is_consequence(const struct moment *now, const struct rule *rule, uint64_t kind,
                           const struct finding *earlier)
{
    if (rule->harm == HARM_CRASH) {
        return false;
    }
    const bool is_new_kind = table_find(&now->checker->finding_kinds, kind, 0) == NULL;
    return (now->is_broken && rule->harm == HARM_STRUCTURE) ||
           (now->thread->is_suppressed && earlier == NULL) ||
           (now->region && now->region->is_suppressed && is_new_kind);
}

static struct finding *add_finding(struct checker *checker, uint64_t kind, packed_site site)
{
    struct finding *finding =
        table_add(&checker->findings_by_place, kind, (uint64_t)site, sizeof *finding);
    if (table_find(&checker->finding_kinds, kind, 0) == NULL) {
        table_add(&checker->finding_kinds, kind, 0, 0);
    }
    finding->site = unpack_site(site);
    finding->first = checker->results.events;
    *(checker->last_finding ? &checker->last_finding->next : &checker->results.findings) = finding;
    checker->last_finding = finding;
    return finding;
}

static uint64_t callbacks_of_breach(const struct moment *now, struct origin origin,
                                    const struct rule *rule)
{
    if (now->entry_point != NULL) {
        return 0;
    }
    if (origin.callbacks != 0 || rule->about != 0) {
        return origin.callbacks ? origin.callbacks : rule->about;
    }
    return now->event->type <= LAST_CALLBACK ? UINT64_C(1) << now->event->type : 0;
}

void add_breach(struct moment *now, struct origin origin, const struct rule *rule, enum bug bug,
                const char *format, ...)
{
    struct checker *checker = now->checker;
    if (!rule_applies(checker, rule)) {
        return;
    }
    bug = checker->is_libomp && rule_names(rule, bug) ? bug : NO_BUG;
    const uint64_t kind = key_of_kind(rule, bug, format);
    struct finding *finding = table_find(&checker->findings_by_place, kind, (uint64_t)origin.site);
    if (is_consequence(now, rule, kind, finding)) {
        checker->results.consequences++;
        return;
    }
    now->is_broken |= rule->harm >= HARM_STRUCTURE;
    if (finding == NULL && checker->findings_by_place.count >= MOST_FINDINGS) {
        origin.site = 0;
        finding = table_find(&checker->findings_by_place, kind, 0);
    }
    if (finding == NULL) {
        va_list arguments;
        va_start(arguments, format);
        finding = add_finding(checker, kind, origin.site);
        finding->rule = rule;
        finding->probe = bug_id(bug);
        checker->was_named[bug] = true;
        finding->finding_kind = format;
        finding->entry_point = now->entry_point;
        finding->message = arena_format_list(&checker->texts, format, arguments);
        va_end(arguments);
    }
    finding->callbacks |= callbacks_of_breach(now, origin, rule);
    finding->count++;
    finding->last = checker->results.events;
    finding->thread = now->event->thread;
}

uint64_t callbacks_of_scope(const struct scope *scope)
{
    return UINT64_C(1) << scope->type |
           (scope->type == EVENT_parallel_begin ? ON(parallel_end) : 0);
}

void suppress_followups(struct moment *now)
{
    struct thread *thread = now->thread;
    size_t depth = thread->scopes.count;
    /* Without a finding nothing follows, as where the rule did not apply. */
    if (thread->is_suppressed || !(now->is_broken || (now->region && now->region->is_suppressed))) {
        return;
    }
    while (depth > 0) {
        const struct scope *scope = &thread->scopes.items[--depth];
        const bool is_region = scope->type == EVENT_parallel_begin;
        const struct task *task = is_task_scope(scope) ? find_task(now, scope->task) : NULL;
        struct region *region = task ? find_region(now, task->region) : NULL;
        if (is_region) {
            region = find_region(now, scope->parallel);
        }
        if (region != NULL) {
            region->is_suppressed = true;
        }
        if (is_region &&
            (!region || is_league(region) || (!region->is_in_league && region->size > 1))) {
            break;
        }
    }
    now->checker->was_suppressed = thread->is_suppressed = true;
    thread->suppressed_depth = depth == 0 && thread->kind == THREAD_INITIAL ? 1 : depth;
}
