#include "pipeline/visuals/plan.h"

#include "pipeline/light/bake.h"
#include "project/library.h"

enum {
    /* About as many as main RAM holds beside the default budgets. */
    MOST_BAKED_TRIANGLES = 22000,
    /* Under live point lights, edges are cut to this part of the shortest range, but a mesh into no
     * more than so many steps. One that is less than a step across is lit as a whole. */
    STEPS_IN_RANGE = 3,
    MOST_LAMP_STEPS = 16,
};

static const double OCCLUSION_REACH = 2; /* metres */

gboolean plan_bakes_light(const SceneBuild *build, const SceneItem *item)
{
    const LightSource *light = item->source->components[COMPONENT_LIGHT];
    if (item->spawned || light->mode != LIGHT_MODE_AUTO) {
        return !item->spawned && light->mode == LIGHT_MODE_BAKED;
    }
    gboolean scripted = FALSE;
    for (const SceneItem *above = item; above != NULL && !above->pinned;
         above = above->parent != SCENE_NONE ? scene_build_item(build, above->parent) : NULL) {
        const void *const *components = above->source->components;
        scripted |=
            components[COMPONENT_SCRIPT] != NULL || components[COMPONENT_FOLLOW_CAMERA] != NULL;
    }
    return !item->hidden && !scripted;
}

static Frame frame_of(const Placement *placement)
{
    Frame frame;
    for (int row = 0; row < 3; row++) {
        frame.origin.axis[row] = (double)placement->origin[row] / FIXED_ONE;
        for (int axis = 0; axis < 3; axis++) {
            frame.axes[axis].axis[row] = (double)placement->basis[row][axis] / WIDE_ONE;
        }
    }
    return frame;
}

typedef struct Lights {
    GArray *baked; /* Luminaire */
    gboolean live;
    double ranges[2]; /* the shortest of all point lights, and of the live ones */
} Lights;

static Lights gather_lights(const SceneBuild *build)
{
    Lights lights = {g_array_new(FALSE, FALSE, sizeof(Luminaire)), FALSE, {HUGE_VAL, HUGE_VAL}};
    for (guint i = 0; i < build->items->len; i++) {
        const SceneItem *item = scene_build_item(build, i);
        const LightSource *light = item->source->components[COMPONENT_LIGHT];
        if (light == NULL) {
            continue;
        }
        const gboolean point = light->kind == LIGHT_POINT;
        const gboolean baked = plan_bakes_light(build, item);
        const Frame frame = frame_of(&item->placement);
        const Luminaire lamp = {(LightKind)light->kind,
                                triple_scale(triple_from_doubles(light->color), light->intensity),
                                point ? frame.origin : triple_unit(frame.axes[2]),
                                point ? light->range : OCCLUSION_REACH, light->shadows};
        g_array_append_vals(lights.baked, &lamp, baked ? 1 : 0);
        lights.live |= !baked;
        for (int set = 0; point && set <= !baked; set++) {
            lights.ranges[set] = MIN(lights.ranges[set], light->range);
        }
    }
    return lights;
}

