#include "engine/air/air.h"

#include "engine/game.h"
#include "engine/render/render.h"
#include "format/air.h"

bool air_load(Game *game)
{
    const World *world = &game->world;
    bool valid = world_sizes_valid(world, COMPONENT_LIGHT, sizeof(SceneLight), 0) &&
                 world_sizes_valid(world, COMPONENT_RENDERER, sizeof(SceneRenderer), 0);
    WORLD_EACH (world, COMPONENT_RENDERER, 0, member) {
        const SceneRenderer *renderer = member_record(world, member);
        valid = valid && renderer->mesh < world->meshes->meshes.count;
    }
    return valid;
}

void air_update(Game *game)
{
    (void)game;
}

void air_draw(Game *game, const View *view, DrawList *list)
{
    render_world(game->devices->gte, view, &game->world, list);
}
