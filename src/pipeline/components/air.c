#include "format/air.h"
#include "format/limits.h"
#include "pipeline/animation/cast.h"
#include "pipeline/components/maker.h"

gboolean make_light(Making *making, const void *source)
{
    const LightSource *light = source;
    SceneLight record = {.kind = (uint16_t)light->kind};
    for (int i = 0; i < 3; i++) {
        record.color[i] = (uint16_t)making_fixed(light->color[i] * light->intensity);
    }
    guint directional = 0;
    for (guint i = 0; i <= making->index; i++) {
        const SceneItem *item = scene_build_item(making->scene, i);
        const LightSource *other = item->source->components[COMPONENT_LIGHT];
        directional += other != NULL && other->kind == LIGHT_DIRECTIONAL ? item->copies : 0;
    }
    if (light->kind == LIGHT_DIRECTIONAL && directional > LIMIT_DIRECTIONAL_LIGHTS) {
        return scene_build_complain(making->scene, making->item, light->line,
                                    "a scene may have %d directional lights; remove this one",
                                    LIMIT_DIRECTIONAL_LIGHTS);
    }
    return making_add(making, &record, sizeof record);
}

/* Returns FALSE if the material or its texture is broken, which has been reported. */
static gboolean find_material(SceneBuild *build, const Asset *asset, GraphicsMaterial *material)
{
    const MaterialSource plain = {.texture = asset, .style = {.tint = {1, 1, 1}}};
    const MaterialSource *source = &plain;
    if (asset->kind == ASSET_MATERIAL) {
        source = project_content(build->project, asset)->material;
        scene_build_hold(build, FILE_MATERIALS, asset);
    }
    if (source == NULL) {
        return FALSE;
    }
    const Asset *texture = source->texture;
    *material = (GraphicsMaterial){source->style, texture != NULL ? texture->path : NULL};
    return texture == NULL || project_content(build->project, texture)->picture != NULL;
}

gboolean make_renderer(Making *making, const void *source)
{
    SceneBuild *build = making->scene;
    const RendererSource *renderer = source;
    if (renderer->mesh == NULL) {
        return FALSE;
    }
    const Model *model = project_content(build->project, renderer->mesh)->model;
    GraphicsMaterial material;
    if (model == NULL ||
        (renderer->material != NULL && !find_material(build, renderer->material, &material))) {
        return FALSE;
    }
    scene_build_hold(build, FILE_MESHES, renderer->mesh);
    g_autoptr(GError) error = NULL;
    const char *path = renderer->mesh->path;
    const GraphicsMaterial *chosen = renderer->material != NULL ? &material : NULL;
    int mesh = making->item->source->components[COMPONENT_ANIMATOR] != NULL
                   ? animation_add_mesh(build, making->item, path, model, chosen, &error)
                   : graphics_add_mesh(build->graphics, path, model, chosen, &error);
    making_add(making, &(SceneRenderer){(uint32_t)mesh}, sizeof(SceneRenderer));
    return mesh >= 0 ||
           scene_build_complain(making->scene, making->item, renderer->line, "%s", error->message);
}

gboolean make_fog(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

gboolean make_sky(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

gboolean make_billboard(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

gboolean make_particles(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

gboolean make_shadow(Making *making, const void *source)
{
    (void)making;
    (void)source;
    return FALSE;
}

const Stage air_stage = {NULL, NULL};
