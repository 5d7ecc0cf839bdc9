/* The port's state machine against devices that are absent, slow, noisy or pulled out. */
#include <string.h>

#include "support/bus.h"
#include "support/test.h"

enum { CROSS = 1 << BUTTON_CROSS, L3 = 1 << BUTTON_L3 };

static void plug(Bus *bus, unsigned port, PadKind kind, bool analog)
{
    bus->pads[port] = (BusPad){.state = {kind, analog, CROSS | L3, {1, 2}, {3, 4}}};
}

static PadSample sample_after(Bus *bus, unsigned fields, unsigned port)
{
    bus_run(bus, fields);
    PadSample samples[PAD_PORTS];
    assert_true(port_take(&bus->port, samples));
    return samples[port];
}

TEST(each_kind_is_told_apart_within_the_field_that_first_sees_it)
{
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        for (PadKind kind = PAD_DIGITAL; kind < PAD_KIND_COUNT; kind++) {
            g_autofree Bus *bus = bus_new(true, 2);
            assert_int_equal(sample_after(bus, 2, port).state.kind, PAD_NONE);
            plug(bus, port, kind, kind == PAD_JOYSTICK || kind == PAD_DUAL_ANALOG);
            for (int field = 0; field < 8; field++) {
                PadState seen = sample_after(bus, 1, port).state;
                assert_int_equal(seen.kind, kind);
                assert_int_equal(seen.analog, kind != PAD_DIGITAL);
                assert_int_equal(seen.held, kind >= PAD_DUAL_ANALOG ? CROSS | L3 : CROSS);
                assert_int_equal(seen.left.y, seen.analog ? 2 : PAD_CENTRE);
                assert_int_equal(seen.right.x, seen.analog ? 3 : PAD_CENTRE);
            }
        }
    }
}

TEST(a_dualshock_is_locked_in_analog_mode_and_rumbles)
{
    g_autofree Bus *bus = bus_new(true, 2);
    plug(bus, 1, PAD_DUALSHOCK, false);
    bus->port.pads[1].rumble = (PadRumble){true, 200};
    bus_run(bus, 5);
    BusPad *pad = &bus->pads[1];
    assert_true(pad->state.analog && pad->locked && !pad->configuring && pad->rumble.small);
    assert_int_equal(pad->rumble.large, 200);

    pad->polls = pad->commands = 0;
    bus_run(bus, 100);
    assert_int_equal(pad->polls, 100);
    assert_int_equal(pad->commands, 0);
}

TEST(without_the_setting_the_analog_button_decides_and_rumble_survives_it)
{
    g_autofree Bus *bus = bus_new(false, 2);
    plug(bus, 0, PAD_DUALSHOCK, false);
    for (int press = 0; press < 3; press++) {
        for (int field = 0; field < 6; field++) {
            PadState seen = sample_after(bus, 1, 0).state;
            assert_int_equal(seen.kind, PAD_DUALSHOCK);
            assert_int_equal(seen.analog, press % 2);
        }
        assert_true(bus->pads[0].motors_mapped && !bus->pads[0].locked);
        bus->pads[0].state.analog = !bus->pads[0].state.analog;
        bus->pads[0].motors_mapped = false;
    }
}

TEST(the_setting_reaches_a_pad_that_was_configured_before_it_was_known)
{
    for (unsigned fields = 0; fields < 8; fields++) {
        g_autofree Bus *bus = bus_new(false, 2);
        plug(bus, 0, PAD_DUALSHOCK, false);
        bus_run(bus, fields);
        port_configure(&bus->port, true, 2);
        assert_true(sample_after(bus, 1, 0).state.analog);
        bus_run(bus, 5);
        assert_true(bus->pads[0].locked && !bus->pads[0].configuring);
    }
}

TEST(odd_pads_settle_down)
{
    g_autofree Bus *bus = bus_new(true, 2);
    plug(bus, 0, PAD_DUALSHOCK, false);
    bus->pads[0].configuring = true;
    plug(bus, 1, PAD_DUALSHOCK, false);
    bus->pads[1].ignores_analog_command = true;
    bus_run(bus, 20);
    bus->pads[0].commands = bus->pads[1].commands = 0;
    assert_true(sample_after(bus, 10, 0).state.analog);
    assert_false(sample_after(bus, 10, 1).state.analog);
    assert_int_equal(bus->pads[0].commands + bus->pads[1].commands, 0);
}

TEST(a_mouse_is_no_pad)
{
    g_autofree Bus *bus = bus_new(true, 2);
    plug(bus, 0, PAD_DIGITAL, false);
    bus->pads[0].other_id = 0x12;
    PadState seen = sample_after(bus, 3, 0).state;
    assert_int_equal(seen.kind, PAD_NONE);
    assert_int_equal(seen.held, 0);
}

