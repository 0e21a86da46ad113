#include "parse.h"

#include "engine/toolchain/offload.h"
#include "engine/languages.h"
#include "engine/repairing.h"
#include "engine/selection.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#ifdef OMPT_PROBE_MINIMAL
#define IN_FULL_COPY(function) NULL
#else
#define IN_FULL_COPY(function) function
#endif

#define COMMON "--timeout --jobs --verbose "
#define PRINTING "--format --output "
#define BUILDING                                                                              \
    "--cc --cxx --fc --cflags --cxxflags --fcflags --ldflags --also-cc --also-cxx --also-fc " \
    "--languages --runtime --offload --probe-dir "
#define JUDGING BUILDING "--launcher --from --for "
#define WATCHING PRINTING "--runtime --callbacks --repair "

enum operands {
    NO_OPERANDS,
    TWO_FILES,
    FILES,
    PROGRAM, /* all after its name is its own */
    IGNORED  /* with the rest of the command line */
};

static const struct command {
    const char *name;
    const char *subject; /* what its argument is called; NULL if it has none */
    enum operands operands;
    command_function *run;
    const char *formats; /* the first is the default */
    const char *options; /* beside the common ones */
} commands[] = {
    {"--report", NULL, NO_OPERANDS, command_report,
     "text json header results tap junit html shell cmake",
     PRINTING JUDGING "--only --repair --cross --cache --require --preset"},
    {"--list", NULL, NO_OPERANDS, command_list, "text json", PRINTING "--cc --only --probe-dir"},
    {"--explain", "ID", NO_OPERANDS, IN_FULL_COPY(command_explain), "text",
     PRINTING JUDGING "--repair"},
    {"--reproducer", "ID", NO_OPERANDS, IN_FULL_COPY(command_reproducer), "text markdown",
     PRINTING "--cc --runtime --offload --probe-dir"},
    {"--identify", "FILE", NO_OPERANDS, IN_FULL_COPY(command_identify), "text json", PRINTING},
    {"--save", NULL, NO_OPERANDS, IN_FULL_COPY(command_save), "text", JUDGING "--only"},
    {"--build", "DIR", NO_OPERANDS, command_build, "text", BUILDING "--only"},
    {"--run", "DIR", NO_OPERANDS, command_run, "text", "--runtime --launcher --only"},
    {"--diff", NULL, TWO_FILES, IN_FULL_COPY(command_diff), "text json",
     PRINTING "--only --probe-dir"},
    {"--matrix", NULL, FILES, IN_FULL_COPY(command_matrix), "text markdown html",
     PRINTING "--only --probe-dir"},
    {"--trace", NULL, PROGRAM, IN_FULL_COPY(command_trace), "text jsonl json",
     WATCHING "--events --device-tracing"},
    {"--check", NULL, PROGRAM, IN_FULL_COPY(command_check), "text json junit",
     WATCHING "--require --sample"},
    {"--rules", NULL, NO_OPERANDS, IN_FULL_COPY(command_rules), "text", PRINTING},
    {"--test-tool", "LIB", NO_OPERANDS, IN_FULL_COPY(command_test_tool), "text json junit",
     PRINTING BUILDING "--only --repair --shapes"},
    {"--check-scenario", "LIB", PROGRAM, IN_FULL_COPY(command_check_scenario), "text", WATCHING},
    {"--vendor", "DIR", NO_OPERANDS, IN_FULL_COPY(command_vendor), "text", "--only --without"},
    {"--help", NULL, IGNORED, command_help, "", ""},
    {"--version", NULL, IGNORED, command_version, "", ""},
};

/* --repair is an option of other commands, and this command where there is no other. */
static const struct command repair_command = {
    "--repair", NULL, PROGRAM, IN_FULL_COPY(command_repair), "text", "--repair --runtime"};

