/* The records of the components that are drawn in 3D, and of those that light them. */
#include "engine/render/lighting.h"
#include "engine/visuals/particles.h"
#include "engine/visuals/shadow.h"
#include "pipeline/animation/cast.h"
#include "pipeline/components/maker.h"
#include "pipeline/visuals/plan.h"
#include "pipeline/visuals/sky.h"

#define COMPLAIN(making, source, ...)                                                              \
    scene_build_complain((making)->scene, (making)->item, (source)->line, __VA_ARGS__)

gboolean make_light(Making *making, const void *source)
{
    const LightSource *light = source;
    const gboolean baked = plan_bakes_light(making->scene, making->item);
    SceneLight record = {(uint8_t)light->kind, (uint8_t)baked, {0}, making_fixed(light->range)};
    for (int i = 0; i < 3; i++) {
        record.color[i] = (uint16_t)making_fixed(light->color[i] * light->intensity);
    }
    guint alike = 0;
    for (guint i = 0; i <= making->index; i++) {
        const SceneItem *item = scene_build_item(making->scene, i);
        const LightSource *other = item->source->components[COMPONENT_LIGHT];
        alike += other != NULL && other->kind == light->kind ? item->copies : 0;
    }
    if (light->kind == LIGHT_DIRECTIONAL && alike > LIMIT_DIRECTIONAL_LIGHTS) {
        return COMPLAIN(making, light, "a scene may have %d directional lights; remove this one",
                        LIMIT_DIRECTIONAL_LIGHTS);
    }
    if (light->kind == LIGHT_POINT && alike > LIMIT_POINT_LIGHTS) {
        return COMPLAIN(making, light,
                        "a scene may have %d point lights, with those in its pools; remove some, "
                        "or lower a pool",
                        LIMIT_POINT_LIGHTS);
    }
    if (light->mode == LIGHT_MODE_BAKED && !baked) {
        return COMPLAIN(making, light,
                        "a light that is spawned cannot be baked; set its mode to \"auto\"");
    }
    making->state_size = sizeof(LightState);
    return making_add(making, &record, sizeof record);
}

/* A colour that leaves a texture as it is at white. */
static uint32_t tint_of(const double color[3])
{
    const double share = TINT_NEUTRAL / 255.0;
    return making_color((const double[3]){color[0] * share, color[1] * share, color[2] * share});
}

static SceneDrawn drawn_of(const double tint[3], bool visible, bool fog, double order_bias)
{
    return (SceneDrawn){tint_of(tint) | (visible ? 0U : DRAWN_HIDDEN) |
                            (fog ? 0U : DRAWN_CLEAR_OF_FOG),
                        making_fixed(order_bias)};
}

/* Returns -1 after reporting an error. */
static int add_level(const Making *making, const RendererSource *renderer, const PlannedMesh *level,
                     const GraphicsMaterial *material)
{
    SceneBuild *build = making->scene;
    g_autoptr(GError) error = NULL;
    int mesh = level->baked;
    if (making->item->source->components[COMPONENT_ANIMATOR] != NULL) {
        mesh = animation_add_mesh(build, making->item, level->path, level->model, material, &error);
    } else if (mesh < 0) {
        mesh = graphics_add_by_recipe(build->graphics, level->path, level->model, material,
                                      &level->recipe, &error);
    }
    if (mesh < 0) {
        COMPLAIN(making, renderer, "%s", error->message);
    }
    return mesh;
}

