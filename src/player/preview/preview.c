#include "player/preview/preview.h"

#include <string.h>

#include "engine/game.h"
#include "engine/ui/parts.h"
#include "pipeline/scene_build.h"
#include "pipeline/ui/tile_objects.h"
#include "project/builtin.h"

/* Nothing of these is drawn, and some take long to compile. */
#define UNSEEN                                                                                     \
    (PREVIEW_BIT(COMPONENT_SCRIPT) | PREVIEW_BIT(COMPONENT_AUDIO_SOURCE) |                         \
     PREVIEW_BIT(COMPONENT_COLLIDER) | PREVIEW_BIT(COMPONENT_CHARACTER) |                          \
     PREVIEW_BIT(COMPONENT_FOLLOW_CAMERA))
/* Picking and outlines know a model only at rest. */
#define POSING (PREVIEW_BIT(COMPONENT_ANIMATOR) | PREVIEW_BIT(COMPONENT_ATTACHMENT))
#define WITHOUT_PICTURES                                                                           \
    (PREVIEW_BIT(COMPONENT_CAMERA) | PREVIEW_BIT(COMPONENT_RENDERER) |                             \
     PREVIEW_BIT(COMPONENT_LIGHT) | PREVIEW_BIT(COMPONENT_FOG))

/* A Member reaches its record by 16 bits of words. */
enum { RECORDS_REACH = 4 << 16 };

enum { STUDIO_LIGHTS = 2 };

typedef struct Gathering {
    Preview *preview;
    bool as_played;
    GArray *parts;
    GPtrArray *sources; /* the ObjectSource of each */
} Gathering;

static bool has_picture(const Project *project, const Asset *picture)
{
    return picture != NULL && project_content(project, picture)->picture != NULL;
}

static bool can_be_painted(const Project *project, const Model *model, const Asset *material)
{
    if (material != NULL) {
        const MaterialSource *source = project_content(project, material)->material;
        return source != NULL ? source->texture == NULL || has_picture(project, source->texture)
                              : has_picture(project, material);
    }
    bool whole = true;
    for (guint i = 0; i < model->part_count; i++) {
        const char *path = model_part_outside_texture(&model->parts[i]);
        whole &= path == NULL ||
                 has_picture(project, g_hash_table_lookup(project->assets->by_path, path));
    }
    return whole;
}

static const Model *mend_renderer(const Stock *stock, RendererSource *renderer)
{
    const Project *project = stock->project;
    const Model *own =
        renderer->mesh != NULL ? project_content(project, renderer->mesh)->model : NULL;
    if (own == NULL || model_triangle_count(own) > SCENE_MOST_MODEL_TRIANGLES) {
        renderer->mesh = project->assets->builtins->pdata[BUILTIN_CUBE];
        renderer->material = stock->broken;
    }
    const Model *model = project_content(project, renderer->mesh)->model;
    if (!can_be_painted(project, model, renderer->material)) {
        renderer->material = stock->broken;
    }
    return model;
}

/* The editor looks from farther away than the game does, and must show things where they are. */
static void ignore_camera(const ObjectSource *source)
{
    RendererSource *renderer = (RendererSource *)source->components[COMPONENT_RENDERER];
    SpriteSource *sprite = (SpriteSource *)source->components[COMPONENT_SPRITE];
    TileMapSource *map = (TileMapSource *)source->components[COMPONENT_TILE_MAP];
    if (renderer != NULL) {
        renderer->draw_distance = 0;
        renderer->lods.count = 0;
    }
    if (sprite != NULL) {
        sprite->layer.parallax_x = sprite->layer.parallax_y = 1;
    }
    if (map != NULL) {
        map->layer.parallax_x = map->layer.parallax_y = 1;
    }
}

/* With no file there are no lines, so an object's is free to hold its number: -1, -2 and so on. */
static void number_objects(const FieldList *objects, int *count)
{
    for (guint i = 0; i < objects->count; i++) {
        ObjectSource *source = (ObjectSource *)objects->items + i;
        source->line = -++*count;
        number_objects(&source->children, count);
    }
}

