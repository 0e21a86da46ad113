#include "checker.h"

#include "ompt/libomp.h"

/* For each type of message, in the order in which they run. Filled before main. */
static struct check *checks[ANY_INQUIRY + 1];

static bool runs_before(const struct check *one, const struct check *other)
{
    return one->stage == other->stage ? one->line < other->line : one->stage < other->stage;
}

void add_check(struct check check)
{
    for (int type = 1; type <= ANY_INQUIRY; type++) {
        if (type == check.message || (type <= LAST_CALLBACK && (check.callbacks >> type & 1))) {
            struct check **link = &checks[type];
            while (*link != NULL && runs_before(*link, &check)) {
                link = &(*link)->next;
            }
            check.next = *link;
            *link = memcpy(arena_allocate(&lasting, sizeof check), &check, sizeof check);
        }
    }
}

static void run_checks(struct moment *now, int64_t type)
{
    for (const struct check *check = checks[type]; check != NULL; check = check->next) {
        now->entry_point = NULL;
        check->run(now);
    }
}

static void note_registration(struct checker *checker, const struct event *event)
{
    const uint64_t followed = ON(thread_begin) | ON(thread_end) | ON(parallel_begin) |
                              ON(parallel_end) | ON(task_create) | ON(task_schedule) |
                              ON(implicit_task);
    const uint64_t forms = UINT64_C(1) << (event->kind & 63) | UINT64_C(1)
                                                                   << plain_form(event->kind);
    checker->unpromised |= event->result == SET_ALWAYS ? 0 : forms;
    checker->unpaired |= event->result >= SET_SOMETIMES_PAIRED ? 0 : forms;
    if (checker->unpromised & followed) {
        checker->gap = "the runtime does not promise all events of threads, regions and tasks";
    }
}

/* What the messages that are no callbacks say of the process. */
static void note_on_process(struct checker *checker, const struct message *message)
{
    const struct event *event = &message->event;
    checker->results.samples += event->type == WATCH_sample;
    if (event->type == EVENT_start_tool) {
        checker->is_libomp = is_libomp(event->name);
        checker->omp_version = event->value;
    } else if (event->type == WATCH_ids_lost) {
        checker->gap =
            "beside a tool, this runtime's tasks cannot be told apart; check the program "
            "without the tool";
    } else if (event->type == EVENT_initialize) {
        checker->initial_device = event->device;
    } else if (event->type == EVENT_registered) {
        note_registration(checker, event);
    } else if (event->type == WATCH_withheld) {
        checker->withheld |= UINT64_C(1) << (event->kind & 63);
        checker->unpromised |= checker->withheld;
    } else if (event->type == EVENT_finalize) {
        checker->is_finalized = true;
        checker->exit_stage = (enum exit_stage)message->inquiry.exit_stage;
    } else if (event->type == TRACE_fork) {
        checker->gap = "a child of fork went on with its parent's runtime";
    }
}

/* The constructs that are open then never end, through no fault of the runtime's. */
static const char *reason_for_cut(const struct moment *now)
{
    const enum exit_stage stage = (enum exit_stage)now->message->inquiry.exit_stage;
    if (stage != EXIT_CALLED && stage != EXIT_BY_TOOL) {
        return NULL;
    }
    /* GCC's single never ends, and the program may be far past it. */
    const bool is_in_single =
        now->top && now->top->type == EVENT_work && now->top->kind == WORK_SINGLE_EXECUTOR;
    if (now->thread->scopes.count - is_in_single <= 1 || is_league(now->region)) {
        return NULL;
    }
    return stage == EXIT_CALLED ? "the program called exit inside a construct"
                                : "the tool was finalized inside a construct";
}

void checker_feed(struct checker *checker, const struct message *message)
{
    const bool is_callback = message->event.type <= LAST_CALLBACK;
    struct moment now;
    find_moment(&now, checker, message);
    struct thread *thread = now.thread;
    if (is_callback) {
        thread->last_event = ++checker->results.events;
        checker->seen |= UINT64_C(1) << message->event.type;
        checker->absent &= ~checker->seen;
        checker->data_is_the_tools = message->is_beside_tool;
    } else {
        note_on_process(checker, message);
    }
    if (checker->gap == NULL && message->inquiry.exit_stage != EXIT_UNEXAMINED) {
        checker->gap = reason_for_cut(&now);
        checker->was_cut = checker->gap != NULL;
    }
    if (checker->gap != NULL) {
        return;
    }
    run_checks(&now, message->event.type);
    if (message->has_inquiry) {
        run_checks(&now, ANY_INQUIRY);
    }
    if (is_callback) {
        model_advance(&now);
        thread->is_suppressed &= thread->scopes.count > thread->suppressed_depth;
    }
}

const char *checker_finish(struct checker *checker)
{
    if (checker->is_finalized) {
        checker_feed(checker, &(struct message){.event.type = TRACE_exit});
    }
    return checker->gap;
}

const struct thread *checker_thread(struct checker *checker, int64_t number)
{
    return find_live(checker, KEPT_THREAD, number);
}