gboolean make_renderer(Making *making, const void *source)
{
    const RendererSource *renderer = source;
    const PlannedRenderer *planned =
        &((const Plan *)making->scene->workspaces[SECTION_VISUALS])->renderers[making->index];
    if (planned->levels == NULL) {
        return FALSE;
    }
    if ((renderer->scroll_u != 0 || renderer->scroll_v != 0) &&
        making->item->source->components[COMPONENT_ANIMATOR] != NULL) {
        return COMPLAIN(
            making, renderer,
            "the textures of an animated mesh cannot scroll; set scrollU and scrollV to 0");
    }
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(SceneLevel));
    const double farthest = renderer->draw_distance > 0 ? renderer->draw_distance : HUGE_VAL;
    for (guint i = 0; i < planned->levels->len; i++) {
        const PlannedMesh *level = &g_array_index(planned->levels, PlannedMesh, i);
        const int mesh = add_level(making, renderer, level, planned->material);
        if (mesh < 0) {
            return FALSE;
        }
        g_array_append_vals(levels, &(SceneLevel){making_fixed(level->distance), (uint32_t)mesh},
                            level->distance < farthest ? 1 : 0);
    }
    if (renderer->draw_distance > 0) {
        g_array_append_vals(levels, &(SceneLevel){making_fixed(farthest), SCENE_NONE}, 1);
    }
    const SceneLevel *first = (const void *)levels->data;
    const double scroll = ldexp(1, SCROLL_SHIFT) / VISUALS_TICK_RATE;
    const SceneRenderer record = {
        drawn_of(renderer->tint, renderer->visible, renderer->fog, renderer->order_bias),
        (uint16_t)first->mesh,
        (uint16_t)(levels->len - 1),
        {(int16_t)lround(renderer->scroll_u * scroll),
         (int16_t)lround(renderer->scroll_v * scroll)},
    };
    making->state_size = sizeof(Drawn);
    making_add(making, &record, sizeof record);
    return making_add(making, first + 1, record.level_count * sizeof *first);
}

gboolean make_fog(Making *making, const void *source)
{
    const FogSource *fog = source;
    const SceneFog record = {making_color(fog->color), making_fixed(fog->start),
                             making_fixed(fog->end)};
    making->state_size = sizeof record;
    return record.start < record.end
               ? making_add(making, &record, sizeof record)
               : COMPLAIN(making, fog, "Fog.start is not less than end; lower it");
}

/* Takes the model, and keeps it out of the cache, which outlives the editor's changes to a scene.
 * Returns -1 if the texture is broken, which has been reported. */
static int add_dome(Graphics *graphics, Model *model, const char *texture)
{
    g_autoptr(Model) dome = model;
    const GraphicsMaterial material = {{.tint = {1, 1, 1}, .unlit = true}, texture};
    const Recipe plain = {0};
    g_autofree Look *looks =
        graphics_choose_looks(graphics, "the sky", dome, &material, &plain, NULL);
    return looks != NULL
               ? graphics_add_compiled(graphics, "the sky", compile_mesh(dome, looks, &plain))
               : -1;
}

gboolean make_sky(Making *making, const void *source)
{
    const SkySource *sky = source;
    Graphics *graphics = making->scene->graphics;
    if (sky->picture_bottom >= sky->picture_top) {
        return COMPLAIN(making, sky, "Sky.pictureBottom is not less than pictureTop; lower it");
    }
    const int gradient = add_dome(graphics, sky_gradient(sky), NULL);
    const int panorama = sky->picture != NULL
                             ? add_dome(graphics, sky_panorama(sky), sky->picture->path)
                             : SCENE_NONE;
    return panorama >= 0 &&
           making_add(making, &(SceneSky){{(uint16_t)panorama, (uint16_t)gradient}},
                      sizeof(SceneSky));
}

/* `asset` may be NULL. Returns FALSE after an error. */
static gboolean make_sheet(const Making *making, int line, const Asset *asset,
                           const SheetSource *source, int blend, SceneSheet *sheet)
{
    SceneBuild *build = making->scene;
    const Picture *picture = asset != NULL ? project_content(build->project, asset)->picture : NULL;
    const int cells = source->columns * source->rows;
    if (asset != NULL && picture == NULL) {
        return FALSE;
    }
    if (source->frames > cells) {
        return scene_build_complain(
            build, making->item, line,
            "%d columns and %d rows do not hold %d frames; lower \"frames\"", source->columns,
            source->rows, source->frames);
    }
    if (picture != NULL &&
        ((guint)source->columns > picture->width || (guint)source->rows > picture->height)) {
        return scene_build_complain(
            build, making->item, line,
            "%s has %u x %u texels, too few for %d columns and %d rows; lower them", asset->path,
            picture->width, picture->height, source->columns, source->rows);
    }
    if (asset != NULL) {
        scene_build_hold(build, FILE_TEXTURES, asset);
    }
    *sheet = (SceneSheet){(uint16_t)graphics_add_card(build->graphics,
                                                      asset != NULL ? asset->path : NULL, picture,
                                                      (Blend)blend),
                          (uint8_t)source->columns, (uint8_t)source->rows,
                          (uint32_t)(source->frames > 0 ? source->frames : cells)};
    return TRUE;
}

