/* Writes a scene's file of objects, and gathers the assets that its components refer to. */
#include <math.h>
#include <string.h>

#include "engine/fixed.h"
#include "format/limits.h"
#include "format/scene.h"
#include "format/sound.h"
#include "pipeline/blob.h"
#include "pipeline/scene_build.h"

typedef struct Writer {
    SceneBuild *build;
    GByteArray *blob; /* takes the names as they come */
    GArray *objects;
    GByteArray *components[COMPONENT_COUNT];
    GHashTable *names; /* to their offsets */
    const ObjectSource *object;
    guint directional_lights;
} Writer;

typedef union Record {
    SceneCamera camera;
    SceneLight light;
    SceneRenderer renderer;
    SceneScript script;
    SoundSource sound;
} Record;

static gboolean G_GNUC_PRINTF(3, 4)
    complain(const Writer *writer, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    report_error(writer->build->report, "%s:%d: object \"%s\": %s", writer->build->asset->path,
                 line, writer->object->name, message);
    return FALSE;
}

static int32_t fixed(double value)
{
    return (int32_t)lround(value * FIXED_ONE);
}

/* Each of these fills in a component's record, or returns FALSE if the object is to have none. */

static gboolean make_camera(Writer *writer, Record *record)
{
    const CameraSource *camera = writer->object->components.camera;
    if (camera == NULL) {
        return FALSE;
    }
    record->camera = (SceneCamera){fixed(camera->fov), fixed(camera->near), fixed(camera->far)};
    return camera->near < camera->far ||
           complain(writer, camera->line, "Camera.near is not less than far; lower it");
}

