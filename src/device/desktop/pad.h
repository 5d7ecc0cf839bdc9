/* Controllers in software: the host says what is plugged in and held, for the next frame. */
#pragma once

#include <glib.h>

#include "device/pad.h"

/* Both ports start empty. `monitor`, which may be NULL, is told when a frame has read the pads. */
Pad *pad_new(Monitor *monitor);
void pad_free(Pad *pad);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pad, pad_free)

/* Only the state at the time of pad_read counts. What the kind lacks (sticks, L3, R3) is left out
 * for the caller. Pads with sticks normally have `analog` set. */
void pad_set_state(Pad *pad, unsigned port, PadState state);

/* What the motors are doing: nothing unless a DualShock is plugged in. */
PadRumble pad_rumble(const Pad *pad, unsigned port);

/* A stick's bytes for a position from -1 to 1, with up as +1. */
PadStick pad_stick_at(double x, double y);
