/* A TileMap's rows as a grid, and the objects that it stands for: colliders and prefabs. */
#pragma once

#include "project/components/ui.h"

/* A byte each, in a component's record. */
enum { TILE_MAP_MOST_CELLS = 65000 };

typedef struct TileGrid {
    guint width, height;
    gboolean too_large; /* it has no cells for that reason */
    /* The first character that the legend lacks, or 0; and its row and column, from 1. */
    gunichar stray;
    guint stray_row, stray_column;
    const TileSource *cells[]; /* from the top left; NULL where empty */
} TileGrid;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TileGrid, g_free)

/* The legend's tile, or NULL. */
const TileSource *tile_map_find(const TileMapSource *map, gunichar key);

TileGrid *tile_map_grid(const TileMapSource *map);

/* The children that the map gives its object, as a scene's file would list them. */
json_t *tile_map_children(const TileMapSource *map, int pixels_per_metre, gboolean is_static);
