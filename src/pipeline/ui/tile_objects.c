#include "pipeline/ui/tile_objects.h"

#include "project/prefab.h"
#include "project/tile_map.h"

typedef struct Expansion {
    Project *project;
    Document *document;
    Report *report;
    GPtrArray *prefabs; /* of the objects above the one in hand */
} Expansion;

static json_t *find_prefab(void *user, const Asset *asset)
{
    const Content *content = project_content(user, asset);
    return content->prefab != NULL ? content->document->root : NULL;
}

static gboolean places_itself(const Expansion *expansion, const TileMapSource *map)
{
    const TileSource *legend = map->legend.items;
    for (guint i = 0; i < map->legend.count; i++) {
        if (legend[i].prefab != NULL &&
            g_ptr_array_find(expansion->prefabs, legend[i].prefab, NULL)) {
            report_error(expansion->report,
                         "%s:1: a TileMap in this prefab places a copy of it; take that out of the "
                         "legend",
                         legend[i].prefab->path);
            return TRUE;
        }
    }
    return FALSE;
}

static void add_children(const Expansion *expansion, ObjectSource *object, const TileMapSource *map)
{
    Project *project = expansion->project;
    json_t *children =
        tile_map_children(map, project->settings->pixels_per_metre, object->is_static);
    guint own = object->children.count;
    guint count = own + (guint)json_array_size(children);
    ObjectSource *all = document_allocate(expansion->document, count * sizeof *all);
    for (guint i = 0; i < count; i++) {
        if (i < own) {
            all[i] = ((const ObjectSource *)object->children.items)[i];
            continue;
        }
        json_t *child = json_array_get(children, i - own);
        prefab_merge(child, project->assets, find_prefab, project);
        field_read(expansion->document, child, object_fields, &all[i], project->assets,
                   expansion->report);
        all[i].line = map->line;
    }
    object->children = (FieldList){all, count};
    /* What has been read points into it. */
    json_array_append_new(project->tile_objects, children);
}

static void expand(const Expansion *expansion, ObjectSource *objects, guint count)
{
    for (ObjectSource *object = objects; object < objects + count; object++) {
        const TileMapSource *map = object->components[COMPONENT_TILE_MAP];
        g_ptr_array_add(expansion->prefabs, (void *)object->prefab);
        if (map != NULL && !places_itself(expansion, map)) {
            add_children(expansion, object, map);
        }
        expand(expansion, object->children.items, object->children.count);
        g_ptr_array_remove_index(expansion->prefabs, expansion->prefabs->len - 1);
    }
}

void tile_objects_add_to(Project *project, Document *document, SceneSource *scene, Report *report)
{
    g_autoptr(GPtrArray) prefabs = g_ptr_array_new();
    expand(&(Expansion){project, document, report, prefabs}, scene->objects.items,
           scene->objects.count);
}

void tile_objects_add(Project *project, Report *report)
{
    g_autoptr(GPtrArray) prefabs = g_ptr_array_new();
    project->tile_objects = json_array();
    for (guint i = 0; i < project->assets->list->len; i++) {
        const Content *content = &project->contents[i];
        const Expansion expansion = {project, content->document, report, prefabs};
        if (content->scene != NULL) {
            tile_objects_add_to(project, content->document, content->scene, report);
        } else if (content->prefab != NULL) {
            expand(&expansion, &content->prefab->root, 1);
        }
    }
}
