/* How what is being drawn turns into packets: its depths, its fog and its material.
 *
 * The pen lives in the scratchpad, where a load takes one cycle instead of seven, so the loops read
 * it as they go and keep their registers for the faces.
 *
 * Fog and flashes are both a *veil*: a colour that covers a share of a surface. The GPU can only
 * multiply a texture, so a textured face is darkened by that share, and then the veil's colour is
 * added by a second polygon, the *overlay*. */
#pragma once

#include "engine/display.h"
#include "engine/render/view.h"
#include "format/visuals.h"

enum { VEIL_SHIFT = 7, VEIL_FULL = 1 << VEIL_SHIFT, VEIL_SLOPE_SHIFT = 23 };

typedef struct Pieces Pieces;

/* What a frame is drawn with. */
typedef struct Easel {
    Gte *gte;
    const View *view;
    DrawList *list;
    World *world;
    const SceneFog *fog; /* or NULL */
    int32_t far;         /* of what fog hides */
    Pieces *pieces;
    int32_t card_unit; /* in which cards are drawn: the finest that holds the view's depth */
} Easel;

/* What an object adds to its materials. */
typedef struct Finish {
    uint32_t style; /* a tint, with the DRAWN flags */
    int32_t order_bias;
    uint32_t flash_color;
    int32_t flash; /* up to VEIL_FULL */
} Finish;

/* The words that a material puts into a polygon's packet. */
typedef struct Ink {
    uint32_t command;
    uint32_t palette, page; /* in the top half of a word */
    uint32_t state;         /* a command that must go before the polygon */
    uint32_t state_bytes;   /* 4, or 0 if there is none */
} Ink;

typedef struct Pen {
    /* Lengths are in view units, and a key is four times a depth. */
    int32_t near, far;
    int32_t unsafe;      /* the GTE cannot place what is nearer */
    int32_t key_bias;    /* taken from every key */
    int32_t bucket_bias; /* from the view_depth of a key to one less than its bucket */
    uint32_t last_bucket;
    uint32_t screen; /* its last column and its height, as the GTE packs a place */
    uint32_t warp;   /* as in View */

    /* The veil is `veil_least` up to `veil_start`, and grows over `veil_range`. A face that spans
     * no more depth than `veil_even` takes one for all its corners. */
    int32_t veil_start, veil_range, veil_slope, veil_least, veil_even;
    uint32_t veil_color;

    Ink ink, overlay; /* the overlay's command is 0 if there is none */
    uint32_t overlay_color;
    uint32_t scroll; /* added to two UVs at a time */
    int32_t front;   /* the sign of a front face's area on the screen; 0 to draw both */
    uint32_t ground;

    /* For one cluster. A face that is all beyond `calm` is too small to warp, or to reach from the
     * screen to the guard. One whose first corner is less than `easy_span` beyond `easy` is such a
     * face, and not all beyond `far`. */
    int32_t shading; /* one of those below */
    int32_t calm, easy;
    uint32_t easy_span;
    uint32_t signs; /* POLYGON_SIGNS, or 0 if places do not tell what is off the screen */
    uint32_t guard_low, guard_high; /* for polygon_within: where places can be trusted */
} Pen;

enum { SHADING_VEILED = -1, SHADING_PER_VERTEX, SHADING_INDEXED };

/* The scratchpad opens with the pen. */
RENDER_INLINE Pen *pen_of(Gte *gte)
{
    return gte_scratchpad(gte);
}

/* A length of the world in view units, held where sums of them cannot overflow. */
RENDER_INLINE int32_t pen_length(int32_t length, int unit)
{
    const int32_t most = 1 << 22;
    return unit <= FIXED_SHIFT
               ? fixed_min(length >> (FIXED_SHIFT - unit), most)
               : fixed_min(length, most >> (unit - FIXED_SHIFT)) << (unit - FIXED_SHIFT);
}

static inline int32_t pen_far(const Easel *easel, uint32_t style)
{
    return style & DRAWN_CLEAR_OF_FOG ? easel->view->far : easel->far;
}

/* For something drawn in units of 2^-unit metres, whose middle is `depth` of them away. */
void pen_aim(const Easel *easel, const Finish *finish, int unit, int32_t depth);

/* Takes up a material, for faces that show both sides and sort by their middles. It sets the GTE's
 * far colour. */
void pen_dip(Gte *gte, const Material *material);

RENDER_INLINE uint32_t pen_veil(const Pen *pen, int32_t depth)
{
    int32_t into = fixed_clamp(depth - pen->veil_start, 0, pen->veil_range);
    return (uint32_t)(pen->veil_least + (into * pen->veil_slope >> VEIL_SLOPE_SHIFT));
}

/* Whether anything up to that depth is veiled. */
RENDER_INLINE bool pen_veils(const Pen *pen, int32_t depth)
{
    return depth > pen->veil_start;
}

/* The command that takes up a page's blending, for polygons that have no texture. */
static inline uint32_t pen_draw_mode(uint32_t page)
{
    return GP0_DRAW_MODE | GP0_DITHER | GP0_DRAW_TO_DISPLAY | page;
}

/* A colour times a tint. */
uint32_t pen_tint(uint32_t color, uint32_t tint);

/* `share` goes up to VEIL_FULL. */
uint32_t pen_mix(uint32_t from, uint32_t to, uint32_t share);
