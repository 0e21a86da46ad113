#include "facts.h"

#include "base/files.h"
#include "ompt/event_text.h"
#include "ompt/interface.h"
#include "engine/stages.h"
#include "engine/toolchain/families.h"

static const struct event *find_event(const struct log *log, const struct pattern *pattern)
{
    for (size_t i = 0; i < log->count; i++) {
        if (matches(&log->events[i], pattern)) {
            return &log->events[i];
        }
    }
    return NULL;
}

bool is_control_run(const struct run *run)
{
    return same_text(run->name, HOST_CONTROL) || same_text(run->name, DEVICE_CONTROL);
}

const char *why_no_tool(const struct log *log)
{
    if (find_event(log, EVENT(initialize)) != NULL) {
        return NULL;
    }
    if (log->outcome != OUTCOME_FINISHED) {
        return log->reason;
    }
    if (log->count == 0) {
        return "the log has no events";
    }
    if (find_event(log, EVENT(start_tool)) != NULL) {
        return "the runtime called ompt_start_tool, but never the tool's initializer";
    }
    return FORMAT("%s " HAS_NO_OMPT ": it never called ompt_start_tool",
                  log->runtime_path[0] ? base_name(log->runtime_path) : "the runtime");
}

const char *why_no_device(const struct log *log)
{
    if (find_event(log, EVENT(on_device)) != NULL) {
        return NULL;
    }
    if (find_event(log, EVENT(gave_up)) != NULL) {
        return "no usable GPU or other device was found: the target region fell back to the host";
    }
    return log->reason[0] ? log->reason : "no region was seen to run on a device";
}

struct words callback_names(void)
{
    struct words names = {0};
    for (int callback = 1; callback <= LAST_CALLBACK; callback++) {
        words_add(&names, event_type_name(callback));
    }
    return names;
}

struct words entry_point_names(void)
{
#define ENTRY_POINT_NAME(name) "ompt_" #name,
    static const char *names[] = {OMPT_HOST_ENTRY_POINTS(ENTRY_POINT_NAME)
                                      OMPT_DEVICE_ENTRY_POINTS(ENTRY_POINT_NAME)};
    return (struct words){names, LENGTH(names)};
}

static void add_row(struct libprobe_table *table, const char *name, int64_t value)
{
    APPEND(&lasting, table->rows, table->count, (struct libprobe_capability){name, (int)value});
}

/* A program that offloads may be offered other callbacks than one that does not. */
static void gather_tables(struct libprobe_results *results, const struct log *host,
                          const struct log *device)
{
    const struct words entry_points = entry_point_names();
    results->callbacks = results->entry_points = (struct libprobe_table){0};
    for (int callback = 1; callback <= LAST_CALLBACK; callback++) {
        const struct pattern *pattern = EVENT(registered, .kind = IS(callback));
        const struct event *event = device ? find_event(device, pattern) : NULL;
        event = event ? event : find_event(host, pattern);
        if (event != NULL) {
            const bool is_valid = event->result >= SET_ERROR && event->result <= SET_ALWAYS;
            add_row(&results->callbacks, event_type_name(callback),
                    is_valid ? event->result : SET_ERROR);
        }
    }
    for (size_t i = 0; i < entry_points.count; i++) {
        const char *name = entry_points.items[i];
        const struct event *event = find_event(host, EVENT(entry_point, .name = name));
        if (event == NULL && device != NULL) {
            event = find_event(device, EVENT(device_entry_point, .name = name));
        }
        if (event != NULL) {
            add_row(&results->entry_points, name, event->value != 0);
        }
    }
}

/* Returns the control run's log if there is a device. */
static const struct log *gather_device(struct bundle *bundle)
{
    struct libprobe_offload *offload = &bundle->results.offload;
    const struct planned_run *control = bundle_find_run(bundle, DEVICE_CONTROL);
    if (control == NULL) {
        return NULL;
    }
    const char *failure = why_no_device(&control->log);
    const struct event *devices =
        find_event(&control->log, EVENT(note, .name = "omp_get_num_devices"));
    offload->reason = failure ? failure : offload->reason;
    offload->device_kind = failure ? "" : offload->device_kind;
    offload->devices = !failure && devices && devices->value > 0 ? (int)devices->value : 0;
    return failure ? NULL : &control->log;
}

/* Another runtime helps GCC's code only where its own ran, and never looked for a tool. */
static bool advice_would_help(const struct libprobe_results *results, const struct log *host)
{
    const bool lacks_ompt =
        host->outcome == OUTCOME_FINISHED && !find_event(host, EVENT(start_tool));
    return lacks_ompt || !same_text(results->advice, ADVICE_FOR_GCC);
}

void gather_facts(struct bundle *bundle)
{
    struct libprobe_results *results = &bundle->results;
    struct libprobe_compiler *compiler = &results->compilers[results->language];
    const struct log *host = &bundle_find_run(bundle, HOST_CONTROL)->log;
    const char *failure = why_no_tool(host);
    compiler->tool_starts = failure == NULL;
    compiler->reason = failure ? failure : "";
    if (same_text(host->reason, NOT_RUN_YET)) {
        results->advice = "Run it with ompt-probe --run.";
    } else if (compiler->tool_starts || !advice_would_help(results, host)) {
        results->advice = "";
    }
    results->reported_version = host->reported_version;
    gather_tables(results, host, gather_device(bundle));
}
