/* Painting a TileMap cell by cell, which edits its rows and legend as a person would. */
#pragma once

#include "project/edit/edit.h"
#include "project/tile_map.h"

/* The object's map, as edit_source has it; NULL if it has none, or has gone. */
const TileMapSource *edit_tile_map(const Edit *edit, EditId id);

/* TileSource, for all that a cell can hold: nothing, each of the picture's `tiles`, and the rest of
 * the legend. One that the legend lacks has no key, and keeps its place when it gets one. They last
 * as long as `map`. */
GArray *edit_tile_palette(const TileMapSource *map, int tiles);

/* Paints one of those into a cell, counted from the bottom left. The map grows up and to the right,
 * and a tile with no key joins the legend as a solid one. Returns FALSE after a refusal. */
gboolean edit_paint_tile(Edit *edit, EditId id, const TileSource *tile, int column, int row);
