#include "engine/render/card.h"

#include "engine/render/polygon.h"

enum { SQUARE_HALF_WIDTH = 160, LONGEST = 1 << 23 };

void card_begin(const Easel *easel, const Finish *finish, const Material *material, int32_t depth)
{
    Gte *gte = easel->gte;
    pen_aim(easel, finish, CARD_UNIT, depth >> (FIXED_SHIFT - CARD_UNIT));
    pen_dip(gte, material);
    MATRIX_SET(gte, GTE_ROTATION, easel->view->matrix.words);
}

const AirPicture *card_picture(const World *world, const SceneSheet *sheet)
{
    uint32_t size = 0;
    return (const AirPicture *)world_section(world, SECTION_AIR, &size) + sheet->picture;
}

void card_frame(const AirPicture *picture, const SceneSheet *sheet, uint32_t frame, uint32_t uv[2])
{
    uint32_t left = 0;
    uint32_t top = 0;
    uint32_t right = picture->width;
    uint32_t bottom = picture->height;
    if (sheet->columns * sheet->rows > 1) {
        const uint32_t column = frame % sheet->columns;
        const uint32_t row = frame / sheet->columns;
        left = column * right / sheet->columns;
        right = (column + 1) * right / sheet->columns;
        top = row * bottom / sheet->rows;
        bottom = (row + 1) * bottom / sheet->rows;
    }
    const uint32_t across = ((picture->u + left) & 0xFF) | ((picture->u + right - 1) & 0xFF) << 16;
    uv[0] = across | ((picture->v + top) & 0xFF) * 0x1000100;
    uv[1] = across | ((picture->v + bottom - 1) & 0xFF) * 0x1000100;
}

/* From the middle of its bottom edge, `up` leads to that of its top. */
static void draw_sheared(const Easel *easel, const int32_t foot[3], const int32_t up[3],
                         int32_t width, const uint32_t uv[2], uint32_t color)
{
    const int32_t half = width / 2 * easel->view->half_width / SQUARE_HALF_WIDTH;
    int32_t corners[4][3];
    for (int i = 0; i < 4; i++) {
        for (int axis = 0; axis < 3; axis++) {
            corners[i][axis] = (foot[axis] + (i < 2 ? up[axis] : 0)) * CARD_SCALE;
        }
        corners[i][0] += (i & 1 ? half : -half) * CARD_SCALE;
    }
    subdivide_quad(easel, corners, uv, color);
}

void card_draw(const Easel *easel, const int32_t seen[3], int32_t width, int32_t height,
               const uint32_t uv[2], uint32_t color)
{
    const View *view = easel->view;
    const int32_t z = seen[2];
    if (z < view->near) {
        return;
    }
    /* Pixels in 2^shift of the world's lengths. */
    const int32_t scale = (int32_t)(((uint32_t)view->focal << 20) / ((uint32_t)z / 4 + 1));
    const int shift = 22;
    const int32_t across =
        (int32_t)((int64_t)width * scale >> shift) * view->half_width / SQUARE_HALF_WIDTH + 1;
    const int32_t down = (int32_t)((int64_t)height * scale >> shift) + 1;
    if (RENDER_RARELY(z < FIXED_ONE / 4 || across > GUARD_X / 2 || down > GUARD_Y / 2)) {
        draw_sheared(easel, (const int32_t[3]){seen[0], seen[1] + height / 2, z},
                     (const int32_t[3]){0, -height, 0}, width, uv, color);
        return;
    }
    const int32_t left =
        view->half_width + (int32_t)((int64_t)seen[0] * scale >> shift) - across / 2;
    const int32_t top = SCREEN_HEIGHT / 2 + (int32_t)((int64_t)seen[1] * scale >> shift) - down / 2;
    Pen *pen = pen_of(easel->gte);
    Corners *corners = (Corners *)(pen + 1);
    const int32_t depth = z >> (FIXED_SHIFT - CARD_UNIT);
    const uint32_t veil = pen_veil(pen, depth);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        corners->xy[i] = matrix_pair(left + (i & 1 ? across : 0), top + (i & 2 ? down : 0));
        corners->color[i] = color;
        corners->veil[i] = veil;
    }
    corners->uv[0] = uv[0];
    corners->uv[1] = uv[1];
    polygon_draw(easel->gte, easel->list, corners, 4, 4 * (uint32_t)depth);
}

uint32_t card_billboard_frame(const World *world, const Member *member)
{
    const BillboardState *state = (const BillboardState *)drawn_state(world, member);
    const SceneClip *clip = &state->clip;
    const uint32_t ticks = drawn_clock(world, member_object(world, member)) - state->started;
    const uint32_t count = (uint32_t)fixed_abs(clip->last - clip->first) + 1;
    uint32_t step = clip->start + (uint32_t)((uint64_t)ticks * clip->rate >> AIR_RATE_SHIFT);
    step = step < count ? step : clip->loop ? step % count : count - 1;
    return clip->last < clip->first ? clip->first - step : clip->first + step;
}

static int32_t scaled(const Placement *placement, int axis, int32_t length)
{
    return fixed_min(
        fixed_scale((int64_t)length * placement_rough_scale(placement, axis), -WIDE_SHIFT),
        LONGEST);
}

void card_draw_billboard(const Easel *easel, const Member *member)
{
    World *world = easel->world;
    const View *view = easel->view;
    const SceneBillboard *billboard = member_record(world, member);
    const Drawn *drawn = member_state(world, member);
    int32_t seen[3];
    MATRIX_SET(easel->gte, GTE_ROTATION, view->matrix.words);
    if (!view_find(easel->gte, view, &drawn->bound, pen_far(easel, drawn->style), seen)) {
        return;
    }
    const Placement *placement = &member_object(world, member)->placement;
    const AirPicture *picture = card_picture(world, &billboard->sheet);
    const Finish finish = drawn_finish(world, drawn, &billboard->drawn);
    const int32_t width = scaled(placement, 0, billboard->width);
    const int32_t height = scaled(placement, 1, billboard->height);
    uint32_t uv[2];
    card_frame(picture, &billboard->sheet, card_billboard_frame(world, member), uv);
    for (int i = 0; i < 2 && placement->mirrored; i++) {
        uv[i] = uv[i] << 16 | uv[i] >> 16;
    }
    card_begin(easel, &finish, &picture->material, seen[2]);
    int32_t foot[3] = {seen[0], seen[1] + height / 2, seen[2]};
    int32_t up[3] = {0, -height, 0};
    for (int axis = 0; axis < 3 && billboard->standing; axis++) {
        foot[axis] = seen[axis];
        up[axis] = fixed_multiply(view->rotation[axis][1], height, FIXED_SHIFT);
    }
    draw_sheared(easel, foot, up, width, uv, finish.style & 0xFFFFFF);
}
