/* Which of the world's cameras the scene is seen through. */
#include "engine/world.h"

void world_review_camera(World *world)
{
    const Member *first = world_seek(world, world->first[COMPONENT_CAMERA], OBJECT_HIDDEN);
    world->camera = first != NULL ? first->object : SCENE_NONE;
    const Object *chosen = world_object(world, world->chosen_camera);
    if (chosen != NULL && !(chosen->flags & OBJECT_HIDDEN)) {
        world->camera = world_index(world, chosen);
    }
}

void world_choose_camera(World *world, const Object *object)
{
    world->chosen_camera = world_id(world, object);
    world_review_camera(world);
}

const Placement *world_camera_placement(World *world)
{
    return world->camera == SCENE_NONE ? &placement_identity
                                       : world_placement(world, &world->objects[world->camera]);
}

SceneCamera *world_lens(const World *world)
{
    return world->camera == SCENE_NONE
               ? NULL
               : member_state(
                     world, world_member(world, &world->objects[world->camera], COMPONENT_CAMERA));
}

SceneCamera world_camera_lens(const World *world)
{
    const SceneCamera *lens = world_lens(world);
    return lens != NULL ? *lens : SCENE_DEFAULT_CAMERA;
}
