#include "support/bus.h"

#include <string.h>

#include "support/test.h"

enum {
    ACKNOWLEDGE_CYCLES = 1700, /* from a byte's start, with the time to take an interrupt */
    READ_PAUSE_CYCLES = 31000,
    SELECT_CYCLES = 2033, /* 60 us */
};

#define NEVER UINT64_MAX

Bus *bus_new(bool analog, uint32_t frame_vblanks)
{
    Bus *bus = g_new0(Bus, 1);
    bus->selected = -1;
    bus->timeout_at = bus->acknowledge_at = NEVER;
    port_configure(&bus->port, analog, frame_vblanks);
    return bus;
}

static uint8_t pad_id(const BusPad *pad)
{
    if (pad->other_id != 0 || pad->configuring) {
        return pad->configuring ? 0xF3 : pad->other_id;
    }
    if (pad->state.kind == PAD_JOYSTICK) {
        return 0x53;
    }
    return pad->state.analog ? 0x73 : 0x41;
}

static void obey(BusPad *pad, const uint8_t *heard)
{
    pad->polls += heard[1] == 0x42;
    pad->commands += heard[1] != 0x42;
    if (heard[1] == 0x42 && pad->motors_mapped) {
        pad->rumble = (PadRumble){heard[3] & 1, heard[4]};
    } else if (heard[1] == 0x43) {
        pad->configuring = heard[3] == 1;
    } else if (heard[1] == 0x44 && !pad->ignores_analog_command) {
        pad->state.analog = heard[3] == 1;
        pad->locked = heard[4] == 3;
    } else if (heard[1] == 0x4D) {
        pad->motors_mapped = heard[3] == 0 && heard[4] == 1;
    }
}

/* Both set the answer to the byte just heard, and return whether the device wants another. */
static bool answer_as_pad(Bus *bus, BusPad *pad)
{
    const PadState *state = &pad->state;
    uint8_t id = pad_id(pad);
    uint16_t released = (uint16_t)~state->held;
    const uint8_t reply[] = {
        0xFF,
        id,
        0x5A,
        (uint8_t)released,
        (uint8_t)(released >> 8),
        state->right.x,
        state->right.y,
        state->left.x,
        state->left.y,
    };
    bus->answer = reply[bus->position];
    uint8_t command = bus->heard[1];
    bool known =
        command == 0x42 || pad->configuring || (command == 0x43 && state->kind == PAD_DUALSHOCK);
    if (bus->position == 2U + 2 * (id & 15)) {
        obey(pad, bus->heard);
        return false;
    }
    return bus->position == 0 || known;
}

static uint8_t xor_of(const uint8_t *bytes, unsigned count)
{
    return count == 0 ? 0 : *bytes ^ xor_of(bytes + 1, count - 1);
}

static void write_frame(Bus *bus, BusCard *card, CardFrame *frame)
{
    bool whole = xor_of(bus->heard + 4, 131) == 0;
    bus->answer = whole ? 'G' : 'N';
    if (whole) {
        assert_true(card->writes == 0 || bus->fields - card->last_write_field >= 2);
        memcpy(frame, bus->heard + 6, sizeof *frame);
        card->is_new = false;
        card->writes++;
        card->last_write_field = bus->fields;
    }
}

static bool answer_as_card(Bus *bus, BusCard *card)
{
    const uint8_t *heard = bus->heard;
    unsigned at = bus->position;
    if (at < 6) {
        bus->answer = (const uint8_t[]){0xFF, card->is_new ? 8 : 0, 0x5A, 0x5D, 0, heard[4]}[at];
        return true;
    }
    CardFrame *frame = &card->image->frames[heard[4] << 8 | heard[5]];
    if (heard[1] == 'W' && at == 137) {
        write_frame(bus, card, frame);
        return false;
    }
    if (heard[1] == 'W') {
        bus->answer = at < 135 ? heard[at - 1] : (uint8_t)(0x5C + at - 135);
    } else if (at < 10) {
        bus->answer = (const uint8_t[]){0x5C, 0x5D, heard[4], heard[5]}[at - 6];
    } else if (at < 138) {
        bus->answer = frame->bytes[at - 10];
    } else {
        bus->answer = at == 138 ? heard[4] ^ heard[5] ^ xor_of(frame->bytes, 128) : 'G';
    }
    return at < 139;
}

