#include "engine/render/card.h"

#include "engine/render/pieces.h"

void card_begin(const Easel *easel, const Finish *finish, const Material *material, int32_t depth)
{
    Gte *gte = easel->gte;
    pieces_draw(easel);
    pen_aim(easel, finish, easel->card_unit, depth >> (FIXED_SHIFT - easel->card_unit));
    pen_dip(gte, material);
    MATRIX_SET(gte, GTE_ROTATION, easel->view->matrix.words);
}

RENDER_PASS(c0)
bool card_find(const Easel *easel, const Sphere *sphere, int32_t far, int32_t seen[3])
{
    int32_t fine[3];
    return view_find(easel->gte, easel->view, sphere, far, seen, fine);
}

const CardPicture *card_picture(const World *world, const SceneSheet *sheet)
{
    uint32_t size = 0;
    return (const CardPicture *)world_section(world, SECTION_VISUALS, &size) + sheet->picture;
}

void card_frame(const CardPicture *picture, const SceneSheet *sheet, uint32_t frame, uint32_t uv[2])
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
    uv[0] = matrix_pair((int32_t)(picture->u + left), (int32_t)(picture->v + top))
            << POINT_UV_SHIFT;
    uv[1] = matrix_pair((int32_t)(picture->u + right) - 1, (int32_t)(picture->v + bottom) - 1)
            << POINT_UV_SHIFT;
}

RENDER_PASS(c0) void card_draw(const Easel *easel, const Card *card)
{
    Point *point = subdivide_corners(easel);
    const int32_t unit = easel->card_unit;
    const int32_t half =
        card_length(unit, card->width * easel->view->half_width / VIEW_SQUARE_WIDTH);
    const uint32_t first = card->uv[0];
    const uint32_t last = card->uv[1];
    int32_t x = card_length(unit, card->foot[0]);
    int32_t y = card_length(unit, card->foot[1]);
    int32_t z = card_length(unit, card->foot[2]);
    point[0].color = point[1].color = point[2].color = point[3].color = card->color;
    point[0].uv = first;
    point[1].uv = (first & 0xFFFF0000) | (last & 0xFFFF);
    point[2].uv = (last & 0xFFFF0000) | (first & 0xFFFF);
    point[3].uv = last;
    for (Point *left = point + 2;; left = point) {
        left[0].x = x - half;
        left[1].x = x + half;
        left[0].y = left[1].y = y;
        left[0].z = left[1].z = z;
        if (left == point) {
            break;
        }
        x += card_length(unit, card->up[0]);
        y += card_length(unit, card->up[1]);
        z += card_length(unit, card->up[2]);
    }
    subdivide_quad(easel, (card->up[0] | card->up[2]) == 0);
}

RENDER_INLINE uint32_t frame_of(const World *world, const Object *object,
                                const BillboardState *state)
{
    const SceneClip *clip = &state->clip;
    const uint32_t first = clip->first;
    const uint32_t last = clip->last;
    if (first == last) {
        return first;
    }
    const uint32_t ticks = drawn_clock(world, object) - state->started;
    const uint32_t count = (last < first ? first - last : last - first) + 1;
    uint32_t step = clip->start + (uint32_t)((uint64_t)ticks * clip->rate >> SHEET_RATE_SHIFT);
    step = clip->loop ? step % count : step < count ? step : count - 1;
    return last < first ? first - step : first + step;
}

uint32_t card_billboard_frame(const World *world, const Member *member)
{
    return frame_of(world, member_object(world, member),
                    (const BillboardState *)drawn_state(world, member));
}

RENDER_APART void turn_to(const World *world, const Member *member, uint32_t frame)
{
    const SceneBillboard *billboard = member_record(world, member);
    BillboardState *state = member_state(world, member);
    card_frame(card_picture(world, &billboard->sheet), &billboard->sheet, frame, state->uv);
    state->frame = frame;
}

RENDER_PASS(c0)
void card_draw_billboards(const Easel *easel, const uint16_t *members, uint32_t count)
{
    const World *world = easel->world;
    const View *view = easel->view;
    const SceneBillboard *begun = NULL; /* for which the pen is ready, unless it flashes */
    MATRIX_SET(easel->gte, GTE_ROTATION, view->matrix.words);
    for (const uint16_t *end = members + count; members != end; members++) {
        const Member *member = &world->members[*members];
        const SceneBillboard *billboard = member_record(world, member);
        const BillboardState *state = member_state(world, member);
        const uint32_t style = state->drawn.style;
        Card card;
        if (!card_find(easel, &state->drawn.bound, pen_far(easel, style), card.foot)) {
            continue;
        }
        const uint32_t frame = frame_of(world, member_object(world, member), state);
        if (frame != state->frame) {
            turn_to(world, member, frame);
        }
        if (RENDER_RARELY(billboard != begun || state->drawn.flash_ticks != 0)) {
            const Finish finish = drawn_finish(world, &state->drawn, &billboard->drawn);
            card_begin(easel, &finish, &card_picture(world, &billboard->sheet)->material,
                       card.foot[2]);
            begun = finish.flash == 0 ? billboard : NULL;
        }
        const int32_t height = state->height;
        card.width = state->width;
        card.uv[0] = state->uv[0];
        card.uv[1] = state->uv[1];
        card.color = style & 0xFFFFFF;
        if (billboard->standing) {
            for (int axis = 0; axis < 3; axis++) {
                card.up[axis] = (int32_t)((int64_t)view->rotation[axis][1] * height >> FIXED_SHIFT);
            }
        } else {
            card.foot[1] += height / 2;
            card.up[0] = card.up[2] = 0;
            card.up[1] = -height;
        }
        card_draw(easel, &card);
    }
    pieces_draw(easel);
}
