#include "engine/render/render.h"

#include "engine/animation/animation.h"
#include "engine/render/cluster.h"
#include "format/air.h"
#include "format/limits.h"

typedef struct Lights {
    bool any;
    int32_t toward[LIMIT_DIRECTIONAL_LIGHTS][3];
} Lights;

static uint32_t pair(int32_t low, int32_t high)
{
    return (uint32_t)high << 16 | ((uint32_t)low & 0xFFFF);
}

/* A macro, since the console needs the registers' numbers as constants. */
#define SET_MATRIX(gte, first, matrix)                                                             \
    do {                                                                                           \
        gte_set_control(gte, (first) + 0, pair((matrix)[0][0], (matrix)[0][1]));                   \
        gte_set_control(gte, (first) + 1, pair((matrix)[0][2], (matrix)[1][0]));                   \
        gte_set_control(gte, (first) + 2, pair((matrix)[1][1], (matrix)[1][2]));                   \
        gte_set_control(gte, (first) + 3, pair((matrix)[2][0], (matrix)[2][1]));                   \
        gte_set_control(gte, (first) + 4, pair((matrix)[2][2], 0));                                \
    } while (0)

#define SET_VECTOR(gte, first, vector)                                                             \
    do {                                                                                           \
        gte_set_control(gte, (first) + 0, (uint32_t)(vector)[0]);                                  \
        gte_set_control(gte, (first) + 1, (uint32_t)(vector)[1]);                                  \
        gte_set_control(gte, (first) + 2, (uint32_t)(vector)[2]);                                  \
    } while (0)

static void set_screen(Gte *gte, const View *view)
{
    /* The half makes the GTE round to the nearest pixel. */
    const uint32_t half = 0x8000;
    gte_set_control(gte, GTE_OFX, (uint32_t)view->half_width << 16 | half);
    gte_set_control(gte, GTE_OFY, SCREEN_HEIGHT / 2 << 16 | half);
    gte_set_control(gte, GTE_H, (uint32_t)view->focal);
    gte_set_control(gte, GTE_DQA, 0);
    gte_set_control(gte, GTE_DQB, 0);
}

static void gather_lights(Gte *gte, World *world, Lights *lights)
{
    int32_t ambient[3] = {0};
    int32_t colors[3][LIMIT_DIRECTIONAL_LIGHTS] = {{0}};
    int count = 0;
    *lights = (Lights){.any = world->first[COMPONENT_LIGHT] != SCENE_NONE};
    WORLD_EACH (world, COMPONENT_LIGHT, OBJECT_HIDDEN, member) {
        Object *object = member_object(world, member);
        const SceneLight *light = member_record(world, member);
        bool directional = light->kind == LIGHT_DIRECTIONAL && count < LIMIT_DIRECTIONAL_LIGHTS;
        for (int channel = 0; channel < 3; channel++) {
            if (directional) {
                colors[channel][count] = light->color[channel];
                lights->toward[count][channel] = world_placement(world, object)->axes[2][channel];
            } else if (light->kind == LIGHT_AMBIENT) {
                ambient[channel] += light->color[channel];
            }
        }
        count += directional;
    }
    SET_VECTOR(gte, GTE_AMBIENT, ambient);
    SET_MATRIX(gte, GTE_LIGHT_COLORS, colors);
}

/* Turns the lights into an object's space, which spares turning its normals. */
static void aim_lights(Gte *gte, const Lights *lights, const Placement *placement)
{
    int32_t local[LIMIT_DIRECTIONAL_LIGHTS][3];
    for (int light = 0; light < LIMIT_DIRECTIONAL_LIGHTS; light++) {
        const int32_t *toward = lights->toward[light];
        for (int axis = 0; axis < 3; axis++) {
            const int16_t *unit = placement->axes[axis];
            local[light][axis] =
                (toward[0] * unit[0] + toward[1] * unit[1] + toward[2] * unit[2]) >> FIXED_SHIFT;
        }
    }
    SET_MATRIX(gte, GTE_LIGHT_DIRECTIONS, local);
}

void render_world(Gte *gte, const View *view, World *world, DrawList *list)
{
    const uint32_t *meshes = file_at(world->meshes, world->meshes->meshes.offset);
    const Material *materials = file_at(world->materials, world->materials->materials.offset);
    Projection projection;
    Brush brush = {.gte = gte, .view = view, .projection = &projection, .list = list};
    Lights lights;
    set_screen(gte, view);
    gather_lights(gte, world, &lights);
    WORLD_EACH (world, COMPONENT_RENDERER, OBJECT_HIDDEN, member) {
        Object *object = member_object(world, member);
        const SceneRenderer *renderer = member_record(world, member);
        const Mesh *mesh = file_at(world->meshes, meshes[renderer->mesh]);
        const Placement *placement = world_placement(world, object);
        if (!view_project(view, placement, mesh, &projection)) {
            continue;
        }
        if (object->components & 1U << COMPONENT_ANIMATOR) {
            animation_pose(gte, world, object, renderer->mesh);
        }
        SET_MATRIX(gte, GTE_ROTATION, projection.matrix);
        SET_VECTOR(gte, GTE_TRANSLATION, projection.translation);
        if (lights.any) {
            aim_lights(gte, &lights, placement);
        }
        for (uint32_t i = 0; i < mesh->cluster_count; i++) {
            const MeshCluster *cluster = &mesh->clusters[i];
            cluster_draw(&brush, mesh, cluster, &materials[cluster->material], placement->mirrored);
        }
    }
}
