#include "engine/physics/walk.h"

#include "engine/physics/stride.h"
#include "format/limits.h"

enum { EDGE_OF_WORLD = LIMIT_POSITION * FIXED_ONE, MOST_HALVINGS = 3 };

static void set_knees(Stride *stride, int32_t lean, int32_t length)
{
    const SceneCharacter *character = &stride->character;
    int32_t most = character->height / 2;
    int32_t rise = vector_part(character->radius, character->slope) + STRIDE_SKIN;
    stride->knee_wall = fixed_min(character->step + lean + STRIDE_SKIN, most);
    stride->knee_slope = fixed_min(rise + lean, stride->knee_wall);
    stride->knee_level =
        fixed_clamp(rise + vector_part(length, character->slope), stride->knee_wall, most);
}

static uint16_t number_of(const Stride *stride, const Body *body)
{
    return body == NULL ? 0 : (uint16_t)(body - stride->space->bodies + 1);
}

static void meet_wall(const Stride *stride, Footing *footing)
{
    footing->touches |= WALK_WALL;
    if (stride->wall != NULL) {
        footing->wall = number_of(stride, stride->wall);
        footing->wall_normal[X] = stride->wall_gap.x;
        footing->wall_normal[Z] = stride->wall_gap.z;
    }
}

/* The level part of a stride. Leaves `place` at its end. */
static void slide(Stride *stride, Footing *footing, const int32_t motion[3], int32_t place[3])
{
    const int32_t *from = stride->from;
    const int32_t wish[3] = {from[X] + motion[X], from[Y], from[Z] + motion[Z]};
    vector_copy(place, wish);
    bool clear = stride_clear(stride, place, false);
    if (!clear) {
        vector_copy(place, wish);
        clear = stride_clear(stride, place, true);
    }
    if (clear && vector_equal(place, wish)) {
        return;
    }
    meet_wall(stride, footing);
    /* In a corner, rounding alone would keep it shivering. */
    int32_t moved = fixed_max(fixed_abs(place[X] - from[X]), fixed_abs(place[Z] - from[Z]));
    if (!clear || moved <= 2 * STRIDE_ROUNDING) {
        vector_copy(place, from);
    }
}

/* Takes the character from `place` to `height` if it can be clear there. */
static bool reach_height(Stride *stride, Footing *footing, const int32_t place[3], int32_t height)
{
    int32_t end[3] = {place[X], height, place[Z]};
    vector_copy(stride->from, place);
    if (height != place[Y] && !stride_clear(stride, end, false)) {
        return false;
    }
    if (end[X] != place[X] || end[Z] != place[Z]) {
        meet_wall(stride, footing);
    }
    vector_copy(footing->position, end);
    return true;
}

/* Goes as much of the way to `height` as fits, in the air. */
static void fly(Stride *stride, Footing *footing, const int32_t place[3], int32_t height)
{
    int32_t rise = height - place[Y];
    footing->ground = 0;
    footing->touches &= (uint16_t)~WALK_GROUND;
    for (int halvings = 0; halvings <= MOST_HALVINGS && (halvings == 0 || rise != 0); halvings++) {
        if (reach_height(stride, footing, place, place[Y] + rise)) {
            footing->lean = rise != 0 ? 0 : footing->lean;
            return;
        }
        rise /= 2;
    }
    /* Wedged between steep slopes, it stands, or it could never jump out. */
    vector_copy(footing->position, place);
    if (height < place[Y]) {
        footing->touches |= WALK_GROUND;
        footing->ground = number_of(stride, stride->wall);
        vector_copy(footing->ground_normal, (const int32_t[3]){0, FIXED_ONE, 0});
    } else {
        footing->touches |= WALK_CEILING;
        footing->ceiling = number_of(stride, stride->wall);
    }
}

/* The upright part of a stride. Ground within `cling` below holds the character. Returns false if
 * there is no room on the ground at `place`. */
