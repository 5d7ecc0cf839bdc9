/* Flat things that are drawn without a mesh: billboards, particles and shadows. */
#pragma once

#include "engine/render/drawn.h"
#include "engine/render/subdivide.h"

/* From the world's lengths to a Point's. */
RENDER_INLINE int32_t card_length(int32_t unit, int32_t length)
{
    const int32_t shift = unit + POINT_SHIFT - FIXED_SHIFT;
    return RENDER_RARELY(shift < 0) ? length >> -shift : (int32_t)((uint32_t)length << shift);
}

/* Aims the pen and dips it, for something `depth` from the camera, and gives the GTE the view's
 * matrix. It first draws the pieces that wait; those of the last cards are the caller's to draw. */
void card_begin(const Easel *easel, const Finish *finish, const Material *material, int32_t depth);

/* As view_find. */
bool card_find(const Easel *easel, const Sphere *sphere, int32_t far, int32_t seen[3]);

const CardPicture *card_picture(const World *world, const SceneSheet *sheet);

/* Of the top left and the bottom right corner, as a Point has them. */
void card_frame(const CardPicture *picture, const SceneSheet *sheet, uint32_t frame,
                uint32_t uv[2]);

/* In view space, with its bottom and top edges level on the screen. */
typedef struct Card {
    int32_t foot[3]; /* the middle of its bottom edge */
    int32_t up[3];   /* from there to that of its top */
    int32_t width;
    uint32_t uv[2], color;
} Card;

void card_draw(const Easel *easel, const Card *card);

/* The frame that a billboard shows now. */
uint32_t card_billboard_frame(const World *world, const Member *member);

/* Takes indices of Members. */
void card_draw_billboards(const Easel *easel, const uint16_t *members, uint32_t count);
