/* Sorts and draws the sprites and tile maps. */
#include "engine/ui/parts.h"

/* No scaled sprite is larger, in pixels, and no turned one is magnified more. */
enum { LARGEST = 1 << 14, MOST_MAGNIFIED = 64 };

typedef struct Scenery {
    const Ui *ui;
    World *world;
    Canvas *canvas;
    Viewpoint viewpoint;
    int32_t zoom[2], screen[2];
} Scenery;

/* Where an object's origin is on the screen. */
static void locate(const Scenery *scenery, const Placement *placement, const UiLayer *layer,
                   int32_t at[2])
{
    viewpoint_pixels(scenery->ui, placement->origin, at);
    for (int axis = 0; axis < 2; axis++) {
        at[axis] -=
            fixed_multiply(scenery->viewpoint.center[axis], layer->parallax[axis], FIXED_SHIFT);
        at[axis] = at[axis] * scenery->zoom[axis] + scenery->screen[axis] / 2;
    }
}

/* How far into a sprite of that size its anchor is. */
static int32_t anchor_offset(const UiSprite *sprite, int axis, int32_t size, bool flip)
{
    int32_t offset = size * (axis == 0 ? sprite->look.anchor % 3 : sprite->look.anchor / 3) / 2;
    return flip ? size - offset : offset;
}

static void draw_turned(const Scenery *scenery, const UiSprite *sprite, const Placement *placement,
                        const Area *frame)
{
    CanvasTurn turn;
    Area to = {.size = {frame->size[0], frame->size[1]}};
    locate(scenery, placement, &sprite->layer, turn.origin);
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
            int32_t element =
                fixed_clamp(placement->basis[row][column] >> (WIDE_SHIFT - FIXED_SHIFT),
                            -MOST_MAGNIFIED * FIXED_ONE, MOST_MAGNIFIED * FIXED_ONE);
            turn.matrix[row][column] = (row == column ? element : -element) * scenery->zoom[row];
        }
        to.at[row] = -anchor_offset(sprite, row, to.size[row], sprite->flip[row]);
        scenery->canvas->flip[row] = sprite->flip[row];
    }
    scenery->canvas->turn = &turn;
    sheet_draw(scenery->ui, scenery->canvas, &sprite->sheet, frame, &to);
    scenery->canvas->turn = NULL;
}

static Area place_sprite(const Scenery *scenery, const UiSprite *sprite, const Placement *placement,
                         bool flip[2])
{
    Area to;
    locate(scenery, placement, &sprite->layer, to.at);
    for (int axis = 0; axis < 2; axis++) {
        int32_t scale = placement->basis[axis][axis];
        int32_t size = fixed_min(
            fixed_multiply(sprite->sheet.frame_size[axis], fixed_abs(scale), WIDE_SHIFT), LARGEST);
        flip[axis] = (scale < 0) != sprite->flip[axis];
        to.at[axis] -= anchor_offset(sprite, axis, size, flip[axis]) * scenery->zoom[axis];
        to.size[axis] = size * scenery->zoom[axis];
    }
    return to;
}

static Area place_map(const Scenery *scenery, const UiTileMap *map, const Placement *placement)
{
    Area area;
    locate(scenery, placement, &map->layer, area.at);
    for (int axis = 0; axis < 2; axis++) {
        area.size[axis] = map->cells[axis] * map->sheet.frame_size[axis] * scenery->zoom[axis];
    }
    area.at[1] -= area.size[1];
    return area;
}

static void draw_sprite(const Scenery *scenery, const UiSprite *sprite, const Placement *placement)
{
    const int32_t level = WIDE_ONE / 512;
    const Area frame = sheet_frame(&sprite->sheet, sprite->sheet.frame);
    if (fixed_abs(placement->basis[0][1]) > level || fixed_abs(placement->basis[1][0]) > level) {
        draw_turned(scenery, sprite, placement, &frame);
        return;
    }
    Area to = place_sprite(scenery, sprite, placement, scenery->canvas->flip);
    int32_t end[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t size = to.size[axis];
        if (size == 0) {
            return;
        }
        to.at[axis] = sprite->repeat[axis] ? to.at[axis] % size - size : to.at[axis];
        end[axis] = sprite->repeat[axis] ? scenery->screen[axis] : to.at[axis] + 1;
    }
    for (int32_t left = to.at[0]; to.at[1] < end[1]; to.at[1] += to.size[1]) {
        for (to.at[0] = left; to.at[0] < end[0]; to.at[0] += to.size[0]) {
            sheet_draw(scenery->ui, scenery->canvas, &sprite->sheet, &frame, &to);
        }
    }
}

