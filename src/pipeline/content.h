/* All of a project, read and imported, ready for its scenes to be compiled. */
#pragma once

#include "import/cache.h"
#include "import/model/model.h"
#include "import/script.h"
#include "project/scene.h"
#include "project/settings.h"

/* What one asset holds. Only the member of its kind is set, and none if it is broken. */
typedef struct Content {
    Model *model;
    Picture *picture;
    GBytes *sound, *font; /* artifacts */
    Script *script;
    MaterialSource *material;
    PrefabSource *prefab;
    SceneSource *scene;
    Document *document; /* owns the last three */
    gboolean reading, read;
} Content;

typedef struct Project {
    const ProjectSettings *settings;
    Assets *assets;
    GArray *artifacts;    /* Artifact, by Asset.index */
    Content *contents;    /* likewise */
    GPtrArray *scenes;    /* const Asset *, by path */
    gboolean unbaked;     /* its scenes are compiled without baking their light, for the editor */
    json_t *tile_objects; /* what the children of tile maps were read from */
} Project;

/* Borrows both. Reports what is broken, and carries on. */
Project *project_load(const ProjectSettings *settings, Assets *assets, Report *report);
void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

/* Reads a scene that is in no file, merging prefabs into it. The result is the document's. */
SceneSource *project_read_scene(Project *project, Document *document, Report *report);

static inline const Content *project_content(const Project *project, const Asset *asset)
{
    return &project->contents[asset->index];
}

static inline gboolean project_is_track(const Asset *asset)
{
    return asset->kind == ASSET_SOUND && asset->settings.sound.streaming;
}
