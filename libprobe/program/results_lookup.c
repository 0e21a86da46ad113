/* What only the program asks of results. */
#include "../prelude.h"

#include "../fields.h"
#include "../lines.h"
#include "../names.h"
#include "../results.h"

struct libprobe_finding *libprobe_results_find(const struct libprobe_results *results,
                                               const char *id)
{
    for (size_t at = 0; at < results->finding_count; at++) {
        if (libprobe_same_name(results->findings[at].id, id)) {
            return &results->findings[at];
        }
    }
    return NULL;
}

const char *libprobe_language_name(enum libprobe_language language)
{
    return libprobe_language_names[language];
}

const char *libprobe_registration_name(int value)
{
    static const char *const names[] = {
        "error", "never", "impossible", "sometimes", "sometimes_paired", "always"};
    return names[(size_t)value < LIBPROBE_COUNT(names) ? value : 0];
}

bool libprobe_results_read(struct libprobe_results *results, const char *path,
                           struct libprobe_error *error)
{
    char *text;
    size_t size;
    libprobe_results_init(results);
    return libprobe_read_file(path, LIBPROBE_RESULTS_SIZE_LIMIT, &text, &size, error) &&
           libprobe_results_adopt(results, text, size, error);
}