TEST(a_slow_pad_is_read_and_one_too_slow_leaves_the_other_port_working)
{
    g_autofree Bus *bus = bus_new(true, 2);
    plug(bus, 0, PAD_DUALSHOCK, true);
    plug(bus, 1, PAD_DIGITAL, false);
    bus->pads[0].quirks.slowness = 3400; /* the 100 us that the BIOS allows */
    assert_int_equal(sample_after(bus, 8, 0).state.kind, PAD_DUALSHOCK);
    bus->pads[0].quirks.slowness = 20000;
    assert_int_equal(sample_after(bus, 1, 0).state.kind, PAD_NONE);
    assert_int_equal(sample_after(bus, 1, 1).state.held, CROSS);
}

TEST(a_pad_cut_off_at_any_byte_is_forgiven_once_and_then_unplugged)
{
    for (unsigned byte = 0; byte < PORT_PAD_MAX_LENGTH - 1; byte++) {
        g_autofree Bus *bus = bus_new(true, 2);
        plug(bus, 0, PAD_DUALSHOCK, false);
        sample_after(bus, 8, 0);
        bus->pads[0].quirks = (BusQuirks){.cut_after = byte, .cut_times = 1};
        PadSample seen = sample_after(bus, 1, 0);
        assert_int_equal(seen.state.kind, PAD_DUALSHOCK);
        assert_int_equal(seen.changes[BUTTON_CROSS], 0);

        bus->pads[0].quirks.cut_times = 2;
        seen = sample_after(bus, 1, 0);
        assert_int_equal(seen.state.kind, PAD_NONE);
        assert_int_equal(seen.state.held, 0);
        assert_int_equal(seen.changes[BUTTON_CROSS], 1);
    }
}

TEST(a_pad_swapped_at_any_step_of_configuration_is_recognised)
{
    for (unsigned fields = 1; fields < 7; fields++) {
        for (PadKind kind = PAD_NONE; kind < PAD_DUAL_ANALOG; kind++) {
            g_autofree Bus *bus = bus_new(true, 2);
            plug(bus, 0, PAD_DUALSHOCK, false);
            bus_run(bus, fields);
            plug(bus, 0, kind, kind == PAD_JOYSTICK);
            assert_int_equal(sample_after(bus, 1, 0).state.kind, kind);
            plug(bus, 0, PAD_DUALSHOCK, false);
            assert_int_equal(sample_after(bus, 8, 0).state.kind, PAD_DUALSHOCK);
            assert_true(bus->pads[0].locked && bus->pads[0].motors_mapped);
        }
    }
}

TEST(taps_between_two_samples_are_counted_once)
{
    g_autofree Bus *bus = bus_new(true, 2);
    plug(bus, 0, PAD_DIGITAL, false);
    for (int change = 0; change < 4; change++) {
        bus_run(bus, 2);
        bus->pads[0].state.held ^= CROSS;
    }
    bus->pads[0].state.held = 0;
    assert_int_equal(sample_after(bus, 1, 0).changes[BUTTON_CROSS], 4);
    assert_int_equal(sample_after(bus, 1, 0).changes[BUTTON_CROSS], 0);
}