static void gather(const Gathering *gathering, FieldList *objects, int parent, int depth)
{
    GArray *parts = gathering->parts;
    for (guint i = 0; i < objects->count; i++) {
        if (depth == LIMIT_HIERARCHY_DEPTH || parts->len == PREVIEW_MOST_PARTS) {
            objects->count = i;
            return;
        }
        ObjectSource *source = (ObjectSource *)objects->items + i;
        PreviewPart part = {
            .object = source->line < 0 ? -source->line - 1
                                       : g_array_index(parts, PreviewPart, parent).object,
            .parent = parent,
            .hidden = !source->active ||
                      (parent != PREVIEW_NONE && g_array_index(parts, PreviewPart, parent).hidden),
            .transform = transform_of(source),
        };
        if (source->line < 0) {
            g_array_index(gathering->preview->object_parts, int, part.object) = (int)parts->len;
        }
        if (!gathering->as_played) {
            ignore_camera(source);
        }
        memcpy(part.components, source->components, sizeof part.components);
        if (source->components[COMPONENT_RENDERER] != NULL) {
            part.model = mend_renderer(gathering->preview->stock,
                                       (RendererSource *)source->components[COMPONENT_RENDERER]);
        }
        int index = (int)parts->len;
        g_array_append_val(parts, part);
        g_ptr_array_add(gathering->sources, source);
        gather(gathering, &source->children, index, depth + 1);
        g_array_index(parts, PreviewPart, index).end = (int)parts->len;
    }
}

static void measure_models(Preview *preview)
{
    g_autoptr(GHashTable) measured = g_hash_table_new(NULL, NULL);
    for (PreviewPart *part = preview->parts; part < preview->parts + preview->count; part++) {
        const PreviewPart *alike = g_hash_table_lookup(measured, part->model);
        if (part->model != NULL) {
            part->bounds = alike != NULL ? alike->bounds : model_bounds(part->model);
            g_hash_table_insert(measured, (void *)part->model, part);
        }
    }
}

static void place_parts(Preview *preview, int first, int end)
{
    for (PreviewPart *part = preview->parts + first; part < preview->parts + end; part++) {
        part->pose = transform_pose(&part->transform);
        if (part->parent != PREVIEW_NONE) {
            part->pose = pose_compose(preview->parts[part->parent].pose, part->pose);
        }
    }
}

static void leave_out_of(ObjectSource *source, guint32 components)
{
    for (int kind = 0; kind < COMPONENT_COUNT; kind++) {
        source->components[kind] = components >> kind & 1 ? NULL : source->components[kind];
    }
}

static void leave_out(const GPtrArray *sources, guint32 components)
{
    for (guint i = 0; i < sources->len; i++) {
        leave_out_of(sources->pdata[i], components);
    }
}

/* Leaves what needs no VRAM, and little of the file of objects. */
static void strip(const Stock *stock, const GPtrArray *sources)
{
    leave_out(sources, ~WITHOUT_PICTURES);
    for (guint i = 0; i < sources->len; i++) {
        ObjectSource *source = sources->pdata[i];
        RendererSource *renderer = (RendererSource *)source->components[COMPONENT_RENDERER];
        source->name = "";
        source->tags.count = 0;
        if (renderer != NULL && renderer->material != stock->broken) {
            renderer->material = stock->plain;
        }
    }
}

/* The engine poses meshes where they lie, so the files become this preview's own. */
static const void *own_file(Preview *preview, FileKind kind)
{
    gsize size = 0;
    void *data = g_bytes_unref_to_data(preview->files[kind], &size);
    preview->files[kind] = g_bytes_new_take(data, size);
    return data;
}

/* Returns whether the engine's own checks pass. */
static bool start_world(Preview *preview)
{
    Game *game = preview->game = g_new0(Game, 1);
    World *world = &game->world;
    world->scene = own_file(preview, FILE_OBJECTS);
    world->meshes = own_file(preview, FILE_MESHES);
    world->materials = own_file(preview, FILE_MATERIALS);
    world_start(world, document_allocate(preview->document, world_size(world->scene)));
    game->settings.frame_vblanks = 2;
    game->settings.screen_width = (uint32_t)preview->stock->project->settings->screen_width;
    game->display.width = game->settings.screen_width;
    return animation_load(game) && visuals_load(game) && ui_load(game);
}

static void forget_world(Preview *preview)
{
    for (int kind = 0; kind < FILE_KIND_COUNT; kind++) {
        g_clear_pointer(&preview->files[kind], g_bytes_unref);
    }
    g_clear_pointer(&preview->game, g_free);
}

/* Returns false if the engine cannot draw what came of it. There is no game if that is too large.
 */
static bool compile(Preview *preview, const SceneSource *source, bool baked)
{
    static char name[] = "Preview";
    forget_world(preview);
    const Asset asset = {.path = name, .stem = name, .kind = ASSET_SCENE};
    Project project = *preview->stock->project;
    project.unbaked = !baked;
    g_autoptr(Report) report = report_new(NULL, NULL);
    SceneBuild *build = scene_build_from(&project, &asset, source, preview->stock->cache, report);
    const SceneFile *file = g_bytes_get_data(build->files[FILE_OBJECTS], NULL);
    bool whole = build->files[FILE_MESHES] != NULL && file->objects.offset <= RECORDS_REACH &&
                 scene_file_totals(file).components < SCENE_NONE;
    for (int kind = 0; kind < FILE_KIND_COUNT && whole; kind++) {
        preview->files[kind] = g_steal_pointer(&build->files[kind]);
    }
    scene_build_free(build);
    return whole && start_world(preview);
}

