/* The conversation with the pad in one port: reading it, finding out what it is, and configuring
 * a DualShock (psx-spx: Controllers - Configuration Commands).
 *
 * A turn is a poll and at most two commands more. A pad is identified in the turn that first sees
 * it. Configuration then takes a command a turn, and buttons and sticks are read throughout. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/pad.h"

enum { PORT_PAD_MAX_LENGTH = 9 };

typedef enum PortPadCommand {
    PORT_PAD_POLL,
    PORT_PAD_ENTER,
    PORT_PAD_LOCK_ANALOG,
    PORT_PAD_MAP_MOTORS,
    PORT_PAD_EXIT,
} PortPadCommand;

typedef struct PortPad {
    bool wants_analog;
    PadRumble rumble;
    PadState state;

    uint8_t id;             /* what it should answer outside configuration mode; 0 if unknown */
    uint8_t probes;         /* times left to offer it configuration mode */
    uint8_t locks;          /* times that it has been told to be analog without being so */
    PortPadCommand setup;   /* the next step of configuration */
    PortPadCommand command; /* the one under way */
    bool repolled;          /* in this turn */
} PortPad;

void port_pad_begin_turn(PortPad *pad);

/* Writes the PORT_PAD_MAX_LENGTH bytes of the command under way. */
void port_pad_request(const PortPad *pad, uint8_t *bytes);

/* The length of an exchange with a device that has answered `id`, or 0 if it is no pad. */
unsigned port_pad_length(uint8_t id);

/* Takes the whole reply, or NULL if there was none. Returns whether the turn goes on. */
bool port_pad_reply(PortPad *pad, const uint8_t *bytes);
