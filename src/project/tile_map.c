#include "project/tile_map.h"

/* Metres along Z. A 2D game's characters stay at 0, and must not fall off the side. */
static const double COLLIDER_DEPTH = 8;

const TileSource *tile_map_find(const TileMapSource *map, gunichar key)
{
    const TileSource *legend = map->legend.items;
    for (guint i = 0; i < map->legend.count; i++) {
        if (g_utf8_get_char(legend[i].key) == key) {
            return &legend[i];
        }
    }
    return NULL;
}

TileGrid *tile_map_grid(const TileMapSource *map)
{
    const char *const *rows = map->rows.items;
    guint width = 0;
    for (guint y = 0; y < map->rows.count; y++) {
        width = MAX(width, (guint)g_utf8_strlen(rows[y], -1));
    }
    guint64 cells = (guint64)width * map->rows.count;
    if (cells > TILE_MAP_MOST_CELLS) {
        return g_memdup2(&(TileGrid){.too_large = TRUE}, sizeof(TileGrid));
    }
    TileGrid *grid = g_malloc0(sizeof *grid + cells * sizeof(void *));
    grid->width = width;
    grid->height = map->rows.count;
    for (guint y = 0; y < grid->height; y++) {
        guint x = 0;
        for (const char *at = rows[y]; *at != '\0'; at = g_utf8_next_char(at), x++) {
            gunichar key = g_utf8_get_char(at);
            const TileSource *tile = grid->cells[y * width + x] = tile_map_find(map, key);
            if (tile == NULL && key != ' ' && key != '.' && grid->stray == 0) {
                grid->stray = key;
                grid->stray_row = y + 1;
                grid->stray_column = x + 1;
            }
        }
    }
    return grid;
}

static json_t *tags_of(const TileSource *tile)
{
    json_t *tags = json_array();
    for (guint i = 0; i < tile->tags.count; i++) {
        json_array_append_new(tags, json_string(((const char *const *)tile->tags.items)[i]));
    }
    return tags;
}

/* Whether one collider can cover both. */
static gboolean collide_alike(const TileSource *tile, const TileSource *other)
{
    if (other == NULL || !(other->solid || other->trigger) || tile->trigger != other->trigger) {
        return FALSE;
    }
    g_autoptr(json_t) tags = tags_of(tile);
    g_autoptr(json_t) other_tags = tags_of(other);
    return json_equal(tags, other_tags);
}

/* Empties the widest run of like cells from (x, y), and as many rows under it as match. */
static void take_rectangle(TileGrid *grid, guint x, guint y, guint size[2])
{
    const TileSource *tile = grid->cells[y * grid->width + x];
    size[0] = grid->width - x;
    for (size[1] = 0; y + size[1] < grid->height; size[1]++) {
        const TileSource **row = &grid->cells[(y + size[1]) * grid->width + x];
        guint run = 0;
        while (run < size[0] && collide_alike(tile, row[run])) {
            run++;
        }
        if (size[1] > 0 && run < size[0]) {
            return;
        }
        for (size[0] = run; run > 0; run--) {
            row[run - 1] = NULL;
        }
    }
}

json_t *tile_map_children(const TileMapSource *map, int pixels_per_metre, gboolean is_static)
{
    g_autoptr(TileGrid) grid = tile_map_grid(map);
    double across = (double)map->tile_width / pixels_per_metre;
    double up = (double)map->tile_height / pixels_per_metre;
    json_t *children = json_array();
    for (guint i = 0; i < grid->width * grid->height; i++) {
        const TileSource *tile = grid->cells[i];
        guint from_bottom = grid->height - 1 - i / grid->width;
        if (tile != NULL && tile->prefab != NULL) {
            json_array_append_new(children, json_pack("{ss s[fff]}", "prefab", tile->prefab->path,
                                                      "position", (i % grid->width + 0.5) * across,
                                                      from_bottom * up, 0.0));
        }
    }
    for (guint i = 0; i < grid->width * grid->height; i++) {
        const TileSource *tile = grid->cells[i];
        if (tile == NULL || !(tile->solid || tile->trigger)) {
            continue;
        }
        guint x = i % grid->width;
        guint y = i / grid->width;
        guint size[2];
        take_rectangle(grid, x, y, size);
        json_array_append_new(children,
                              json_pack("{ss so sb s[fff] s{s{ss s[fff] sb}}}", "name", "Tiles",
                                        "tags", tags_of(tile), "static", is_static, "position",
                                        (x + size[0] / 2.0) * across,
                                        (grid->height - y - size[1] / 2.0) * up, 0.0, "components",
                                        "Collider", "shape", "box", "size", size[0] * across,
                                        size[1] * up, COLLIDER_DEPTH, "trigger", tile->trigger));
    }
    return children;
}
