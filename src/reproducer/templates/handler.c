/*
 * The model of each handler that tool.c lacks. One has the parameters that OMPT_CALLBACKS names
 * after "is", and the statements that need no others. A line that ends in "in NAME..." is for those
 * callbacks.
 */
/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */
/* clang-format off */
static void on_CALLBACK(
    KIND_TYPE kind,                    // is kind
    ompt_scope_endpoint_t endpoint,    // is endpoint
    int flags,                         // is flags
    ompt_data_t *thread_data,          // is thread
    ompt_data_t *parallel_data,        // is parallel
    ompt_data_t *task_data,            // is task
    ompt_data_t *parent_task_data,     // is parent
    ompt_data_t *next_task_data,       // is next
    const ompt_frame_t *task_frame,    // is frame
    unsigned int parallelism,          // is threads
    unsigned int index,                // is index
    uint64_t count,                    // is iterations
    int has_dependences,               // is has_dependences
    ompt_wait_id_t wait_id,            // is wait_id
    unsigned int hint,                 // is hint
    unsigned int impl,                 // is implementation
    const char *name,                  // is name
    size_t length,                     // is length
    int device_num,                    // is device
    ompt_device_t *device,             // is handle
    ompt_function_lookup_t lookup,     // is lookup
    const char *documentation,         // is documentation
    int64_t offset_in_file,            // is offset
    void *vma_in_file,                 // is in_file
    uint64_t module_id,                // is module
    ompt_data_t *target_task_data,     // is target_task
    ompt_data_t *target_data,          // is target
    ompt_id_t target_id,               // is target_id
    ompt_id_t *op_id,                  // is operation
    ompt_id_t host_op_id,              // is operation_id
    void *src_addr,                    // is source
    int src_device_num,                // is source_device
    void *dest_addr,                   // is destination
    int dest_device_num,               // is destination_device
    size_t bytes,                      // is bytes
    unsigned int requested_num_teams,  // is teams
    unsigned int nitems,               // is items
    void **host_addrs,                 // is sources
    void **device_addrs,               // is destinations
    size_t *sizes,                     // is sizes
    unsigned int *mapping_flags,       // is map_flags
    const void *codeptr_ra)            // is code
{
    begin_line("CALLBACK");
    print_enum("endpoint", endpoint, endpoints);
    print_enum("kind", kind, KINDS);
    printf(" device=%d", device_num);
    give_id(ompt_scope_begin, thread_data);   // if stale ompt_get_thread_data // in thread_begin
    give_id(ompt_scope_begin, parallel_data); // if parallel task stale // in parallel_begin
    give_id(ompt_scope_begin, task_data);     // if task stale // in task_create
    give_id(endpoint, task_data);             // if task stale // in implicit_task
    give_id(endpoint, target_data);           // if target_id stale // in target_emi
    give_id_if_blank(endpoint, target_data);  // if target_id // in target_data_op_emi
    give_id(endpoint, (ompt_data_t *)op_id);  // if operation
    print_id("parallel", parallel_data);         // if parallel
    print_id("task", task_data);                 // if task
    print_id("parent", parent_task_data);        // if parent
    print_id("next", next_task_data);            // if task
    print_id("target_task", target_task_data);   // if target_task
    print_id("target", target_data);             // if target_id
    print_id("operation", (ompt_data_t *)op_id); // if operation
    printf(" target=%" PRId64, target_id);       // if target_id
    printf(" operation=%" PRId64, host_op_id);   // if operation
    printf(" count=%u", parallelism);            // if count
    printf(" count=%" PRId64, count);            // if count
    printf(" count=%u", requested_num_teams);    // if count
    printf(" index=%u", index);                  // if index
    printf(" value=%d", has_dependences);        // if value
    printf(" value=%d", lookup != NULL);         // if value
    printf(" value=%" PRId64, module_id);        // if value
    printf(" hint=%u", hint);                    // if hint
    printf(" implementation=%u", impl);          // if implementation
    printf(" wait_id=%#" PRIx64, wait_id);       // if wait_id
    printf(" source=%#" PRIxPTR, (uintptr_t)src_addr);       // if source
    printf(" source_device=%d", src_device_num);             // if source_device
    printf(" destination=%#" PRIxPTR, (uintptr_t)dest_addr); // if destination
    printf(" destination_device=%d", dest_device_num);       // if destination_device
    printf(" bytes=%zd", bytes);
    printf(" name=\"%.*s\"", (int)length, name != NULL ? name : "");
    print_flags(flags, FLAGS); // if flags cancel
    print_frame(task_frame);   // if frame frame_flags
    print_codeptr(codeptr_ra); // if code place
    end_line();
    struct event event = {ompt_callback_CALLBACK}; // if on_callback
    event.kind = kind;                             // if on_callback
    event.endpoint = endpoint;                     // if on_callback
    event.task = data_id(task_data);               // if on_callback
    event = (struct event){event.type, ompt_scope_beginend}; // if on_callback // in target_submit
    call_hook(&event);                             // if on_callback
    call_filter(parallel_data); // if add_filter // in parallel_end
    start_tracing(device_num, device, lookup); // if tracing // in device_initialize
}

/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
