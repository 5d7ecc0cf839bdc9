#include "engine/input.h"

#include <string.h>

#include "engine/fixed.h"
#include "format/name.h"

enum {
    /* Two taps. More would only replay the impatience of someone waiting for a scene. */
    MAX_BACKLOG = 4,
    /* Some sticks get no further than EDh, 109 from the centre (psx-spx: Analog Joypad Range). */
    FULL_REACH = INPUT_ONE * 109 / 127,
};

void input_init(Input *input, Pad *device, const InputSettings *settings, uint32_t frame_vblanks)
{
    *input = (Input){.device = device, .settings = settings};
    pad_configure(device, settings->analog != 0, frame_vblanks);
}

static void take_sample(InputPad *pad, const PadSample *sample)
{
    unsigned held = pad->now.held;
    for (unsigned button = 0; button < BUTTON_COUNT; button++) {
        unsigned changes = pad->backlog[button] + (unsigned)sample->changes[button];
        if (changes != 0) {
            /* Dropping changes in pairs leaves the button where it really is. */
            changes = changes > MAX_BACKLOG ? MAX_BACKLOG + changes % 2 : changes;
            pad->backlog[button] = (uint8_t)(changes - 1);
            held ^= 1U << button;
        }
    }
    pad->before = pad->now;
    pad->now = sample->state;
    pad->now.held = (uint16_t)held;
}

void input_update(Input *input, uint32_t frame)
{
    PadSample samples[PAD_PORTS];
    pad_read(input->device, frame, samples);
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        InputPad *pad = &input->pads[port];
        take_sample(pad, &samples[port]);
        if (pad->rumble_frames != 0 && --pad->rumble_frames == 0) {
            pad_set_rumble(input->device, port, (PadRumble){0});
        }
    }
}

static int32_t clamp_axis(int32_t value)
{
    return fixed_clamp(value, -INPUT_ONE, INPUT_ONE);
}

static int32_t axis_of_byte(uint8_t byte)
{
    int32_t offset = (byte - PAD_CENTRE) * INPUT_ONE;
    return offset < 0 ? offset / PAD_CENTRE : offset / (PAD_CENTRE - 1);
}

/* Two steps of Newton's method, from a guess that is at most an eighth out. */
static int32_t length_of(int32_t x, int32_t y)
{
    int32_t square = x * x + y * y;
    x = fixed_abs(x);
    y = fixed_abs(y);
    int32_t length = x > y ? x + y / 2 : y + x / 2;
    length = (length + square / length) / 2;
    return (length + square / length) / 2;
}

/* The dead zone is round, and the push grows from its edge, so the direction is kept. */
static InputAxis shape_stick(PadStick stick, int32_t dead_zone)
{
    int32_t x = axis_of_byte(stick.x);
    int32_t y = -axis_of_byte(stick.y);
    if (x * x + y * y <= dead_zone * dead_zone) {
        return (InputAxis){0, 0};
    }
    int32_t length = length_of(x, y);
    /* Up to the rim the push stops at 1. Only a square gate's corners lie beyond. */
    int32_t push = length > INPUT_ONE
                       ? length
                       : clamp_axis((length - dead_zone) * INPUT_ONE / (FULL_REACH - dead_zone));
    return (InputAxis){x * push / length, y * push / length};
}

static int32_t axis_of_buttons(unsigned held, unsigned negative, unsigned positive)
{
    return (((held & positive) != 0) - ((held & negative) != 0)) * INPUT_ONE;
}

InputAxis input_stick(const Input *input, const PadState *state, Stick stick)
{
    if (state->analog && stick != STICK_NONE) {
        return shape_stick(stick == STICK_LEFT ? state->left : state->right,
                           input->settings->dead_zone);
    }
    unsigned held = stick == STICK_LEFT ? state->held : 0;
    return (InputAxis){axis_of_buttons(held, 1U << BUTTON_LEFT, 1U << BUTTON_RIGHT),
                       axis_of_buttons(held, 1U << BUTTON_DOWN, 1U << BUTTON_UP)};
}

const InputAction *input_find_action(const Input *input, const char *name)
{
    const InputAction *first = input->settings->actions;
    const InputAction *end = first + input->settings->action_count;
    /* Scripts ask every frame, nearly always in the project's own spelling, which is cheaper. */
    for (const InputAction *action = first; action != end; action++) {
        if (action->name[0] == name[0] && strcmp(action->name, name) == 0) {
            return action;
        }
    }
    for (const InputAction *action = first; action != end; action++) {
        if (name_equal(action->name, name)) {
            return action;
        }
    }
    return NULL;
}

static unsigned direction_buttons(const InputAction *action)
{
    return action->left | action->right | action->down | action->up;
}

bool input_action_held(const Input *input, const PadState *state, const InputAction *action)
{
    if ((state->held & (action->buttons | direction_buttons(action))) != 0) {
        return true;
    }
    InputAxis axis = input_stick(input, state, action->stick);
    return axis.x * axis.x + axis.y * axis.y >= INPUT_ONE * INPUT_ONE / 4;
}

InputAxis input_action_axis(const Input *input, const PadState *state, const InputAction *action)
{
    if (action->stick == STICK_NONE && direction_buttons(action) == 0) {
        return (InputAxis){axis_of_buttons(state->held, 0, action->buttons), 0};
    }
    InputAxis axis = input_stick(input, state, action->stick);
    return (InputAxis){
        clamp_axis(axis.x + axis_of_buttons(state->held, action->left, action->right)),
        clamp_axis(axis.y + axis_of_buttons(state->held, action->down, action->up)),
    };
}

void input_set_rumble(Input *input, unsigned port, PadRumble rumble, uint32_t frames)
{
    input->pads[port].rumble_frames = frames;
    pad_set_rumble(input->device, port, rumble);
}

void input_stop_rumble(Input *input)
{
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        input_set_rumble(input, port, (PadRumble){0}, 0);
    }
}
