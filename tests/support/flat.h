/* For tests of sprites and the UI: scenes built an object at a time, and checks to the pixel. */
#pragma once

#include "support/art.h"
#include "support/colors.h"
#include "support/game.h"

/* Seven exact colours, none of them black, in which no shift or mirror of a part looks the same. */
guint32 flat_speckle(guint x, guint y, guint width, guint height);
guint32 flat_white(guint x, guint y, guint width, guint height);

/* Adds to the scene that the next flat_project writes. `components` is what is in that object's. */
void flat_add(const char *members, const char *components, ...) G_GNUC_PRINTF(2, 3);

/* With `lua`, it also has an object "Main" with that script. `settings` may be empty. */
const char *flat_project(const char *settings, const char *lua);

typedef struct FlatBox {
    int x, y, width, height;
} FlatBox;

/* Fails unless `texels` of the speckle are at (x, y), magnified; a negative factor mirrors. */
void flat_assert_speckle(const TestGame *game, int x, int y, FlatBox texels, int across, int down);

/* The least box that holds all pixels of exactly that colour, as "x,y widthxheight". */
const char *flat_bounds(const TestGame *game, guint32 color);
FlatBox flat_box(const TestGame *game, guint32 color);
