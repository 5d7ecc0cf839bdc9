#include "pipeline/scene_build.h"

#include "engine/arena.h"
#include "engine/world.h"
#include "format/limits.h"
#include "format/name.h"
#include "pipeline/blob.h"
#include "pipeline/components/maker.h"
#include "pipeline/graphics/packer.h"
#include "pipeline/sound_bank.h"
#include "pipeline/ui/loading.h"

guint scene_build_hold(SceneBuild *build, FileKind kind, const Asset *asset)
{
    guint index = build->held[kind]->len;
    if (!g_ptr_array_find(build->held[kind], asset, &index)) {
        g_ptr_array_add(build->held[kind], (void *)asset);
    }
    return index;
}

static const Picture *find_picture(void *user, const char *path)
{
    SceneBuild *build = user;
    const Asset *asset = g_hash_table_lookup(build->project->assets->by_path, path);
    if (asset == NULL) {
        return NULL;
    }
    scene_build_hold(build, FILE_TEXTURES, asset);
    return project_content(build->project, asset)->picture;
}

gboolean scene_build_has_object(const SceneBuild *build, const char *name)
{
    return g_hash_table_contains(build->object_names, name);
}

gboolean scene_build_complain(const SceneBuild *build, const SceneItem *item, int line,
                              const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    report_error(build->report, "%s:%d: object \"%s\": %s", item->file->path, line,
                 item->source->name, message);
    return FALSE;
}

