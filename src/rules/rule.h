/* What a file of rules is written with. */
#ifndef RULES_RULE_H
#define RULES_RULE_H

#include "model.h"
#include "ompt/event_text.h"
#include "ompt/harm.h"

enum {
    MOST_BUGS_OF_RULE = 12
};

struct rule {
    const char *id; /* permanent */
    enum harm harm;
    const char *section; /* of OpenMP 6.0 */
    const char *text;

    /* It applies only if the runtime promises and sends these callbacks, */
    uint64_t needs;
    /* and, with this, only if no tool of the user's owns the ompt_data_t. */
    bool needs_data;
    bool needs_samples;
    /* The callbacks that are wrong or missing in a breach, if not the one that shows it. */
    uint64_t about;
    /* The probes that its breaches may name. All are patterns of libomp's, and are named on no
     * other runtime. tests/rules/ has a stream for each. */
    enum bug bugs[MOST_BUGS_OF_RULE];

    struct rule *next; /* by id */
};

/* Without these callbacks, the model does not know which task runs. */
#define TASKS_KNOWN (ON(implicit_task) | ON(task_create))

/* An event gets one finding about structure, so the checks that know the most about a cause go
 * first. Within a stage, a file's checks keep their order. */
enum stage {
    STAGE_PROMISES,
    STAGE_THREADS,
    STAGE_TASKS,
    STAGE_PAIRS,
    STAGE_IDS,
    STAGE_TEAMS,
    STAGE_MUTEXES,
    STAGE_DETAILS,
    STAGE_CODE
};

/* Stands for the type of each message that has an inquiry, after the checks of its own type. */
#define ANY_INQUIRY WATCH_TYPE_COUNT

struct check {
    void (*run)(struct moment *now);
    int line;
    enum stage stage;
    uint64_t callbacks; /* that it sees, */
    int message;        /* or another type. A finalized process ends with a TRACE_exit. */
    struct check *next;
};

void add_rule(struct rule *rule);
void add_check(struct check check);

/* After the text, any further members of struct rule can be set by name. */
#define RULE(name, its_harm, its_section, ...)                                         \
    static struct rule name = {                                                        \
        .id = #name, .harm = (its_harm), .section = its_section, .text = __VA_ARGS__}; \
    __attribute__((constructor)) static void declare_rule_##name(void)                 \
    {                                                                                  \
        add_rule(&(name));                                                             \
    }

/* Defines a function that sees messages, as `now`, before the model does. After the stage come
 * the callbacks, or `.message = TYPE`. */
#define CHECK(name, ...)                                                                  \
    static void name(struct moment *now);                                                 \
    __attribute__((constructor)) static void declare_##name(void)                         \
    {                                                                                     \
        add_check((struct check){.run = (name), .line = __LINE__, .stage = __VA_ARGS__}); \
    }                                                                                     \
    static void name(struct moment *now)

/* Where in the program a breach is, and through what a tool would meet it. */
struct origin {
    packed_site site;
    uint64_t callbacks; /* 0 for those of the rule or the event */
};

/* `bug` is the probe that has this very pattern, or NO_BUG. */
void add_breach(struct moment *now, struct origin origin, const struct rule *rule, enum bug bug,
                const char *format, ...) __attribute__((format(printf, 5, 6)));
#define BREACH_AT(now, site, ...) add_breach(now, (struct origin){site, 0}, __VA_ARGS__)
#define BREACH(now, ...) BREACH_AT(now, (now)->site, __VA_ARGS__)
#define BREACH_OF_SCOPE(now, scope, ...) \
    add_breach(now, (struct origin){(scope)->note, callbacks_of_scope(scope)}, __VA_ARGS__)

/* The callbacks that open and close it. */
uint64_t callbacks_of_scope(const struct scope *scope);

bool rule_applies(const struct checker *checker, const struct rule *rule);
bool rule_names(const struct rule *rule, enum bug bug);

/* After a breach that leaves the model in doubt: what follows from it is no finding, until the
 * thread has left its innermost region of several threads, or its league. */
void suppress_followups(struct moment *now);

/* For data of the wrong task or region: the probe, if this is where a nested region of one thread
 * has left the data of the regions around it swapped. */
enum bug bug_of_swapped_data(const struct moment *now);
#define SWAPPED_DATA_BUGS BUG_nested_serial_data_swapped, BUG_teams_nested_data_swapped

/* Texts for messages, which last for a few more calls. */
const char *scope_text(int64_t type, int64_t kind); /* "work (sections)", "an explicit task" */
const char *value_text(int64_t type, enum field field, int64_t value);
const char *id_text(const char *what, int64_t id); /* "region 7", "empty data", "NULL" */

#endif
