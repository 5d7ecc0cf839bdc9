#include "pipeline/content.h"

#include "import/model/builtin.h"
#include "pipeline/lua_text.h"
#include "pipeline/ui/flat_pictures.h"
#include "pipeline/ui/tile_objects.h"
#include "project/prefab.h"

enum { PREFAB_MOST_DEPTH = 128 };

typedef struct Reading {
    Project *project;
    Report *report;
    int depth; /* of the prefab that is being read, in those that hold copies of it */
} Reading;

static Document *open_document(const Reading *reading, const Asset *asset)
{
    g_autoptr(GError) error = NULL;
    const Assets *assets = reading->project->assets;
    GBytes *draft =
        assets->drafts != NULL ? g_hash_table_lookup(assets->drafts, asset->path) : NULL;
    Document *document = draft != NULL ? document_parse(asset->path, draft, &error)
                                       : document_load(assets->folder, asset->path, &error);
    if (document == NULL) {
        report_error(reading->report, "%s", error->message);
    }
    return reading->project->contents[asset->index].document = document;
}

static void *read_fields(const Reading *reading, Document *document, const Field *fields,
                         gsize size, gboolean *valid)
{
    void *source = document_allocate(document, size);
    *valid = field_read(document, document->root, fields, source, reading->project->assets,
                        reading->report);
    return source;
}

/* Only a clip that was encoded to loop joins without a gap. */
static void mark_looping_clips(Assets *assets, const ObjectSource *objects, guint count)
{
    for (const ObjectSource *object = objects; object < objects + count; object++) {
        const AudioSource *audio = object->components[COMPONENT_AUDIO_SOURCE];
        if (audio != NULL && audio->clip != NULL && audio->loop) {
            Asset *clip = assets->list->pdata[audio->clip->index];
            clip->settings.sound.loop = true;
        }
        mark_looping_clips(assets, object->children.items, object->children.count);
    }
}

static json_t *read_prefab(void *user, const Asset *asset);

static gboolean merge_prefabs(Reading *reading, const Document *document, json_t *objects)
{
    g_autoptr(GError) error = NULL;
    gboolean merged = prefab_merge(objects, reading->project->assets, read_prefab, reading, &error);
    if (!merged) {
        report_error(reading->report, "%s:1: %s", document->path, error->message);
    }
    return merged;
}

/* A prefab is read when it is first needed, since others may hold it. */
static json_t *read_prefab(void *user, const Asset *asset)
{
    Reading *reading = user;
    Assets *assets = reading->project->assets;
    Content *content = &reading->project->contents[asset->index];
    if (content->reading) {
        report_error(reading->report, "%s:1: this prefab holds a copy of itself; remove that",
                     asset->path);
    } else if (!content->read && reading->depth == PREFAB_MOST_DEPTH) {
        report_error(reading->report,
                     "%s:1: prefabs hold copies of prefabs over %d deep here; unpack some",
                     asset->path, PREFAB_MOST_DEPTH);
    } else if (!content->read && open_document(reading, asset) != NULL) {
        json_t *root = content->document->root;
        if (json_object_get(root, "name") == NULL) {
            json_object_set_new(root, "name", json_string(asset->stem));
        }
        content->reading = TRUE;
        reading->depth++;
        gboolean merged = merge_prefabs(reading, content->document, root);
        reading->depth--;
        content->reading = FALSE;
        gboolean valid = FALSE;
        PrefabSource *prefab =
            read_fields(reading, content->document, prefab_fields, sizeof *prefab, &valid);
        mark_looping_clips(assets, &prefab->root, 1);
        /* Its errors are not to come again for each copy. */
        content->prefab = valid && merged ? prefab : NULL;
    }
    content->read = TRUE;
    return content->prefab != NULL ? content->document->root : NULL;
}

static SceneSource *read_scene(Reading *reading, Document *document)
{
    Assets *assets = reading->project->assets;
    merge_prefabs(reading, document, json_object_get(document->root, "objects"));
    SceneSource *scene =
        read_fields(reading, document, scene_fields, sizeof *scene, &(gboolean){0});
    mark_looping_clips(assets, scene->objects.items, scene->objects.count);
    return scene;
}

