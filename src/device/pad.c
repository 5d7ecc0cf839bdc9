#include "device/pad.h"

const char *const pad_kind_names[] = {"none",       "digital",   "joystick",
                                      "dualanalog", "dualshock", NULL};

void pad_sample_add(PadSample *sample, PadState state)
{
    if (state.kind == PAD_NONE) {
        state.held = 0;
    }
    state.analog = state.analog && state.kind > PAD_DIGITAL;
    if (!state.analog) {
        state.left = state.right = (PadStick){PAD_CENTRE, PAD_CENTRE};
    }
    if (!state.analog || state.kind == PAD_JOYSTICK) {
        state.held &= (uint16_t) ~(1U << BUTTON_L3 | 1U << BUTTON_R3);
    }
    uint8_t *count = sample->changes;
    for (unsigned changed = state.held ^ sample->state.held; changed != 0; changed >>= 1) {
        *count++ += changed & 1;
    }
    sample->state = state;
}
