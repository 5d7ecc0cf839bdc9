/* The records of colliders, characters and follow cameras, and the scene's collision meshes. */
#include "engine/physics/physics.h"

#include <math.h>
#include <string.h>

#include "format/name.h"
#include "pipeline/blob.h"
#include "pipeline/collision/mesh.h"
#include "pipeline/components/maker.h"

typedef struct Workspace {
    GByteArray *section;
    GPtrArray *assets; /* of the models... */
    GArray *models;    /* ...and a SceneCollider for each */
    PhysicsCounts counts;
} Workspace;

static Workspace *workspace_of(const Making *making)
{
    return making->scene->workspaces[SECTION_COLLISION];
}

static gboolean find_model(Making *making, const ColliderSource *collider, guint *index)
{
    Workspace *workspace = workspace_of(making);
    const RendererSource *renderer = making->item->source->components[COMPONENT_RENDERER];
    if (collider->mesh == NULL && renderer == NULL) {
        return scene_build_complain(making->scene, making->item, collider->line,
                                    "Collider.shape is \"mesh\", but there is no model; add a "
                                    "MeshRenderer, or name one in Collider.mesh");
    }
    const Asset *asset = collider->mesh != NULL ? collider->mesh : renderer->mesh;
    const Model *model =
        asset != NULL ? project_content(making->scene->project, asset)->model : NULL;
    if (model == NULL || g_ptr_array_find(workspace->assets, asset, index)) {
        return model != NULL;
    }
    SceneCollider placed = {.shape = SHAPE_MESH};
    if (model_triangle_count(model) > SCENE_MOST_MODEL_TRIANGLES ||
        !collision_mesh_add(workspace->section, model, &placed)) {
        return scene_build_complain(making->scene, making->item, collider->line,
                                    "%s has more than the %d corners or faces of a collider; name "
                                    "a simpler model in Collider.mesh",
                                    asset->path, COLLISION_MOST_ITEMS);
    }
    scene_build_hold(making->scene, FILE_MESHES, asset);
    *index = workspace->assets->len;
    g_ptr_array_add(workspace->assets, (void *)asset);
    g_array_append_val(workspace->models, placed);
    return TRUE;
}

gboolean make_collider(Making *making, const void *source)
{
    const ColliderSource *collider = source;
    SceneCollider record = {
        .shape = (uint8_t)collider->shape,
        .flags =
            collider->trigger ? COLLIDER_TRIGGER | (collider->scenery ? COLLIDER_SCENERY : 0) : 0,
        .layer = (uint8_t)(1 << collider->layer),
        .meets = (uint8_t)collider->mask,
    };
    for (int axis = 0; axis < 3; axis++) {
        record.center[axis] = making_fixed(collider->center[axis]);
        record.size[axis] =
            making_fixed(collider->shape == SHAPE_SPHERE ? collider_source_radius(collider)
                                                         : collider->size[axis] / 2);
    }
    record.reach = fixed_length(record.center) + 4 +
                   (collider->shape == SHAPE_SPHERE ? record.size[0] : fixed_length(record.size));
    if (collider->mesh != NULL && collider->shape != SHAPE_MESH) {
        return scene_build_complain(making->scene, making->item, collider->line,
                                    "Collider.mesh is set, but the shape is not \"mesh\"; change "
                                    "the shape, or remove the model");
    }
    if (collider->shape == SHAPE_MESH && !find_model(making, collider, &record.mesh)) {
        return FALSE;
    }
    PhysicsCounts *counts = &workspace_of(making)->counts;
    *(collider->trigger ? &counts->triggers : &counts->colliders) += making->item->copies;
    making->state_size = physics_member_size(COMPONENT_COLLIDER);
    return making_add(making, &record, sizeof record);
}

