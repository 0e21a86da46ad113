#include "recording.h"

#include "ompt/event_text.h"
#include "probes/harness/answers.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct words neutral_environment(void)
{
    static const char disturbing[] =
        "OMP_* KMP_* __KMP_* GOMP_* LIBOMP_* LIBOMPTARGET_* OMPX_* NV_OMP_* NVCOMPILER_OMP_* "
        "CRAY_OMP_* MP_* ARCHER_* LD_BIND_NOW=* LD_DEBUG=*";
    struct words changes = {0};
    for (char *const *setting = environ; *setting != NULL; setting++) {
        if (fits_any(*setting, disturbing)) {
            words_add(&changes, FORMAT("%.*s", (int)strcspn(*setting, "="), *setting));
        }
    }
    /* Defaults that would otherwise follow the number of CPUs. */
    words_extend(&changes, WORDS("OMP_NUM_THREADS=2", "OMP_DYNAMIC=false",
                                 "KMP_TEAMS_THREAD_LIMIT=16", "KMP_WARNINGS=false"));
    /* Or each process would visit each CPU, and each thread map a heap of its own. */
    words_extend(&changes, WORDS("KMP_TOPOLOGY_METHOD=flat", "MALLOC_ARENA_MAX=1"));
    /* A sanitizer's findings in the runtime say nothing of its OMPT. */
    words_extend(&changes,
                 WORDS("ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0:handle_segv=0",
                       "LSAN_OPTIONS=detect_leaks=0",
                       "TSAN_OPTIONS=report_bugs=0:atexit_sleep_ms=0:handle_segv=0"));
    words_add(&changes, "LLVM_PROFILE_FILE=/dev/null");
    return changes;
}

/* Shapes have more threads than a small machine has CPUs, and those that spin hold up the others.
 */
struct words run_environment(const struct run *run)
{
    struct words changes = {0};
    if (run->shapes != 0 && run->group == GROUP_HOST) {
        words_add(&changes, "OMP_WAIT_POLICY=passive");
    }
    for (size_t i = 0; i < LENGTH(run->environment) && run->environment[i] != NULL; i++) {
        words_add(&changes, run->environment[i]);
    }
    return changes;
}

struct recording_request request_of_run(const struct run *run, int shapes)
{
    struct recording_request request = {
        .version = RECORDING_VERSION,
        .size = sizeof(struct recording),
        .callbacks = run->callbacks | run->optional_callbacks,
        .options = run->options | (int64_t)shapes << RECORDING_SHAPES_SHIFT,
        .tracing = run->tracing,
        .setting = run->setting,
    };
    snprintf(request.scenario, sizeof request.scenario, "%s", run_scenario(run));
    return request;
}

/* The scenario may have written anything, so no text is trusted to end. */
#define RECORDED_TEXT(array) FORMAT("%.*s", (int)sizeof(array), array)

static void copy_events(struct log *log, const struct recording *memory)
{
    const int32_t count = memory->count;
    if (count < 0 || count > RECORDING_CAPACITY) {
        log->outcome = OUTCOME_FAILED;
        log->reason = FORMAT("the log is full: more than %d events", RECORDING_CAPACITY);
        return;
    }
    log->events = arena_allocate(&lasting, (size_t)count * sizeof *log->events);
    for (int32_t i = 0; i < count; i++) {
        struct event event = memory->events[i];
        event.name[sizeof event.name - 1] = '\0';
        if (event_type_name(event.type) != NULL && event.thread >= 0) {
            log->events[log->count++] = event;
        }
    }
}

static void remove_litter(const struct recording *memory)
{
    for (int32_t i = 0; i < memory->litter_count && i < RECORDING_LITTER_LIMIT; i++) {
        unlink(RECORDED_TEXT(memory->litter[i]));
    }
}

void take_recording(struct log *log, const struct recording *memory)
{
    copy_events(log, memory);
    log->runtime_path = RECORDED_TEXT(memory->runtime_path);
    log->offload_path = RECORDED_TEXT(memory->offload_path);
    log->reported_version = RECORDED_TEXT(memory->reported_version);
    remove_litter(memory);
}

bool has_rest(struct run *run, const struct log *log, bool has_died)
{
    int reached = 0;
    int shape = 0;
    int64_t form = 0;
    bool has_asked = false;
    bool has_answers = false;
    for (size_t i = 0; i < log->count; i++) {
        const struct event *event = &log->events[i];
        if (event->type == EVENT_shape) {
            shape = (int)event->value;
            reached |= shape;
        }
        if (event->type == EVENT_scenario || (event->type == EVENT_mark && event->index != 0)) {
            form = event->index;
        }
        has_asked |= run->sweep != NULL && same_text(event->name, FIRST_QUESTION);
        has_answers |=
            same_text(event->name, ANSWERS) || same_text(event->name, ANSWERS_IN_CALLBACK);
    }
    if (!has_died) {
        return false;
    }
    if (has_asked && !has_answers && !(run->setting & WITHOUT_QUESTIONS)) {
        run->setting |= WITHOUT_QUESTIONS;
        reached &= ~shape;
    } else if (form > 0 && form < FORM_LIMIT && !(run->setting >> form & 1)) {
        run->setting |= INT64_C(1) << form;
        reached &= ~shape;
    } else if (!(run->shapes & reached) ||
               (reached == shape && strstr(log->reason, LACKS_SYMBOL))) {
        return false;
    }
    run->shapes &= ~reached;
    return (run->shapes & EVERY_SHAPE) != 0;
}

struct log joined_logs(const struct log *earlier, struct log later)
{
    const size_t count = earlier->count + 1 + later.count;
    struct event *events = arena_allocate(&lasting, count * sizeof *events);
    struct event *restart = &events[earlier->count];
    if (count > RECORDING_CAPACITY || later.count == 0) {
        return *earlier;
    }
    memcpy(events, earlier->events, earlier->count * sizeof *events);
    *restart = (struct event){.type = EVENT_restart, .value = earlier->outcome};
    snprintf(restart->name, sizeof restart->name, "%s", earlier->reason);
    memcpy(restart + 1, later.events, later.count * sizeof *events);
    later.events = events;
    later.count = count;
    later.runtime_path = later.runtime_path[0] ? later.runtime_path : earlier->runtime_path;
    return later;
}
