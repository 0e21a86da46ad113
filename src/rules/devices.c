/* Devices, target regions and their operations, with plain and with EMI callbacks. */
#include "rule.h"

#include <string.h>

RULE(device_is_initialized, HARM_STRUCTURE, "15.4 and 35.1",
     "A device has one device_initialize, before code is loaded or run or data is moved there.",
     .needs = ON(device_initialize), .about = ON(device_initialize),
     .bugs = {BUG_device_init_missing})
RULE(device_is_finalized, HARM_STRUCTURE, "15.4 and 35.2",
     "Each device that was initialized has one device_finalize.",
     .needs = ON(device_initialize) | ON(device_finalize), .about = ON(device_finalize),
     .bugs = {BUG_device_finalize_skipped})
RULE(target_names_device, HARM_DATA, "35.7 and 35.8",
     "A target region has the number of its device, and its transfers go to and from that one.",
     .needs = ON(target), .bugs = {BUG_target_device_num_unset, BUG_data_op_device_num_wrong})
RULE(operation_names_target, HARM_STRUCTURE, "35.7, 35.8 and 35.10",
     "A target region has an id, which its data operations and its kernel get.",
     .needs = ON(target), .bugs = {BUG_target_region_id_none, BUG_data_op_ids_wrong})
RULE(allocation_has_address, HARM_DATA, "35.7",
     "A delete names an address with which an allocation ended.", .needs = ON(target_data_op),
     .bugs = {BUG_alloc_address_missing})
RULE(device_count_covers_devices, HARM_DATA, "36.18",
     "If your tool asks ompt_get_num_devices, each device's number is below the answer.",
     .bugs = {BUG_num_devices_wrong})

#define DATA_CALLBACKS (ON(target_data_op) | ON(target_data_op_emi))

enum {
    OMP_INITIAL_DEVICE = -1,
    ASYNCHRONOUS = 16 /* what the kind of an asynchronous operation has more */
};

static bool is_initialized(const struct moment *now, int64_t device)
{
    return find_live(now->checker, KEPT_DEVICE, device) != NULL;
}

static void require_initialized(struct moment *now, int64_t device)
{
    if (!is_initialized(now, device)) {
        BREACH(now, &device_is_initialized, BUG_device_init_missing,
               "%s comes for device %lld, which is not initialized",
               event_type_name(now->event->type), (long long)device);
    }
}

CHECK(check_initialize, STAGE_DETAILS, ON(device_initialize))
{
    const int64_t device = now->event->device;
    if (is_initialized(now, device) && is_promised(now, ON(device_finalize))) {
        BREACH(now, &device_is_initialized, NO_BUG, "device %lld is initialized twice",
               (long long)device);
    }
    *(int64_t *)add_live(now->checker, KEPT_DEVICE, device, sizeof device) = device;
}

CHECK(check_load, STAGE_DETAILS, ON(device_load) | ON(device_unload))
{
    require_initialized(now, now->event->device);
}

CHECK(check_finalize, STAGE_DETAILS, ON(device_finalize))
{
    const int64_t device = now->event->device;
    if (!is_initialized(now, device) && !now->checker->was_named[BUG_device_init_missing]) {
        BREACH(now, &device_is_finalized, NO_BUG,
               "device %lld is finalized, and was not initialized", (long long)device);
    }
    remove_live(now->checker, KEPT_DEVICE, device);
}

static void report_unfinalized(void *device, void *moment)
{
    struct moment *now = moment;
    now->is_broken = false;
    BREACH(now, &device_is_finalized,
           was_finalized_early(now->checker) ? BUG_device_finalize_skipped : NO_BUG,
           "device %lld is never finalized", (long long)*(const int64_t *)device);
}

CHECK(check_all_finalized, STAGE_DETAILS, .message = TRACE_exit)
{
    table_visit(&now->checker->live, KEPT_DEVICE, report_unfinalized, now);
}

/* libomp means the default device by -1, and gives its tool a wrong number for the host. */
static bool is_host(const struct moment *now, int64_t device)
{
    return !now->checker->is_libomp &&
           (device == OMP_INITIAL_DEVICE || device == now->checker->initial_device);
}

CHECK(check_target, STAGE_DETAILS, ON(target) | ON(target_emi))
{
    const struct event *event = now->event;
    if (event->endpoint != SCOPE_BEGIN) {
        return;
    }
    if (event->device < 0 && !is_host(now, event->device)) {
        BREACH(now, &target_names_device, BUG_target_device_num_unset,
               "%s has the device number %lld", scope_text(event->type, event->kind),
               (long long)event->device);
    }
    if (event->type == EVENT_target && event->target == 0) {
        BREACH(now, &operation_names_target, BUG_target_region_id_none,
               "a target region has the id ompt_id_none");
    }
}

