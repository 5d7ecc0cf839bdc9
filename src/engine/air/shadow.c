#include "engine/air/shadow.h"

#include "engine/render/card.h"

enum {
    /* Nothing fits between the ground and what is this near to it. */
    STANDING = FIXED_ONE / 16,
    /* How soon a shadow that stays still notices what has come under it. */
    PATIENCE = AIR_TICKS_A_SECOND / 4,
    /* A shadow is half its size at this many times its radius above the ground. */
    HALVING_HEIGHT = 12,
    ROWS = 6,
    SMALL_PIXELS = 5, /* of a radius */
};

static bool is_trusted(const World *world, const ShadowState *state, const int32_t place[3],
                       int32_t lift)
{
    if (!state->searched || (state->found && !ground_holds(world, &state->ground))) {
        return false;
    }
    const int32_t height = state->found ? place[1] - ground_height(&state->ground, place) : 0;
    if (state->found && fixed_abs(height) < STANDING && ground_covers(&state->ground, place)) {
        return true;
    }
    return place[0] == state->place[0] && place[2] == state->place[2] && height > -lift &&
           fixed_abs(fixed_subtract(place[1], state->place[1])) < FIXED_ONE &&
           (int32_t)(state->expiry - drawn_scene(world)->real_clock) > 0;
}

/* Turns a step along the ground into view space. */
static void turn_step(const View *view, const Ground *ground, int32_t x, int32_t z, int32_t radius,
                      int32_t step[3])
{
    int32_t along[3] = {x, (x * ground->slopes[0] + z * ground->slopes[1]) >> FIXED_SHIFT, z};
    for (int row = 0; row < 3; row++) {
        const int32_t *turn = view->rotation[row];
        int32_t turned =
            (turn[0] * along[0] + turn[1] * along[1] + turn[2] * along[2]) >> FIXED_SHIFT;
        step[row] = fixed_multiply(turned, radius, FIXED_SHIFT);
    }
}

/* It is cut into strips across the view, each sorted by its near edge: late enough to cover all the
 * ground under it, and early enough for the object's feet to cover it. */
static void draw_disc(const Easel *easel, const Ground *ground, const int32_t seen[3],
                      int32_t radius)
{
    static const Material dark = {.flags = MATERIAL_BLENDED};
    /* Half the width and the distance of each row of corners, in 256ths of the radius. */
    static const int16_t rows[ROWS][2] = {{66, 247},  {181, 181},  {247, 66},
                                          {247, -66}, {181, -181}, {66, -247}};
    const View *view = easel->view;
    int32_t ahead[3] = {view->rotation[2][0], 0, view->rotation[2][2]};
    ahead[2] = (ahead[0] | ahead[2]) == 0 ? 1 : ahead[2];
    fixed_normalize(ahead);
    int32_t steps[2][3];
    turn_step(view, ground, -ahead[2], ahead[0], radius, steps[0]);
    turn_step(view, ground, ahead[0], ahead[2], radius, steps[1]);
    /* One that is a few pixels across is an oblong. */
    const int step = radius * view->focal < SMALL_PIXELS * seen[2] ? ROWS - 3 : 1;
    const int32_t bias = radius * (step > 1 ? 3 : 1) / 3 + fixed_max(seen[2], 0) / 128;
    card_begin(easel, &(Finish){.order_bias = bias}, &dark, seen[2]);

    int32_t middles[ROWS][3];
    int32_t halves[ROWS][3];
    for (int row = 0; row < ROWS; row++) {
        for (int axis = 0; axis < 3; axis++) {
            middles[row][axis] = card_length(easel->card_unit, seen[axis] + (steps[1][axis] * rows[row][1] >> 8));
            halves[row][axis] = card_length(easel->card_unit, steps[0][axis] * rows[row][0] >> 8);
        }
    }

    for (int row = step > 1; row + step < ROWS; row += step) {
        Point *point = subdivide_corners(easel);
        for (int i = 0; i < 4; i++) {
            const int32_t *middle = middles[row + i / 2 * step];
            const int32_t *half = halves[row + i / 2 * step];
            const int32_t side = i & 1 ? 1 : -1;
            point[i].x = middle[0] + side * half[0];
            point[i].y = middle[1] + side * half[1];
            point[i].z = middle[2] + side * half[2];
            point[i].color = 0;
        }
        subdivide_quad(easel);
    }
}

/* Whether any of the column that the shadow may lie in can be seen. */
static bool may_show(const Easel *easel, const int32_t place[3], int32_t radius, int32_t drop)
{
    const Sphere column = {{place[0], place[1] - drop / 2, place[2]}, radius + drop / 2};
    int32_t seen[3];
    MATRIX_SET(easel->gte, GTE_ROTATION, easel->view->matrix.words);
    return card_find(easel, &column, easel->far, seen);
}

static void draw(const Easel *easel, const Member *member)
{
    World *world = easel->world;
    Object *object = member_object(world, member);
    const SceneShadow *shadow = member_record(world, member);
    ShadowState *state = member_state(world, member);
    const int32_t *place = world_placement(world, object)->origin;
    if (!may_show(easel, place, shadow->radius, shadow->reach)) {
        return;
    }
    /* Feet may be a little way into the ground that is drawn. */
    const int32_t lift = shadow->radius;
    if (!is_trusted(world, state, place, lift)) {
        const int32_t from[3] = {place[0], fixed_add(place[1], lift), place[2]};
        state->found =
            ground_find(easel->gte, world, object, from, shadow->reach + lift, &state->ground);
        state->searched = true;
        /* Uneven, so that the searches of many objects spread over the frames. */
        state->expiry = drawn_scene(world)->real_clock + PATIENCE + member->object * 37U % PATIENCE;
        for (int axis = 0; axis < 3; axis++) {
            state->place[axis] = place[axis];
        }
    }
    if (!state->found) {
        return;
    }
    Sphere disc = {{place[0], ground_height(&state->ground, place), place[2]}, shadow->radius};
    const int32_t halving = HALVING_HEIGHT * shadow->radius / 64 + 1;
    const int32_t height = fixed_max(place[1] - disc.center[1], 0) / 64;
    disc.radius =
        fixed_multiply(disc.radius, halving * FIXED_ONE / (halving + height), FIXED_SHIFT);
    int32_t seen[3];
    MATRIX_SET(easel->gte, GTE_ROTATION, easel->view->matrix.words);
    if (card_find(easel, &disc, easel->far, seen)) {
        draw_disc(easel, &state->ground, seen, disc.radius);
    }
}

void shadow_draw_all(const Easel *easel)
{
    WORLD_EACH (easel->world, COMPONENT_SHADOW, OBJECT_HIDDEN, member) {
        draw(easel, member);
    }
}
