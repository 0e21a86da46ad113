/* Whose bug a death likely is. We never run a user's program twice, so the proof is theirs. */
#include "formats.h"

#include "engine/coverage.h"
#include "watch/suspects.h"

#include <ctype.h>

/* The program's command, after these words of ours. */
static const char *command_after(const struct options *options, const char *repairs)
{
    const char *runtime = options->settings.runtime;
    const struct words choice = runtime ? WORDS("--runtime", runtime) : (struct words){0};
    return words_join(
        CHAINED(WORDS("ompt-probe", repairs), choice, WORDS("--"), options->operands));
}

static const char *blame_violation(struct blame *blame, const struct options *options)
{
    const char *probe = blame->violation->probe;
    const char *earlier = options->settings.repairs;
    if (probe != NULL && !same_text(repair_coverage_of(probe).status, "none")) {
        blame->confirmation = command_after(
            options, FORMAT("--repair=%s%s%s", earlier ? earlier : "", earlier ? "," : "", probe));
    }
    return FORMAT(
        " The likely cause is the runtime's: it had broken the rule %s%s in what the tool "
        "received. %s",
        blame->violation->rule->id, probe ? FORMAT(" (%s)", probe) : "",
        blame->confirmation ? "That is confirmed if the tool survives behind its repair."
                            : "No repair exists that could confirm it.");
}

/* A quirk is legal, and still the first thing for the tool's maintainer to look at. */
static const char *blame_tool(struct blame *blame, const struct options *options,
                              const struct death *death)
{
    const struct suspects suspects = find_suspects(death);
    const char *quirk = "";
    for (size_t i = 0; i < suspects.count && quirk[0] == '\0'; i++) {
        const struct probe *probe = probe_of(suspects.items[i]);
        if (is_quirk(probe) && probe->harm >= HARM_STRUCTURE) {
            quirk = FORMAT(" It had received the quirk %s, which is legal.", probe->id);
        }
    }
    if (death->process->layer == LAYER_NONE) {
        blame->confirmation = command_after(options, "--repair");
    }
    if (why_unchecked(death) != NULL) {
        return " Its last events were not checked, so the cause may also be the runtime's.";
    }
    return FORMAT(" No broken rule explains it, so the bug is likely the tool's.%s%s", quirk,
                  blame->confirmation ? " That is confirmed if it also fails behind the repairs."
                                      : "");
}

struct blame blame_for(const struct check_outcome *outcome, const struct death *death)
{
    static const char *const places[] = {[CULPRIT_UNKNOWN] = "unknown",
                                         [CULPRIT_PROGRAM] = "program",
                                         [CULPRIT_RUNTIME] = "runtime",
                                         [CULPRIT_TOOL] = "tool"};
    const struct options *options = outcome->watch->options;
    struct blame blame = {.where = places[death->culprit], .violation = prior_violation(death)};
    const char *cause = "";
    if (blame.violation != NULL) {
        blame.where = "tool_after_broken_rule";
        cause = blame_violation(&blame, options);
    } else if (death->culprit == CULPRIT_TOOL) {
        cause = blame_tool(&blame, options, death);
    } else if (death->culprit == CULPRIT_RUNTIME) {
        cause = " If it also dies without any tool, OMPT is not the cause.";
    }
    const char *text = death_text(death);
    blame.message = FORMAT("%c%s.%s", toupper((unsigned char)text[0]), text + 1, cause);
    return blame;
}
