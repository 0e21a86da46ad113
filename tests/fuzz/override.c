/* Any list yields only identifiers, and for each the last entry decides. */
#include "libprobe/answers.h"
#include "libprobe/override.h"
#include "tests/fuzz/target.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *list = calloc(1, size + 1);
    REQUIRE(list);
    memcpy(list, bytes, size);

    const struct libprobe_process process = {.device_kind = ""};
    struct libprobe_answers answers;
    REQUIRE(libprobe_answers_make(&answers, &process, (struct libprobe_sources){0}, list));
    ompt_probe_verdict_t *last = calloc(answers.count, sizeof *last);
    REQUIRE(last);
    struct libprobe_override override;
    for (char *rest = list; libprobe_next_override(&rest, &override);) {
        REQUIRE(libprobe_is_identifier(override.id));
        REQUIRE(override.is_valid || override.verdict == OMPT_PROBE_UNKNOWN);
        const struct libprobe_answer *answer = libprobe_answers_find(&answers, override.id);
        REQUIRE(answer && answer->origin == OMPT_PROBE_FROM_OVERRIDE);
        last[answer - answers.rows] = override.verdict;
    }
    for (size_t at = 0; at < answers.count; at++) {
        REQUIRE(answers.rows[at].verdict == last[at] && *answers.rows[at].reason);
    }
    free(last);
    libprobe_answers_free(&answers);
    free(list);
    return 0;
}