enum option_type {
    OPTION_TEXT,   /* the last one counts */
    OPTION_LIST,   /* repeats are joined by commas */
    OPTION_CHOICE, /* the same, but the value may be left out, and so must follow a = */
    OPTION_FLAGS,  /* repeats are joined by blanks; may be empty */
    OPTION_FOLDER, /* repeats are kept apart */
    OPTION_EACH,   /* the same, for a command */
    OPTION_SECONDS,
    OPTION_JOBS,
    OPTION_SWITCH
};

#define MEMBER(name) offsetof(struct options, name)
static const struct option_rule {
    const char *name;
    size_t member;
    enum option_type type;
    bool measures; /* so that it makes no sense beside --from */
} option_rules[] = {
    {"--format", MEMBER(format), OPTION_TEXT, false},
    {"--output", MEMBER(output), OPTION_TEXT, false},
    {"--cc", MEMBER(settings.compilers[LIBPROBE_C]), OPTION_TEXT, true},
    {"--cxx", MEMBER(settings.compilers[LIBPROBE_CXX]), OPTION_TEXT, true},
    {"--fc", MEMBER(settings.compilers[LIBPROBE_FORTRAN]), OPTION_TEXT, true},
    {"--cflags", MEMBER(settings.cflags), OPTION_FLAGS, true},
    {"--cxxflags", MEMBER(settings.cxxflags), OPTION_FLAGS, true},
    {"--fcflags", MEMBER(settings.fcflags), OPTION_FLAGS, true},
    {"--also-cc", MEMBER(settings.also[LIBPROBE_C]), OPTION_EACH, true},
    {"--also-cxx", MEMBER(settings.also[LIBPROBE_CXX]), OPTION_EACH, true},
    {"--also-fc", MEMBER(settings.also[LIBPROBE_FORTRAN]), OPTION_EACH, true},
    {"--languages", MEMBER(settings.languages), OPTION_LIST, false},
    {"--ldflags", MEMBER(settings.ldflags), OPTION_FLAGS, true},
    {"--runtime", MEMBER(settings.runtime), OPTION_TEXT, true},
    {"--offload", MEMBER(settings.offload), OPTION_TEXT, true},
    {"--launcher", MEMBER(settings.launcher), OPTION_TEXT, true},
    {"--cross", MEMBER(settings.cross), OPTION_SWITCH, true},
    {"--cache", MEMBER(cache), OPTION_TEXT, true},
    {"--from", MEMBER(settings.from), OPTION_TEXT, false},
    {"--only", MEMBER(settings.only), OPTION_LIST, false},
    {"--require", MEMBER(require), OPTION_LIST, false},
    {"--preset", MEMBER(presets), OPTION_LIST, false},
    {"--probe-dir", MEMBER(settings.probe_folders), OPTION_FOLDER, false},
    {"--for", MEMBER(for_program), OPTION_TEXT, true},
    {"--callbacks", MEMBER(callbacks), OPTION_TEXT, false},
    {"--sample", MEMBER(samples), OPTION_SWITCH, false},
    {"--repair", MEMBER(settings.repairs), OPTION_CHOICE, true},
    {"--events", MEMBER(events), OPTION_LIST, false},
    {"--shapes", MEMBER(shapes), OPTION_LIST, false},
    {"--without", MEMBER(without), OPTION_LIST, false},
    {"--device-tracing", MEMBER(device_tracing), OPTION_SWITCH, false},
    {"--timeout", MEMBER(settings.timeout), OPTION_SECONDS, false},
    {"--jobs", MEMBER(settings.jobs), OPTION_JOBS, false},
    {"--verbose", MEMBER(settings.verbose), OPTION_SWITCH, false},
};

struct parser {
    struct options *options;
    const struct command *command; /* NULL until one is named */
    char *const *next;
    const char *name;     /* of the option being read */
    const char *attached; /* what followed its =, or NULL */
    bool given[LENGTH(option_rules)];
};

