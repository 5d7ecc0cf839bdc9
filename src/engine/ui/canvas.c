#include "engine/ui/canvas.h"

#include <stddef.h>

#include "engine/fixed.h"

enum {
    /* The GPU draws no polygon wider than 1023 or higher than 511, and coordinates have 11 bits. */
    LONGEST = 368,
    /* Over a longer run, the GPU's rounded slope leaves a mirrored, magnified texel's margin. */
    LONGEST_MIRRORED = 32,
    QUAD_WORDS = 9,
};

/* Kept apart, so that the common rectangle need not save its registers. */
#define RARE __attribute__((noinline))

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
    const Area *from, *to;
} Blit;

/* Draws the first `count` texels along an axis, and then the rest. */
RARE static void split(const Blit *blit, int axis, int32_t count)
{
    const Area *from = blit->from;
    const Area *to = blit->to;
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

/* One axis of a quad: its two ends, and the texels there. */
typedef struct Run {
    int32_t start, end, first, last;
    bool magnified; /* it overshoots its area */
} Run;

/* The GPU gives a pixel the texel nearest to what it interpolates at the pixel's corner. So that
 * magnified texels come out even, the quad runs from the middle of the texel before the first to
 * the middle of the one after the last, and the drawing area cuts off the excess. With an even
 * factor those middles lie between pixels, and a quad one pixel shorter keeps clear of ties.
 *
 * Returns how many texels must be split off before a quad can draw them, or 0. */
static int32_t plan_run(const Blit *blit, int axis, int32_t low, Run *run)
{
    int32_t count = blit->from->size[axis];
    int32_t size = blit->to->size[axis];
    int32_t start = blit->to->at[axis];
    int32_t end = start + size;
    int32_t high = low + count - 1;
    bool flip = blit->canvas->flip[axis];
    int32_t factor = size / count;
    bool magnified = false;
    if (count == 1) {
        /* It looks the same when it is cut short. */
        start = fixed_max(start, 0);
        end = fixed_min(end, axis == 0 ? blit->canvas->width : SCREEN_HEIGHT);
    } else if (size == count) {
        low -= flip;
        high += !flip;
    } else if (factor * count == size && (factor <= 4 || factor == 8)) {
        magnified = true;
        start -= (factor + 1) / 2;
        end += (factor - 1) / 2;
        low--;
        high++;
    }
    *run = (Run){start, end, flip ? high : low, flip ? low : high, magnified};
    if (size > (flip && magnified ? LONGEST_MIRRORED : LONGEST)) {
        return count / 2;
    }
    return low < 0 ? 1 : high >= UI_PIECE ? count - 1 : 0;
}

static uint32_t *put_clip(uint32_t *word, uint32_t top, int32_t left, int32_t above, int32_t right,
                          int32_t below)
{
    word[0] = GP0_AREA_TOP_LEFT | (top + (uint32_t)above) << 10 | (uint32_t)left;
    word[1] = GP0_AREA_BOTTOM_RIGHT | (top + (uint32_t)below - 1) << 10 | ((uint32_t)right - 1);
    return word + 2;
}

/* Writes the command and the texels, but not the four corners between them. */
static void put_texels(const Canvas *canvas, const Texture *piece, uint32_t mode, uint32_t *word,
                       const Run *across, const Run *down)
{
    word[0] = GP0_POLYGON | GP0_QUAD | textured_pen(canvas);
    word[2] = (uint32_t)piece->palette << 16 | (uint32_t)(down->first << 8 | across->first);
    word[4] = mode << 16 | (uint32_t)(down->first << 8 | across->last);
    word[6] = (uint32_t)(down->last << 8 | across->first);
    word[8] = (uint32_t)(down->last << 8 | across->last);
}

RARE static void draw_upright(const Blit *blit, const Texture *piece, int32_t u, int32_t v)
{
    Canvas *canvas = blit->canvas;
    const Area *to = blit->to;
    Run runs[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t count = plan_run(blit, axis, axis == 0 ? u : v, &runs[axis]);
        if (count > 0) {
            split(blit, axis, count);
            return;
        }
    }
    uint32_t mode = mode_of(canvas) | piece->page;
    bool clipped = runs[0].magnified || runs[1].magnified;
    for (int pass = canvas->blend == UI_THREE_QUARTERS; pass >= 0; pass--) {
        uint32_t *word = append(canvas, mode, clipped ? QUAD_WORDS + 4 : QUAD_WORDS);
        if (word == NULL) {
            return;
        }
        if (clipped) {
            word = put_clip(word, canvas->top, fixed_max(to->at[0], 0), fixed_max(to->at[1], 0),
                            fixed_min(to->at[0] + to->size[0], canvas->width),
                            fixed_min(to->at[1] + to->size[1], SCREEN_HEIGHT));
            put_clip(word + QUAD_WORDS, canvas->top, 0, 0, canvas->width, SCREEN_HEIGHT);
        }
        put_texels(canvas, piece, mode, word, &runs[0], &runs[1]);
        word[1] = canvas_point(runs[0].start, runs[1].start);
        word[3] = canvas_point(runs[0].end, runs[1].start);
        word[5] = canvas_point(runs[0].start, runs[1].end);
        word[7] = canvas_point(runs[0].end, runs[1].end);
    }
}

RARE static void draw_turned(const Blit *blit, const Texture *piece, int32_t u, int32_t v)
{
    Canvas *canvas = blit->canvas;
    const Area *to = blit->to;
    const int32_t *counts = blit->from->size;
    int32_t corners[2][4];
    Run runs[2];
    for (int axis = 0; axis < 2; axis++) {
        const int32_t *row = canvas->turn->matrix[axis];
        int32_t low = INT32_MAX;
        int32_t high = INT32_MIN;
        for (int corner = 0; corner < 4; corner++) {
            int32_t at = corners[axis][corner] =
                canvas->turn->origin[axis] +
                fixed_round((int64_t)row[0] * (to->at[0] + (corner & 1) * to->size[0]) +
                                (int64_t)row[1] * (to->at[1] + (corner >> 1) * to->size[1]),
                            FIXED_SHIFT);
            low = fixed_min(low, at);
            high = fixed_max(high, at);
        }
        if (high <= 0 || low >= (axis == 0 ? canvas->width : SCREEN_HEIGHT)) {
            return;
        }
        int longer = counts[1] > counts[0];
        if (high - low > LONGEST && counts[longer] > 1) {
            split(blit, longer, counts[longer] / 2);
            return;
        }
        int32_t first = axis == 0 ? u : v;
        runs[axis].first = first + (canvas->flip[axis] ? counts[axis] - 1 : 0);
        runs[axis].last = first + (canvas->flip[axis] ? 0 : counts[axis] - 1);
    }
    uint32_t mode = mode_of(canvas) | piece->page;
    uint32_t words[QUAD_WORDS];
    put_texels(canvas, piece, mode, words, &runs[0], &runs[1]);
    for (int corner = 0; corner < 4; corner++) {
        words[1 + 2 * corner] = canvas_point(corners[0][corner], corners[1][corner]);
    }
    emit(canvas, mode, words, QUAD_WORDS);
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
    const Blit blit = {canvas, pieces, columns, from, to};
    const Texture *piece =
        &pieces[(uint32_t)from->at[1] / UI_PIECE * columns + (uint32_t)from->at[0] / UI_PIECE];
    if ((int32_t)u + from->size[0] > UI_PIECE) {
        split(&blit, 0, UI_PIECE - (int32_t)u);
    } else if ((int32_t)v + from->size[1] > UI_PIECE) {
        split(&blit, 1, UI_PIECE - (int32_t)v);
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
        (upright ? draw_upright : draw_turned)(&blit, piece, (int32_t)u + piece->u,
                                               (int32_t)v + piece->v);
    }
}

Stamps canvas_open_stamps(Canvas *canvas, uint32_t page, uint32_t count)
{
    if (canvas->blend == UI_THREE_QUARTERS ||
        canvas->list->end - canvas->list->next < 5 * (ptrdiff_t)count + 3) {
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
