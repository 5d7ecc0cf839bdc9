#include "engine/render/pen.h"

enum {
    /* Veils that differ by this much are about a step of the screen's colours apart, and a flat
     * overlay takes the GPU a quarter of the time. */
    EVEN_VEIL = 10,
};

uint32_t pen_tint(uint32_t color, uint32_t tint)
{
    uint32_t result = 0;
#pragma GCC unroll 3
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t level = (color >> shift & 0xFF) * (tint >> shift & 0xFF) / TINT_NEUTRAL;
        result |= (level < 0xFF ? level : 0xFF) << shift;
    }
    return result;
}

uint32_t pen_mix(uint32_t from, uint32_t to, uint32_t share)
{
    const uint32_t rest = VEIL_FULL - share;
    uint32_t red_blue = ((from & 0xFF00FF) * rest + (to & 0xFF00FF) * share) >> VEIL_SHIFT;
    uint32_t green = ((from & 0xFF00) * rest + (to & 0xFF00) * share) >> VEIL_SHIFT;
    return (red_blue & 0xFF00FF) | (green & 0xFF00);
}

/* One veil stands for both: the fog at the object's middle, over its flash. */
RENDER_APART void add_flash(Pen *pen, const Finish *finish, int32_t depth)
{
    uint32_t fog = pen_veil(pen, depth);
    uint32_t both = fog + ((uint32_t)finish->flash * (VEIL_FULL - fog) >> VEIL_SHIFT);
    pen->veil_color = pen_mix(finish->flash_color, pen->veil_color, fog * VEIL_FULL / both);
    pen->veil_least = (int32_t)both;
    pen->veil_start = -1;
    pen->veil_slope = 0;
    pen->veil_even = INT32_MAX;
}

void pen_aim(const Easel *easel, const Finish *finish, int unit, int32_t depth)
{
    const View *view = easel->view;
    const SceneFog *fog = finish->style & DRAWN_CLEAR_OF_FOG ? NULL : easel->fog;
    const int32_t bias = finish->order_bias;
    Pen *pen = pen_of(easel->gte);
    pen->near = fixed_max(pen_length(view->near, unit), 1);
    pen->far = pen_length(pen_far(easel, finish->style), unit);
    pen->unsafe = fixed_max(pen->near, view->focal / 2 + 1);
    pen->warp = view->warp;
    pen->key_bias = bias == 0 ? 0 : pen_length(fixed_abs(bias), unit) * (bias < 0 ? -4 : 4);
    pen->last_bucket = view->buckets - 1;
    pen->bucket_bias = (int32_t)view->buckets - 2 - view->far_depth -
                       (unit + 2 - FIXED_SHIFT) * VIEW_BUCKETS_PER_OCTAVE;
    pen->screen = matrix_pair(2 * view->half_width - 1, SCREEN_HEIGHT);

    pen->veil_start = 1 << 30;
    pen->veil_range = pen->veil_slope = pen->veil_least = 0;
    pen->veil_color = 0;
    if (fog != NULL) {
        pen->veil_start = pen_length(fog->start, unit);
        pen->veil_range = fixed_max(pen_length(fog->end - fog->start, unit), 1);
        pen->veil_slope = (VEIL_FULL << VEIL_SLOPE_SHIFT) / pen->veil_range + 1;
        pen->veil_even = pen->veil_range * EVEN_VEIL / VEIL_FULL;
        pen->veil_color = fog->color;
    }
    if (RENDER_RARELY(finish->flash > 0)) {
        add_flash(pen, finish, depth);
    }
}

static uint32_t halved(uint32_t color)
{
    return color >> 1 & 0x7F7F7F;
}

static void choose_overlay(Pen *pen, const Material *material, uint32_t color)
{
    const uint32_t page = (material->page & ~(uint32_t)PAGE_BLEND_MASK) | PAGE_BLEND_ADD;
    Ink overlay = {GP0_POLYGON | GP0_BLENDED, 0, 0, 0, 0};
    if (material->flags & MATERIAL_BLENDED) {
        color = halved(color);
        overlay.state = pen_draw_mode(page);
        overlay.state_bytes = 4;
    } else {
        /* An opaque face has no use for its page's blend mode, and leaves it for the overlay. */
        pen->ink.page = page << 16;
    }
    if (material->flags & MATERIAL_CUT_OUT) {
        color = halved(color);
        overlay = (Ink){overlay.command | GP0_TEXTURED, (uint32_t)material->silhouette << 16,
                        page << 16, pen->ink.state, pen->ink.state_bytes};
    }
    pen->overlay = overlay;
    pen->overlay_color = color;
}

static void dip_veil(Gte *gte, Pen *pen, const Material *material)
{
    const uint32_t flags = material->flags;
    /* Light that is added or taken away only weakens. */
    uint32_t color =
        flags & MATERIAL_BLENDED && material->page & PAGE_BLEND_MASK ? 0 : pen->veil_color;
    pen->overlay.command = 0;
    if (flags & MATERIAL_CUT_OUT && material->silhouette == 0) {
        color = halved(color);
    } else if (flags & MATERIAL_TEXTURED && color != 0) {
        choose_overlay(pen, material, color);
        color = 0;
    }
    MATRIX_SET_VECTOR(gte, GTE_FAR_COLOR, (color & 0xFF) << 4, color >> 4 & 0xFF0,
                      color >> 12 & 0xFF0);
}

void pen_dip(Gte *gte, const Material *material)
{
    Pen *pen = pen_of(gte);
    const uint32_t flags = material->flags;
    const uint32_t page = material->page;
    uint32_t state = 0;
    if (flags & MATERIAL_TEXTURED) {
        state = material->window != 0 ? GP0_TEXTURE_WINDOW | material->window : 0;
    } else if (flags & MATERIAL_BLENDED) {
        /* With no texture page of its own, a polygon takes its blending from the draw mode. */
        state = pen_draw_mode(page);
    }
    pen->ink = (Ink){
        .command = GP0_POLYGON | (flags & MATERIAL_TEXTURED ? GP0_TEXTURED : 0) |
                   (flags & MATERIAL_BLENDED ? GP0_BLENDED : 0),
        .palette = (uint32_t)material->palette << 16,
        .page = page << 16,
        .state = state,
        .state_bytes = state != 0 ? 4 : 0,
    };
    pen->scroll = 0;
    pen->front = 0;
    pen->ground = false;
    if (pen->veil_range > 0 || pen->veil_least > 0) {
        dip_veil(gte, pen, material);
    }
}
