#include "engine/render/lighting.h"

#include "engine/render/card.h"

const SceneLight *lighting_light(const World *world, const Member *member)
{
    const LightState *state = member_state(world, member);
    return state->changed ? &state->light : member_record(world, member);
}

static void add_daylight(Daylight *daylight, const SceneLight *light, const Placement *placement)
{
    const int32_t row = daylight->count;
    const bool directional = light->kind == LIGHT_DIRECTIONAL && row < LIMIT_DIRECTIONAL_LIGHTS;
    for (int i = 0; i < 3; i++) {
        if (directional) {
            daylight->colors[i][row] = light->color[i];
            daylight->toward[row][i] = placement->axes[2][i];
        } else {
            daylight->glow.ambient[i] += light->color[i];
        }
    }
    daylight->count += directional;
    daylight->any = true;
}

static void pack_colors(Daylight *daylight)
{
    daylight->glow.colors = MATRIX_PACK(daylight->colors);
}

void lighting_gather(const Easel *easel, Lighting *lighting)
{
    Gte *gte = easel->gte;
    const View *view = easel->view;
    World *world = easel->world;
    lighting->daylights[0] = lighting->daylights[1] = (Daylight){0};
    lighting->lamp_count = 0;
    MATRIX_SET(gte, GTE_ROTATION, view->matrix.words);
    WORLD_EACH (world, COMPONENT_LIGHT, OBJECT_HIDDEN, member) {
        const SceneLight *light = lighting_light(world, member);
        const Placement *placement = world_placement(world, member_object(world, member));
        if (light->kind != LIGHT_POINT) {
            for (int i = 0; i <= !light->baked; i++) {
                add_daylight(&lighting->daylights[i], light, placement);
            }
        } else if (lighting->lamp_count < LIMIT_POINT_LIGHTS) {
            Lamp *lamp = &lighting->lamps[lighting->lamp_count];
            const int32_t *at = placement->origin;
            int32_t seen[3];
            lamp->sphere = (Sphere){{at[0], at[1], at[2]}, light->range};
            lamp->light = light;
            lighting->lamp_count += card_find(easel, &lamp->sphere, view->far, seen);
        }
    }
    for (Daylight *daylight = lighting->daylights; daylight < lighting->daylights + 2; daylight++) {
        pack_colors(daylight);
    }
}

/* Returns how much of a light is left at `offset` from it, up to FIXED_ONE, and makes the offset a
 * direction as long as that. No element is more than the range. */
RENDER_APART int32_t fall_off(int32_t offset[3], int32_t range)
{
    int shift = 0;
    while (range >> shift >= 1 << 14) {
        shift += 2;
    }
    range >>= shift;
    int32_t square = 0;
    int32_t sum = 0;
    int32_t most = 0;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] >>= shift;
        square += offset[axis] * offset[axis];
        sum += fixed_abs(offset[axis]);
        most = fixed_max(most, fixed_abs(offset[axis]));
    }
    if (square >= range * range) {
        return 0;
    }
    /* One step of Newton's method from a guess that is within a tenth. */
    const int32_t guess = most + (sum - most) * 3 / 8 + 1;
    const int32_t length = (guess + square / guess + 1) / 2;
    const int32_t strength = fixed_max(range - length, 0) * FIXED_ONE / range;
    const int32_t factor = (strength << 16) / length;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = offset[axis] * factor >> 16;
    }
    return strength;
}

/* Whether a lamp may fall on a mesh within `margin` of its middle, from which it is at `offset`. */
static bool reaches(const Lamp *lamp, const Mesh *mesh, const Sphere *bound, int32_t margin,
                    int32_t offset[3])
{
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = fixed_subtract(lamp->sphere.center[axis], bound->center[axis]);
        if (fixed_abs(offset[axis]) - margin >= lamp->sphere.radius) {
            return false;
        }
    }
    return !(mesh->flags & MESH_BAKED && lamp->light->baked);
}

/* Takes a row that no directional light has, or that of a weaker lamp. The loser is spread evenly.
 */
static void add_lamp(Daylight *daylight, int32_t strengths[], const Lamp *lamp, int32_t offset[3])
{
    int32_t strength = fall_off(offset, lamp->sphere.radius);
    int weakest = 0;
    for (int row = 1; row < LIMIT_DIRECTIONAL_LIGHTS; row++) {
        weakest = strengths[row] < strengths[weakest] ? row : weakest;
    }
    const bool wins = strength > strengths[weakest];
    for (int i = 0; i < 3 && strength > 0; i++) {
        int32_t lost = wins ? daylight->colors[i][weakest] * strengths[weakest]
                            : lamp->light->color[i] * strength;
        daylight->glow.ambient[i] += lost / 4 >> FIXED_SHIFT;
        if (wins) {
            daylight->colors[i][weakest] = lamp->light->color[i];
            daylight->toward[weakest][i] = offset[i];
        }
    }
    strengths[weakest] = wins ? strength : strengths[weakest];
}