static gboolean has_component(const SceneBuild *build, Component kind)
{
    for (guint i = 0; i < build->items->len; i++) {
        if (scene_build_item(build, i)->source->components[kind] != NULL) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Appends the sections to the file of meshes. */
static void seal_meshes(SceneBuild *build)
{
    static const char *const names[SECTION_COUNT] = {"sprites", "collision", "animation", "effects",
                                                     "UI and fonts"};
    GBytes *meshes = build->graphics_files->mesh_file;
    const GArray *placed = build->graphics_files->placed;
    build->sections[SECTION_TEXTURES] = g_bytes_new(placed->data, placed->len * sizeof(Texture));
    GByteArray *blob = g_bytes_unref_to_array(g_bytes_ref(meshes));
    FileTable tables[SECTION_COUNT];
    for (int section = 0; section < SECTION_COUNT; section++) {
        gsize size = 0;
        const void *data = build->sections[section] != NULL
                               ? g_bytes_get_data(build->sections[section], &size)
                               : NULL;
        tables[section] = blob_add(blob, data, size, 1);
        if (size > 0) {
            budget_share(&build->budgets->budgets[BUDGET_RAM], names[section], size);
        }
    }
    blob_add(blob, tables, SECTION_COUNT, sizeof *tables);
    build->files[FILE_MESHES] =
        blob_finish(blob, FILE_MESHES, g_bytes_get_data(meshes, NULL), sizeof(FileHeader));
}

static void measure_vram(const SceneBuild *build)
{
    Budget *budget = &build->budgets->budgets[BUDGET_VRAM];
    GArray *places = build->budgets->vram;
    graphics_survey(build->graphics, places);
    budget->limit = packer_available_bytes((guint)build->project->settings->screen_width);
    for (guint i = 0; i < places->len; i++) {
        const VramPlace *place = &g_array_index(places, VramPlace, i);
        budget->used += vram_place_bytes(place);
        budget_share(budget, place->name, vram_place_bytes(place));
    }
}

static void finish_graphics(SceneBuild *build)
{
    g_autoptr(GError) error = NULL;
    GraphicsFiles *files = graphics_finish(build->graphics, build->asset->path, &error);
    measure_vram(build);
    if (files == NULL) {
        report_error(build->report, "%s", error->message);
        return;
    }
    build->graphics_files = files;
    build->files[FILE_MATERIALS] = g_bytes_ref(files->material_file);
    build->files[FILE_TEXTURES] = g_bytes_ref(files->texture_file);
    build->budgets->texture_file = g_bytes_ref(files->texture_file);

    Budget *budgets = build->budgets->budgets;
    for (guint i = 0; i < files->meshes->len; i++) {
        const GraphicsMesh *mesh = &g_array_index(files->meshes, GraphicsMesh, i);
        budget_share(&budgets[BUDGET_RAM], mesh->path, mesh->bytes);
    }
}

static void build_sounds(SceneBuild *build)
{
    Budget *budget = &build->budgets->budgets[BUDGET_SOUND];
    const GPtrArray *held = build->held[FILE_SOUNDS];
    g_autofree SoundBankClip *clips = g_new(SoundBankClip, held->len);
    for (guint i = 0; i < held->len; i++) {
        const Asset *asset = held->pdata[i];
        clips[i] =
            (SoundBankClip){asset->script_path, project_content(build->project, asset)->sound};
        if (clips[i].vag == NULL) {
            return;
        }
        budget_share(budget, asset->path,
                     sound_bank_bytes(&(SoundBank){.clips = &clips[i], .clip_count = 1}));
    }
    const SoundBank bank = {
        .scene = build->asset->path,
        .clips = clips,
        .clip_count = held->len,
        .reverb = (Reverb)build->source->reverb,
        .reverb_volume = build->source->reverb_volume,
        .budget = (guint)build->project->settings->budgets.sound,
    };
    budget->used = sound_bank_bytes(&bank);
    budget->limit = bank.budget;
    g_autoptr(GError) error = NULL;
    build->files[FILE_SOUNDS] = sound_bank_build(&bank, &error);
    if (error != NULL) {
        report_error(build->report, "%s", error->message);
    }
}

/* Counts as the runtime's arena does. */
static void measure_memory(SceneBuild *build)
{
    const ProjectSettings *settings = build->project->settings;
    const SceneFile *scene = g_bytes_get_data(build->files[FILE_OBJECTS], NULL);
    guint64 tables = world_size(scene);
    Budget *ram = &build->budgets->budgets[BUDGET_RAM];
    budget_share(ram, "budgets.luaHeap", (guint64)settings->budgets.lua_heap);
    budget_share(ram, "budgets.packets, twice", 2 * (guint64)settings->budgets.packets);
    budget_share(ram, "the objects and pools", scene->header.size + tables);
    ram->limit = LIMIT_GAME_MEMORY;
    ram->used =
        (guint64)settings->budgets.lua_heap + 2 * (guint64)settings->budgets.packets + tables;
    for (int kind = 0; kind < FILE_TEXTURES; kind++) {
        gsize size = build->files[kind] != NULL ? g_bytes_get_size(build->files[kind]) : 0;
        ram->used += arena_aligned(size);
    }
    if (build->files[FILE_SOUNDS] != NULL) {
        ram->used +=
            ((const SoundFile *)g_bytes_get_data(build->files[FILE_SOUNDS], NULL))->samples;
    }
    g_autoptr(GBytes) picture = loading_picture(build->project);
    if (picture != NULL) {
        guint64 bytes = file_sectors((uint32_t)g_bytes_get_size(picture)) * FILE_SECTOR;
        budget_share(ram, "the loading screen's picture", bytes);
        ram->used += bytes;
    }
    budgets_check(build->budgets, BUDGET_RAM,
                  "simplify models with their \"triangles\" setting, lower the budgets in "
                  "project.json, or split the scene",
                  build->report);
    budgets_check(build->budgets, BUDGET_SCENE_BUFFER,
                  "join objects into fewer models, or split the scene", build->report);
}

static void compile(SceneBuild *build, GraphicsCache *cache)
{
    static const Stage *const stages[] = {&animation_stage, &visuals_stage, &physics_stage,
                                          &ui_stage};
    scene_build_gather(build);
    scene_build_scripts(build);
    if (has_component(build, COMPONENT_RENDERER) && !has_component(build, COMPONENT_CAMERA)) {
        report_warning(
            build->report,
            "%s:1: the scene has no Camera, so it is seen from the origin; add one to an object",
            build->asset->path);
    }
    build->graphics = graphics_new(cache, (guint)build->project->settings->screen_width,
                                   has_component(build, COMPONENT_LIGHT), find_picture, build);
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        if (stages[i]->prepare != NULL) {
            stages[i]->prepare(build);
        }
    }
    GByteArray *objects = scene_build_objects(build);
    finish_graphics(build);
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        if (stages[i]->finish != NULL) {
            stages[i]->finish(build);
        }
    }
    scene_build_seal_objects(build, objects);
    if (build->graphics_files != NULL) {
        seal_meshes(build);
    }
    build_sounds(build);
    measure_memory(build);
    scene_build_measure_packets(build);
}

