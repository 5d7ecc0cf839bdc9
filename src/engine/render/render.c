#include "engine/render/render.h"

#include "engine/render/card.h"
#include "engine/render/cluster.h"

const SceneFog *render_fog(const World *world)
{
    const Member *member = world_seek(world, world->first[COMPONENT_FOG], OBJECT_HIDDEN);
    const SceneFog *changed = member != NULL ? member_state(world, member) : NULL;
    return changed == NULL || changed->end != 0 ? changed : member_record(world, member);
}

Easel render_begin(Gte *gte, const View *view, World *world, DrawList *list, Pieces *pieces)
{
    /* The half makes the GTE round to the nearest pixel. */
    const uint32_t half = 0x8000;
    gte_set_control(gte, GTE_OFX, (uint32_t)view->half_width << 16 | half);
    gte_set_control(gte, GTE_OFY, SCREEN_HEIGHT / 2 << 16 | half);
    gte_set_control(gte, GTE_H, (uint32_t)view->focal);
    gte_set_control(gte, GTE_DQA, 0);
    gte_set_control(gte, GTE_DQB, 0);
    const int32_t card_unit =
        fixed_min(FIXED_SHIFT + 15 - fixed_bit_count((uint32_t)view->far), FIXED_SHIFT);
    Easel easel = {gte, view, list, world, render_fog(world), view->far, pieces, card_unit};
    pieces_clear(pieces);
    if (easel.fog != NULL) {
        easel.far = fixed_clamp(easel.fog->end, view->near, view->far);
        display_set_background(list, easel.fog->color);
    }
    return easel;
}

uint32_t render_level(const SceneRenderer *renderer, const Sphere *bound, const int32_t from[3])
{
    int32_t offset[3];
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = fixed_subtract(bound->center[axis], from[axis]) / 2;
    }
    const int64_t square = fixed_dot(offset, offset);
    uint32_t mesh = renderer->mesh;
    for (const SceneLevel *level = renderer->levels;
         level < renderer->levels + renderer->level_count; level++) {
        mesh =
            square >= (int64_t)(level->distance / 2) * (level->distance / 2) ? level->mesh : mesh;
    }
    return mesh;
}

/* Returns whether any of it can be seen. `like` is NULL, or has the same rotation and scale. */
RENDER_INLINE bool prepare(const Easel *easel, const Lighting *lighting, const Member *member,
                           Object *object, const Drawn *drawn, const Drawing *like,
                           Drawing *drawing)
{
    Gte *gte = easel->gte;
    World *world = easel->world;
    const View *view = easel->view;
    const SceneRenderer *renderer = member_record(world, member);
    const Placement *placement = &object->placement;
    const Sphere *bound = &drawn->bound;
    uint32_t index = renderer->mesh;
    if (renderer->level_count > 0 &&
        (index = render_level(renderer, bound, view->origin)) != renderer->mesh) {
        if (index == SCENE_NONE) {
            return false;
        }
        drawing->bound = view_bound(placement, mesh_file_mesh(world->meshes, index));
        bound = &drawing->bound;
    }
    const Mesh *mesh = mesh_file_mesh(world->meshes, index);
    if (!view_project(gte, view, placement, mesh, bound, pen_far(easel, drawn->style),
                      like != NULL ? &like->projection : NULL, &drawing->projection)) {
        return false;
    }
    const Finish finish = drawn_finish(world, drawn, &renderer->drawn);
    const uint32_t flags = mesh->flags;
    if (flags == MESH_LIT && like != NULL && lighting->lamp_count == 0 &&
        like->mesh->flags == MESH_LIT) {
        drawing->shine.directions = like->shine.directions;
        drawing->shine.glow = like->shine.glow;
    } else if (flags & MESH_LIT) {
        lighting_aim(gte, lighting, placement, mesh, bound, &drawing->shine);
    }
    drawing->mesh = mesh;
    drawing->finish = finish;
    drawing->mirrored = placement->mirrored;
    drawing->special =
        (((finish.style | DRAWN_UNTURNED) ^ (TINT_NONE | DRAWN_READY | DRAWN_UNTURNED)) |
         (uint32_t)finish.order_bias | (uint32_t)finish.flash | *(const Word *)renderer->scroll |
         (object->components & 1U << COMPONENT_ANIMATOR)) != 0 ||
        (flags & MESH_LIT && flags != MESH_LIT);
    if (RENDER_RARELY(drawing->special)) {
        drawing->object = object;
        drawing->bound = *bound;
        drawing->index = index;
        for (int axis = 0; axis < 2; axis++) {
            const int32_t step = renderer->scroll[axis] * (1 << (32 - SCROLL_SHIFT));
            drawing->scroll[axis] = drawn_clock(world, object) * (uint32_t)step;
        }
    }
    return true;
}

RENDER_APART bool sees_spot(Gte *gte, const View *view, const Spot *spot, int32_t far)
{
    const uint32_t z_and_radius = ((const Word *)spot)[1];
    int32_t center[3];
    gte_load(gte, GTE_VXY0, spot);
    gte_set(gte, GTE_VZ0, z_and_radius);
    gte_run(gte, GTE_TRANSFORM);
    matrix_result(gte, center);
    return view_sees(view, center, (int32_t)(z_and_radius >> 16), 0, far);
}

