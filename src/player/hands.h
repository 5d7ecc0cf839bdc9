/* The keyboard, the mouse, controllers and joysticks, turned into pads through a mapping.
 *
 * The first controller or joystick shares pad 1 with the keyboard, and the second is pad 2. They
 * may come and go at any time. SDL's game controller subsystem must be running. */
#pragma once

#include <SDL.h>

#include "device/pad.h"
#include "player/mapping.h"

typedef struct Hands Hands;

/* `bindings` is from mapping_read. */
Hands *hands_new(GArray *bindings);
void hands_free(Hands *hands);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hands, hands_free)

/* Takes any event. Returns the window command that it gives, or TARGET_NONE. */
Target hands_handle(Hands *hands, const SDL_Event *event);

/* The pads for one game frame. A button that was pressed since the last call counts as held,
 * however short the tap. */
void hands_read(Hands *hands, PadState pads[PAD_PORTS]);

/* The motors stop by themselves unless this is called again soon. */
void hands_rumble(Hands *hands, unsigned port, PadRumble rumble);
