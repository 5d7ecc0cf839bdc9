/* Flat things that are drawn without a mesh: billboards, particles and shadows. */
#pragma once

#include "engine/render/drawn.h"
#include "engine/render/subdivide.h"

enum {
    CARD_UNIT = 8, /* that the pen is aimed with */
    /* From the world's lengths to those that subdivide_quad then takes. */
    CARD_SCALE = 1 << (CARD_UNIT + SUBDIVIDE_SHIFT - FIXED_SHIFT),
};

/* Aims the pen and dips it, for something `depth` from the camera, and gives the GTE the view's
 * matrix. */
void card_begin(const Easel *easel, const Finish *finish, const Material *material,
                int32_t depth);

const AirPicture *card_picture(const World *world, const SceneSheet *sheet);

/* Of the top left, top right, bottom left and bottom right corners, two to a word. */
void card_frame(const AirPicture *picture, const SceneSheet *sheet, uint32_t frame, uint32_t uv[2]);

/* Square to the view, about a place in view space. */
void card_draw(const Easel *easel, const int32_t seen[3], int32_t width, int32_t height,
               const uint32_t uv[2], uint32_t color);

/* The frame that a billboard shows now. */
uint32_t card_billboard_frame(const World *world, const Member *member);

void card_draw_billboard(const Easel *easel, const Member *member);
