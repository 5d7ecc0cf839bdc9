#include "project/edit/tiles.h"

#include "project/edit/history.h"
#include "project/edit/tree.h"
#include "project/edit/value.h"

#define MAP_PATH(key) EDIT_PATH("components", "TileMap", key)

const TileMapSource *edit_tile_map(const Edit *edit, EditId id)
{
    EditNode *node = id != 0 ? edit_node(edit, id) : NULL;
    return node != NULL ? edit_source(edit, node)->components[COMPONENT_TILE_MAP] : NULL;
}

static const char *blank_of(const TileMapSource *map)
{
    return tile_map_find(map, ' ') == NULL ? " " : ".";
}

static void add_listed(GArray *palette, const TileMapSource *map, int tile)
{
    const TileSource *legend = map->legend.items;
    for (guint i = 0; i < map->legend.count; i++) {
        if (legend[i].tile == tile && g_utf8_strlen(legend[i].key, -1) == 1) {
            g_array_append_val(palette, legend[i]);
        }
    }
}

GArray *edit_tile_palette(const TileMapSource *map, int tiles)
{
    GArray *palette = g_array_new(FALSE, FALSE, sizeof(TileSource));
    g_array_append_vals(palette, &(TileSource){.key = blank_of(map), .tile = -1}, 1);
    for (int tile = 0; tile < MIN(tiles, UINT8_MAX); tile++) {
        guint before = palette->len;
        add_listed(palette, map, tile);
        if (palette->len == before) {
            g_array_append_vals(palette, &(TileSource){.tile = tile}, 1);
        }
    }
    add_listed(palette, map, -1);
    return palette;
}

/* One that is easy to see and to type, while there are any. */
static gunichar free_key(const TileMapSource *map)
{
    gunichar key = '#';
    while (tile_map_find(map, key) != NULL || !(key == '#' || g_unichar_isalnum(key))) {
        key++;
    }
    return key;
}

static json_t *copy_list(const Edit *edit, EditId id, const char *key)
{
    const json_t *list = edit_get(edit, EDIT_OBJECT(id), MAP_PATH(key));
    return json_is_array(list) ? json_deep_copy(list) : json_array();
}

static json_t *painted_row(const char *row, int column, const char *key, const char *blank)
{
    g_autoptr(GString) text = g_string_new(row);
    for (glong length = g_utf8_strlen(text->str, -1); length <= column; length++) {
        g_string_append(text, blank);
    }
    const char *cell = g_utf8_offset_to_pointer(text->str, column);
    return json_sprintf("%.*s%s%s", (int)(cell - text->str), text->str, key,
                        g_utf8_next_char(cell));
}

gboolean edit_paint_tile(Edit *edit, EditId id, const TileSource *tile, int column, int row)
{
    const TileMapSource *map = edit_tile_map(edit, id);
    g_autoptr(TileGrid) grid = tile_map_grid(map);
    const char *blank = blank_of(map);
    gint64 width = MAX(grid->width, column + G_GINT64_CONSTANT(1));
    gint64 height = MAX(grid->height, row + G_GINT64_CONSTANT(1));
    gboolean grows = width > grid->width || height > grid->height;
    if (column < 0 || row < 0 || (grows && g_strcmp0(tile->key, blank) == 0)) {
        return TRUE;
    }
    if (grid->too_large || width * height > TILE_MAP_MOST_CELLS) {
        return edit_refuse(edit, "A tile map has at most %d cells; add another map",
                           TILE_MAP_MOST_CELLS);
    }
    char key[8] = "";
    g_unichar_to_utf8(tile->key != NULL ? g_utf8_get_char(tile->key) : free_key(map), key);
    edit_begin(edit, "Paint Tiles");
    if (tile->key == NULL) {
        json_t *legend = copy_list(edit, id, "legend");
        json_array_append_new(legend,
                              json_pack("{ss si sb}", "key", key, "tile", tile->tile, "solid", 1));
        edit_set(edit, EDIT_OBJECT(id), MAP_PATH("legend"), legend);
    }
    json_t *rows = copy_list(edit, id, "rows");
    while (json_array_size(rows) <= (size_t)row) {
        json_array_insert_new(rows, 0, json_string(""));
    }
    size_t index = json_array_size(rows) - 1 - (size_t)row;
    const char *before = json_string_value(json_array_get(rows, index));
    json_array_set_new(rows, index, painted_row(before, column, key, blank));
    edit_set(edit, EDIT_OBJECT(id), MAP_PATH("rows"), rows);
    edit_end(edit);
    return TRUE;
}
