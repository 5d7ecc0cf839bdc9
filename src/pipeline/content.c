#include "pipeline/content.h"

static void *read_document(Project *project, const Asset *asset, const Field *fields, gsize size,
                           Report *report)
{
    g_autoptr(GError) error = NULL;
    Document *document = document_load(project->assets->folder, asset->path, &error);
    if (document == NULL) {
        report_error(report, "%s", error->message);
        return NULL;
    }
    project->contents[asset->index].document = document;
    void *source = document_allocate(document, size);
    field_read(document, document->root, fields, source, project->assets, report);
    return source;
}

/* Only a clip that was encoded to loop joins without a gap. */
static void mark_looping_clips(Assets *assets, const FieldList *objects)
{
    for (guint i = 0; i < objects->count; i++) {
        const ObjectSource *object = (const ObjectSource *)objects->items + i;
        const AudioSource *audio = object->components.audio;
        if (audio != NULL && audio->clip != NULL && audio->loop) {
            Asset *clip = assets->list->pdata[audio->clip->index];
            clip->settings.sound.loop = true;
        }
        mark_looping_clips(assets, &object->children);
    }
}

static void read_documents(Project *project, Report *report)
{
    for (guint i = 0; i < project->assets->list->len; i++) {
        Asset *asset = project->assets->list->pdata[i];
        Content *content = &project->contents[i];
        if (asset->kind == ASSET_MATERIAL) {
            content->material =
                read_document(project, asset, material_fields, sizeof(MaterialSource), report);
        } else if (asset->kind == ASSET_SCENE) {
            content->scene =
                read_document(project, asset, scene_fields, sizeof(SceneSource), report);
            g_ptr_array_add(project->scenes, asset);
        }
        if (content->scene != NULL) {
            mark_looping_clips(project->assets, &content->scene->objects);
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
    default:
        content->sound = bytes;
    }
}

Project *project_load(const ProjectSettings *settings, Assets *assets, Report *report)
{
    Project *project = g_new(Project, 1);
    *project = (Project){
        .settings = settings,
        .assets = assets,
        .contents = g_new0(Content, assets->list->len),
        .scenes = g_ptr_array_new(),
    };
    read_documents(project, report);
    project->artifacts = cache_import(assets, report);
    for (guint i = 0; i < assets->list->len; i++) {
        const Asset *asset = assets->list->pdata[i];
        GBytes *bytes = g_array_index(project->artifacts, Artifact, i).bytes;
        if (bytes != NULL) {
            load_artifact(&project->contents[i], asset->kind, bytes);
        }
    }
    return project;
}

void project_free(Project *project)
{
    for (guint i = 0; i < project->artifacts->len; i++) {
        Content *content = &project->contents[i];
        g_clear_pointer(&content->model, model_free);
        g_clear_pointer(&content->picture, picture_free);
        g_clear_pointer(&content->script, script_free);
        g_clear_pointer(&content->document, document_free);
    }
    g_free(project->contents);
    g_array_unref(project->artifacts);
    g_ptr_array_unref(project->scenes);
    g_free(project);
}
