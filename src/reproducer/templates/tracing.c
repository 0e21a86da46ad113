/* Device tracing for tool.c, which explains the comments at the ends of lines. */

#include <stdlib.h> // declares calloc

static ompt_set_trace_ompt_t ompt_set_trace_ompt;
static ompt_start_trace_t ompt_start_trace;
static ompt_pause_trace_t ompt_pause_trace;
static ompt_flush_trace_t ompt_flush_trace;
static ompt_stop_trace_t ompt_stop_trace;
static ompt_advance_buffer_cursor_t ompt_advance_buffer_cursor;
static ompt_get_record_ompt_t ompt_get_record_ompt;

#define MOST_DEVICES 64

static ompt_device_t *devices[MOST_DEVICES];
static bool is_traced[MOST_DEVICES];

static void begin_record(const char *name, int device_num, const ompt_record_ompt_t *record)
{
    begin_line(name);
    printf(" device=%d", device_num);
    printf(" thread_id=%" PRId64, record->thread_id); // if index
    printf(" time=%" PRId64, record->time);           // if time
}

static void print_target_record(const ompt_record_ompt_t *record)
{
    const ompt_record_target_t *target = &record->record.target;
    begin_record("record_target", target->device_num, record);
    print_enum("endpoint", target->endpoint, endpoints);
    print_enum("kind", target->kind, target_kinds);
    printf(" target=%" PRId64, target->target_id); // if target_id
    end_line();
}

static void print_data_op_record(int device_num, const ompt_record_ompt_t *record)
{
    const ompt_record_target_data_op_t *data_op = &record->record.target_data_op;
    begin_record("record_data_op", device_num, record);
    printf(" end_time=%" PRId64, data_op->end_time); // if end_time
    print_enum("kind", data_op->optype, data_kinds);
    printf(" bytes=%zd", data_op->bytes);
    printf(" target=%" PRId64, record->target_id);      // if target_id
    printf(" operation=%" PRId64, data_op->host_op_id); // if operation
    end_line();
}

static void print_kernel_record(int device_num, const ompt_record_ompt_t *record)
{
    const ompt_record_target_kernel_t *kernel = &record->record.target_kernel;
    begin_record("record_submit", device_num, record);
    printf(" end_time=%" PRId64, kernel->end_time); // if end_time
    printf(" count=%u", kernel->granted_num_teams);
    printf(" target=%" PRId64, record->target_id);     // if target_id
    printf(" operation=%" PRId64, kernel->host_op_id); // if operation
    end_line();
}

static void print_record(int device_num, const ompt_record_ompt_t *record)
{
    if (record == NULL) {
        begin_line("record_null");
        end_line();
    } else if (plain_form(record->type) == ompt_callback_target) {
        print_target_record(record);
    } else if (plain_form(record->type) == ompt_callback_target_data_op) {
        print_data_op_record(device_num, record);
    } else if (plain_form(record->type) == ompt_callback_target_submit) {
        print_kernel_record(device_num, record);
    }
}

static void on_buffer_request(int device_num, ompt_buffer_t **buffer, size_t *bytes)
{
    *bytes = BUFFER_SIZE;
    *buffer = *bytes > 0 ? calloc(1, *bytes) : NULL;
    begin_line("buffer_request");
    printf(" device=%d address=%#" PRIxPTR " bytes=%zd", device_num, (uintptr_t)*buffer, *bytes);
    end_line();
}

/* No buffer is freed, so that an address stands for one buffer. */
static void on_buffer_complete(int device_num, ompt_buffer_t *buffer, size_t bytes,
                               ompt_buffer_cursor_t begin, int buffer_owned)
{
    ompt_device_t *device = devices[device_num >= 0 && device_num < MOST_DEVICES ? device_num : 0];
    ompt_buffer_cursor_t cursor = begin;
    begin_line("buffer_complete");
    printf(" device=%d address=%#" PRIxPTR " bytes=%zd", device_num, (uintptr_t)buffer, bytes);
    printf(" cursor=%#" PRIx64 " owned=%d", begin, buffer_owned);
    end_line();
    if (buffer == NULL || bytes == 0 || (begin == 0 && ompt_get_record_ompt(buffer, 0) == NULL)) {
        return;
    }
    do {
        print_record(device_num, ompt_get_record_ompt(buffer, cursor));
    } while (ompt_advance_buffer_cursor(device, buffer, bytes, cursor, &cursor) && cursor != 0);
}

/* A call is printed before and after, with its result. */
static void print_call(const char *name, int device_num, ompt_scope_endpoint_t endpoint, int result)
{
    begin_line("trace_call");
    printf(" name=\"%s\" device=%d", name, device_num);
    print_enum("endpoint", endpoint, endpoints);
    printf(" value=%d", result);
    end_line();
}