static guint hash_name(const void *name)
{
    return name_hash(name);
}

static gboolean same_name(const void *a, const void *b)
{
    return name_equal(a, b);
}

static void item_clear(void *item)
{
    g_clear_pointer(&((SceneItem *)item)->properties, g_bytes_unref);
}

SceneBuild *scene_build(const Project *project, const Asset *scene, GraphicsCache *cache,
                        Report *report)
{
    return scene_build_from(project, scene, project_content(project, scene)->scene, cache, report);
}

SceneBuild *scene_build_from(const Project *project, const Asset *scene, const SceneSource *source,
                             GraphicsCache *cache, Report *report)
{
    SceneBuild *build = g_new0(SceneBuild, 1);
    build->project = project;
    build->asset = scene;
    build->source = source;
    build->report = report;
    build->budgets = budgets_new(scene->stem, scene->path);
    for (int kind = 0; kind < FILE_KIND_COUNT; kind++) {
        build->held[kind] = g_ptr_array_new();
    }
    if (build->source == NULL) {
        return build;
    }
    scene_build_hold(build, FILE_OBJECTS, scene);
    build->items = g_array_new(FALSE, TRUE, sizeof(SceneItem));
    g_array_set_clear_func(build->items, item_clear);
    build->prefabs = g_array_new(FALSE, FALSE, sizeof(ScenePrefab));
    build->mentions = g_array_new(FALSE, FALSE, sizeof(SceneMention));
    build->declarations = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)json_decref);
    build->strings = g_hash_table_new(g_str_hash, g_str_equal);
    build->names = g_hash_table_new(g_str_hash, g_str_equal);
    build->calls = g_ptr_array_new();
    build->sought = g_hash_table_new(g_str_hash, g_str_equal);
    build->object_names = g_hash_table_new(hash_name, same_name);
    compile(build, cache);

    g_clear_pointer(&build->graphics, graphics_free);
    g_clear_pointer(&build->graphics_files, graphics_files_free);
    g_clear_pointer(&build->items, g_array_unref);
    g_clear_pointer(&build->prefabs, g_array_unref);
    g_clear_pointer(&build->mentions, g_array_unref);
    g_clear_pointer(&build->declarations, g_hash_table_unref);
    g_clear_pointer(&build->strings, g_hash_table_unref);
    g_clear_pointer(&build->names, g_hash_table_unref);
    g_clear_pointer(&build->calls, g_ptr_array_unref);
    g_clear_pointer(&build->sought, g_hash_table_unref);
    g_clear_pointer(&build->object_names, g_hash_table_unref);
    for (int section = 0; section < SECTION_COUNT; section++) {
        g_clear_pointer(&build->sections[section], g_bytes_unref);
    }
    return build;
}

void scene_build_free(SceneBuild *build)
{
    for (int kind = 0; kind < FILE_KIND_COUNT; kind++) {
        g_ptr_array_unref(build->held[kind]);
        g_clear_pointer(&build->files[kind], g_bytes_unref);
    }
    g_clear_pointer(&build->budgets, budgets_free);
    g_free(build);
}