gboolean make_character(Making *making, const void *source)
{
    const CharacterSource *character = source;
    /* So that a slope of just the limit is walked on, however its normal is rounded. */
    double slope = (character->slope_limit + 0.5) * G_PI / 180;
    const SceneCharacter record = {
        .radius = making_fixed(character->radius),
        .height = making_fixed(character->height),
        .step = making_fixed(MIN(character->step_height, character->height / 2)),
        .slope = making_fixed(tan(slope)),
        .level = (uint16_t)making_fixed(cos(slope)),
        .layer = (uint8_t)(1 << character->layer),
        .meets = (uint8_t)character->mask,
        .turns = character->turn_with_ground,
    };
    workspace_of(making)->counts.characters += making->item->copies;
    making->state_size = physics_member_size(COMPONENT_CHARACTER);
    return making_add(making, &record, sizeof record);
}

static const char *follow_camera_fault(const Making *making, const FollowCameraSource *camera)
{
    if (making->item->pinned) {
        return "a FollowCamera moves, but the object or something below it is static; turn that "
               "off";
    }
    if (camera->min_pitch > camera->max_pitch) {
        return "FollowCamera.minPitch is more than maxPitch; lower it";
    }
    return *camera->target != '\0' && name_equal(camera->target, making->item->source->name)
               ? "FollowCamera.target is the camera itself; name the object to follow"
               : NULL;
}

gboolean make_follow_camera(Making *making, const void *source)
{
    const FollowCameraSource *camera = source;
    const char *fault = follow_camera_fault(making, camera);
    if (fault != NULL) {
        return scene_build_complain(making->scene, making->item, camera->line, "%s", fault);
    }
    if (*camera->target != '\0' && !scene_build_has_object(making->scene, camera->target)) {
        return scene_build_complain(making->scene, making->item, camera->line,
                                    "FollowCamera.target: the scene has no object named \"%s\"; "
                                    "correct the name",
                                    camera->target);
    }
    /* The pitch that it starts with is always allowed. */
    const SceneFollowCamera record = {
        .distance = making_fixed(camera->distance),
        .height = making_fixed(camera->height),
        .yaw = making_fixed(camera->yaw),
        .pitch = making_fixed(camera->pitch),
        .least_pitch = making_fixed(MIN(camera->min_pitch, camera->pitch)),
        .most_pitch = making_fixed(MAX(camera->max_pitch, camera->pitch)),
        .smoothing = making_fixed(camera->smoothing),
        .swing = making_fixed(camera->swing),
        .radius = making_fixed(camera->radius),
        .meets = (uint32_t)camera->mask,
    };
    making->state_size = physics_member_size(COMPONENT_FOLLOW_CAMERA);
    making_add(making, &record, sizeof record);
    return making_add(making, camera->target, strlen(camera->target) + 1);
}

static void prepare(SceneBuild *build)
{
    Workspace *workspace = g_new0(Workspace, 1);
    workspace->section = blob_new(sizeof(FileTable));
    workspace->assets = g_ptr_array_new();
    workspace->models = g_array_new(FALSE, FALSE, sizeof(SceneCollider));
    for (guint i = 0; i < build->items->len; i++) {
        workspace->counts.objects += scene_build_item(build, i)->copies;
    }
    build->workspaces[SECTION_COLLISION] = workspace;
}

static void finish(SceneBuild *build)
{
    g_autofree Workspace *workspace = g_steal_pointer(&build->workspaces[SECTION_COLLISION]);
    g_autoptr(GByteArray) section = workspace->section;
    g_autoptr(GArray) models = workspace->models;
    g_ptr_array_unref(workspace->assets);
    if (models->len > 0) {
        FileTable table = blob_add(section, models->data, models->len, sizeof(SceneCollider));
        memcpy(section->data, &table, sizeof table);
        build->sections[SECTION_COLLISION] = g_bytes_new(section->data, section->len);
    }
    build->state_sizes[SECTION_COLLISION] =
        (guint)MIN(physics_state_size(workspace->counts), G_MAXINT32);
}

const Stage physics_stage = {prepare, finish};