gboolean make_billboard(Making *making, const void *source)
{
    const BillboardSource *billboard = source;
    SceneBillboard record = {
        .drawn =
            drawn_of(billboard->tint, billboard->visible, billboard->fog, billboard->order_bias),
        .height = making_fixed(billboard->height),
        .standing = billboard->standing,
    };
    if (billboard->picture == NULL ||
        !make_sheet(making, billboard->line, billboard->picture, &billboard->sheet,
                    billboard->blend, &record.sheet)) {
        return FALSE;
    }
    const guint last = record.sheet.frames - 1;
    if ((guint)billboard->frame > last) {
        return COMPLAIN(making, billboard,
                        "Billboard.frame is %d, and the sheet's frames are 0 to %u; lower it",
                        billboard->frame, last);
    }
    const Picture *picture = project_content(making->scene->project, billboard->picture)->picture;
    const double shape =
        (double)picture->width * record.sheet.rows / (picture->height * record.sheet.columns);
    record.width =
        making_fixed(billboard->width > 0 ? billboard->width : billboard->height * shape);
    record.clip = (SceneClip){0, (uint16_t)last, (uint16_t)billboard->frame, billboard->loop,
                              sheet_rate(making_fixed(billboard->fps))};
    making->state_size = sizeof(BillboardState);
    return making_add(making, &record, sizeof record);
}

gboolean make_particles(Making *making, const void *source)
{
    const ParticlesSource *particles = source;
    uint32_t (*const color_of)(const double[3]) =
        particles->picture != NULL ? tint_of : making_color;
    SceneParticles record = {
        .limit = (uint16_t)particles->limit,
        .burst = (uint16_t)particles->burst,
        .rate = making_fixed(particles->rate),
        .life = making_fixed(particles->life),
        .speed = making_fixed(particles->speed),
        .gravity = making_fixed(particles->gravity),
        .drag = making_fixed(particles->drag),
        .variation = making_fixed(particles->variation),
        .cap = making_fixed(1 - cos(particles->spread * G_PI / 180)),
        .area = {making_fixed(particles->area[0]), making_fixed(particles->area[1]),
                 making_fixed(particles->area[2])},
        .sizes = {making_fixed(particles->size), making_fixed(particles->end_size)},
        .colors = {color_of(particles->color), color_of(particles->end_color)},
        .order_bias = making_fixed(particles->order_bias),
    };
    const double needed = MAX(particles->burst, floor(particles->rate * particles->life *
                                                      (1 - particles->variation / 2)));
    if (needed > particles->limit) {
        report_warning(making->scene->report,
                       "%s:%d: object \"%s\": about %.0f particles would live at once, over its "
                       "limit of %d, so some end early; raise \"limit\"",
                       making->item->file->path, particles->line, making->item->source->name,
                       needed, particles->limit);
    }
    making->state_size = particles_state_size(record.limit);
    return make_sheet(making, particles->line, particles->picture, &particles->sheet,
                      particles->blend, &record.sheet) &&
           making_add(making, &record, sizeof record);
}

gboolean make_shadow(Making *making, const void *source)
{
    const ShadowSource *shadow = source;
    making->state_size = sizeof(ShadowState);
    return making_add(making,
                      &(SceneShadow){making_fixed(shadow->radius), making_fixed(shadow->reach)},
                      sizeof(SceneShadow));
}

static void prepare(SceneBuild *build)
{
    build->workspaces[SECTION_VISUALS] = plan_new(build);
}

static void finish(SceneBuild *build)
{
    plan_free(g_steal_pointer(&build->workspaces[SECTION_VISUALS]));
    if (build->graphics_files != NULL) {
        const GArray *cards = build->graphics_files->cards;
        build->sections[SECTION_VISUALS] =
            g_bytes_new(cards->data, cards->len * sizeof(CardPicture));
    }
    guint drawn = 0;
    guint components = 0;
    for (guint i = 0; i < build->items->len; i++) {
        const SceneItem *item = scene_build_item(build, i);
        for (int kind = 0; kind < COMPONENT_COUNT; kind++) {
            const guint count = item->source->components[kind] != NULL ? item->copies : 0;
            components += count;
            drawn += kind == COMPONENT_RENDERER || kind == COMPONENT_BILLBOARD ? count : 0;
        }
    }
    build->state_sizes[SECTION_VISUALS] = drawn_scene_size(drawn, components);
}

const Stage visuals_stage = {prepare, finish};