static void send(Bus *bus, uint8_t byte)
{
    assert_true(bus->selected >= 0 && bus->now - bus->selected_at >= SELECT_CYCLES);
    assert_true(bus->acknowledge_at == NEVER);
    bus->heard[bus->position] = byte;
    bus->answer = 0xFF;
    BusPad *pad = &bus->pads[bus->selected];
    BusCard *card = &bus->cards[bus->selected];
    bool to_card = bus->heard[0] == 0x81;
    BusQuirks *quirks = to_card ? &card->quirks : &pad->quirks;
    bool present = to_card ? card->image != NULL : pad->state.kind != PAD_NONE;
    if (quirks->cut_times != 0 && bus->position == quirks->cut_after) {
        quirks->cut_times--;
    } else if (present && (to_card ? answer_as_card(bus, card) : answer_as_pad(bus, pad))) {
        bool pauses = to_card && bus->heard[1] == 'R' && bus->position == 6;
        bus->acknowledge_at =
            bus->now + ACKNOWLEDGE_CYCLES + quirks->slowness + (pauses ? READ_PAUSE_CYCLES : 0);
    }
    if (quirks->garble_at != 0 && quirks->garble_at == bus->position) {
        bus->answer ^= 4;
        quirks->garble_at = 0;
    }
    bus->position++;
}

static void act(Bus *bus, PortAction action)
{
    if (action.verb == PORT_CARRY_ON) {
        return;
    }
    bus->timeout = action.timeout;
    bus->timeout_at = action.timeout != 0 ? bus->now + action.timeout : NEVER;
    if (action.verb == PORT_SEND) {
        send(bus, action.value);
        return;
    }
    bus->acknowledge_at = NEVER;
    if (action.verb == PORT_SELECT) {
        assert_int_not_equal(bus->selected, action.value);
        bus->selected = action.value;
        bus->selected_at = bus->now;
        bus->position = 0;
    } else {
        bus->selected = -1;
    }
}

/* The console's driver takes routine bytes without asking, so they must be just that. */
static void acknowledge(Bus *bus)
{
    Port *port = &bus->port;
    uint32_t position = port->position;
    uint32_t routine_end = port->routine_end;
    uint16_t timeout = bus->timeout;
    PortAction action = port_acknowledged(port, bus->answer);
    if (position < routine_end) {
        assert_true(port->position == position + 1 && port->reply[position] == bus->answer);
        assert_true(action.verb == PORT_SEND && action.value == port->request[position + 1]);
        assert_true(action.timeout == timeout && port->routine_end == routine_end);
    }
    act(bus, action);
}

static void run_until(Bus *bus, uint64_t end)
{
    while (MIN(bus->acknowledge_at, bus->timeout_at) < end) {
        bus->now = MIN(bus->acknowledge_at, bus->timeout_at);
        if (bus->now == bus->acknowledge_at) {
            bus->acknowledge_at = NEVER;
            acknowledge(bus);
        } else {
            act(bus, port_timeout(&bus->port, bus->answer));
        }
    }
    bus->now = end;
}

void bus_run(Bus *bus, unsigned fields)
{
    for (unsigned i = 0; i < fields; i++) {
        uint64_t start = bus->now;
        bus->fields++;
        act(bus, port_vblank(&bus->port));
        run_until(bus, start + BUS_PADS_DUE_CYCLES);
        act(bus, port_pads_due(&bus->port));
        run_until(bus, start + BUS_FIELD_CYCLES);
    }
}
