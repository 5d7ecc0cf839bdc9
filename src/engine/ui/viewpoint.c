/* Where the 2D world is seen from. The camera moves by whole pixels, so what it follows never
 * trembles. */
#include <string.h>

#include "engine/ui/parts.h"

/* The first active one, or NULL. */
static const Member *find_camera(const World *world)
{
    return world_seek(world, world->first[COMPONENT_CAMERA_2D], OBJECT_HIDDEN);
}

static int32_t find_id(World *world, const char *name, const Object *near)
{
    const Object *object = *name != '\0' ? world_find(world, name, near) : NULL;
    return object != NULL ? world_id(world, object) : 0;
}

UiCamera *viewpoint_settings(World *world, const Member *member)
{
    UiCamera *camera = ui_state(world, member);
    if (!camera->started) {
        const char *target = (const char *)member_record(world, member) + sizeof *camera;
        camera->started = true;
        camera->target = find_id(world, target, member_object(world, member));
        camera->bounds = find_id(world, target + strlen(target) + 1, member_object(world, member));
    }
    return camera;
}

void viewpoint_pixels(const Ui *ui, const int32_t place[2], int32_t pixels[2])
{
    pixels[0] = fixed_multiply(place[0], ui->section->pixels_per_metre, FIXED_SHIFT);
    pixels[1] = -fixed_multiply(place[1], ui->section->pixels_per_metre, FIXED_SHIFT);
}

Viewpoint viewpoint_find(const Ui *ui, World *world)
{
    const Member *member = find_camera(world);
    const Placement *placement = ui->onlooker != NULL ? ui->onlooker
                                 : member != NULL
                                     ? world_placement(world, member_object(world, member))
                                     : world_camera_placement(world);
    const UiCamera *camera =
        member != NULL ? ui_state(world, member) : &(const UiCamera){.zoom = 1};
    int32_t zoom = ui->onlooker != NULL ? 1 : camera->zoom;
    Viewpoint viewpoint = {
        .half = {ui->width / 2 / zoom, SCREEN_HEIGHT / 2 / zoom},
        .zoom = zoom,
        .sort_by_height = camera->sort_by_height,
    };
    viewpoint_pixels(ui, placement->origin, viewpoint.center);
    return viewpoint;
}

static void follow(const Ui *ui, World *world, const UiCamera *camera, Object *target,
                   int32_t center[2])
{
    int32_t aim[2];
    viewpoint_pixels(ui, world_placement(world, target)->origin, aim);
    for (int axis = 0; axis < 2; axis++) {
        aim[axis] += camera->offset[axis];
        center[axis] = fixed_clamp(center[axis], aim[axis] - camera->dead_zone[axis],
                                   aim[axis] + camera->dead_zone[axis]);
    }
}

/* A map that is smaller than the view lies in its middle. */
static void confine(const Ui *ui, World *world, const Member *bounds, const int32_t half[2],
                    int32_t center[2])
{
    const UiTileMap *map = ui_state(world, bounds);
    int32_t corner[2];
    viewpoint_pixels(ui, world_placement(world, member_object(world, bounds))->origin, corner);
    for (int axis = 0; axis < 2; axis++) {
        int32_t size = map->cells[axis] * map->sheet.frame_size[axis];
        int32_t margin = fixed_min(half[axis], size / 2);
        int32_t low = corner[axis] - axis * size;
        center[axis] = fixed_clamp(center[axis], low + margin, low + size - margin);
    }
}

void viewpoint_update(const Ui *ui, World *world)
{
    const Member *member = find_camera(world);
    if (member == NULL) {
        return;
    }
    const UiCamera *camera = viewpoint_settings(world, member);
    const Viewpoint viewpoint = viewpoint_find(ui, world);
    int32_t center[2] = {viewpoint.center[0], viewpoint.center[1]};
    Object *target = world_object(world, camera->target);
    const Object *area = world_object(world, camera->bounds);
    const Member *bounds = area != NULL ? world_member(world, area, COMPONENT_TILE_MAP) : NULL;
    if (target != NULL) {
        follow(ui, world, camera, target, center);
    }
    if (bounds != NULL) {
        confine(ui, world, bounds, viewpoint.half, center);
    }
    Object *object = member_object(world, member);
    for (int axis = 0; axis < 2; axis++) {
        if (center[axis] != viewpoint.center[axis]) {
            int64_t place = (int64_t)center[axis] * (axis == 0 ? FIXED_ONE : -FIXED_ONE);
            int32_t shift = fixed_subtract((int32_t)(place / ui->section->pixels_per_metre),
                                           world_placement(world, object)->origin[axis]);
            object->position[axis] = fixed_add(object->position[axis], shift);
            world_changed(world, object, OBJECT_MOVED);
        }
    }
}