SceneSource *project_read_scene(Project *project, Document *document, Report *report)
{
    return read_scene(&(Reading){project, report, 0}, document);
}

static void read_documents(Project *project, Report *report)
{
    Reading reading = {project, report, 0};
    for (guint i = 0; i < project->assets->list->len; i++) {
        Asset *asset = project->assets->list->pdata[i];
        Content *content = &project->contents[i];
        if (asset->kind == ASSET_PREFAB) {
            read_prefab(&reading, asset);
        } else if (asset->kind == ASSET_MATERIAL && open_document(&reading, asset) != NULL) {
            content->material = read_fields(&reading, content->document, material_fields,
                                            sizeof(MaterialSource), &(gboolean){0});
        } else if (asset->kind == ASSET_SCENE) {
            g_ptr_array_add(project->scenes, asset);
            content->scene = open_document(&reading, asset) != NULL
                                 ? read_scene(&reading, content->document)
                                 : NULL;
        }
    }
}

static void load_artifact(Content *content, AssetKind kind, GBytes *bytes)
{
    switch (kind) {
    case ASSET_MODEL:
        content->model = model_load(bytes);
        break;
    case ASSET_PICTURE:
        content->picture = picture_load(bytes);
        break;
    case ASSET_SCRIPT:
        content->script = script_load(bytes);
        break;
    case ASSET_FONT:
        content->font = bytes;
        break;
    default:
        content->sound = bytes;
    }
}

static void check_scripts(const Project *project, Report *report)
{
    const Assets *assets = project->assets;
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < assets->list->len; i++) {
        const Asset *asset = assets->list->pdata[i];
        g_autofree char *file = g_build_filename(assets->folder, asset->path, NULL);
        char *text = NULL;
        if (project->contents[i].script != NULL && g_file_get_contents(file, &text, NULL, NULL)) {
            g_ptr_array_add(paths, asset->path);
            g_ptr_array_add(texts, text);
        }
    }
    g_ptr_array_add(texts, NULL);
    g_autofree char *all = g_strjoinv("\n", (char **)texts->pdata);
    for (guint i = 0; i < paths->len; i++) {
        lua_text_check(paths->pdata[i], texts->pdata[i], all, report);
    }
}

Project *project_load(const ProjectSettings *settings, Assets *assets, Report *report)
{
    Project *project = g_new(Project, 1);
    *project = (Project){
        .settings = settings,
        .assets = assets,
        .contents = g_new0(Content, assets->list->len + BUILTIN_COUNT),
        .scenes = g_ptr_array_new(),
    };
    read_documents(project, report);
    tile_objects_add(project, report);
    flat_pictures_mark(project);
    project->artifacts = cache_import(assets, report);
    for (guint i = 0; i < assets->list->len; i++) {
        const Asset *asset = assets->list->pdata[i];
        GBytes *bytes = g_array_index(project->artifacts, Artifact, i).bytes;
        if (bytes != NULL) {
            load_artifact(&project->contents[i], asset->kind, bytes);
        }
    }
    check_scripts(project, report);
    for (Builtin shape = 0; shape < BUILTIN_COUNT; shape++) {
        project->contents[assets->list->len + shape].model = builtin_model(shape);
    }
    return project;
}

void project_free(Project *project)
{
    for (guint i = 0; i < project->artifacts->len + BUILTIN_COUNT; i++) {
        Content *content = &project->contents[i];
        g_clear_pointer(&content->model, model_free);
        g_clear_pointer(&content->picture, picture_free);
        g_clear_pointer(&content->script, script_free);
        g_clear_pointer(&content->document, document_free);
    }
    g_free(project->contents);
    json_decref(project->tile_objects);
    g_array_unref(project->artifacts);
    g_ptr_array_unref(project->scenes);
    g_free(project);
}
