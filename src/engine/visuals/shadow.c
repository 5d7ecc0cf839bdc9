#include "engine/visuals/shadow.h"

#include "engine/render/card.h"
#include "engine/vector.h"

enum {
    /* Nothing fits between the ground and what is this near to it. */
    STANDING = FIXED_ONE / 16,
    /* How soon the shadow of something aloft notices new ground: if it is still, and if not. */
    PATIENCE = VISUALS_TICK_RATE / 2,
    MOVING_PATIENCE = VISUALS_TICK_RATE / 12,
    /* A shadow is half its size at this many times its radius above the ground. */
    HALVING_HEIGHT = 12,
    ROWS = 6,
    SMALL_PIXELS = 5, /* of a radius */
};

static bool is_trusted(const World *world, const ShadowState *state, const int32_t place[3],
                       int32_t lift, uint32_t salt)
{
    if (!state->searched || (state->found && !ground_holds(world, &state->ground))) {
        return false;
    }
    const int32_t height = state->found ? place[1] - ground_height(&state->ground, place) : 0;
    const bool covered = state->found && ground_covers(&state->ground, place);
    if (covered && fixed_abs(height) < STANDING) {
        return true;
    }
    const bool still = place[0] == state->place[0] && place[2] == state->place[2] &&
                       fixed_abs(fixed_subtract(place[1], state->place[1])) < FIXED_ONE;
    /* Uneven, so that the searches of many objects spread over the frames. */
    const uint32_t patience = still ? PATIENCE + salt * 37 % PATIENCE : MOVING_PATIENCE;
    return (still || covered || !state->found) && height > -lift &&
           drawn_scene(world)->real_clock - state->searched_at < patience;
}

/* What the shadows of one frame share. */
typedef struct Caster {
    const Easel *easel;
    /* Along the ground, across the view and into it: in the world, and in view space. */
    int32_t headings[2][3], turned[2][3];
    int32_t bias; /* that the pen has, or 0 */
} Caster;

static void find_headings(Caster *caster)
{
    const View *view = caster->easel->view;
    int32_t *ahead = caster->headings[1];
    ahead[0] = view->rotation[2][0];
    ahead[2] = view->rotation[2][2] | (ahead[0] == 0);
    fixed_normalize(ahead);
    caster->headings[0][0] = -ahead[2];
    caster->headings[0][2] = ahead[0];
    for (int i = 0; i < 6; i++) {
        caster->turned[i / 3][i % 3] =
            (int32_t)vector_dot(view->rotation[i % 3], caster->headings[i / 3]) >> FIXED_SHIFT;
    }
}

/* It is cut into strips across the view, each sorted by its near edge: late enough to cover all the
 * ground under it, and early enough for the object's feet to cover it. */
static void draw_disc(Caster *caster, const Ground *ground, const int32_t seen[3], int32_t radius,
                      int32_t full_radius)
{
    static const Material dark = {.flags = MATERIAL_BLENDED};
    /* Half the width and the distance of each row of corners, in 256ths of the radius. */
    static const int16_t rows[ROWS][2] = {{66, 247},  {181, 181},  {247, 66},
                                          {247, -66}, {181, -181}, {66, -247}};
    const Easel *easel = caster->easel;
    const View *view = easel->view;
    /* One that is a few pixels across is an oblong. */
    const int step = radius * view->focal < SMALL_PIXELS * seen[2] ? ROWS - 3 : 1;
    const int32_t bias = step > 1 ? full_radius : full_radius / 3;
    if (bias != caster->bias) {
        card_begin(easel, &(Finish){.order_bias = caster->bias = bias}, &dark, 0);
        pen_of(easel->gte)->bucket_bias -= 2; /* a tie would go to the ground */
    }
    int32_t steps[2][3];
    int32_t middle[3];
    for (int i = 0; i < 2; i++) {
        const int32_t *heading = caster->headings[i];
        const int32_t rise =
            (heading[0] * ground->slopes[0] + heading[2] * ground->slopes[1]) >> FIXED_SHIFT;
        for (int axis = 0; axis < 3; axis++) {
            const int32_t along =
                caster->turned[i][axis] + (view->rotation[axis][1] * rise >> FIXED_SHIFT);
            steps[i][axis] =
                card_length(easel->card_unit, along * (radius >> 2) >> (FIXED_SHIFT - 2)) / 16;
            middle[axis] = card_length(easel->card_unit, seen[axis]);
        }
    }
    for (int row = step > 1; row + step < ROWS; row += step) {
        Point *point = subdivide_corners(easel);
        for (int i = 0; i < 4; i++) {
            const int16_t *shares = rows[row + i / 2 * step];
            const int32_t across = i & 1 ? shares[0] : -shares[0];
            point[i].x = middle[0] + ((steps[0][0] * across + steps[1][0] * shares[1]) >> 4);
            point[i].y = middle[1] + ((steps[0][1] * across + steps[1][1] * shares[1]) >> 4);
            point[i].z = middle[2] + ((steps[0][2] * across + steps[1][2] * shares[1]) >> 4);
            point[i].color = 0;
        }
        subdivide_quad(easel, false);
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

static void draw(Caster *caster, const Member *member)
{
    const Easel *easel = caster->easel;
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
    if (!is_trusted(world, state, place, lift, member->object)) {
        const int32_t from[3] = {place[0], fixed_add(place[1], lift), place[2]};
        state->found = ground_find(easel->gte, world, member->object, from, shadow->reach + lift,
                                   &state->ground);
        state->searched = true;
        state->searched_at = drawn_scene(world)->real_clock;
        vector_copy(state->place, place);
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
        draw_disc(caster, &state->ground, seen, disc.radius, shadow->radius);
    }
}

void shadow_draw_all(const Easel *easel)
{
    Caster caster = {.easel = easel};
    if (easel->world->first[COMPONENT_SHADOW] != SCENE_NONE) {
        find_headings(&caster);
    }
    WORLD_EACH (easel->world, COMPONENT_SHADOW, OBJECT_HIDDEN, member) {
        draw(&caster, member);
    }
}