static bool settle(Stride *stride, Footing *footing, const int32_t place[3], int32_t rise,
                   int32_t cling, bool jumping)
{
    Clearance clearance;
    stride_measure(stride, place, &clearance);
    int32_t highest = fixed_max(clearance.ceiling - stride->character.height, place[Y]);
    int32_t height = fixed_min(place[Y] + rise, highest);
    if (height < place[Y] + rise) {
        footing->touches |= WALK_CEILING;
        footing->ceiling = number_of(stride, clearance.roof);
    }
    if (clearance.floor >= fixed_min(height, place[Y] - cling) - STRIDE_SKIN &&
        (!jumping || clearance.floor >= height)) {
        int32_t knee_level = stride->knee_level;
        set_knees(stride, clearance.lean, 0);
        stride->knee_level = fixed_max(stride->knee_level, knee_level);
        if (clearance.floor <= highest + STRIDE_SKIN &&
            reach_height(stride, footing, place, clearance.floor)) {
            footing->lean = clearance.lean;
            footing->ground = jumping ? 0 : number_of(stride, clearance.ground);
            vector_copy(footing->ground_normal, clearance.normal);
            footing->touches |= jumping ? 0 : WALK_GROUND;
            return true;
        }
        if (clearance.floor > place[Y]) {
            return false;
        }
        height = fixed_min(clearance.floor, place[Y] - 1);
    }
    fly(stride, footing, place, height);
    return true;
}

static void take_stride(Stride *stride, Footing *footing, const int32_t motion[3], bool jumping)
{
    const SceneCharacter *character = &stride->character;
    int32_t start[3];
    vector_copy(start, footing->position);
    vector_copy(stride->from, start);
    int32_t length = fixed_abs(motion[X]) + fixed_abs(motion[Z]);
    set_knees(stride, footing->lean, length);
    int32_t cling = 0;
    if (footing->touches & WALK_GROUND) {
        cling = character->step + vector_part(length, character->slope);
        cling = fixed_min(cling, character->height / 2);
    }
    int32_t depth = fixed_max(cling, -motion[Y]) + character->step + 2 * STRIDE_SKIN;
    stride_gather(stride, start[X] + motion[X], start[Z] + motion[Z], start[Y] - depth,
                  start[Y] + character->height * 3 / 2);

    int32_t place[3];
    slide(stride, footing, motion, place);
    if (!settle(stride, footing, place, motion[Y], cling, jumping)) {
        meet_wall(stride, footing);
        if (!settle(stride, footing, start, motion[Y], cling, jumping)) {
            footing->touches |= WALK_GROUND | WALK_CEILING;
        }
    }
}

/* Takes one stride's worth out of `left`. */
static void divide(const SceneCharacter *character, int32_t left[3], int32_t motion[3])
{
    int32_t longest = character->radius * 3 / 4;
    int32_t tallest = character->height / 4;
    int32_t strides = 1;
    if (fixed_abs(left[X]) + fixed_abs(left[Z]) > longest || fixed_abs(left[Y]) > tallest) {
        strides +=
            fixed_max(vector_hypotenuse(left[X], left[Z]) / longest, fixed_abs(left[Y]) / tallest);
    }
    for (int axis = 0; axis < 3; axis++) {
        motion[axis] = strides == 1 ? left[axis] : left[axis] / strides;
        left[axis] -= motion[axis];
    }
}

void walk_move(const Space *space, const Walker *walker, Footing *footing, const int32_t motion[3])
{
    Stride stride;
    stride.space = space;
    stride.filter = &walker->filter;
    stride.character = *walker->character;
    stride.wall = NULL;
    int32_t *position = footing->position;
    int32_t left[3];
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = fixed_clamp(position[axis], -EDGE_OF_WORLD, EDGE_OF_WORLD);
        left[axis] = fixed_clamp(motion[axis], -EDGE_OF_WORLD - position[axis],
                                 EDGE_OF_WORLD - position[axis]);
    }
    bool jumping = motion[Y] > 0;
    footing->touches &= jumping ? 0 : WALK_GROUND;
    footing->wall = footing->ceiling = 0;
    for (;;) {
        int32_t part[3];
        int32_t before[3];
        vector_copy(before, position);
        divide(&stride.character, left, part);
        take_stride(&stride, footing, part, jumping);
        if (footing->touches & (jumping ? WALK_CEILING : WALK_GROUND)) {
            left[Y] = 0;
        }
        bool stuck = vector_equal(before, position) && left[Y] == 0 && part[Y] == 0 &&
                     footing->touches & WALK_WALL;
        if (stuck || (left[X] | left[Y] | left[Z]) == 0) {
            return;
        }
        if (walker->passed != NULL) {
            walker->passed(walker->user, position);
        }
    }
}
