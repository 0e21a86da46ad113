/* Puts a bug report's program together from the scenario and the templates. */
#include "program.h"

#include "engine/sources.h"
#include "probes/harness/shape_routes.h"
#include "source/excerpt.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *function; /* in shapes.c */
    int threads;
} step_rows[] = {
    [STEP_CALL] = {"call_scenario", 1},           [STEP_CALL_TOGETHER] = {"on_all_threads", 2},
    [STEP_PRIMARY] = {"on_one_thread", 2},        [STEP_WORKER] = {"on_one_thread", 2},
    [STEP_ONE_THREAD] = {"in_team_of_one", 1},    [STEP_TASK] = {"inside_task", 1},
    [STEP_FOREIGN_THREAD] = {"on_pthread", 1},    [STEP_TEAMS] = {"inside_teams", 1},
    [STEP_FIVE_TOGETHER] = {"on_all_threads", 5}, [STEP_LAST_OF_FIVE] = {"on_one_thread", 5}};

const char *template_text(const char *name)
{
    return read_source(source_path(FORMAT("src/reproducer/templates/%s", name)));
}

/* The steps from the outside in, of which the last calls the scenario. Returns their number. */
static size_t find_steps(const struct program_plan *plan, enum step *steps)
{
    const int shapes = plan->run->shapes;
    const enum step *route = shape_routes[0].alone;
    for (size_t i = 0; i < LENGTH(shape_routes); i++) {
        if ((int)shape_routes[i].shape == plan->shape) {
            route = shapes & WHOLE_TEAM ? shape_routes[i].whole_team : shape_routes[i].alone;
        }
    }
    size_t count = 0;
    bool is_alone = true;
    for (; !words_contain(WORDS("call_scenario", "on_all_threads"), step_rows[*route].function);
         route++) {
        is_alone = *route == STEP_TASK ? is_alone : step_rows[*route].threads == 1;
        steps[count++] = *route;
    }
    if ((shapes & WITH_IDLE_THREAD) && is_alone && *route == STEP_CALL) {
        steps[count++] = STEP_PRIMARY;
    }
    steps[count++] = *route;
    return count;
}

/* A function for each step, since compilers call the runtime on entry to one with a construct. */
static const char *surroundings_text(const struct program_plan *plan)
{
    enum step steps[8];
    const size_t count = find_steps(plan, steps);
    const char *shapes = chosen_lines(strstr(template_text("shapes.c"), "\n\n"), " // if ",
                                      WORDS(plan->shape == SHAPE_AGAIN ? "twice" : "",
                                            plan->is_repeated ? "repeated" : "",
                                            steps[0] != STEP_CALL ? "nested" : ""));
    const char *text = "";
    const char *inner = "scenario";
    for (size_t i = count; i-- > 0;) {
        const char *function = step_rows[steps[i]].function;
        const int threads = step_rows[steps[i]].threads;
        const char *name = same_text(function, inner) ? FORMAT("%s_outside", function) : function;
        text =
            FORMAT("%s\n%s", text,
                   with_replacements(
                       reached_source(shapes, WORDS(function)),
                       WORDS("INNER", inner, function, name, "THREADS", FORMAT("%d", threads),
                             "THREAD", FORMAT("%d", steps[i] == STEP_PRIMARY ? 0 : threads - 1))));
        inner = name;
    }
    return FORMAT("%s\n%s", text,
                  with_replacements(reached_source(shapes, WORDS("main")), WORDS("INNER", inner)));
}

/* As macros, these do no harm where the program meets a newer header. */
static const char *missing_names_text(struct words used, struct words header)
{
#define ENUMERATOR_VALUE(ours, theirs, value) {#theirs, FORMAT((ours) > 0xff ? "%#x" : "%d", ours)},
#define CALLBACK_VALUE(name, number, ...) \
    {"ompt_callback_" #name, "((ompt_callbacks_t)" #number ")"},
    const char *const values[][2] = {
        {"ompt_severity_t", "int"},
        {"ompt_dispatch_chunk_t", "struct { uint64_t start, iterations; }"},
        OMPT_ENUMERATORS(ENUMERATOR_VALUE) OMPT_CALLBACKS(CALLBACK_VALUE)};
    const char *text = "";
    for (size_t i = 0; i < LENGTH(values); i++) {
        if (words_contain(used, values[i][0]) && !words_contain(header, values[i][0])) {
            text = FORMAT("%s#define %s %s\n", text, values[i][0], values[i][1]);
        }
    }
    return text[0] ? FORMAT("\n/* What this compiler's omp-tools.h lacks. */\n%s", text) : "";
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Moves the #include lines to the top, less those that end in "declares NAME..." of which the
 * program has none. Older releases of omp-tools.h need stdint.h before them. */
static const char *with_includes_first(const char *code, struct words header)
{
    const struct words lines = lines_of(code);
    const struct words used = used_names(chosen_lines(code, "#include <", (struct words){0}));
    struct words includes = CHAINED(WORDS("#define _GNU_SOURCE\n"));
    struct words others = {0};
    bool is_after_gap = false;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const bool is_gap = line[strspn(line, " ")] == '\n';
        if (strncmp(line, "#include <", strlen("#include <")) == 0) {
            words_add_new(&includes, chosen_lines(line, " // declares ", used));
        } else if (!is_gap || (!is_after_gap && line[0] != ' ')) {
            words_add(&others, line);
            is_after_gap = is_gap;
        }
    }
    qsort((void *)includes.items, includes.count, sizeof *includes.items, compare_texts);
    return FORMAT("%s%s%s", joined(includes, ""), missing_names_text(used, header),
                  joined(others, ""));
}

const char *program_text(const struct program_plan *plan)
{
    const char *scenario = scenario_text(plan);
    const char *code = FORMAT("%s\n%s%s", tool_text(plan, used_names(scenario)), scenario,
                              surroundings_text(plan));
    return with_includes_first(reached_source(code, WORDS("main", "ompt_start_tool")),
                               plan->header);
}