/* A component that has an error gets no record, and yet the scene's tables count it. */
static void leave_out_refused(const World *world, const GPtrArray *sources)
{
    for (guint i = 0; i < sources->len; i++) {
        /* A light that is only baked has none either. */
        guint32 kept = world->objects[i].components | PREVIEW_BIT(COMPONENT_LIGHT);
        leave_out_of(sources->pdata[i], ~kept);
    }
}

/* Leaves out more and more, until the rest can be drawn. */
static void compile_what_can_be(Preview *preview, const SceneSource *source,
                                const GPtrArray *sources, bool baked)
{
    if (compile(preview, source, baked)) {
        return;
    }
    if (preview->game != NULL) {
        leave_out_refused(&preview->game->world, sources);
        if (compile(preview, source, baked)) {
            return;
        }
    }
    preview->textures_dropped = true;
    strip(preview->stock, sources);
    if (!compile(preview, source, false)) {
        leave_out(sources, ~0U);
        compile(preview, source, false);
    }
}

static void furnish_studio(json_t *scene)
{
    json_t *objects = json_object_get(scene, "objects");
    json_array_append_new(objects, json_pack("{s[iii] s{s{sf}}}", "rotation", -50, 10, 0,
                                             "components", "Light", "intensity", 0.6));
    json_array_append_new(objects, json_pack("{s{s{ss sf}}}", "components", "Light", "type",
                                             "ambient", "intensity", 0.5));
    json_object_set_new(scene, "background", json_pack("[fff]", 0.23, 0.26, 0.32));
}

static SceneSource *read_scene(Preview *preview)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    Project project = *preview->stock->project;
    project.tile_objects = preview->tile_objects = json_array();
    SceneSource *source = project_read_scene(&project, preview->document, report);
    source->preload.count = 0;
    int count = 0;
    number_objects(&source->objects, &count);
    preview->object_parts = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < count; i++) {
        g_array_append_val(preview->object_parts, (int){PREVIEW_NONE});
    }
    tile_objects_add_to(&project, preview->document, source, report);
    return source;
}

Preview *preview_new(Stock *stock, json_t *scene, PreviewOptions options)
{
    static gint serial;
    Preview *preview = g_new0(Preview, 1);
    preview->stock = stock_ref(stock);
    preview->serial = (guint)g_atomic_int_add(&serial, 1) + 1;
    preview->document = document_new("", scene);
    if (options.studio) {
        furnish_studio(scene);
    }
    SceneSource *source = read_scene(preview);

    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    const Gathering gathering = {preview, options.as_played,
                                 g_array_new(FALSE, FALSE, sizeof(PreviewPart)), sources};
    gather(&gathering, &source->objects, PREVIEW_NONE, 0);
    preview->count = (int)gathering.parts->len - (options.studio ? STUDIO_LIGHTS : 0);
    preview->parts =
        (void *)g_array_free(g_array_set_size(gathering.parts, sources->len + 1), FALSE);
    measure_models(preview);
    place_parts(preview, 0, preview->count);

    leave_out(sources, UNSEEN | options.without | (options.as_played ? 0 : POSING));
    compile_what_can_be(preview, source, sources, options.baked);
    if (options.as_played) {
        viewpoint_update(&preview->game->ui, &preview->game->world);
    }
    return preview;
}

void preview_free(Preview *preview)
{
    forget_world(preview);
    g_free(preview->parts);
    g_array_unref(preview->object_parts);
    json_decref(preview->tile_objects);
    document_free(preview->document);
    stock_unref(preview->stock);
    g_free(preview);
}

void preview_move(Preview *preview, int part, const Transform *transform)
{
    preview->parts[part].transform = *transform;
    place_parts(preview, part, preview->parts[part].end);

    ObjectSource source;
    memcpy(source.position, transform->position.axis, sizeof source.position);
    memcpy(source.rotation, transform->rotation.axis, sizeof source.rotation);
    memcpy(source.scale, transform->scale.axis, sizeof source.scale);
    World *world = &preview->game->world;
    Object *object = &world->objects[part];
    scene_build_transform(&source, object->position, object->rotation, object->scale);
    world_changed(world, object, OBJECT_TURNED);
}
