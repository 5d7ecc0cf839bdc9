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

/* Draws all of that list but its nearest bucket, `scale` times as large, around the middle of a
 * picture that lasts until the next call. */
const Screen *magnifier_draw(Magnifier *magnifier, int width, int height, double scale);

/* Draws the nearest bucket of a list for the same screen over that picture, pixel for pixel as the
 * console does and then stretched. Its middle lies (x, y) pixels from the picture's. */
void magnifier_overlay(Magnifier *magnifier, const DrawList *list, double x, double y,
                       double scale);