/* The host shows each frame its own number on the stick, while a card keeps the bus busy. */
TEST(each_frame_gets_what_the_host_set_for_it_without_waiting)
{
    g_autofree CardImage *image = g_new0(CardImage, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    CardFrame data;
    CardTransfer transfer = {.data = &data};
    for (unsigned interval = 1; interval <= 3; interval++) {
        g_autofree Bus *bus = bus_new(true, interval);
        bus->cards[0].image = image;
        for (unsigned frame = 1; frame < 200; frame++) {
            if (frame % 10 == 1) {
                plug(bus, 0, frame % 20 == 1 ? PAD_DUALSHOCK : PAD_JOYSTICK, true);
                plug(bus, 1, frame % 20 == 1 ? PAD_DUALSHOCK : PAD_NONE, true);
            }
            unsigned late = g_rand_boolean(random) ? 0 : g_rand_int(random) % 4;
            for (unsigned field = 0; field < interval + late; field++) {
                bus->pads[0].state.left.x = (uint8_t)(bus->port.frames_sealed + 1);
                port_card_start(&bus->port.card, 0, &transfer, 1);
                bus_run(bus, 1);
                assert_int_equal(bus->port.phase, PORT_IDLE);
                assert_int_equal(bus->port.card.status, CARD_DONE);
            }
            assert_int_equal(sample_after(bus, 0, 0).state.left.x, frame);
        }
    }
}

static CardStatus transfer_all(Bus *bus, unsigned slot, CardTransfer *transfers, unsigned count)
{
    port_card_start(&bus->port.card, slot, transfers, count);
    for (unsigned field = 0; field < 20 && bus->port.card.status == CARD_BUSY; field++) {
        bus_run(bus, 1);
    }
    return bus->port.card.status;
}

TEST(frames_go_to_either_slot_and_back_while_the_pads_are_polled)
{
    for (unsigned slot = 0; slot < CARD_SLOTS; slot++) {
        g_autofree Bus *bus = bus_new(true, 2);
        g_autofree CardImage *image = g_new0(CardImage, 1);
        bus->cards[slot].image = image;
        plug(bus, slot, PAD_JOYSTICK, true);
        CardFrame sent = {.bytes = "every byte counts"};
        CardFrame back = {0};
        CardTransfer transfers[] = {{&sent, 1023, .write = true},
                                    {&sent, 300, .write = true},
                                    {&back, 1023, .write = false}};
        assert_int_equal(transfer_all(bus, slot, transfers, 3), CARD_DONE);
        assert_false(transfers[0].failed || transfers[1].failed || transfers[2].failed);
        assert_memory_equal(&image->frames[300], &sent, sizeof sent);
        assert_memory_equal(&back, &sent, sizeof sent);
        assert_int_equal(bus->fields, 4);
        assert_true(bus->pads[slot].polls >= 4);
    }
}

TEST(an_absent_card_stops_the_list_and_a_new_one_is_not_written)
{
    g_autofree Bus *bus = bus_new(true, 2);
    g_autofree CardImage *image = g_new0(CardImage, 1);
    CardFrame data = {.bytes = {1}};
    CardTransfer transfer = {&data, 70, .write = true};
    assert_int_equal(transfer_all(bus, 0, &transfer, 1), CARD_ABSENT);
    bus->cards[0] = (BusCard){.image = image, .is_new = true};
    assert_int_equal(transfer_all(bus, 0, &transfer, 1), CARD_NEW);
    assert_int_equal(bus->cards[0].writes, 0);
    transfer.any_card = true;
    assert_int_equal(transfer_all(bus, 0, &transfer, 1), CARD_DONE);
    assert_int_equal(bus->cards[0].writes, 1);
}

TEST(a_card_that_is_slow_or_briefly_deaf_is_waited_for)
{
    g_autofree Bus *bus = bus_new(true, 1);
    g_autofree CardImage *image = g_new0(CardImage, 1);
    plug(bus, 0, PAD_DIGITAL, false);
    bus->cards[0] = (BusCard){.image = image, .quirks = {.slowness = 3400, .cut_times = 3}};
    CardFrame data;
    CardTransfer transfer = {.data = &data};
    assert_int_equal(transfer_all(bus, 0, &transfer, 1), CARD_DONE);
    assert_false(transfer.failed);
    assert_int_equal(sample_after(bus, 1, 0).state.held, CROSS);
}

TEST(a_transfer_cut_off_or_garbled_at_any_byte_fails)
{
    g_autofree Bus *bus = bus_new(true, 2);
    g_autofree CardImage *image = g_new0(CardImage, 1);
    bus->cards[0].image = image;
    CardFrame data = {0};
    for (unsigned byte = 1; byte < PORT_CARD_MAX_LENGTH; byte++) {
        CardTransfer transfer = {&data, 70, .write = byte % 2 == 0 && byte < 138};
        bus->cards[0].quirks = (BusQuirks){.cut_after = byte, .cut_times = 1};
        assert_int_equal(transfer_all(bus, 0, &transfer, 1), CARD_DONE);
        assert_true(transfer.failed);

        transfer = (CardTransfer){.data = &data};
        bus->cards[0].quirks = (BusQuirks){.garble_at = byte};
        assert_int_equal(transfer_all(bus, 0, &transfer, 1), CARD_DONE);
        assert_true(transfer.failed || byte < 8);
    }
    assert_int_equal(bus->cards[0].writes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_told_apart_within_the_field_that_first_sees_it),
        cmocka_unit_test(a_dualshock_is_locked_in_analog_mode_and_rumbles),
        cmocka_unit_test(without_the_setting_the_analog_button_decides_and_rumble_survives_it),
        cmocka_unit_test(the_setting_reaches_a_pad_that_was_configured_before_it_was_known),
        cmocka_unit_test(odd_pads_settle_down),
        cmocka_unit_test(a_mouse_is_no_pad),
        cmocka_unit_test(a_slow_pad_is_read_and_one_too_slow_leaves_the_other_port_working),
        cmocka_unit_test(a_pad_cut_off_at_any_byte_is_forgiven_once_and_then_unplugged),
        cmocka_unit_test(a_pad_swapped_at_any_step_of_configuration_is_recognised),
        cmocka_unit_test(taps_between_two_samples_are_counted_once),
        cmocka_unit_test(each_frame_gets_what_the_host_set_for_it_without_waiting),
        cmocka_unit_test(frames_go_to_either_slot_and_back_while_the_pads_are_polled),
        cmocka_unit_test(an_absent_card_stops_the_list_and_a_new_one_is_not_written),
        cmocka_unit_test(a_card_that_is_slow_or_briefly_deaf_is_waited_for),
        cmocka_unit_test(a_transfer_cut_off_or_garbled_at_any_byte_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
