#include "device/port_pad.h"

#include <string.h>

enum {
    /* The high nibble of an ID. The low one counts the halfwords that follow. */
    TYPE_DIGITAL = 4,
    TYPE_JOYSTICK = 5,
    TYPE_ANALOG = 7,
    ID_ANALOG = 0x73,
    ID_CONFIGURING = 0xF3,
    /* A contact bounces as it is plugged in, so nothing is concluded from one try. */
    TRIES = 3,
};

static const uint8_t requests[][PORT_PAD_MAX_LENGTH] = {
    [PORT_PAD_POLL] = {0x01, 0x42},
    [PORT_PAD_ENTER] = {0x01, 0x43, 0x00, 0x01},
    [PORT_PAD_LOCK_ANALOG] = {0x01, 0x44, 0x00, 0x01, 0x03},
    [PORT_PAD_MAP_MOTORS] = {0x01, 0x4D, 0x00, 0x00, 0x01, 0xFF, 0xFF, 0xFF, 0xFF},
    [PORT_PAD_EXIT] = {0x01, 0x43, 0x00, 0x00},
};

void port_pad_begin_turn(PortPad *pad)
{
    pad->command = PORT_PAD_POLL;
    pad->repolled = false;
}

void port_pad_request(const PortPad *pad, uint8_t *bytes)
{
    memcpy(bytes, requests[pad->command], PORT_PAD_MAX_LENGTH);
    if (pad->command == PORT_PAD_POLL && pad->state.kind == PAD_DUALSHOCK) {
        bytes[3] = pad->rumble.small;
        bytes[4] = pad->rumble.large;
    }
}

unsigned port_pad_length(uint8_t id)
{
    unsigned type = id >> 4;
    unsigned halfwords = id & 15;
    if (type == TYPE_DIGITAL && halfwords >= 1) {
        return 5;
    }
    bool has_sticks = type == TYPE_JOYSTICK || type == TYPE_ANALOG || id == ID_CONFIGURING;
    return has_sticks && halfwords >= 3 ? PORT_PAD_MAX_LENGTH : 0;
}

static bool send(PortPad *pad, PortPadCommand command)
{
    pad->repolled = pad->repolled || command == PORT_PAD_POLL;
    pad->command = command;
    return true;
}

/* Plugging anything in disturbs the shared data line, so one bad poll is not yet an empty port. */
static bool take_silence(PortPad *pad)
{
    if (pad->state.kind != PAD_NONE && !pad->repolled) {
        return send(pad, PORT_PAD_POLL);
    }
    *pad = (PortPad){.wants_analog = pad->wants_analog, .rumble = pad->rumble};
    return false;
}

/* Only a DualShock has a configuration mode. It reports its sticks there, even when digital. */
static bool take_configuring(PortPad *pad)
{
    if (pad->setup == PORT_PAD_POLL) {
        bool lock = pad->wants_analog && pad->locks < TRIES;
        pad->setup = lock ? PORT_PAD_LOCK_ANALOG : PORT_PAD_MAP_MOTORS;
        pad->id = lock ? ID_ANALOG : pad->id;
        pad->locks += lock;
        pad->probes = 0;
    }
    pad->state.kind = PAD_DUALSHOCK;
    pad->state.analog = pad->id >> 4 == TYPE_ANALOG;
    return !pad->repolled && send(pad, pad->setup);
}

/* Another ID is another pad, or a press of the Analog button, which undoes the configuration. */
static bool take_normal(PortPad *pad, uint8_t id)
{
    unsigned type = id >> 4;
    bool interrupted = pad->setup != PORT_PAD_POLL && pad->setup != PORT_PAD_EXIT;
    if (id != pad->id || interrupted) {
        static const PadKind kinds[] = {
            [TYPE_DIGITAL] = PAD_DIGITAL,
            [TYPE_JOYSTICK] = PAD_JOYSTICK,
            [TYPE_ANALOG] = PAD_DUAL_ANALOG,
        };
        pad->id = id;
        pad->state.kind = kinds[type];
        pad->probes = type == TYPE_JOYSTICK ? 0 : TRIES;
    } else if (type == TYPE_ANALOG) {
        pad->locks = 0;
    }
    pad->setup = PORT_PAD_POLL;
    pad->state.analog = type != TYPE_DIGITAL;
    if (pad->probes == 0 || pad->repolled) {
        return false;
    }
    pad->probes--;
    return send(pad, PORT_PAD_ENTER);
}

static bool take_poll(PortPad *pad, const uint8_t *bytes)
{
    /* 00h replaces 5Ah once the Analog button of a configured pad has been pressed. */
    if (bytes == NULL || (bytes[2] != 0x5A && bytes[2] != 0x00)) {
        return take_silence(pad);
    }
    pad->state.held = (uint16_t) ~(bytes[3] | bytes[4] << 8);
    pad->state.right = (PadStick){bytes[5], bytes[6]};
    pad->state.left = (PadStick){bytes[7], bytes[8]};
    return bytes[1] == ID_CONFIGURING ? take_configuring(pad) : take_normal(pad, bytes[1]);
}

bool port_pad_reply(PortPad *pad, const uint8_t *bytes)
{
    switch (pad->command) {
    case PORT_PAD_POLL:
        return take_poll(pad, bytes);
    case PORT_PAD_ENTER:
        return bytes != NULL && send(pad, PORT_PAD_POLL);
    case PORT_PAD_EXIT:
        return false;
    default:
        pad->setup += bytes != NULL;
        return false;
    }
}
