#include "engine/ui/canvas.h"

#include <stddef.h>

#include "engine/fixed.h"

enum {
    /* The GPU draws no polygon wider than 1023 or higher than 511, and coordinates have 11 bits. */
    WIDEST = 368,
    HIGHEST = 480,
    /* Over a longer run, the GPU's rounded slope leaves a mirrored, magnified texel's margin. */
    LONGEST_MIRRORED = 32,
};

#define PLAIN_MODE (GP0_DRAW_MODE | GP0_DRAW_TO_DISPLAY)

void canvas_begin(Canvas *canvas, const Display *display, DrawList *list, uint32_t bucket)
{
    *canvas = (Canvas){
        .list = list,
        .tail = &list->table[bucket],
        .width = (int32_t)display->width,
        .zoom = ui_zoom(display->width),
        .top = display->back * SCREEN_HEIGHT,
        .color = CANVAS_WHITE,
    };
}

void canvas_set_pen(Canvas *canvas, uint32_t color, UiBlend blend)
{
    canvas->color = color;
    canvas->blend = blend;
    canvas->flip[0] = canvas->flip[1] = false;
    canvas->turn = NULL;
}

/* Returns room for `count` words that are drawn in `mode`, or NULL. */
static inline uint32_t *append(Canvas *canvas, uint32_t mode, uint32_t count)
{
    DrawList *list = canvas->list;
    uint32_t *packet = list->next;
    uint32_t changes = mode != canvas->mode;
    count += changes;
    if (list->end - packet <= (ptrdiff_t)count) {
        list->triangles_dropped += 2;
        return NULL;
    }
    uint32_t *tail = canvas->tail;
    uint32_t tag = *tail;
    list->next = packet + count + 1;
    *packet = count << 24 | (tag & GPU_LINK_END);
    *tail = (tag & ~(uint32_t)GPU_LINK_END) | gpu_link(packet);
    canvas->tail = packet;
    canvas->mode = packet[1] = mode;
    return packet + 1 + changes;
}

void canvas_end(Canvas *canvas)
{
    if (canvas->mode != 0 && canvas->mode != (PLAIN_MODE | GP0_DITHER)) {
        append(canvas, PLAIN_MODE | GP0_DITHER, 0);
    }
}

static uint32_t mode_of(const Canvas *canvas)
{
    uint32_t blend = canvas->blend;
    return blend == UI_OPAQUE ? PLAIN_MODE : PLAIN_MODE | (blend - UI_AVERAGE) % 4 << 5;
}

static uint32_t blending_of(const Canvas *canvas)
{
    return canvas->blend != UI_OPAQUE ? GP0_BLENDED : 0;
}

/* To a texture, 128 is full brightness. */
static uint32_t textured_pen(const Canvas *canvas)
{
    uint32_t color = canvas->color;
    return GP0_TEXTURED | blending_of(canvas) | ((color >> 1 & 0x7F7F7F) + (color & 0x010101));
}

/* Three quarters is the average, twice. */
static void emit(Canvas *canvas, uint32_t mode, const uint32_t *words, uint32_t count)
{
    for (int pass = canvas->blend == UI_THREE_QUARTERS; pass >= 0; pass--) {
        uint32_t *room = append(canvas, mode, count);
        for (uint32_t i = 0; room != NULL && i < count; i++) {
            room[i] = words[i];
        }
    }
}

/* Returns whether any is left. */
static bool crop(const Canvas *canvas, const Area *area, int32_t low[2], int32_t high[2])
{
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = fixed_max(area->at[axis], 0);
        high[axis] =
            fixed_min(area->at[axis] + area->size[axis], axis == 0 ? canvas->width : SCREEN_HEIGHT);
    }
    return low[0] < high[0] && low[1] < high[1];
}

void canvas_fill(Canvas *canvas, const Area *area)
{
    int32_t low[2];
    int32_t high[2];
    if (crop(canvas, area, low, high)) {
        const uint32_t words[] = {GP0_RECTANGLE | blending_of(canvas) | canvas->color,
                                  canvas_point(low[0], low[1]),
                                  canvas_point(high[0] - low[0], high[1] - low[1])};
        emit(canvas, mode_of(canvas), words, 3);
    }
}

static uint32_t mix(uint32_t from, uint32_t to, int32_t part, int32_t whole)
{
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int32_t start = (int32_t)(from >> shift & 0xFF);
        color |= (uint32_t)(start + ((int32_t)(to >> shift & 0xFF) - start) * part / whole)
                 << shift;
    }
    return color;
}

void canvas_gradient(Canvas *canvas, const Area *area, uint32_t end, int axis)
{
    int32_t edges[2][2];
    if (!crop(canvas, area, edges[0], edges[1])) {
        return;
    }
    uint32_t words[8];
    for (int corner = 0; corner < 4; corner++) {
        const int32_t at[2] = {edges[corner & 1][0], edges[corner >> 1][1]};
        words[2 * corner] = mix(canvas->color, end, at[axis] - area->at[axis], area->size[axis]);
        words[2 * corner + 1] = canvas_point(at[0], at[1]);
    }
    words[0] |= GP0_POLYGON | GP0_QUAD | GP0_GOURAUD | blending_of(canvas);
    emit(canvas, mode_of(canvas) | GP0_DITHER, words, 8);
}

