/* libprobe: which OMPT defects the OpenMP runtime in this process has. */
#ifndef OMPT_PROBE_H
#define OMPT_PROBE_H

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ompt_probe_verdict {
    OMPT_PROBE_UNKNOWN = 0,
    OMPT_PROBE_ABSENT = 1,
    OMPT_PROBE_PRESENT = 2,
    OMPT_PROBE_NOT_APPLICABLE = 3
} ompt_probe_verdict_t;

/* "unknown", "absent", "present" or "not_applicable". */
const char *ompt_probe_verdict_name(ompt_probe_verdict_t verdict);

#ifdef __cplusplus
}
#endif

#endif