static void print_lack(int device_num, const char *name)
{
    begin_line("trace_unavailable");
    printf(" device=%d name=\"%s\"", device_num, name);
    end_line();
}

static void print_entry_point(int device_num, ompt_function_lookup_t lookup, const char *name)
{
    begin_line("device_entry_point");
    printf(" device=%d name=\"%s\" value=%d", device_num, name, lookup(name) != NULL);
    end_line();
}

static bool finds_entry_points(int device_num, ompt_function_lookup_t lookup)
{
    static const char *const needed[] = {
        "ompt_start_trace",    "ompt_flush_trace",           "ompt_stop_trace",
        "ompt_set_trace_ompt", "ompt_advance_buffer_cursor", "ompt_get_record_ompt"};
    if (lookup == NULL) {
        print_lack(device_num, "a lookup function");
        return false;
    }
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++) {
        if (lookup(needed[i]) == NULL) {
            print_lack(device_num, needed[i]);
            return false;
        }
    }
    print_entry_point(device_num, lookup, "ompt_get_device_time"); // if device_entry_point
    print_entry_point(device_num, lookup, "ompt_translate_time");  // if device_entry_point
    print_entry_point(device_num, lookup, "ompt_pause_trace");     // if device_entry_point
    print_entry_point(device_num, lookup, "ompt_get_record_type"); // if device_entry_point
    ompt_start_trace = (ompt_start_trace_t)lookup("ompt_start_trace");
    ompt_pause_trace = (ompt_pause_trace_t)lookup("ompt_pause_trace"); // if pause_traces
    ompt_flush_trace = (ompt_flush_trace_t)lookup("ompt_flush_trace"); // if flush_traces
    ompt_stop_trace = (ompt_stop_trace_t)lookup("ompt_stop_trace");    // if stop_traces
    ompt_set_trace_ompt = (ompt_set_trace_ompt_t)lookup("ompt_set_trace_ompt");
    ompt_advance_buffer_cursor = (ompt_advance_buffer_cursor_t)lookup("ompt_advance_buffer_cursor");
    ompt_get_record_ompt = (ompt_get_record_ompt_t)lookup("ompt_get_record_ompt");
    return true;
}

/* Returns whether the device will make such records. */
static bool enable_records(int device_num, ompt_callbacks_t type)
{
    const ompt_set_result_t result = ompt_set_trace_ompt(devices[device_num], 1, type);
    begin_line("trace_set");
    printf(" device=%d kind=%d", device_num, type);
    print_enum("result", result, set_results);
    end_line();
    return result >= ompt_set_sometimes;
}

static void start_tracing(int device_num, ompt_device_t *device, ompt_function_lookup_t lookup)
{
    if (device_num < 0 || device_num >= MOST_DEVICES || !finds_entry_points(device_num, lookup)) {
        return;
    }
    devices[device_num] = device;
    bool has_records = enable_records(device_num, TRACED_REGIONS);
    has_records |= enable_records(device_num, TRACED_DATA_OPERATIONS);
    has_records |= enable_records(device_num, TRACED_KERNELS);
    if (!has_records) {
        print_lack(device_num, "records in the standard format");
        return;
    }
    print_call("ompt_start_trace", device_num, ompt_scope_begin, 0);
    is_traced[device_num] = ompt_start_trace(device, on_buffer_request, on_buffer_complete);
    print_call("ompt_start_trace", device_num, ompt_scope_end, is_traced[device_num]);
}

static void pause_traces(int begin_pause)
{
    for (int i = 0; i < MOST_DEVICES; i++) {
        if (is_traced[i] && ompt_pause_trace != NULL) {
            print_call("ompt_pause_trace", i, ompt_scope_begin, begin_pause);
            const int result = ompt_pause_trace(devices[i], begin_pause);
            print_call("ompt_pause_trace", i, ompt_scope_end, result);
        }
    }
}

static void flush_traces(void)
{
    for (int i = 0; i < MOST_DEVICES; i++) {
        if (is_traced[i]) {
            print_call("ompt_flush_trace", i, ompt_scope_begin, 0);
            print_call("ompt_flush_trace", i, ompt_scope_end, ompt_flush_trace(devices[i]));
        }
    }
}

static void stop_traces(void)
{
    for (int i = 0; i < MOST_DEVICES; i++) {
        if (is_traced[i]) {
            print_call("ompt_stop_trace", i, ompt_scope_begin, 0);
            print_call("ompt_stop_trace", i, ompt_scope_end, ompt_stop_trace(devices[i]));
        }
    }
}