/* A picture on its way to the screen. */
typedef struct Blit {
    Canvas *canvas;
    const Texture *pieces;
    uint32_t columns;
} Blit;

/* Draws the first `count` texels along an axis, and then the rest. */
__attribute__((noinline)) static void split(const Blit *blit, const Area *from, const Area *to,
                                            int axis, int32_t count)
{
    int32_t pixels = to->size[axis] * count / from->size[axis];
    bool flip = blit->canvas->flip[axis];
    for (int half = 0; half < 2; half++) {
        Area source = *from;
        Area target = *to;
        source.at[axis] += half ? count : 0;
        source.size[axis] = half ? from->size[axis] - count : count;
        target.size[axis] = half ? to->size[axis] - pixels : pixels;
        target.at[axis] += half != flip ? to->size[axis] - target.size[axis] : 0;
        canvas_picture(blit->canvas, blit->pieces, blit->columns, &source, &target);
    }
}

/* One axis of a quad: where it ends, and the texels there. */
typedef struct Run {
    int32_t pixels[2], texels[2];
    bool magnified; /* it overshoots its area */
} Run;

/* The GPU gives a pixel the texel nearest to what it interpolates at the pixel's corner. So that
 * magnified texels come out even, the quad runs from the middle of the texel before the first to
 * the middle of the one after the last, and the drawing area cuts off the excess. With an even
 * factor those middles lie between pixels, and a quad one pixel shorter keeps clear of ties. */
static Run plan_run(const Canvas *canvas, int32_t first, int32_t count, const Area *to, int axis)
{
    int32_t at = to->at[axis];
    int32_t size = to->size[axis];
    bool flip = canvas->flip[axis];
    int32_t factor = canvas->turn == NULL && count > 1 && size % count == 0 ? size / count : 0;
    Run run = {{at, at + size}, {first, first + count - 1}, false};
    if (factor == 1) {
        run.texels[!flip] += flip ? -1 : 1;
    } else if ((factor > 1 && factor <= 4) || factor == 8) {
        int32_t before = (factor + 1) / 2;
        int32_t after = factor / 2 - (factor % 2 == 0);
        run = (Run){{at - (flip ? after + 1 : before), at + size + (flip ? before - 1 : after)},
                    {first - 1, first + count},
                    true};
    }
    if (flip) {
        run = (Run){{run.pixels[0], run.pixels[1]}, {run.texels[1], run.texels[0]}, run.magnified};
    }
    return run;
}

static uint32_t *put_clip(const Canvas *canvas, const Area *area, uint32_t *word)
{
    int32_t low[2];
    int32_t high[2];
    crop(canvas, area, low, high);
    *word++ = GP0_AREA_TOP_LEFT | (canvas->top + (uint32_t)low[1]) << 10 | (uint32_t)low[0];
    *word++ = GP0_AREA_BOTTOM_RIGHT | (canvas->top + (uint32_t)high[1] - 1) << 10 |
              ((uint32_t)high[0] - 1);
    return word;
}

/* Finds the corners on the screen, and the area that holds them. */
static Area place_corners(const Canvas *canvas, const Run runs[2], int32_t corners[4][2])
{
    const CanvasTurn *turn = canvas->turn;
    Area bounds;
    for (int axis = 0; axis < 2; axis++) {
        int32_t low = INT32_MAX;
        int32_t high = INT32_MIN;
        for (int corner = 0; corner < 4; corner++) {
            const int32_t at[2] = {runs[0].pixels[corner & 1], runs[1].pixels[corner >> 1]};
            corners[corner][axis] =
                turn == NULL
                    ? at[axis]
                    : turn->origin[axis] + fixed_round((int64_t)turn->matrix[axis][0] * at[0] +
                                                           (int64_t)turn->matrix[axis][1] * at[1],
                                                       FIXED_SHIFT);
            low = fixed_min(low, corners[corner][axis]);
            high = fixed_max(high, corners[corner][axis]);
        }
        bounds.at[axis] = low;
        bounds.size[axis] = high - low;
    }
    return bounds;
}

/* How many texels to split off along an axis before a quad can draw them, or 0. */
static int32_t texels_to_split(const Canvas *canvas, const Run *run, int32_t count, int axis)
{
    bool flip = canvas->flip[axis];
    if (run->texels[flip] < 0) {
        return 1;
    }
    if (run->texels[!flip] >= UI_PIECE) {
        return count - 1;
    }
    return flip && run->magnified && run->pixels[1] - run->pixels[0] > LONGEST_MIRRORED + 8
               ? count / 2
               : 0;
}

