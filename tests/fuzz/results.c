/* A text is refused in one line, or is results that survive writing and reading unchanged. */
#include "libprobe/answers.h"
#include "tests/fuzz/target.h"

#include <string.h>

static char *written(const struct libprobe_results *results)
{
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    REQUIRE(file);
    libprobe_results_write(results, file);
    REQUIRE(fclose(file) == 0);
    for (size_t at = 0; at < size; at++) {
        REQUIRE(text[at] == '\n' || (text[at] >= ' ' && text[at] <= '~'));
    }
    return text;
}

/* As if the runtime and compiler that the first set names were in the process. */
static void check_answers(const char *text)
{
    struct libprobe_sources sources = {0};
    libprobe_add_text_source(&sources, text);
    REQUIRE(sources.first && !*sources.first->problem.text);
    const struct libprobe_results *set = &sources.first->sets;
    struct libprobe_process process = {
        .device_kind = "host", .runtime_name = "found", .compilers.count = 1};
    memcpy(process.runtime.identity, set->runtime.identity, sizeof set->runtime.identity);
    memcpy(process.offload_library.identity, set->offload.library.identity,
           sizeof set->runtime.identity);
    memcpy(process.compilers.items[0].name, set->made_by, sizeof set->made_by);

    struct libprobe_answers answers;
    REQUIRE(libprobe_answers_make(&answers, &process, sources, ""));
    for (size_t at = 0; at < set->finding_count; at++) {
        const struct libprobe_finding *finding = &set->findings[at];
        const struct libprobe_answer *answer = libprobe_answers_find(&answers, finding->id);
        REQUIRE(answer);
        REQUIRE(answer->verdict == OMPT_PROBE_UNKNOWN
                    ? *answer->reason != '\0'
                    : set->next || answer->verdict == finding->verdict);
    }
    libprobe_answers_free(&answers);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct libprobe_results results;
    struct libprobe_error error = {""};
    if (!libprobe_results_parse(&results, (const char *)bytes, size, &error)) {
        REQUIRE(*error.text && !strchr(error.text, '\n'));
        return 0;
    }
    char *first = written(&results);
    libprobe_results_free(&results);
    REQUIRE(libprobe_results_parse(&results, first, strlen(first), &error));
    char *second = written(&results);
    REQUIRE(strcmp(first, second) == 0);
    check_answers(first);
    libprobe_results_free(&results);
    free(first);
    free(second);
    return 0;
}