/* The device, other than the host, that a transfer has; else the target region's. */
static int64_t device_of_transfer(const struct event *event, const struct scope *target)
{
    const int64_t kind =
        plain_form(event->type) == EVENT_target_data_op ? event->kind % ASYNCHRONOUS : 0;
    if (kind == DATA_TRANSFER_FROM_DEVICE ||
        (kind == DATA_TRANSFER && event->source_device == target->device)) {
        return event->source_device;
    }
    return kind == DATA_TRANSFER_TO_DEVICE || kind == DATA_TRANSFER ? event->destination_device
                                                                    : target->device;
}

static void check_in_target(struct moment *now, const struct scope *target)
{
    const struct event *event = now->event;
    const int64_t device = device_of_transfer(event, target);
    if (event->target != target->target) {
        BREACH(now, &operation_names_target, BUG_data_op_ids_wrong, "%s gets %s inside %s",
               scope_text(event->type, event->kind), id_text("target region", event->target),
               id_text("target region", target->target));
    }
    if (is_host(now, target->device) ? is_host(now, device) : target->device < 0) {
        return;
    }
    if (device != target->device) {
        BREACH(now, &target_names_device, BUG_data_op_device_num_wrong,
               "a region on device %lld has a transfer with device %lld", (long long)target->device,
               (long long)device);
    } else {
        require_initialized(now, device);
    }
}

CHECK(check_operation, STAGE_DETAILS, DATA_CALLBACKS | ON(target_submit) | ON(target_submit_emi))
{
    const struct scope *target = scope_in_task(now, EVENT_target);
    const bool begins = now->event->endpoint & SCOPE_BEGIN;
    if (begins && target != NULL) {
        check_in_target(now, target);
    } else if (begins && plain_form(now->event->type) == EVENT_target_submit) {
        BREACH(now, &operation_names_target, NO_BUG,
               "a kernel is submitted outside any target region");
    }
}

/* An allocation that fails ends with no address, and a plain callback may come before there is one.
 * So only a delete of what no allocation gave shows that an address was lost. */
static void check_delete(struct moment *now, int64_t address)
{
    int64_t *count = find_live(now->checker, KEPT_ALLOCATION, address); /* on all devices */
    const bool had_no_address = find_live(now->checker, KEPT_ALLOCATION, 0) != NULL;
    if (count != NULL && --*count == 0) {
        remove_live(now->checker, KEPT_ALLOCATION, address);
    } else if (count == NULL && !had_no_address) {
        BREACH(now, &allocation_has_address, NO_BUG, "a delete names no allocated address");
    } else if (count == NULL && now->event->type == EVENT_target_data_op_emi) {
        BREACH(now, &allocation_has_address, BUG_alloc_address_missing,
               "a delete names an address, and the allocation ended without one");
    }
}

CHECK(check_allocation, STAGE_DETAILS, DATA_CALLBACKS)
{
    const struct event *event = now->event;
    const int64_t kind = event->kind % ASYNCHRONOUS;
    /* Runtimes differ in which of the two addresses a delete uses. */
    const int64_t deleted = event->destination ? event->destination : event->source;
    if (kind == DATA_ALLOC && (event->endpoint & SCOPE_END)) {
        int64_t *count = add_live(now->checker, KEPT_ALLOCATION, event->destination, sizeof *count);
        ++*count;
    } else if (kind == DATA_DELETE && (event->endpoint & SCOPE_BEGIN) && deleted != 0) {
        check_delete(now, deleted);
    }
}

/* A tool that sizes a table by the answer dies in the callback in which both have come. */
CHECK(check_device_count, STAGE_DETAILS, ON(device_initialize) | ON(target) | ON(target_emi),
      .message = WATCH_tool_uses)
{
    struct checker *checker = now->checker;
    int64_t device = now->event->device;
    if (now->event->type == WATCH_tool_uses) {
        if (strcmp(now->event->name, "ompt_get_num_devices") != 0) {
            return;
        }
        checker->knows_device_count = true;
        checker->device_count = now->event->value;
        device = checker->devices_used - 1;
    }
    if (device >= checker->devices_used && !is_host(now, device)) {
        checker->devices_used = device + 1;
    }
    if (checker->knows_device_count && device >= checker->device_count && !is_host(now, device)) {
        now->entry_point = "ompt_get_num_devices";
        BREACH(now, &device_count_covers_devices, BUG_num_devices_wrong,
               "ompt_get_num_devices gives %lld, and device %lld is in use",
               (long long)checker->device_count, (long long)device);
    }
}
