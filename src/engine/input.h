/* What the pads mean to a game frame: edges, dead zones and named actions. It lasts across scenes.
 *
 * A button changes at most once a frame. When polls have seen it change more often, as in a late
 * frame, the frames that follow show the rest in turn. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/pad.h"
#include "format/input.h"

/* From -INPUT_ONE to INPUT_ONE, with right and up positive. */
typedef struct InputAxis {
    int32_t x, y;
} InputAxis;

typedef struct InputPad {
    PadState now, before;          /* in this frame and the last */
    uint8_t backlog[BUTTON_COUNT]; /* changes that no frame has shown yet */
    uint32_t rumble_frames;        /* left to run; 0 is no limit */
} InputPad;

typedef struct Input {
    Pad *device;
    const InputSettings *settings;
    InputPad pads[PAD_PORTS];
} Input;

/* `settings` must outlive `input`. A frame is meant to last `frame_vblanks` vertical blanks. */
void input_init(Input *input, Pad *device, const InputSettings *settings, uint32_t frame_vblanks);

/* Once for each game frame, counting from 1, before any of its scripts run. */
void input_update(Input *input, uint32_t frame);

InputAxis input_stick(const Input *input, const PadState *state, Stick stick);

/* NULL if the project has no such action. */
const InputAction *input_find_action(const Input *input, const char *name);
bool input_action_held(const Input *input, const PadState *state, const InputAction *action);
InputAxis input_action_axis(const Input *input, const PadState *state, const InputAction *action);

/* Runs the motors for `frames` frames, or with 0 until they are set again. */
void input_set_rumble(Input *input, unsigned port, PadRumble rumble, uint32_t frames);

/* For when no frames will run for a while, as before a load. */
void input_stop_rumble(Input *input);
