/* The records of sprites, tile maps and their camera. */
#include <string.h>

#include "format/name.h"
#include "pipeline/ui/sheets.h"
#include "project/tile_map.h"

static UiLayer make_layer(const LayerSource *layer)
{
    return (UiLayer){{making_fixed(layer->parallax_x), making_fixed(layer->parallax_y)},
                     layer->order};
}

gboolean make_sprite(Making *making, const void *source)
{
    const SpriteSource *sprite = source;
    UiSprite record = {
        .look = ui_make_look(&sprite->layer.tint, sprite->anchor),
        .layer = make_layer(&sprite->layer),
        .flip = {sprite->flip_x, sprite->flip_y},
        .repeat = {sprite->repeat_x, sprite->repeat_y},
    };
    g_autoptr(GByteArray) clips = g_byte_array_new();
    return ui_make_animated_sheet(making, sprite->line, &sprite->sheet, &record.sheet, clips) &&
           ui_add_state(making, &record, sizeof record) &&
           making_add(making, clips->data, clips->len);
}

static gboolean check_tile(Making *making, const TileMapSource *map, const TileSource *tile,
                           const UiSheet *sheet)
{
    gboolean unique = g_utf8_strlen(tile->key, -1) == 1;
    for (const TileSource *other = map->legend.items; other < tile; other++) {
        unique = unique && strcmp(other->key, tile->key) != 0;
    }
    if (!unique) {
        return scene_build_complain(making->scene, making->item, tile->line,
                                    "the key \"%s\" must be one character that no other tile has",
                                    tile->key);
    }
    return tile->tile < (int)ui_sheet_frames(sheet) ||
           scene_build_complain(making->scene, making->item, tile->line,
                                "there is no tile %d; %s has the tiles 0 to %u", tile->tile,
                                map->picture->path, ui_sheet_frames(sheet) - 1);
}

gboolean make_tile_map(Making *making, const void *source)
{
    const TileMapSource *map = source;
    g_autoptr(TileGrid) grid = tile_map_grid(map);
    UiTileMap record = {
        .look = ui_make_look(&map->layer.tint, 0),
        .layer = make_layer(&map->layer),
        .cells = {(guint16)grid->width, (guint16)grid->height},
    };
    if (!ui_make_sheet(making, map->line, map->picture, map->tile_width, map->tile_height,
                       &record.sheet)) {
        return FALSE;
    }
    if (grid->too_large) {
        return scene_build_complain(
            making->scene, making->item, map->line,
            "TileMap.rows has more than %d cells; split it into several maps", TILE_MAP_MOST_CELLS);
    }
    gboolean valid = TRUE;
    for (guint i = 0; i < map->legend.count; i++) {
        valid &= check_tile(making, map, (const TileSource *)map->legend.items + i, &record.sheet);
    }
    if (grid->stray != 0) {
        char shown[8] = "";
        g_unichar_to_utf8(grid->stray, shown);
        return scene_build_complain(making->scene, making->item, map->line,
                                    "TileMap.rows has \"%s\" in row %u, column %u; add it to the "
                                    "legend, or type a space",
                                    shown, grid->stray_row, grid->stray_column);
    }
    ui_add_state(making, &record, sizeof record);
    for (guint i = 0; i < grid->width * grid->height; i++) {
        ui_add_state(making,
                     &(guint8){grid->cells[i] != NULL ? (guint8)(grid->cells[i]->tile + 1) : 0}, 1);
    }
    return valid;
}

static gboolean has_map(const SceneBuild *build, const char *name)
{
    for (guint i = 0; i < build->items->len; i++) {
        const ObjectSource *object = scene_build_item(build, i)->source;
        if (name_equal(object->name, name) && object->components[COMPONENT_TILE_MAP] != NULL) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean make_camera_2d(Making *making, const void *source)
{
    const Camera2dSource *camera = source;
    const UiCamera record = {
        .look.ready = 1,
        .dead_zone = {(gint16)camera->dead_zone_x, (gint16)camera->dead_zone_y},
        .offset = {(gint16)camera->offset_x, (gint16)-camera->offset_y},
        .zoom = (guint16)camera->zoom,
        .sort_by_height = camera->sort_by_height,
    };
    if (*camera->target != '\0' && !scene_build_has_object(making->scene, camera->target)) {
        return scene_build_complain(
            making->scene, making->item, camera->line,
            "Camera2D.target: there is no object named \"%s\"; mend the name", camera->target);
    }
    if (*camera->bounds != '\0' && !has_map(making->scene, camera->bounds)) {
        return scene_build_complain(
            making->scene, making->item, camera->line,
            "Camera2D.bounds: no object named \"%s\" has a TileMap; mend the "
            "name",
            camera->bounds);
    }
    return ui_add_state(making, &record, sizeof record) &&
           making_add(making, camera->target, strlen(camera->target) + 1) &&
           making_add(making, camera->bounds, strlen(camera->bounds) + 1);
}
