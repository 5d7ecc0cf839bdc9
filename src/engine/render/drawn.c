#include "engine/render/drawn.h"

#include <string.h>

/* The radius of a Spot that is too large or too far out to say. */
enum { EVERYWHERE = UINT16_MAX };

static uint32_t group_count(uint32_t count)
{
    return (count + DRAWN_GROUP - 1) / DRAWN_GROUP;
}

uint32_t drawn_scene_size(uint32_t drawn, uint32_t components)
{
    return (uint32_t)(sizeof(RenderScene) + (drawn + group_count(drawn)) * sizeof(Spot) +
                      (drawn + components) * sizeof(uint16_t));
}

Drawn *drawn_state(const World *world, const Member *member)
{
    Drawn *drawn = member_state(world, member);
    if (!(drawn->style & DRAWN_READY)) {
        drawn->style = ((const SceneDrawn *)member_record(world, member))->style | DRAWN_READY;
        if (member->kind == COMPONENT_BILLBOARD) {
            BillboardState *state = member_state(world, member);
            state->frame = UINT32_MAX;
            state->clip = ((const SceneBillboard *)member_record(world, member))->clip;
            state->started = drawn_clock(world, member_object(world, member));
        }
    }
    return drawn;
}

/* Held to what a Point can take. */
static int32_t scaled(const Placement *placement, int axis, int32_t length)
{
    return fixed_min(
        fixed_scale((int64_t)length * placement_rough_scale(placement, axis), -WIDE_SHIFT),
        1024 * FIXED_ONE);
}

static Spot measure(World *world, const Member *member)
{
    const Placement *placement = world_placement(world, member_object(world, member));
    Drawn *drawn = drawn_state(world, member);
    Sphere *bound = &drawn->bound;
    if (member->kind == COMPONENT_RENDERER) {
        const SceneRenderer *renderer = member_record(world, member);
        const bool unturned =
            memcmp(placement->basis, placement_identity.basis, sizeof placement->basis) == 0 &&
            placement->stretch == WIDE_ONE;
        drawn->style = (drawn->style & ~(uint32_t)DRAWN_UNTURNED) | (unturned ? DRAWN_UNTURNED : 0);
        *bound = view_bound(placement, mesh_file_mesh(world->meshes, renderer->mesh));
    } else {
        const SceneBillboard *billboard = member_record(world, member);
        BillboardState *state = member_state(world, member);
        const int32_t *at = placement->origin;
        const int32_t width = scaled(placement, 0, billboard->width);
        state->width = placement->mirrored ? -width : width;
        state->height = scaled(placement, 1, billboard->height);
        *bound = (Sphere){{at[0], at[1], at[2]},
                          width / 2 + state->height / (billboard->standing ? 1 : 2)};
    }
    drawn->revision++;
    /* Rounding moves the middle, and so does turning it into a view. */
    const int32_t rounding = 4;
    Spot spot = {.radius =
                     (uint16_t)fixed_min((bound->radius >> SPOT_SHIFT) + rounding, EVERYWHERE)};
    for (int axis = 0; axis < 3; axis++) {
        int32_t coordinate = bound->center[axis] >> SPOT_SHIFT;
        spot.center[axis] = (int16_t)fixed_clamp(coordinate, INT16_MIN, INT16_MAX);
        spot.radius = spot.center[axis] == coordinate ? spot.radius : EVERYWHERE;
    }
    return spot;
}

/* An empty group has no radius. */
static void enclose(Spot *group, const Spot *spot)
{
    if (group->radius == 0) {
        *group = *spot;
    }
    int32_t sum = 0;
    int32_t most = 0;
    for (int axis = 0; axis < 3; axis++) {
        int32_t apart = fixed_abs(spot->center[axis] - group->center[axis]);
        sum += apart;
        most = fixed_max(most, apart);
    }
    /* The mean of the two is never less than the distance. */
    group->radius =
        (uint16_t)fixed_clamp((sum + most + 1) / 2 + spot->radius, group->radius, EVERYWHERE);
}

/* The order of a curve that fills space by ever smaller cubes: the axis on which two places part
 * soonest decides. What is not there yet goes last, and what is huge apart from the rest. */
