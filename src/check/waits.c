/* Where each thread was when the time was up, as far as its events tell. */
#include "formats.h"

#include "ompt/event_text.h"

static const char *site_phrase(packed_site site)
{
    const char *text = site_text(unpack_site(site));
    return text ? FORMAT(" at %s", text) : "";
}

/* A worker may end the last barrier of a region only when it gets its next one. */
static bool is_between_regions(struct checker *checker, const struct thread *thread)
{
    const struct scope *first = thread->scopes.count ? thread->scopes.items : NULL;
    if (first == NULL || first->type != EVENT_implicit_task || first->parallel <= UNSET_DATA) {
        return first == NULL;
    }
    const struct region *region = find_live(checker, KEPT_REGION, first->parallel);
    return region == NULL || region->has_ended;
}

static const char *position_text(const struct thread *thread)
{
    const struct scopes *scopes = &thread->scopes;
    const struct scope *top = scopes->count ? &scopes->items[scopes->count - 1] : NULL;
    const bool is_test =
        thread->last.kind == MUTEX_TEST_LOCK || thread->last.kind == MUTEX_TEST_NEST_LOCK;
    if (thread->last.type == EVENT_mutex_acquire && !is_test) {
        return FORMAT("waiting for a mutex (%s)%s",
                      value_text(EVENT_mutex_acquire, FIELD_kind, thread->last.kind),
                      site_phrase(thread->last.site));
    }
    if (top != NULL && top->type == EVENT_sync_region_wait) {
        return FORMAT("waiting in %s%s", value_text(top->type, FIELD_kind, top->kind),
                      site_phrase(top->note));
    }
    return FORMAT("running; its last event was %s%s", event_type_name(thread->last.type),
                  site_phrase(thread->last.site));
}

static void add_waits(struct words *sentences, const struct watched_process *process)
{
    if (process->checker->gap != NULL) {
        words_add(sentences, FORMAT("%s: not known, as its last events were not checked",
                                    process_name(process)));
        return;
    }
    const int64_t count = process->checker->thread_count;
    struct words positions = {0};
    struct numbers *threads = arena_allocate(&lasting, (size_t)count * sizeof *threads);
    for (int64_t number = 0; number < count; number++) {
        const struct thread *thread = checker_thread(process->checker, number);
        if (thread == NULL || thread->has_ended || thread->last.type == EVENT_none) {
            continue;
        }
        const bool is_idle =
            thread->kind == THREAD_WORKER && is_between_regions(process->checker, thread);
        const char *position = is_idle ? "idle" : position_text(thread);
        size_t i = 0;
        words_add_new(&positions, position);
        while (!same_text(positions.items[i], position)) {
            i++;
        }
        numbers_add(&threads[i], number);
    }
    for (size_t i = 0; i < positions.count; i++) {
        words_add(sentences, FORMAT("%s, %s: %s", process_name(process),
                                    numbers_text("thread", threads[i]), positions.items[i]));
    }
}

struct words wait_sentences(const struct check_outcome *outcome)
{
    const struct processes *processes = &outcome->watch->processes;
    struct words sentences = {0};
    for (size_t i = 0; i < processes->count; i++) {
        if (processes->items[i]->was_running) {
            add_waits(&sentences, processes->items[i]);
        }
    }
    return sentences;
}