static void choose_lamp_steps(const SceneItem *item, PlannedMesh *level, double range)
{
    const Frame frame = frame_of(&item->placement);
    const Bounds bounds = range < HUGE_VAL ? model_bounds(level->model) : (Bounds){0};
    double size = 0;
    for (int axis = 0; axis < 3; axis++) {
        size = MAX(size, (bounds.high.axis[axis] - bounds.low.axis[axis]) *
                             triple_length(frame.axes[axis]));
    }
    const double step = MAX(range / STEPS_IN_RANGE, size / MOST_LAMP_STEPS);
    for (int axis = 0; axis < 3; axis++) {
        /* Rounded, so that objects of nearly the same scale share a mesh. */
        const double own = step / MAX(triple_length(frame.axes[axis]), 1e-3);
        level->recipe.lamp_steps[axis] = size > step ? exp2(ceil(2 * log2(own)) / 2) : 0;
    }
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

static gboolean take_model(SceneBuild *build, const Asset *asset, PlannedMesh *level)
{
    level->path = asset->path;
    level->model = project_content(build->project, asset)->model;
    scene_build_hold(build, FILE_MESHES, asset);
    if (level->model != NULL && model_triangle_count(level->model) > SCENE_MOST_MODEL_TRIANGLES) {
        report_error(
            build->report,
            "%s: it has %zu triangles, over the limit of %d for a model in a scene, and "
            "far more than RAM holds; set \"triangles\" to a few thousand in its .meta file",
            asset->path, model_triangle_count(level->model), SCENE_MOST_MODEL_TRIANGLES);
        return FALSE;
    }
    return level->model != NULL;
}

static GArray *list_levels(SceneBuild *build, const SceneItem *item, const RendererSource *renderer)
{
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(PlannedMesh));
    PlannedMesh level = {.recipe.scrolls = {renderer->scroll_u != 0, renderer->scroll_v != 0},
                         .baked = -1};
    if (renderer->mesh == NULL || !take_model(build, renderer->mesh, &level)) {
        return NULL;
    }
    g_array_append_val(levels, level);
    const LodSource *lods = renderer->lods.items;
    for (const LodSource *lod = lods; lod != NULL && lod < lods + renderer->lods.count; lod++) {
        if (lod->distance <= level.distance) {
            scene_build_complain(build, item, lod->line,
                                 "MeshRenderer.lods: the distance %g is not more than %g; list the "
                                 "levels from near to far",
                                 lod->distance, level.distance);
            return NULL;
        }
        level.distance = lod->distance;
        if (lod->mesh == NULL) {
            const double triangles = ceil((double)model_triangle_count(level.model) * lod->detail);
            level.model = graphics_simplify(build->graphics, level.model, (guint)triangles);
        } else if (!take_model(build, lod->mesh, &level)) {
            return NULL;
        }
        g_array_append_val(levels, level);
    }
    return g_steal_pointer(&levels);
}

static gboolean is_still(const SceneItem *item, const PlannedRenderer *planned)
{
    return planned->levels != NULL && item->pinned &&
           item->source->components[COMPONENT_ANIMATOR] == NULL;
}

static gboolean wants_baking(const SceneItem *item, const PlannedRenderer *planned)
{
    return is_still(item, planned) &&
           ((const RendererSource *)item->source->components[COMPONENT_RENDERER])->bake;
}

typedef struct Usage {
    const PlannedMesh *mesh;
    gsize copies, triangles;
} Usage;

static int compare_most_copied(const void *a, const void *b)
{
    const Usage *first = a;
    const Usage *second = b;
    const gsize spares[] = {first->triangles - first->triangles / first->copies,
                            second->triangles - second->triangles / second->copies};
    return (spares[0] < spares[1]) - (spares[0] > spares[1]);
}

/* Each baked object has a mesh of its own. Returns the set of the models that must share one. */
static GHashTable *choose_shared(const SceneBuild *build, const Plan *plan)
{
    g_autoptr(GArray) usages = g_array_new(FALSE, FALSE, sizeof(Usage));
    gsize total = 0;
    for (guint i = 0; i < plan->count; i++) {
        const GArray *levels = plan->renderers[i].levels;
        if (!wants_baking(scene_build_item(build, i), &plan->renderers[i])) {
            continue;
        }
        const PlannedMesh *mesh = (const void *)levels->data;
        guint at = 0;
        while (at < usages->len && g_array_index(usages, Usage, at).mesh->model != mesh->model) {
            at++;
        }
        g_array_append_vals(usages, &(Usage){mesh, 0, 0}, at == usages->len ? 1 : 0);
        Usage *usage = &g_array_index(usages, Usage, at);
        usage->copies++;
        for (guint level = 0; level < levels->len; level++) {
            usage->triangles += model_triangle_count(mesh[level].model);
            total += model_triangle_count(mesh[level].model);
        }
    }
    g_array_sort(usages, compare_most_copied);
    GHashTable *shared = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < usages->len && total > MOST_BAKED_TRIANGLES; i++) {
        const Usage *usage = &g_array_index(usages, Usage, i);
        if (usage->copies > 1) {
            report_warning(build->report,
                           "%s:1: the %zu static objects that show %s are lit live, since baking "
                           "the scene would take %zu triangles and RAM holds about %d; set "
                           "\"bake\" to false on those that can do without",
                           build->asset->path, usage->copies, usage->mesh->path, total,
                           MOST_BAKED_TRIANGLES);
            g_hash_table_add(shared, (void *)usage->mesh->model);
            total -= usage->triangles;
        }
    }
    return shared;
}

