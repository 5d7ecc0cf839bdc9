/* Pads and cards on a simulated wire, written from psx-spx, for device/port.h to talk to. Time is
 * counted in CPU cycles. Breaking the bus's rules fails the test. */
#pragma once

#include "device/port.h"

enum { BUS_FIELD_CYCLES = 566120, BUS_PADS_DUE_CYCLES = BUS_FIELD_CYCLES * 191 / 263 };

/* How a device misbehaves. All zeros is not at all. */
typedef struct BusQuirks {
    unsigned slowness;  /* cycles more before each acknowledgement */
    unsigned cut_after; /* it stops answering after this many bytes... */
    unsigned cut_times; /* ...in this many exchanges */
    unsigned garble_at; /* this byte of the next exchange has a wrong bit */
} BusQuirks;

typedef struct BusPad {
    PadState state;
    uint8_t other_id; /* for a device that is no pad */
    BusQuirks quirks;
    bool ignores_analog_command;

    bool configuring, locked, motors_mapped;
    PadRumble rumble;
    unsigned polls, commands;
} BusPad;

typedef struct BusCard {
    CardImage *image; /* NULL while the slot is empty */
    bool is_new;
    BusQuirks quirks;
    unsigned writes;
    uint32_t last_write_field;
} BusCard;

typedef struct Bus {
    Port port;
    BusPad pads[PAD_PORTS];
    BusCard cards[CARD_SLOTS];

    uint32_t fields;
    uint64_t now, timeout_at, acknowledge_at, selected_at;
    uint16_t timeout;
    int selected; /* -1 for neither port */
    unsigned position;
    uint8_t heard[PORT_CARD_MAX_LENGTH], answer;
} Bus;

/* Both ports are empty, and the machine is configured. Free it with g_free. */
Bus *bus_new(bool analog, uint32_t frame_vblanks);

/* Each field runs from its vertical blank to just before the next. */
void bus_run(Bus *bus, unsigned fields);