static const char *take_value(struct parser *parser, const char *what, bool may_be_empty)
{
    const char *value = parser->attached;
    /* Compiler flags start with a dash, but no other value starts with two. */
    if (value == NULL && *parser->next != NULL &&
        (may_be_empty || strncmp(*parser->next, "--", 2) != 0)) {
        value = *parser->next++;
    }
    if (value == NULL || (value[0] == '\0' && !may_be_empty)) {
        fail("%s needs %s", parser->name, what);
    }
    parser->attached = NULL;
    return value;
}

static double take_number(struct parser *parser, const char *digits, double least, double most)
{
    const char *text = take_value(parser, "a number", false);
    char *end;
    const double number = strtod(text, &end);
    if (text[strspn(text, digits)] != '\0' || *end != '\0' || number < least || number > most) {
        fail("%s takes a %snumber from %g to %g, not '%s'", parser->name,
             strchr(digits, '.') ? "" : "whole ", least, most, text);
    }
    return number;
}

/* With --check it needs no list. */
static bool is_bare_require(const struct parser *parser)
{
    return same_text(parser->name, "--require") && parser->attached == NULL &&
           *parser->next != NULL && (*parser->next)[0] == '-';
}

static void take_option(struct parser *parser, const struct option_rule *rule)
{
    void *member = (char *)parser->options + rule->member;
    const char **text = (const char **)member;
    switch (rule->type) {
    case OPTION_TEXT:
        *text = take_value(parser, "a value", false);
        break;
    case OPTION_LIST:
    case OPTION_FLAGS: {
        const char *value = is_bare_require(parser)
                                ? ""
                                : take_value(parser, "a value", rule->type == OPTION_FLAGS);
        *text =
            *text ? FORMAT("%s%c%s", *text, rule->type == OPTION_LIST ? ',' : ' ', value) : value;
        break;
    }
    case OPTION_CHOICE: {
        const char *value = parser->attached ? take_value(parser, "a list after its =", false) : "";
        *text = *text && **text ? FORMAT("%s,%s", *text, value) : value;
        break;
    }
    case OPTION_FOLDER:
    case OPTION_EACH:
        words_add(member,
                  take_value(parser, rule->type == OPTION_EACH ? "a command" : "a folder", false));
        break;
    case OPTION_SECONDS:
        parser->options->has_timeout = true;
        *(double *)member = take_number(parser, "0123456789.", 0.001, 86400);
        break;
    case OPTION_JOBS:
        *(int *)member = (int)take_number(parser, "0123456789", 1, 4096);
        break;
    case OPTION_SWITCH:
        *(bool *)member = true;
        break;
    }
}

static void take_command(struct parser *parser, const struct command *command)
{
    if (parser->command != NULL && command->operands != IGNORED &&
        (parser->command != command || command->subject != NULL)) {
        fail("%s and %s cannot be given together", parser->command->name, command->name);
    }
    parser->command = command;
    if (command->subject != NULL) {
        parser->options->subject = take_value(parser, FORMAT("its %s", command->subject), false);
    }
}

static void take_argument(struct parser *parser)
{
    struct words known = {0};
    for (size_t i = 0; i < LENGTH(commands); i++) {
        words_add(&known, commands[i].name);
        if (same_text(parser->name, commands[i].name)) {
            take_command(parser, &commands[i]);
            return;
        }
    }
    for (size_t i = 0; i < LENGTH(option_rules); i++) {
        words_add(&known, option_rules[i].name);
        if (same_text(parser->name, option_rules[i].name)) {
            parser->given[i] = true;
            take_option(parser, &option_rules[i]);
            return;
        }
    }
    const char *hint = suggestion(parser->name, known);
    fail("unknown option %s%s", parser->name, hint[0] ? hint : "; see --help");
}

static void split_argument(struct parser *parser, const char *argument)
{
    static const char *const short_names[][2] = {
        {"-o", "--output"}, {"-j", "--jobs"}, {"-v", "--verbose"}, {"-h", "--help"}};
    const char *equals = strchr(argument, '=');
    parser->name = equals ? FORMAT("%.*s", (int)(equals - argument), argument) : argument;
    parser->attached = equals ? equals + 1 : NULL;
    for (size_t i = 0; i < LENGTH(short_names); i++) {
        if (strncmp(argument, short_names[i][0], 2) == 0) {
            parser->name = short_names[i][1];
            parser->attached = argument[2] ? argument + 2 : NULL;
        }
    }
}