static gboolean make_light(Writer *writer, Record *record)
{
    const LightSource *light = writer->object->components.light;
    if (light == NULL) {
        return FALSE;
    }
    record->light.kind = (uint16_t)light->kind;
    for (int i = 0; i < 3; i++) {
        record->light.color[i] = (uint16_t)fixed(light->color[i] * light->intensity);
    }
    return light->kind != LIGHT_DIRECTIONAL ||
           ++writer->directional_lights <= LIMIT_DIRECTIONAL_LIGHTS ||
           complain(writer, light->line, "a scene may have %d directional lights; remove this one",
                    LIMIT_DIRECTIONAL_LIGHTS);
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

static gboolean make_renderer(Writer *writer, Record *record)
{
    SceneBuild *build = writer->build;
    const RendererSource *renderer = writer->object->components.renderer;
    if (renderer == NULL || renderer->mesh == NULL) {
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
    int mesh = graphics_add_mesh(build->graphics, renderer->mesh->path, model,
                                 renderer->material != NULL ? &material : NULL, &error);
    record->renderer.mesh = (uint32_t)mesh;
    return mesh >= 0 || complain(writer, renderer->line, "%s", error->message);
}

static gboolean make_script(Writer *writer, Record *record)
{
    const ScriptSource *script = writer->object->components.script;
    if (script == NULL || script->script == NULL) {
        return FALSE;
    }
    record->script.script = scene_build_hold(writer->build, FILE_SCRIPTS, script->script);
    return TRUE;
}

static gboolean make_sound(Writer *writer, Record *record)
{
    const AudioSource *audio = writer->object->components.audio;
    if (audio == NULL || audio->clip == NULL) {
        return FALSE;
    }
    if (project_is_track(audio->clip)) {
        return complain(writer, audio->line,
                        "AudioSource.clip: %s is streamed music; play it with Music.Play, or turn "
                        "\"streaming\" off in its .meta",
                        audio->clip->path);
    }
    record->sound = (SoundSource){
        .clip = (uint8_t)scene_build_hold(writer->build, FILE_SOUNDS, audio->clip),
        .flags = (uint8_t)((audio->loop ? SOUND_LOOP : 0) |
                           (audio->play_on_start ? SOUND_PLAY_ON_START : 0) |
                           (audio->spatial ? SOUND_SPATIAL : 0) | (audio->reverb ? 0 : SOUND_DRY)),
        .volume = (uint16_t)fixed(audio->volume),
        .pitch = (uint32_t)fixed(audio->pitch),
        .min_distance = fixed(audio->min_distance),
        .max_distance = fixed(audio->max_distance),
    };
    return record->sound.min_distance < record->sound.max_distance ||
           complain(writer, audio->line,
                    "AudioSource.minDistance is not less than maxDistance; lower it");
}

static gboolean (*const makers[COMPONENT_COUNT])(Writer *, Record *) = {
    [COMPONENT_CAMERA] = make_camera,      [COMPONENT_LIGHT] = make_light,
    [COMPONENT_RENDERER] = make_renderer,  [COMPONENT_SCRIPT] = make_script,
    [COMPONENT_AUDIO_SOURCE] = make_sound,
};

static uint32_t add_name(Writer *writer, const char *name)
{
    uint32_t offset = GPOINTER_TO_UINT(g_hash_table_lookup(writer->names, name));
    if (offset == 0) {
        offset = blob_add_text(writer->blob, name);
        g_hash_table_insert(writer->names, (void *)name, GUINT_TO_POINTER(offset));
    }
    return offset;
}

static void add_object(Writer *writer, const ObjectSource *source, uint16_t parent)
{
    SceneObject object = {
        .name = add_name(writer, source->name),
        .parent = parent,
        .flags = (uint16_t)((source->active ? 0 : SCENE_OBJECT_INACTIVE) |
                            (source->is_static ? SCENE_OBJECT_STATIC : 0)),
    };
    for (int axis = 0; axis < 3; axis++) {
        object.position[axis] = fixed(source->position[axis]);
        object.rotation[axis] = fixed(source->rotation[axis]);
        object.scale[axis] = (int32_t)lround(source->scale[axis] * WIDE_ONE);
    }
    for (int kind = 0; kind < COMPONENT_COUNT; kind++) {
        Record record;
        memset(&record, 0, sizeof record);
        object.components[kind] = SCENE_NONE;
        if (makers[kind](writer, &record)) {
            GByteArray *table = writer->components[kind];
            object.components[kind] = (uint16_t)(table->len / scene_component_sizes[kind]);
            g_byte_array_append(table, (const guint8 *)&record, scene_component_sizes[kind]);
        }
    }
    g_array_append_val(writer->objects, object);
}

static void add_objects(Writer *writer, const FieldList *objects, uint16_t parent, int depth)
{
    for (guint i = 0; i < objects->count; i++) {
        const ObjectSource *source = (const ObjectSource *)objects->items + i;
        writer->object = source;
        if (depth == LIMIT_HIERARCHY_DEPTH) {
            complain(writer, source->line, "it has more than %d parents above it; move it up",
                     LIMIT_HIERARCHY_DEPTH - 1);
            return;
        }
        add_object(writer, source, parent);
        add_objects(writer, &source->children, (uint16_t)(writer->objects->len - 1), depth + 1);
    }
}

static uint32_t pack_color(const double color[3])
{
    uint32_t packed = 0;
    for (int i = 0; i < 3; i++) {
        packed |= (uint32_t)lround(color[i] * 255) << 8 * i;
    }
    return packed;
}

void scene_build_objects(SceneBuild *build)
{
    g_autoptr(GArray) objects = g_array_new(FALSE, FALSE, sizeof(SceneObject));
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    Writer writer = {
        .build = build, .blob = blob_new(sizeof(SceneFile)), .objects = objects, .names = names};
    for (int kind = 0; kind < COMPONENT_COUNT; kind++) {
        writer.components[kind] = g_byte_array_new();
    }
    add_objects(&writer, &build->source->objects, SCENE_NONE, 0);

    Budget *budget = &build->budgets->budgets[BUDGET_SCENE_BUFFER];
    budget_share(budget, "names", writer.blob->len - sizeof(SceneFile));
    budget_share(budget, "objects", objects->len * sizeof(SceneObject));
    SceneFile file = {.background = pack_color(build->source->background)};
    file.objects = blob_add(writer.blob, objects->data, objects->len, sizeof(SceneObject));
    for (int kind = 0; kind < COMPONENT_COUNT; kind++) {
        g_autoptr(GByteArray) table = writer.components[kind];
        gsize size = scene_component_sizes[kind];
        file.components[kind] = blob_add(writer.blob, table->data, table->len / size, size);
        budget_share(budget, "components", table->len);
    }
    budget->used = writer.blob->len;
    budget->limit = LIMIT_SCENE_BUFFER;
    build->files[FILE_OBJECTS] = blob_finish(writer.blob, FILE_OBJECTS, &file, sizeof file);

    if (file.components[COMPONENT_RENDERER].count > 0 &&
        file.components[COMPONENT_CAMERA].count == 0) {
        report_warning(build->report,
                       "%s:1: the scene has no Camera, so it is seen from the origin; "
                       "add one to an object",
                       build->asset->path);
    }
}