/* Returns whether any lamp reaches the mesh, and `mixed` is then the daylight with them. */
RENDER_APART bool mix_lamps(const Lighting *lighting, const Mesh *mesh, const Sphere *bound,
                            const Daylight *daylight, Daylight *mixed)
{
    int32_t strengths[LIMIT_DIRECTIONAL_LIGHTS];
    bool any = false;
    for (const Lamp *lamp = lighting->lamps; lamp < lighting->lamps + lighting->lamp_count;
         lamp++) {
        int32_t offset[3];
        if (!reaches(lamp, mesh, bound, 0, offset)) {
            continue;
        }
        if (!any) {
            *mixed = *daylight;
            for (int row = 0; row < LIMIT_DIRECTIONAL_LIGHTS; row++) {
                strengths[row] = row < mixed->count ? INT32_MAX : 0;
            }
            mixed->count = LIMIT_DIRECTIONAL_LIGHTS;
            any = true;
        }
        add_lamp(mixed, strengths, lamp, offset);
        pack_colors(mixed);
    }
    return any;
}

RENDER_PASS(a3)
void lighting_aim(Gte *gte, const Lighting *lighting, const Placement *placement, const Mesh *mesh,
                  const Sphere *bound, Shine *shine)
{
    const Daylight *daylight = &lighting->daylights[(mesh->flags & MESH_BAKED) != 0];
    Daylight mixed;
    shine->glow = &daylight->glow;
    if (lighting->lamp_count > 0 && !(mesh->flags & MESH_ANCHORED) &&
        mix_lamps(lighting, mesh, bound, daylight, &mixed)) {
        daylight = &mixed;
        shine->own = mixed.glow;
        shine->glow = &shine->own;
    }
    /* The lights are turned into the object's space, which spares turning its normals. */
    int32_t rows[LIMIT_DIRECTIONAL_LIGHTS][3];
    const Word *axes = (const void *)placement->axes;
    MATRIX_SET(gte, GTE_LIGHT_DIRECTIONS, axes);
#pragma GCC unroll 3
    for (int row = 0; row < LIMIT_DIRECTIONAL_LIGHTS; row++) {
        rows[row][0] = rows[row][1] = rows[row][2] = 0;
        if (row < daylight->count) {
            const int32_t *toward = daylight->toward[row];
            matrix_set_ir(gte, toward[0], toward[1], toward[2]);
            gte_run(gte, GTE_LIGHT_IR);
            matrix_result(gte, rows[row]);
        }
    }
    shine->directions = MATRIX_PACK(rows);
}

void lighting_load(Gte *gte, const Glow *glow)
{
    MATRIX_SET(gte, GTE_LIGHT_COLORS, glow->colors.words);
    MATRIX_SET_VECTOR(gte, GTE_AMBIENT, glow->ambient[0], glow->ambient[1], glow->ambient[2]);
}

const Lamp *lighting_find_lamps(Lighting *lighting, const Placement *placement, const Mesh *mesh,
                                const Sphere *bound)
{
    const Lamp *list = NULL;
    for (Lamp *lamp = lighting->lamps; lamp < lighting->lamps + lighting->lamp_count; lamp++) {
        int32_t offset[3];
        if (reaches(lamp, mesh, bound, bound->radius, offset)) {
            placement_along_axes(placement, offset, lamp->local);
            for (int axis = 0; axis < 3; axis++) {
                lamp->scale[axis] = fixed_scale(placement_rough_scale(placement, axis),
                                                FIXED_SHIFT - mesh->unit_shift);
            }
            lamp->next = list;
            list = lamp;
        }
    }
    return list;
}

RENDER_INLINE int32_t toward_lamp(const Lamp *lamp, int axis, int32_t coordinate)
{
    return fixed_subtract(lamp->local[axis],
                          (int32_t)((int64_t)coordinate * lamp->scale[axis] >> WIDE_SHIFT));
}

void lighting_shine(const Lamp *lamp, const Mesh *mesh, const MeshCluster *cluster,
                    uint32_t *shades)
{
    const int32_t range = lamp->sphere.radius;
    for (int axis = 0; axis < 3; axis++) {
        int32_t radius = fixed_multiply(cluster->radius, lamp->scale[axis], WIDE_SHIFT);
        if (fixed_abs(toward_lamp(lamp, axis, cluster->center[axis])) - radius > range) {
            return;
        }
    }
    const ClusterLayout layout = mesh_cluster_layout(cluster, MATERIAL_LIT);
    const MeshVector *vertices = file_at(mesh, cluster->data);
    const uint32_t *colors = file_at(vertices, layout.colors);
    const MeshVector *normals = file_at(vertices, layout.normals);
    const Lamp held = *lamp;
    for (uint32_t i = 0; i < cluster->shade_count; i++) {
        const MeshVector *vertex = &vertices[normals[i].unused];
        int32_t offset[3];
        if (fixed_abs(offset[0] = toward_lamp(&held, 0, vertex->x)) >= range ||
            fixed_abs(offset[2] = toward_lamp(&held, 2, vertex->z)) >= range ||
            fixed_abs(offset[1] = toward_lamp(&held, 1, vertex->y)) >= range ||
            fall_off(offset, range) == 0) {
            continue;
        }
        int32_t share =
            (offset[0] * normals[i].x + offset[1] * normals[i].y + offset[2] * normals[i].z) >>
            FIXED_SHIFT;
        uint32_t light = 0;
        for (int channel = 0; channel < 3 && share > 0; channel++) {
            int32_t level = (int32_t)(colors[i] >> 8 * channel & 0xFF) *
                            (held.light->color[channel] * share >> FIXED_SHIFT);
            light |= (uint32_t)fixed_min(level >> FIXED_SHIFT, 0xFF) << 8 * channel;
        }
        shades[i] = lighting_add(shades[i], light);
    }
}