/* Whatever fails here is compiled again by its maker, which reports it. */
static void add_to_bake(SceneBuild *build, const SceneItem *item, const PlannedRenderer *planned,
                        gboolean receives, const Lights *lights, GArray *objects, GPtrArray *owners)
{
    const RendererSource *renderer = item->source->components[COMPONENT_RENDERER];
    for (guint i = 0; i < (receives ? planned->levels->len : 1); i++) {
        PlannedMesh *level = &g_array_index(planned->levels, PlannedMesh, i);
        PlannedMesh baked = *level;
        choose_lamp_steps(item, &baked, lights->ranges[1]);
        const BakeObject object = {
            .model = level->model,
            .looks = graphics_choose_looks(build->graphics, level->path, level->model,
                                           planned->material, &baked.recipe, NULL),
            .recipe = baked.recipe,
            .frame = frame_of(&item->placement),
            .detail = renderer->bake_detail,
            .distant = i > 0,
            .receives = receives,
            .casts = renderer->cast_shadows && renderer->visible && !item->hidden,
        };
        if (object.looks != NULL) {
            g_array_append_val(objects, object);
            g_ptr_array_add(owners, level);
        }
    }
}

static void bake_scene(SceneBuild *build, const Plan *plan, const Lights *lights)
{
    g_autoptr(GHashTable) shared = choose_shared(build, plan);
    g_autoptr(GArray) objects = g_array_new(FALSE, FALSE, sizeof(BakeObject));
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    gboolean wanted = FALSE;
    for (guint i = 0; i < plan->count; i++) {
        const SceneItem *item = scene_build_item(build, i);
        const PlannedRenderer *planned = &plan->renderers[i];
        if (is_still(item, planned)) {
            const gboolean receives =
                wants_baking(item, planned) &&
                !g_hash_table_contains(shared,
                                       g_array_index(planned->levels, PlannedMesh, 0).model);
            add_to_bake(build, item, planned, receives, lights, objects, owners);
            wanted |= receives;
        }
    }
    const Bake bake = {(void *)objects->data, objects->len, lights->baked, lights->live};
    if (wanted) {
        g_autofree char *name = g_build_filename("Light", build->asset->guid, NULL);
        g_autofree char *path = library_path(build->project->assets->folder, name);
        bake_run_cached(&bake, path);
    }
    for (guint i = 0; i < bake.count; i++) {
        PlannedMesh *level = owners->pdata[i];
        if (bake.objects[i].baked != NULL) {
            level->baked =
                graphics_add_compiled(build->graphics, level->path, bake.objects[i].baked);
        }
        g_free(bake.objects[i].looks);
    }
}

Plan *plan_new(SceneBuild *build)
{
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){g_new0(PlannedRenderer, build->items->len), build->items->len};
    const Lights lights = gather_lights(build);
    for (guint i = 0; i < plan->count; i++) {
        const SceneItem *item = scene_build_item(build, i);
        const RendererSource *renderer = item->source->components[COMPONENT_RENDERER];
        PlannedRenderer *planned = &plan->renderers[i];
        if (renderer == NULL ||
            (renderer->material != NULL &&
             !find_material(build, renderer->material, &planned->own_material))) {
            continue;
        }
        planned->material = renderer->material != NULL ? &planned->own_material : NULL;
        planned->levels = list_levels(build, item, renderer);
        for (guint j = 0; planned->levels != NULL && j < planned->levels->len; j++) {
            choose_lamp_steps(item, &g_array_index(planned->levels, PlannedMesh, j),
                              lights.ranges[0]);
        }
    }
    if (lights.baked->len > 0 && !build->project->unbaked) {
        bake_scene(build, plan, &lights);
    }
    g_array_unref(lights.baked);
    return plan;
}

void plan_free(Plan *plan)
{
    for (guint i = 0; i < plan->count; i++) {
        g_clear_pointer(&plan->renderers[i].levels, g_array_unref);
    }
    g_free(plan->renderers);
    g_free(plan);
}
