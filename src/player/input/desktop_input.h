/* The keyboard, the mouse, controllers and joysticks, turned into pads through a mapping.
 *
 * The first controller or joystick shares pad 1 with the keyboard, and the second is pad 2. They
 * may come and go at any time. SDL's game controller subsystem must be running. */
#pragma once

#include <SDL.h>

#include "device/pad.h"
#include "player/input/mapping.h"

typedef struct DesktopInput DesktopInput;

/* `bindings` is from mapping_read. */
DesktopInput *desktop_input_new(GArray *bindings);
void desktop_input_free(DesktopInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DesktopInput, desktop_input_free)

/* Takes any event. Returns the window command that it gives, or TARGET_NONE. */
ControlTarget desktop_input_handle(DesktopInput *input, const SDL_Event *event);

/* The pads for one game frame. A button that was pressed since the last call counts as held,
 * however short the tap. */
void desktop_input_read(DesktopInput *input, PadState pads[PAD_PORTS]);

/* The motors stop by themselves unless this is called again soon. */
void desktop_input_rumble(DesktopInput *input, unsigned port, PadRumble rumble);