static bool precedes(const Spot *a, const Spot *b)
{
    const int32_t huge = 16 << (FIXED_SHIFT - SPOT_SHIFT);
    const int ranks[2] = {a->radius == 0 ? 2 : a->radius > huge,
                          b->radius == 0 ? 2 : b->radius > huge};
    if (ranks[0] != ranks[1]) {
        return ranks[0] < ranks[1];
    }
    int decider = 0;
    uint32_t highest = 0;
    for (int axis = 0; axis < 3; axis++) {
        /* Height counts for less, since levels are wide and low. */
        const int32_t lift = axis == 1 ? 0x5555 : 0;
        uint32_t differing =
            (uint16_t)((a->center[axis] + lift) ^ (b->center[axis] + lift)) >> (axis == 1 ? 3 : 0);
        if (highest < differing && highest < (highest ^ differing)) {
            decider = axis;
            highest = differing;
        }
    }
    return highest != 0 && a->center[decider] < b->center[decider];
}

/* Shell's sort. */
static void sort(const DrawnIndex *index)
{
    for (uint32_t gap = index->count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (uint32_t i = gap; i < index->count; i++) {
            const Spot spot = index->spots[i];
            const uint16_t member = index->members[i];
            uint32_t to = i;
            for (; to >= gap && precedes(&spot, &index->spots[to - gap]); to -= gap) {
                index->spots[to] = index->spots[to - gap];
                index->members[to] = index->members[to - gap];
            }
            index->spots[to] = spot;
            index->members[to] = member;
        }
    }
}

static void make_group(Spot *group, const Spot *spots, uint32_t count)
{
    *group = (Spot){0};
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = INT16_MAX;
        int32_t high = INT16_MIN;
        for (uint32_t i = 0; i < count; i++) {
            if (spots[i].radius > 0) {
                low = fixed_min(low, spots[i].center[axis]);
                high = fixed_max(high, spots[i].center[axis]);
                group->radius = 1;
            }
        }
        group->center[axis] = (int16_t)((low + high) / 2);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (spots[i].radius > 0) {
            enclose(group, &spots[i]);
        }
    }
}

static DrawnIndex index_of(RenderScene *scene)
{
    DrawnIndex index = {.count = scene->count, .spots = (Spot *)(scene + 1)};
    index.groups = index.spots + index.count;
    index.members = (uint16_t *)(index.groups + group_count(index.count));
    index.slots = index.members + index.count;
    return index;
}

static const Component kinds[] = {COMPONENT_RENDERER, COMPONENT_BILLBOARD};

static void make_index(World *world, RenderScene *scene)
{
    for (int i = 0; i < 2; i++) {
        WORLD_EACH (world, kinds[i], 0, member) {
            scene->count++;
            if (member->kind == COMPONENT_BILLBOARD) {
                /* A live reload may have moved its picture. */
                ((BillboardState *)member_state(world, member))->frame = UINT32_MAX;
            }
            scene->styles |= ((const SceneDrawn *)member_record(world, member))->style;
        }
    }
    const DrawnIndex index = index_of(scene);
    uint32_t slot = 0;
    for (int i = 0; i < 2; i++) {
        WORLD_EACH (world, kinds[i], 0, member) {
            bool dead = member_object(world, member)->flags & OBJECT_DEAD;
            index.spots[slot] = dead ? (Spot){0} : measure(world, member);
            index.members[slot++] = (uint16_t)(member - world->members);
        }
    }
    /* One group gains nothing by it. */
    if (index.count > DRAWN_GROUP) {
        sort(&index);
    }
    for (slot = 0; slot < index.count; slot++) {
        index.slots[index.members[slot]] = (uint16_t)slot;
        if (slot % DRAWN_GROUP == 0) {
            make_group(&index.groups[slot / DRAWN_GROUP], &index.spots[slot],
                       (uint32_t)fixed_min((int32_t)(index.count - slot), DRAWN_GROUP));
        }
    }
    for (uint32_t i = 0; i < world->count; i += 32) {
        world->stale[i / 32] = 0;
    }
}

static void refresh(World *world, const DrawnIndex *index, const Object *object)
{
    for (int i = 0; i < 2 && !(object->flags & OBJECT_HIDDEN); i++) {
        const Member *member = world_member(world, object, kinds[i]);
        if (member != NULL) {
            const uint32_t slot = index->slots[member - world->members];
            index->spots[slot] = measure(world, member);
            enclose(&index->groups[slot / DRAWN_GROUP], &index->spots[slot]);
        }
    }
}

DrawnIndex drawn_index(World *world)
{
    RenderScene *scene = drawn_scene(world);
    if (scene->count == 0) {
        make_index(world, scene);
    }
    const DrawnIndex index = index_of(scene);
    for (uint32_t first = 0; first < world->count; first += 32) {
        uint32_t *word = &world->stale[first / 32];
        for (uint32_t bits = *word, i = first; bits != 0; bits >>= 1, i++) {
            if (bits & 1) {
                refresh(world, &index, &world->objects[i]);
            }
        }
        *word = 0;
    }
    return index;
}