static void draw_map(const Scenery *scenery, const UiTileMap *map, const Placement *placement)
{
    Area to;
    const Area whole = place_map(scenery, map, placement);
    const int32_t *corner = whole.at;
    int32_t first[2];
    int32_t end[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t size = to.size[axis] = map->sheet.frame_size[axis] * scenery->zoom[axis];
        first[axis] = fixed_max(-corner[axis] / size, 0);
        end[axis] =
            fixed_min((scenery->screen[axis] - corner[axis] + size - 1) / size, map->cells[axis]);
    }
    const Texture *pieces = &scenery->ui->textures[map->sheet.texture];
    uint32_t columns = ui_pieces(map->sheet.size[0]);
    uint32_t tile = 0;
    Area from = {0};
    for (int32_t y = first[1]; y < end[1]; y++) {
        const uint8_t *row = (const uint8_t *)(map + 1) + y * map->cells[0];
        to.at[1] = corner[1] + y * to.size[1];
        for (int32_t x = first[0]; x < end[0]; x++) {
            if (row[x] == 0) {
                continue;
            }
            if (row[x] != tile) {
                tile = row[x];
                from = sheet_frame(&map->sheet, tile - 1);
            }
            to.at[0] = corner[0] + x * to.size[0];
            canvas_picture(scenery->canvas, pieces, columns, &from, &to);
        }
    }
}

/* By order; then maps under sprites; then, if asked, the higher under the lower. */
static int32_t key_of(const Scenery *scenery, const Member *member)
{
    enum { HEIGHT_BITS = 22, MIDDLE = 1 << (HEIGHT_BITS - 1) };
    const UiSprite *sprite = ui_state(scenery->world, member);
    int32_t key = sprite->layer.order * (1 << HEIGHT_BITS);
    if (member->kind != COMPONENT_SPRITE) {
        return key;
    }
    if (scenery->viewpoint.sort_by_height) {
        Object *object = member_object(scenery->world, member);
        int32_t height = world_placement(scenery->world, object)->origin[1];
        key -= fixed_clamp(height >> 4, 1 - MIDDLE, MIDDLE - 1);
    }
    return key + MIDDLE;
}

/* Little changes from frame to frame, which suits insertion. */
static void sort(const Scenery *scenery)
{
    const World *world = scenery->world;
    UiSlot *slots = scenery->ui->layers;
    for (uint32_t i = 0; i < scenery->ui->section->layers; i++) {
        UiSlot slot = slots[i];
        const Member *member = &world->members[slot.index];
        if (!(member_object(world, member)->flags & OBJECT_HIDDEN)) {
            slot.key = key_of(scenery, member);
        }
        uint32_t j = i;
        for (; j > 0 && (slots[j - 1].key > slot.key ||
                         (slots[j - 1].key == slot.key && slots[j - 1].index > slot.index));
             j--) {
            slots[j] = slots[j - 1];
        }
        slots[j] = slot;
    }
}

static Scenery find_scenery(const Ui *ui, World *world, Canvas *canvas)
{
    const Viewpoint viewpoint = viewpoint_find(ui, world);
    return (Scenery){ui,
                     world,
                     canvas,
                     viewpoint,
                     {viewpoint.zoom * ui->zoom, viewpoint.zoom},
                     {ui->width * ui->zoom, SCREEN_HEIGHT}};
}

Area layer_area(const Ui *ui, World *world, const Member *member)
{
    const Scenery scenery = find_scenery(ui, world, NULL);
    const Placement *placement = world_placement(world, member_object(world, member));
    return member->kind == COMPONENT_SPRITE
               ? place_sprite(&scenery, ui_state(world, member), placement, (bool[2]){false})
               : place_map(&scenery, ui_state(world, member), placement);
}

void layers_draw(const Ui *ui, World *world, Canvas *canvas)
{
    _Static_assert(offsetof(UiSprite, layer) == offsetof(UiTileMap, layer), "both open alike");
    const Scenery scenery = find_scenery(ui, world, canvas);
    sort(&scenery);
    for (uint32_t i = 0; i < ui->section->layers; i++) {
        const Member *member = &world->members[ui->layers[i].index];
        Object *object = member_object(world, member);
        if (object->flags & OBJECT_HIDDEN) {
            continue;
        }
        const void *state = member_state(world, member);
        const UiLook *look = state;
        canvas_set_pen(canvas, look->color, (UiBlend)look->blend);
        if (member->kind == COMPONENT_SPRITE) {
            draw_sprite(&scenery, state, world_placement(world, object));
        } else {
            draw_map(&scenery, state, world_placement(world, object));
        }
    }
}
