/* Sorts and draws the sprites and tile maps. */
#include "engine/ui/parts.h"

/* No scaled sprite is larger, in pixels, and no turned one is magnified more. */
enum { LARGEST = 1 << 14, MOST_MAGNIFIED = 256 };

typedef struct Scenery {
    const Ui *ui;
    World *world;
    Canvas *canvas;
    Viewpoint viewpoint;
    int32_t zoom[2], screen[2];
    int32_t pixels_per_metre;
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

static void draw_turned(const Scenery *scenery, const UiSprite *sprite, const Placement *placement)
{
    const Area frame = sheet_frame(&sprite->sheet, sprite->sheet.frame);
    CanvasTurn turn;
    Area to = {.size = {frame.size[0], frame.size[1]}};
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
    sheet_draw(scenery->ui, scenery->canvas, &sprite->sheet, &frame, &to);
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

__attribute__((noinline)) static void draw_sprite(const Scenery *scenery, const UiSprite *sprite,
                                                  const Placement *placement)
{
    const int32_t level = WIDE_ONE / 512;
    if (fixed_abs(placement->basis[0][1]) > level || fixed_abs(placement->basis[1][0]) > level) {
        draw_turned(scenery, sprite, placement);
        return;
    }
    Area to = place_sprite(scenery, sprite, placement, scenery->canvas->flip);
    int32_t end[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t size = to.size[axis];
        if (size == 0 || (!sprite->repeat[axis] &&
                          (to.at[axis] >= scenery->screen[axis] || to.at[axis] + size <= 0))) {
            return;
        }
        to.at[axis] = sprite->repeat[axis] ? to.at[axis] % size - size : to.at[axis];
        end[axis] = sprite->repeat[axis] ? scenery->screen[axis] : to.at[axis] + 1;
    }
    const Area frame = sheet_frame(&sprite->sheet, sprite->sheet.frame);
    for (int32_t left = to.at[0]; to.at[1] < end[1]; to.at[1] += to.size[1]) {
        for (to.at[0] = left; to.at[0] < end[0]; to.at[0] += to.size[0]) {
            sheet_draw(scenery->ui, scenery->canvas, &sprite->sheet, &frame, &to);
        }
    }
}

/* Most sprites are neither turned, scaled nor repeated, and scroll with the world. Returns false
 * for the others. */
static bool draw_plain_sprite(const Scenery *scenery, const UiSprite *sprite,
                              const Placement *placement)
{
    if (placement->basis[0][0] != WIDE_ONE || placement->basis[1][1] != WIDE_ONE ||
        (placement->basis[0][1] | placement->basis[1][0] | sprite->repeat[0] | sprite->repeat[1]) ||
        sprite->layer.parallax[0] != FIXED_ONE || sprite->layer.parallax[1] != FIXED_ONE) {
        return false;
    }
    Area to;
    for (int axis = 0; axis < 2; axis++) {
        int32_t size = sprite->sheet.frame_size[axis];
        int32_t zoom = scenery->zoom[axis];
        int32_t at =
            fixed_multiply(placement->origin[axis], scenery->pixels_per_metre, FIXED_SHIFT);
        at = (axis == 0 ? at : -at) - scenery->viewpoint.center[axis] -
             anchor_offset(sprite, axis, size, sprite->flip[axis]);
        at = to.at[axis] = at * zoom + scenery->screen[axis] / 2;
        size = to.size[axis] = size * zoom;
        if (at >= scenery->screen[axis] || at + size <= 0) {
            return true;
        }
    }
    Canvas *canvas = scenery->canvas;
    const Area frame = sheet_frame(&sprite->sheet, sprite->sheet.frame);
    canvas->color = sprite->look.color;
    canvas->blend = (UiBlend)sprite->look.blend;
    canvas->flip[0] = sprite->flip[0];
    canvas->flip[1] = sprite->flip[1];
    sheet_draw(scenery->ui, canvas, &sprite->sheet, &frame, &to);
    return true;
}

/* Draws `count` cells from `to` on as stamps, or returns false. */
static bool stamp_row(Canvas *canvas, const UiSheet *sheet, const Texture *texture,
                      const uint8_t *cells, int32_t count, const Area *to)
{
    Stamps stamps = canvas_open_stamps(canvas, texture->page, (uint32_t)count);
    if (stamps.next == NULL) {
        return false;
    }
    const uint32_t width = sheet->frame_size[0];
    const uint32_t height = sheet->frame_size[1];
    const uint32_t columns = sheet->size[0] / width;
    const uint32_t corner = canvas_texel(texture, 0, 0);
    const int32_t y = to->at[1];
    uint32_t tile = 0;
    uint32_t texel = 0;
    for (int32_t x = to->at[0]; count > 0; count--, x += (int32_t)width) {
        uint32_t cell = *cells++;
        if (cell == 0) {
            continue;
        }
        if (cell != tile) {
            tile = cell;
            texel = corner + ((cell - 1) / columns * height << 8) + (cell - 1) % columns * width;
        }
        canvas_stamp(&stamps, canvas_point(x, y), texel, height << 16 | width);
    }
    canvas_close_stamps(canvas, stamps.next);
    return true;
}

__attribute__((noinline)) static void draw_map(const Scenery *scenery, const UiTileMap *map,
                                               const Placement *placement)
{
    const UiSheet *sheet = &map->sheet;
    const Area whole = place_map(scenery, map, placement);
    Area to;
    int32_t first[2];
    int32_t count[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t size = to.size[axis] = sheet->frame_size[axis] * scenery->zoom[axis];
        int32_t end = (scenery->screen[axis] - whole.at[axis] + size - 1) / size;
        first[axis] = fixed_max(-whole.at[axis] / size, 0);
        count[axis] = fixed_min(end, map->cells[axis]) - first[axis];
    }
    bool plain = scenery->zoom[0] == 1 && sheet->size[0] <= UI_PIECE && sheet->size[1] <= UI_PIECE;
    for (int32_t y = first[1]; y < first[1] + count[1] && count[0] > 0; y++) {
        const uint8_t *cells = (const uint8_t *)(map + 1) + y * map->cells[0] + first[0];
        to.at[0] = whole.at[0] + first[0] * to.size[0];
        to.at[1] = whole.at[1] + y * to.size[1];
        if (plain && stamp_row(scenery->canvas, sheet, &scenery->ui->textures[sheet->texture],
                               cells, count[0], &to)) {
            continue;
        }
        for (int32_t x = 0; x < count[0]; x++, to.at[0] += to.size[0]) {
            if (cells[x] != 0) {
                const Area from = sheet_frame(sheet, cells[x] - 1U);
                sheet_draw(scenery->ui, scenery->canvas, sheet, &from, &to);
            }
        }
    }
}

/* By order; then maps under sprites; then, if asked, the higher under the lower. */
static int32_t key_of(const Scenery *scenery, const Member *member)
{
    enum { HEIGHT_BITS = 22, MIDDLE = 1 << (HEIGHT_BITS - 1) };
    const UiSprite *sprite = ui_quick_state(scenery->world, member);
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
                     {ui->width * ui->zoom, SCREEN_HEIGHT},
                     ui->section->pixels_per_metre};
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
        const Placement *placement =
            object->flags & OBJECT_MOVED ? world_placement(world, object) : &object->placement;
        if (member->kind == COMPONENT_SPRITE && draw_plain_sprite(&scenery, state, placement)) {
            continue;
        }
        canvas_set_pen(canvas, look->color, (UiBlend)look->blend);
        if (member->kind == COMPONENT_SPRITE) {
            draw_sprite(&scenery, state, placement);
        } else {
            draw_map(&scenery, state, placement);
        }
    }
}
