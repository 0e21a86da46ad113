/* What a verdict is about: the processes, their runtime and tool, and the rules that applied. */
#include "formats.h"

#include "base/files.h"

static bool are_alike(const struct watched_process *one, const struct watched_process *other)
{
    return other->is_watched && one->program == other->program && one->runtime == other->runtime &&
           one->tool == other->tool && one->layer == other->layer;
}

static const char *setup_text(const struct watched_process *process)
{
    const char *runtime = object_path(process->runtime);
    const char *tool = object_path(process->tool);
    const char *layer = "without the repair layer";
    if (process->layer == LAYER_BEFORE_RECORDER) {
        layer = "behind the repair layer";
    } else if (process->layer == LAYER_IN_TOOL) {
        layer = "before the repair layer that the tool is behind";
    }
    return FORMAT("on %s, %s, %s", runtime ? runtime : "a runtime whose file is not known",
                  tool ? FORMAT("beside the tool %s", tool) : "with no other tool", layer);
}

/* Adds nothing if an earlier process stands for this one. */
static void add_group(struct words *sentences, const struct processes *processes, size_t index)
{
    const struct watched_process *process = processes->items[index];
    const char *program = object_path(process->program);
    struct numbers ranks = {0};
    size_t count = 0;
    for (size_t i = 0; i < processes->count; i++) {
        if (!are_alike(process, processes->items[i])) {
            continue;
        }
        if (i < index) {
            return;
        }
        numbers_add(&ranks, processes->items[i]->rank);
        count++;
    }
    const char *who =
        count == 1 ? process_name(process)
                   : FORMAT("%zu processes of %s%s", count, base_name(program ? program : "?"),
                            ranks.count ? FORMAT(" (%s)", numbers_text("rank", ranks)) : "");
    const char *limit = " The data is the tool's, so the rules on ids apply in part.";
    words_add(sentences, FORMAT("Checked: %s, %s.%s", who, setup_text(process),
                                process->tool == NO_OBJECT ? "" : limit));
}

struct words coverage_sentences(const struct check_outcome *outcome)
{
    const struct processes *processes = &outcome->watch->processes;
    struct words sentences = {0};
    struct words skipped = {0};
    for (size_t i = 0; i < processes->count; i++) {
        if (processes->items[i]->is_watched) {
            add_group(&sentences, processes, i);
        }
    }
    for (const struct rule *rule = all_rules(); rule != NULL; rule = rule->next) {
        const char *reason = why_not_applied(outcome, rule->id);
        if (reason != NULL) {
            words_add(&skipped, FORMAT("%s, as %s.", rule->id, reason));
        }
    }
    if (skipped.count > 0) {
        words_add(&sentences,
                  outcome->watch->options->settings.verbose
                      ? FORMAT("Did not apply: %s", joined(skipped, " "))
                      : FORMAT("%zu of the rules did not apply; -v says why.", skipped.count));
    }
    return sentences;
}
