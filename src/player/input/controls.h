/* Everything that a person can do to the console's ports, as it stands for one game frame. */
#pragma once

#include "device/card.h"
#include "device/pad.h"

typedef struct CardPresence {
    bool present;
    unsigned insertions; /* so that a card taken out and put back within a frame is noticed */
} CardPresence;

typedef struct Controls {
    PadState pads[PAD_PORTS];
    CardPresence cards[CARD_SLOTS];
} Controls;

static inline PadState controls_pad_at_rest(PadKind kind)
{
    PadStick centre = {PAD_CENTRE, PAD_CENTRE};
    return (PadState){.kind = kind, .analog = kind > PAD_DIGITAL, .left = centre, .right = centre};
}

static inline bool controls_same_stick(PadStick a, PadStick b)
{
    return a.x == b.x && a.y == b.y;
}

static inline Controls controls_at_power_on(void)
{
    return (Controls){
        .pads = {controls_pad_at_rest(PAD_DUALSHOCK), controls_pad_at_rest(PAD_NONE)},
        .cards = {{.present = true}, {.present = true}},
    };
}
