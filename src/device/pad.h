/* The two controller ports. They are polled once for each vertical blank, whatever the game is
 * doing, and each game frame takes what has been seen since the one before. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/devices.h"
#include "format/input.h"

enum { PAD_PORTS = 2, PAD_CENTRE = 128 };

typedef enum PadKind {
    PAD_NONE, /* also a device that is no pad, such as a mouse */
    PAD_DIGITAL,
    PAD_JOYSTICK,
    PAD_DUAL_ANALOG,
    PAD_DUALSHOCK,
    PAD_KIND_COUNT,
} PadKind;

/* In the order of PadKind, ending in NULL. */
extern const char *const pad_kind_names[PAD_KIND_COUNT + 1];

/* As on the wire: 0 is left or up, 255 is right or down. */
typedef struct PadStick {
    uint8_t x, y;
} PadStick;

typedef struct PadState {
    PadKind kind;
    bool analog;   /* whether it reports its sticks */
    uint16_t held; /* a bit for each Button */
    PadStick left, right;
} PadState;

typedef struct PadSample {
    PadState state; /* at the newest poll */
    /* How often each button has gone down or up since the last sample. It wraps. */
    uint8_t changes[BUTTON_COUNT];
} PadSample;

typedef struct PadRumble {
    bool small;
    uint8_t large;
} PadRumble;

/* Adds a poll to a sample, leaving out what that kind of pad does not have. */
void pad_sample_add(PadSample *sample, PadState state);

/* Starts afresh. `analog` switches DualShocks to analog mode; a game frame is meant to last
 * `frame_vblanks` vertical blanks. */
void pad_configure(Pad *pad, bool analog, uint32_t frame_vblanks);

/* Takes the samples for a game frame, and sees that the monitor is told. Frames count from 1. */
void pad_read(Pad *pad, uint32_t frame, PadSample samples[PAD_PORTS]);

/* The motors of a DualShock run until they are set again. Other pads ignore this. */
void pad_set_rumble(Pad *pad, unsigned port, PadRumble rumble);