/* Apart, so that the common rectangle need not save its registers. */
__attribute__((noinline)) static void draw_quad(const Blit *blit, const Texture *piece,
                                                const Area *from, const Area *to)
{
    Canvas *canvas = blit->canvas;
    Run runs[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t first = from->at[axis] % UI_PIECE + (axis == 0 ? piece->u : piece->v);
        runs[axis] = plan_run(canvas, first, from->size[axis], to, axis);
        int32_t count = texels_to_split(canvas, &runs[axis], from->size[axis], axis);
        if (count > 0) {
            split(blit, from, to, axis, count);
            return;
        }
    }
    int32_t corners[4][2];
    const Area bounds = place_corners(canvas, runs, corners);
    if (!crop(canvas, &bounds, (int32_t[2]){0}, (int32_t[2]){0})) {
        return;
    }
    for (int axis = 0; axis < 2; axis++) {
        if (bounds.size[axis] <= (axis == 0 ? WIDEST : HIGHEST)) {
            continue;
        }
        int along = canvas->turn == NULL ? axis : from->size[1] > from->size[0];
        if (from->size[along] > 1) {
            split(blit, from, to, along, from->size[along] / 2);
            return;
        }
        /* A single texel looks the same when it is cut short. */
        for (int corner = 0; corner < 4 && canvas->turn == NULL; corner++) {
            corners[corner][axis] =
                fixed_clamp(corners[corner][axis], 0, axis == 0 ? canvas->width : SCREEN_HEIGHT);
        }
    }
    uint32_t mode = mode_of(canvas) | piece->page;
    const uint32_t attributes[4] = {(uint32_t)piece->palette << 16, mode << 16};
    bool clipped = runs[0].magnified || runs[1].magnified;
    uint32_t words[13];
    uint32_t *word = clipped ? put_clip(canvas, to, words) : words;
    *word++ = GP0_POLYGON | GP0_QUAD | textured_pen(canvas);
    for (int corner = 0; corner < 4; corner++) {
        *word++ = canvas_point(corners[corner][0], corners[corner][1]);
        *word++ = attributes[corner] |
                  (uint32_t)(runs[1].texels[corner >> 1] << 8 | runs[0].texels[corner & 1]);
    }
    if (clipped) {
        word = put_clip(canvas, &(Area){{0, 0}, {canvas->width, SCREEN_HEIGHT}}, word);
    }
    emit(canvas, mode, words, (uint32_t)(word - words));
}

void canvas_picture(Canvas *canvas, const Texture *pieces, uint32_t columns, const Area *from,
                    const Area *to)
{
    int32_t x = to->at[0];
    int32_t y = to->at[1];
    int32_t width = to->size[0];
    int32_t height = to->size[1];
    bool upright = canvas->turn == NULL;
    if (width <= 0 || height <= 0 ||
        (upright &&
         (x >= canvas->width || y >= SCREEN_HEIGHT || x + width <= 0 || y + height <= 0))) {
        return;
    }
    uint32_t u = (uint32_t)from->at[0] % UI_PIECE;
    uint32_t v = (uint32_t)from->at[1] % UI_PIECE;
    const Texture *piece =
        &pieces[(uint32_t)from->at[1] / UI_PIECE * columns + (uint32_t)from->at[0] / UI_PIECE];
    if ((int32_t)u + from->size[0] > UI_PIECE) {
        split(&(Blit){canvas, pieces, columns}, from, to, 0, UI_PIECE - (int32_t)u);
    } else if ((int32_t)v + from->size[1] > UI_PIECE) {
        split(&(Blit){canvas, pieces, columns}, from, to, 1, UI_PIECE - (int32_t)v);
    } else if (upright && width == from->size[0] && height == from->size[1] && !canvas->flip[0] &&
               !canvas->flip[1] && canvas->blend != UI_THREE_QUARTERS) {
        /* Rectangles can flip too, but not on the first consoles (psx-spx: GP0(E1h)). */
        uint32_t *words = append(canvas, mode_of(canvas) | piece->page, 4);
        if (words != NULL) {
            words[0] = GP0_RECTANGLE | textured_pen(canvas);
            words[1] = canvas_point(x, y);
            words[2] = canvas_texel(piece, u, v);
            words[3] = canvas_point(width, height);
        }
    } else {
        draw_quad(&(Blit){canvas, pieces, columns}, piece, from, to);
    }
}

Stamps canvas_open_stamps(Canvas *canvas, uint32_t page, uint32_t count)
{
    if (canvas->blend == UI_THREE_QUARTERS ||
        canvas->list->end - canvas->list->next < (ptrdiff_t)(5 * count + 3)) {
        return (Stamps){NULL, 0};
    }
    return (Stamps){append(canvas, mode_of(canvas) | page, 0),
                    GP0_RECTANGLE | textured_pen(canvas)};
}

/* Each stamp links to the word after it, so an empty packet there leads on. */
void canvas_close_stamps(Canvas *canvas, uint32_t *next)
{
    uint32_t *tail = canvas->tail;
    *next = *tail & GPU_LINK_END;
    *tail = (*tail & ~(uint32_t)GPU_LINK_END) | gpu_link(canvas->list->next);
    canvas->tail = next;
    canvas->list->next = next + 1;
}

Area canvas_inset(Area area, int32_t x, int32_t y)
{
    x = fixed_min(x, area.size[0] / 2);
    y = fixed_min(y, area.size[1] / 2);
    return (Area){{area.at[0] + x, area.at[1] + y}, {area.size[0] - 2 * x, area.size[1] - 2 * y}};
}
