#include "selection.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

enum {
    LONGEST_COMPARED = 100
};

static size_t edit_distance(const char *left, const char *right)
{
    size_t row[LONGEST_COMPARED + 1];
    const size_t length = strnlen(right, LONGEST_COMPARED);
    for (size_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (size_t i = 0; left[i] != '\0' && i < LONGEST_COMPARED; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replace = diagonal + (tolower((unsigned char)left[i]) != right[j - 1]);
            const size_t skip = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replace < skip ? replace : skip;
        }
    }
    return row[length];
}

const char *suggestion(const char *typed, struct words choices)
{
    const char *nearest = NULL;
    size_t least = (strlen(typed) / 2) + 2;
    for (size_t i = 0; i < choices.count; i++) {
        const bool is_part = strlen(typed) > 3 && strcasestr(choices.items[i], typed) != NULL;
        const size_t distance = edit_distance(typed, choices.items[i]);
        const size_t score = is_part && distance > 2 ? 2 : distance;
        if (score < least) {
            least = score;
            nearest = choices.items[i];
        }
    }
    return nearest ? FORMAT("; did you mean %s?", nearest) : "";
}

struct known_ids {
    struct words ids;
    struct words groups; /* of each id */
};

static struct known_ids known_ids(const struct libprobe_results *results)
{
    struct known_ids known = {0};
    size_t count;
    const struct probe *const *probes = catalogue_probes(&count);
    for (size_t i = 0; i < count; i++) {
        words_add(&known.ids, probes[i]->id);
        words_add(&known.groups, group_name(probe_group(probes[i])));
    }
    for (size_t i = 0; results != NULL && i < results->finding_count; i++) {
        if (catalogue_find_probe(results->findings[i].id) == NULL) {
            words_add(&known.ids, results->findings[i].id);
            words_add(&known.groups, results->findings[i].group);
        }
    }
    return known;
}

static _Noreturn void fail_for_id(const char *item, const char *option, struct words ids)
{
    struct words choices = CHAINED(ids);
    for (enum group group = 0; group < GROUP_COUNT; group++) {
        words_add(&choices, group_name(group));
    }
    const char *hint = suggestion(item, choices);
    fail("%s: no probe matches '%s'%s", option, item, hint[0] ? hint : "; --list shows them all");
}

struct words select_ids(const char *list, const char *option,
                        const struct libprobe_results *results)
{
    const struct known_ids known = known_ids(results);
    const struct words items = words_of_list(list ? list : "all", ", \t\n");
    bool *chosen = arena_allocate(&lasting, known.ids.count * sizeof *chosen);
    if (items.count == 0) {
        fail("%s names no probe", option);
    }
    for (size_t item = 0; item < items.count; item++) {
        const char *wanted = items.items[item];
        bool any = false;
        for (size_t i = 0; i < known.ids.count; i++) {
            if (strcasecmp(wanted, "all") == 0 || strcasecmp(wanted, known.groups.items[i]) == 0 ||
                fnmatch(wanted, known.ids.items[i], FNM_CASEFOLD) == 0) {
                any = chosen[i] = true;
            }
        }
        if (!any) {
            fail_for_id(wanted, option, known.ids);
        }
    }
    struct words ids = {0};
    for (size_t i = 0; i < known.ids.count; i++) {
        if (chosen[i]) {
            words_add(&ids, known.ids.items[i]);
        }
    }
    return ids;
}

const struct probe *select_probe(const char *id, const char *option)
{
    const struct words ids = select_ids(id, option, NULL);
    if (ids.count != 1) {
        fail("%s takes one probe, and '%s' names %zu", option, id, ids.count);
    }
    return catalogue_find_probe(ids.items[0]);
}
