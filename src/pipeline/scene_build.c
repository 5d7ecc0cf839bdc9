#include "pipeline/scene_build.h"

#include "format/limits.h"
#include "format/scene.h"
#include "pipeline/sound/bank.h"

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

static gboolean has_light(const FieldList *objects)
{
    for (guint i = 0; i < objects->count; i++) {
        const ObjectSource *object = (const ObjectSource *)objects->items + i;
        if (object->components.light != NULL || has_light(&object->children)) {
            return TRUE;
        }
    }
    return FALSE;
}

static void finish_graphics(SceneBuild *build)
{
    g_autoptr(GError) error = NULL;
    GraphicsFiles *files = graphics_finish(build->graphics, build->asset->path, &error);
    if (files == NULL) {
        report_error(build->report, "%s", error->message);
        return;
    }
    build->graphics_files = files;
    build->files[FILE_MESHES] = g_bytes_ref(files->mesh_file);
    build->files[FILE_MATERIALS] = g_bytes_ref(files->material_file);
    build->files[FILE_TEXTURES] = g_bytes_ref(files->texture_file);

    Budget *budgets = build->budgets->budgets;
    budgets[BUDGET_VRAM].used = files->vram_used;
    budgets[BUDGET_VRAM].limit = files->vram_available;
    for (guint i = 0; i < files->textures->len; i++) {
        const GraphicsTexture *texture = &g_array_index(files->textures, GraphicsTexture, i);
        budget_share(&budgets[BUDGET_VRAM], texture->path, texture->bytes);
    }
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
        clips[i] = (SoundBankClip){asset->path, project_content(build->project, asset)->sound};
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
    guint64 tables = (guint64)scene->objects.count * SCENE_OBJECT_STATE;
    Budget *ram = &build->budgets->budgets[BUDGET_RAM];
    budget_share(ram, "budgets.luaHeap", (guint64)settings->budgets.lua_heap);
    budget_share(ram, "budgets.packets, twice", 2 * (guint64)settings->budgets.packets);
    budget_share(ram, "the objects", scene->header.size + tables);
    ram->limit = LIMIT_GAME_MEMORY;
    ram->used =
        (guint64)settings->budgets.lua_heap + 2 * (guint64)settings->budgets.packets + tables;
    for (int kind = 0; kind < FILE_KIND_COUNT; kind++) {
        gsize size = build->files[kind] != NULL ? g_bytes_get_size(build->files[kind]) : 0;
        guint64 bytes = (guint64)file_sectors((uint32_t)size) * FILE_SECTOR;
        build->budgets->disc_bytes += bytes;
        ram->used += kind < FILE_TEXTURES ? bytes : 0;
    }
    budgets_check(build->budgets, BUDGET_RAM,
                  "simplify models with their \"triangles\" setting, lower the budgets in "
                  "project.json, or split the scene",
                  build->report);
    budgets_check(build->budgets, BUDGET_SCENE_BUFFER,
                  "join objects into fewer models, or split the scene", build->report);
}

SceneBuild *scene_build(const Project *project, const Asset *scene, GraphicsCache *cache,
                        Report *report)
{
    SceneBuild *build = g_new0(SceneBuild, 1);
    build->project = project;
    build->asset = scene;
    build->source = project_content(project, scene)->scene;
    build->report = report;
    build->budgets = budgets_new(scene->stem, scene->path);
    for (int kind = 0; kind < FILE_KIND_COUNT; kind++) {
        build->held[kind] = g_ptr_array_new();
    }
    if (build->source == NULL) {
        return build;
    }
    scene_build_hold(build, FILE_OBJECTS, scene);
    build->graphics = graphics_new(cache, (guint)project->settings->screen_width,
                                   has_light(&build->source->objects), find_picture, build);
    scene_build_objects(build);
    scene_build_scripts(build);
    finish_graphics(build);
    build_sounds(build);
    measure_memory(build);
    scene_build_measure_packets(build);
    g_clear_pointer(&build->graphics, graphics_free);
    g_clear_pointer(&build->graphics_files, graphics_files_free);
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
