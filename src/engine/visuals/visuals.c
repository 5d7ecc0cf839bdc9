#include "engine/visuals/visuals.h"

#include "engine/game.h"
#include "engine/render/card.h"
#include "engine/render/lighting.h"
#include "engine/render/render.h"
#include "engine/visuals/particles.h"
#include "engine/visuals/shadow.h"

static bool renderer_valid(const World *world, const Member *member)
{
    const SceneRenderer *renderer = member_record(world, member);
    const uint32_t count = world->meshes->meshes.count;
    bool valid =
        renderer->mesh < count && member_header(world, member)->size >=
                                      sizeof *renderer + renderer->level_count * sizeof(SceneLevel);
    for (uint32_t i = 0; valid && i < renderer->level_count; i++) {
        valid = renderer->levels[i].mesh < count || renderer->levels[i].mesh == SCENE_NONE;
    }
    return valid;
}

static bool light_valid(const World *world, const Member *member)
{
    return ((const SceneLight *)member_record(world, member))->range > 0;
}

static bool fog_valid(const World *world, const Member *member)
{
    const SceneFog *fog = member_record(world, member);
    return fog->color >> 24 == 0 && fog->start >= 0 && fog->start < fog->end;
}

static bool sky_valid(const World *world, const Member *member)
{
    const SceneSky *sky = member_record(world, member);
    const uint32_t count = world->meshes->meshes.count;
    return (sky->meshes[0] < count || sky->meshes[0] == SCENE_NONE) && sky->meshes[1] < count;
}

static bool sheet_valid(const World *world, const SceneSheet *sheet)
{
    uint32_t size = 0;
    world_section(world, SECTION_VISUALS, &size);
    return sheet->picture < size / sizeof(CardPicture) && sheet->columns > 0 && sheet->rows > 0 &&
           material_valid(&card_picture(world, sheet)->material);
}

static bool billboard_valid(const World *world, const Member *member)
{
    return sheet_valid(world, &((const SceneBillboard *)member_record(world, member))->sheet);
}

static bool particles_valid(const World *world, const Member *member)
{
    const SceneParticles *particles = member_record(world, member);
    return sheet_valid(world, &particles->sheet) && particles->limit > 0 && particles->life > 0 &&
           member_header(world, member)->state_size >= particles_state_size(particles->limit);
}

static bool shadow_valid(const World *world, const Member *member)
{
    return ((const SceneShadow *)member_record(world, member))->reach > 0;
}

bool visuals_load(Game *game)
{
    static const struct {
        uint8_t kind, record_size, state_size;
        bool (*valid)(const World *world, const Member *member);
    } checks[] = {
        {COMPONENT_RENDERER, sizeof(SceneRenderer), sizeof(Drawn), renderer_valid},
        {COMPONENT_BILLBOARD, sizeof(SceneBillboard), sizeof(BillboardState), billboard_valid},
        {COMPONENT_LIGHT, sizeof(SceneLight), sizeof(LightState), light_valid},
        {COMPONENT_FOG, sizeof(SceneFog), sizeof(SceneFog), fog_valid},
        {COMPONENT_SKY, sizeof(SceneSky), 0, sky_valid},
        {COMPONENT_PARTICLES, sizeof(SceneParticles), 0, particles_valid},
        {COMPONENT_SHADOW, sizeof(SceneShadow), sizeof(ShadowState), shadow_valid},
    };
    World *world = &game->world;
    uint32_t drawn = 0;
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
        if (!world_sizes_valid(world, checks[i].kind, checks[i].record_size,
                               checks[i].state_size)) {
            return false;
        }
        WORLD_EACH (world, checks[i].kind, 0, member) {
            drawn += member->kind == COMPONENT_RENDERER || member->kind == COMPONENT_BILLBOARD;
            if (!checks[i].valid(world, member)) {
                return false;
            }
        }
    }
    if (world->scene->state_sizes[SECTION_VISUALS] <
        drawn_scene_size(drawn, (uint32_t)scene_file_totals(world->scene).components)) {
        return false;
    }
    RenderScene *scene = drawn_scene(world);
    if (scene->real_clock == 0) {
        /* A scene that was left in a fade gives way to one that fades in. */
        game->fade.goal = 0;
    }
    /* After a live reload, meshes may have other sizes. */
    scene->count = 0;
    drawn_index(world);
    return true;
}

int32_t visuals_ticks(const Game *game)
{
    return game_frame_length(game, VISUALS_TICK_RATE);
}

void visuals_update(Game *game)
{
    World *world = &game->world;
    RenderScene *scene = drawn_scene(world);
    Fade *fade = &game->fade;
    const int32_t ticks = visuals_ticks(game);
    scene->real_clock += (uint32_t)ticks;
    scene->clock += world->paused ? 0 : (uint32_t)ticks;
    fade->share = fixed_clamp(fade->goal, fade->share - fade->step, fade->share + fade->step);
    particles_update(world, ticks);
}

/* The GPU cannot mix by a share, so it takes away what the colour lacks, and adds what it has. */
static void draw_fade(const Fade *fade, const View *view, DrawList *list)
{
    const uint32_t share = (uint32_t)fade->share >> (WIDE_SHIFT - VEIL_SHIFT);
    /* Some of what it has is taken away too, or the picture would only grow brighter. */
    const uint32_t colors[] = {pen_mix(0, fade->color, share),
                               pen_mix(0, pen_mix(~fade->color, 0xFFFFFF, share), share)};
    for (int i = 0; i < 2; i++) {
        uint32_t *word = colors[i] != 0 ? display_add(list, 0, 4) : NULL;
        if (word != NULL) {
            word[0] = pen_draw_mode(i == 0 ? PAGE_BLEND_ADD : PAGE_BLEND_SUBTRACT);
            word[1] = GP0_RECTANGLE | GP0_BLENDED | colors[i];
            word[2] = 0;
            word[3] = matrix_pair(2 * view->half_width, SCREEN_HEIGHT);
        }
    }
}

void visuals_draw_world(Gte *gte, const View *view, World *world, DrawList *list)
{
    Pieces pieces;
    const Easel easel = render_begin(gte, view, world, list, &pieces);
    render_world(&easel);
    shadow_draw_all(&easel);
    particles_draw_all(&easel);
    pieces_draw(&easel);
    render_sky(&easel);
}

void visuals_draw(Game *game, const View *view, DrawList *list)
{
    draw_fade(&game->fade, view, list);
    visuals_draw_world(game->devices->gte, view, &game->world, list);
}
