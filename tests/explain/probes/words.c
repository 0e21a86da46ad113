/* Each word of the vocabulary on one real run. An id ends with the verdict that it must get. */
#include "probe.h"

/* Both halves have this. */
enum {
    ANSWER = 42
};

#ifdef PROBE_SCENARIO

#include <stdlib.h>
#include <unistd.h>

/* The names of a word of the judges, of the judges' helper below, and of a reproducer's table. */
static int only(int value)
{
    return value;
}

/* Declarations whose names are not where they usually are. */
enum {
#ifdef __linux__
    NEVER,
#else
    NOT_AT_ALL,
#endif
    ONCE
};

typedef struct __attribute__((packed, aligned(sizeof(int)))) {
    int value;
} boxed;

struct __attribute__((aligned(16))) crate {
    boxed box;
};

static int helper(void)
{
    const struct crate crate = {{ANSWER * ONCE}};
    return crate.box.value;
}

static const int runs = 2;

SCENARIO(words)
{
    mark("start");
    note("answer", only(helper()));
    note("setting", run_setting());
    note("environment", getenv("WORDS_SETTING") != NULL);
    for (int i = 0; i < runs; i++) {
        mark("region");
#pragma omp parallel num_threads(2)
        require_team(2);
    }
    mark("done");
    if (run_setting() == 1) {
        pause();
    } else if (run_setting() == 2) {
        _exit(3);
    }
}

#else

RUN(words, .callbacks = ON(parallel_begin) | ON(parallel_end) | ON(implicit_task), .setting = 7,
    .environment = {"WORDS_SETTING=\"*/ ?\?/ \\"});
RUN(words_hanging, .scenario = "words", .setting = 1);
RUN(words_failing, .scenario = "words", .setting = 2);
RUN(words_refused, .scenario = "words", .callbacks = ON(target_map));

#define ON_WORDS .runs = {&run_words}, .summary = "Text with */, /* and \\\n."

static struct span helper(struct span log)
{
    return between(log, "start", "done");
}

PROBE(words_hold_absent, ON_WORDS)
{
    const struct event *begin = expect(helper(log), EVENT(parallel_begin, .count = IS(2)));
    expect(log, EVENT(note, .name = "answer", .value = IS(ANSWER)));
    expect(log, EVENT(note, .name = "setting", .value = ONE_OF(6, 7)));
    expect(log, EVENT(note, .name = "environment", .value = NONE_OF(0)));
    expect_never(log, EVENT(note, .value = AT_LEAST(noted(log, "answer") + 1)));
    expect_never(before(log, begin), EVENT(parallel_end));
    expect_all(log, EVENT(parallel_begin),
               EVENT(parallel_begin, .flags = LACKS(PARALLEL_LEAGUE), .parallel = NOT(0)));
    expect_count(in_region(log, begin), 2, BEGIN(implicit_task, .flags = HAS(TASK_IMPLICIT)));
    expect_any_order(after(log, begin), EVENT(any_callback), EVENT(parallel_end));
    FOR_EACH_STRETCH(region, log, "region") {
        expect_exactly(region, EVENT(parallel_begin), BEGIN(implicit_task), END(implicit_task),
                       EVENT(parallel_end));
    }
    FOR_EACH(end, during(log, "region"), EVENT(parallel_end)) {
        expect_in_order(on_thread(log, end->thread), EVENT(parallel_begin), EVENT(parallel_end));
    }
    need_callback(log, EVENT_parallel_end);
    expect_that(log, NULL, first_of(log, EVENT(mark)) != last_of(log, EVENT(mark)), "marks");
    expect_that(log, NULL, count_of(only(log, EVENT(mark)), EVENT(any)) == 4, "%d marks", 4);
    expect_finished(log);
}

PROBE(words_expect_present, ON_WORDS)
{
    expect(log, EVENT(parallel_begin, .count = AT_LEAST(3)));
}

PROBE(words_never_present, ON_WORDS)
{
    expect_never(log, EVENT(note, .value = ONE_OF(ANSWER)));
}

PROBE(words_count_present, ON_WORDS)
{
    expect_count(log, 1, EVENT(parallel_end));
}

PROBE(words_all_present, ON_WORDS)
{
    expect_all(log, BEGIN(implicit_task), BEGIN(implicit_task, .flags = LACKS(TASK_IMPLICIT)));
}

PROBE(words_in_order_present, ON_WORDS)
{
    expect_in_order(log, EVENT(mark, .name = "done"), EVENT(parallel_end));
}

PROBE(words_any_order_present, ON_WORDS)
{
    expect_any_order(log, EVENT(parallel_end), EVENT(parallel_end), EVENT(parallel_end));
}

PROBE(words_exactly_present, ON_WORDS)
{
    expect_exactly(during(log, "region"), EVENT(parallel_begin), EVENT(parallel_end));
}

PROBE(words_need_unknown, ON_WORDS)
{
    expect(log, EVENT(parallel_end));
    need(log, EVENT(work));
}

PROBE(words_mark_unknown, ON_WORDS)
{
    expect(during(log, "no such mark"), EVENT(parallel_end));
}

PROBE(words_no_evidence_unknown, ON_WORDS)
{
    expect(log, EVENT(mark));
    expect_never(log, EVENT(work));
}

PROBE(words_failed_run_unknown, .runs = {&run_words, &run_words_failing}, .summary = "Exits.")
{
    expect(log, EVENT(note));
}

PROBE(words_refused_not_applicable, .runs = {&run_words_refused}, .summary = "Is not offered.")
{
    expect(log, EVENT(note));
}

PROBE(words_hang_present, .runs = {&run_words_hanging}, .control = &run_words,
      .about = OUTCOME_TIMED_OUT, .summary = "Hangs.")
{
    need(control_of(log), EVENT(parallel_end));
    expect_finished(log);
}

PROBE(words_failed_control_unknown, .runs = {&run_words}, .control = &run_words_failing,
      .summary = "Its control exits.")
{
    expect_never(log, EVENT(note));
}

/* Neither the probe nor its judge is in plain sight. */
#define NOTE_PROBE(id, wanted)                                           \
    PROBE(id, ON_WORDS)                                                  \
    {                                                                    \
        expect(log, EVENT(note, .name = "answer", .value = IS(wanted))); \
    }

NOTE_PROBE(words_from_macro_absent, ANSWER)

#endif