static const char *checked_format(const struct command *command, const char *typed)
{
    const struct words formats = words_of_list(command->formats, " ");
    for (size_t i = 0; i < formats.count; i++) {
        if (typed == NULL || strcasecmp(typed, formats.items[i]) == 0) {
            return formats.items[i];
        }
    }
    fail("%s has no format '%s'; it has: %s", command->name, typed, command->formats);
}

static void check_operands(const struct command *command, const struct options *options)
{
    const struct words operands = options->operands;
    const size_t wanted = command->operands == TWO_FILES ? 2 : command->operands != NO_OPERANDS;
    if (operands.count > wanted && command->operands != FILES && command->operands != PROGRAM) {
        fail("%s: unexpected argument '%s'", command->name, operands.items[wanted]);
    }
    if (same_text(command->name, "--check-scenario") && (operands.count == 0 || !options->output)) {
        fail("--check-scenario needs to be started by --test-tool");
    }
    if (operands.count < wanted && command->operands == PROGRAM) {
        fail("%s needs a program: %s -- PROGRAM", command->name, command->name);
    }
    if (operands.count < wanted) {
        fail("%s needs %sresults files", command->name, wanted == 2 ? "two " : "");
    }
}

static void check_options(const struct parser *parser, const struct command *command)
{
    struct options *options = parser->options;
    struct settings *settings = &options->settings;
    const struct words allowed = words_of_list(FORMAT(COMMON "%s", command->options), " ");
    for (size_t i = 0; i < LENGTH(option_rules); i++) {
        if (parser->given[i] && !words_contain(allowed, option_rules[i].name)) {
            fail("%s does not go with %s", option_rules[i].name, command->name);
        }
        if (parser->given[i] && option_rules[i].measures && settings->from != NULL) {
            fail("%s does not go with --from, which measures nothing", option_rules[i].name);
        }
    }
    check_operands(command, options);
    if (command->run == command_report && options->require && options->require[0] == '\0') {
        fail("--require needs a value");
    }
    if (options->for_program != NULL && options->cache != NULL) {
        fail("--cache does not go with --for");
    }
    options->format = checked_format(command, options->format);
    check_languages(settings);
    if (settings->offload != NULL) {
        offload_check_setting(settings->offload);
    }
    if (settings->repairs != NULL) {
        if (settings->launcher != NULL || settings->cross || options->cache != NULL) {
            fail("--repair does not go with --launcher, --cross or --cache");
        }
        settings->repairs = checked_repairs(settings->repairs);
    }
}

command_function *parse_options(struct options *options, int count, char *const *arguments)
{
    struct parser parser = {.options = options, .next = arguments + (count > 0)};
    const struct command *command = NULL;
    bool only_operands = false;
    *options = (struct options){.arguments = arguments, .settings.timeout = DEFAULT_TIMEOUT};
    while (*parser.next != NULL) {
        const char *argument = *parser.next++;
        if (only_operands || argument[0] != '-' || argument[1] == '\0') {
            words_add(&options->operands, argument);
            only_operands |= command != NULL && command->operands == PROGRAM;
        } else if (same_text(argument, "--")) {
            only_operands = true;
        } else {
            split_argument(&parser, argument);
            take_argument(&parser);
            if (parser.attached != NULL) {
                fail("%s takes no value", parser.name);
            }
            command =
                !parser.command && options->settings.repairs ? &repair_command : parser.command;
        }
        if (command != NULL && command->operands == IGNORED) {
            *options = (struct options){0};
            return command->run;
        }
    }
    if (command == NULL) {
        fail("nothing to do; try --report, or see --help");
    }
    check_options(&parser, command);
    if (command->run == NULL) {
        fail("this copy was built for a configure script and lacks that command; install "
             "ompt-probe to get it");
    }
    return command->run;
}
