/* Words for results and their findings, which several commands print. */
#ifndef COMMAND_FINDINGS_H
#define COMMAND_FINDINGS_H

#include "engine/judge/combined.h"
#include "formats/json.h"
#include "history.h"
#include "options.h"

void json_library_members(struct json *json, const struct libprobe_library *library);

/* The member "runtime". */
void json_runtime(struct json *json, const struct libprobe_library *runtime,
                  const char *reported_version);

/* "LLVM 19 to 20", "LLVM 24 or later", "GNU", "unknown vendor". */
const char *release_text(const struct libprobe_library *library);

bool is_same_runtime(const struct libprobe_results *left, const struct libprobe_results *right);

/* "clang-19: absent; gfortran-12: present"; empty unless several compilers measured the probe. */
const char *verdicts_by_compiler(const struct libprobe_results *sets, const char *id);

/* A section of a report, for the findings with one harm. */
struct rank {
    const char *harm; /* empty if the probe does not say */
    const char *title;
    const char *meaning;
};

/* The worst first. */
extern const struct rank ranks[HARM_CRASH + 1];

struct description {
    const struct probe *probe; /* NULL if this program lacks it. Then the texts may be empty. */
    const struct rank *rank;
    const char *summary;
    const char *symptom; /* or else the summary */
    const char *workaround;
};

struct description describe_finding(const struct libprobe_finding *finding);

/* Present, more than cosmetic, and in a construct that the program can meet. */
bool can_hurt(const struct libprobe_finding *finding);

/* "3 present, 9 absent, 1 not applicable, 0 unknown", of one group or, for NULL, of all. */
const char *totals_text(const struct libprobe_results *results, const char *group);

/* "not applicable" where a machine reads not_applicable. */
const char *verdict_words(ompt_probe_verdict_t verdict);

const struct history *installed_history(void);

/* For a finding that is absent: "gcc-12, flang-22" if their code has the bug on that runtime. */
const char *other_compilers_with(const struct libprobe_results *results,
                                 const struct libprobe_finding *finding);

#endif
