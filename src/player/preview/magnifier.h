/* Draws the engine's lists at any size.
 *
 * The engine works on 240 lines, in whole pixels. While it builds a list, the magnifier notes where
 * each point lay before it was rounded; it then draws the list's packets with those points. So the
 * culling, sorting, light and textures are the console's own, and only the edges are sharper. */
#pragma once

#include <stdbool.h>

#include "engine/display.h"
#include "player/screen.h"

typedef struct Magnifier Magnifier;

/* It watches the GTE and diverts the GPU for as long as it lasts. */
Magnifier *magnifier_new(const Devices *devices);
void magnifier_free(Magnifier *magnifier);

/* Call before `list` is filled for a screen `width` pixels wide. Without `sharp`, points stay where
 * the console has them. */
void magnifier_watch(Magnifier *magnifier, const DrawList *list, uint32_t width, bool sharp);

/* Set in a pixel that shows more than the background or the sky. */
enum { MAGNIFIER_COVERED = 0x8000 };

/* Draws that list around the middle of a picture, which lasts until the next call. The world is
 * drawn `scale` times as large, and the UI `overlay_scale` times. */
const Screen *magnifier_draw(Magnifier *magnifier, int width, int height, double scale,
                             double overlay_scale);