/* Lists the members whose spots can be seen, from `group` on, and returns how many there are. */
RENDER_APART uint32_t cull(const Easel *easel, const DrawnIndex *index, uint32_t *group,
                           uint16_t *found, uint32_t room)
{
    Gte *gte = easel->gte;
    const View *view = easel->view;
    const int32_t far =
        (drawn_scene(easel->world)->styles & DRAWN_CLEAR_OF_FOG ? view->far : easel->far) >>
        SPOT_SHIFT;
    int32_t origin[3];
    int32_t fine[3];
    MATRIX_SET(gte, GTE_ROTATION, view->matrix.words);
    view_turn_parts(gte, view->origin, origin, fine);
    MATRIX_SET_VECTOR(gte, GTE_TRANSLATION, -((origin[0] + (fine[0] >> FIXED_SHIFT)) >> SPOT_SHIFT),
                      -((origin[1] + (fine[1] >> FIXED_SHIFT)) >> SPOT_SHIFT),
                      -((origin[2] + (fine[2] >> FIXED_SHIFT)) >> SPOT_SHIFT));
    uint32_t count = 0;
    for (; *group * DRAWN_GROUP < index->count && count + DRAWN_GROUP <= room; ++*group) {
        const uint32_t first = *group * DRAWN_GROUP;
        const uint32_t end =
            first + DRAWN_GROUP < index->count ? first + DRAWN_GROUP : index->count;
        if (!sees_spot(gte, view, &index->groups[*group], far)) {
            continue;
        }
        for (uint32_t slot = first; slot < end; slot++) {
            if (sees_spot(gte, view, &index->spots[slot], far)) {
                found[count++] = index->members[slot];
            }
        }
    }
    return count;
}

/* Fills in a drawing for each renderer that is in view, and returns how many. Billboards stay in
 * `found`, at its start. */
RENDER_PASS(a1)
RENDER_APART uint32_t prepare_all(const Easel *easel, const Lighting *lighting, uint16_t *found,
                                  uint32_t *count, Drawing *drawings)
{
    const World *world = easel->world;
    Drawing *drawing = drawings;
    const Drawing *last_unturned = NULL; /* the tiles of a level share much */
    uint16_t *billboard = found;
    for (const uint16_t *at = found, *end = found + *count; at != end; at++) {
        const Member *member = &world->members[*at];
        Object *object = member_object(world, member);
        const Drawn *drawn = member_state(world, member);
        if (object->flags & OBJECT_HIDDEN || drawn->style & DRAWN_HIDDEN) {
            continue;
        }
        const bool unturned = drawn->style & DRAWN_UNTURNED;
        if (member->kind != COMPONENT_RENDERER) {
            *billboard++ = *at;
        } else if (prepare(easel, lighting, member, object, drawn, unturned ? last_unturned : NULL,
                           drawing)) {
            last_unturned = unturned ? drawing : last_unturned;
            drawing++;
        }
    }
    *count = (uint32_t)(billboard - found);
    return (uint32_t)(drawing - drawings);
}

void render_world(const Easel *easel)
{
    enum { BATCH = 72 };
    World *world = easel->world;
    const DrawnIndex index = drawn_index(world);
    Lighting lighting;
    lighting_gather(easel, &lighting);
    for (uint32_t group = 0; group * DRAWN_GROUP < index.count;) {
        uint16_t found[BATCH];
        Drawing drawings[BATCH];
        uint32_t count = cull(easel, &index, &group, found, BATCH);
        cluster_draw_all(easel, &lighting, drawings,
                         prepare_all(easel, &lighting, found, &count, drawings));
        card_draw_billboards(easel, found, count);
    }
}

void render_sky(const Easel *easel)
{
    World *world = easel->world;
    const Member *member = world_seek(world, world->first[COMPONENT_SKY], OBJECT_HIDDEN);
    DrawList *list = easel->list;
    uint32_t *backdrop = member != NULL ? display_add_backdrop(list) : NULL;
    if (backdrop == NULL) {
        return;
    }
    /* It turns with its object, and goes wherever the camera does. */
    const Placement *owner = world_placement(world, member_object(world, member));
    Placement placement = {.stretch = WIDE_ONE, .mirrored = owner->mirrored};
    View view = *easel->view;
    for (int axis = 0; axis < 3; axis++) {
        view.origin[axis] = 0;
        for (int row = 0; row < 3; row++) {
            placement.axes[axis][row] = owner->axes[axis][row];
            placement.basis[row][axis] = owner->axes[axis][row] * (WIDE_ONE / FIXED_ONE);
        }
    }
    view.warp = INT16_MAX;
    /* Well under the least depth at which any of it is seen, which rules most of it out at once. */
    view.near = SKY_RADIUS * FIXED_ONE * 3 / 4 * view.focal / (view.focal + SCREEN_HEIGHT);
    view.far = 2 * SKY_RADIUS * FIXED_ONE;
    /* All goes into bucket 1 of a table that has no more. */
    uint32_t *table = list->table;
    list->table = backdrop - 1;
    view.buckets = 2;
    const Easel dome = {easel->gte, &view, easel->list, world, NULL, view.far, easel->pieces, 0};
    const SceneSky *sky = member_record(world, member);
    for (int i = sky->meshes[0] == SCENE_NONE; i < 2; i++) {
        Drawing drawing = {.mesh = mesh_file_mesh(world->meshes, sky->meshes[i]),
                           .mirrored = placement.mirrored};
        const Sphere bound = view_bound(&placement, drawing.mesh);
        if (view_project(dome.gte, &view, &placement, drawing.mesh, &bound, view.far, NULL,
                         &drawing.projection)) {
            cluster_draw_all(&dome, NULL, &drawing, 1);
        }
    }
    list->table = table;
}
