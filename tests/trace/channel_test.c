/* What no real run shows on demand: a writer that dies or stalls halfway through an event. */
#include "tests/support/unit.h"

#include "watch/reader.h"
#include "tool/stream/writer.c"

static struct reader reader;

uint32_t object_of(const void *address, uint64_t *offset)
{
    *offset = (uintptr_t)address;
    return NO_OBJECT;
}

static int connect_both(void **state)
{
    (void)state;
    reader_open(&reader);
    channel = NULL;
    setenv(CHANNEL_VARIABLE, reader.address, 1);
    return !writer_connect(true);
}

static void send_value(int64_t value)
{
    struct message message = {.event = {.type = EVENT_control_tool, .value = value}};
    writer_send(&message);
}

static int64_t take_value(void)
{
    struct message message;
    const bool taken = reader_take(&reader, &message);
    reader_release(&reader);
    return taken ? message.event.value : -1;
}

static void a_dead_writer_costs_one_event_which_is_counted(void **state)
{
    uint64_t position;
    (void)state;
    assert_true(claim_position(&position));
    send_value(7);
    assert_int_equal(take_value(), -1);
    reader_close(&reader);
    assert_int_equal(take_value(), 7);
    assert_int_equal(take_value(), -1);
    assert_int_equal(reader_losses(&reader), 1);
}

static void a_stalled_writer_loses_and_damages_nothing(void **state)
{
    const struct message late = {.event = {.type = EVENT_control_tool, .value = -2}};
    uint64_t position;
    int64_t value = -1;
    (void)state;
    assert_true(claim_position(&position));
    send_value(7);
    for (int naps = 0; naps < 1000 && (value = take_value()) == -1; naps++) {
        reader_nap(&reader);
    }
    assert_int_equal(value, 7);
    assert_int_equal(reader_losses(&reader), 1);

    /* The ring has come round when the writer wakes. */
    for (int i = 0; i < CHANNEL_SLOTS - 1; i++) {
        send_value(i);
    }
    pack_message(&channel->slots[position].message, &late);
    assert_false(commit_message(&late, position));
    for (int i = 0; i < CHANNEL_SLOTS - 1; i++) {
        assert_int_equal(take_value(), i);
    }
    assert_int_equal(take_value(), -1);
    assert_int_equal(reader_losses(&reader), 0);
}

static void a_damaged_event_is_counted_and_passed_over(void **state)
{
    (void)state;
    send_value(1);
    send_value(2);
    send_value(3);
    pack_message(&channel->slots[0].message, &(struct message){.event.type = 1000});
    pack_message(&channel->slots[1].message,
                 &(struct message){.event.type = EVENT_flush, .object = CHANNEL_OBJECTS});
    assert_int_equal(take_value(), 3);
    assert_int_equal(reader_losses(&reader), 2);
}

static void every_byte_of_a_message_arrives(void **state)
{
    struct message sent;
    struct message taken;
    struct packed_message packed;
    (void)state;
    memset(&sent, 1, sizeof sent);
    sent.event.task = 0;
    sent.event.name[EVENT_NAME_SIZE - 1] = '\0';
    pack_message(&packed, &sent);
    unpack_message(&taken, &packed);
    assert_memory_equal(&taken, &sent, sizeof sent);
}

static void the_path_of_another_channel_is_refused(void **state)
{
    char address[128];
    (void)state;
    snprintf(address, sizeof address, "another%s", strchr(reader.address, ':'));
    setenv(CHANNEL_VARIABLE, address, 1);
    channel = NULL;
    assert_false(writer_connect(true));
}

/* Version 3 has the same size, and other numbers for its types of message. */
static void the_channel_of_an_earlier_build_is_refused(void **state)
{
    (void)state;
    reader.channel->version = 3;
    channel = NULL;
    assert_false(writer_connect(true));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_dead_writer_costs_one_event_which_is_counted, connect_both),
        cmocka_unit_test_setup(a_stalled_writer_loses_and_damages_nothing, connect_both),
        cmocka_unit_test_setup(a_damaged_event_is_counted_and_passed_over, connect_both),
        cmocka_unit_test_setup(the_path_of_another_channel_is_refused, connect_both),
        cmocka_unit_test_setup(the_channel_of_an_earlier_build_is_refused, connect_both),
        cmocka_unit_test(every_byte_of_a_message_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
