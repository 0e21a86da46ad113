/* What the logs of the control runs say. */
#ifndef ENGINE_JUDGE_FACTS_H
#define ENGINE_JUDGE_FACTS_H

#include "engine/bundle.h"

#define HAS_NO_OMPT "has no OMPT"

bool is_control_run(const struct run *run);

/* NULL if a tool was started, or if a region ran on a device. */
const char *why_no_tool(const struct log *log);
const char *why_no_device(const struct log *log);

/* The rows that the tables of callbacks and entry points can have. */
struct words callback_names(void);
struct words entry_point_names(void);

#endif
