#include "pipeline/ui/tile_objects.h"

#include "project/prefab.h"
#include "project/tile_map.h"

typedef struct Expansion {
    Project *project;
    Document *document;
    Report *report;
    GPtrArray *prefabs; /* of the objects above the one in hand */
    size_t added;       /* objects, which maps in the prefabs that maps place multiply */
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

static void add_children(Expansion *expansion, ObjectSource *object, const TileMapSource *map)
{
    Project *project = expansion->project;
    json_t *children =
        tile_map_children(map, project->settings->pixels_per_metre, object->is_static);
    /* What is read points into it. */
    json_array_append_new(project->tile_objects, children);
    gboolean merged = prefab_merge(children, project->assets, find_prefab, project, NULL);
    expansion->added += merged ? 0 : PREFAB_MOST_OBJECTS;
    for (size_t i = 0; i < json_array_size(children); i++) {
        expansion->added += prefab_count_objects(json_array_get(children, i));
    }
    if (expansion->added > PREFAB_MOST_OBJECTS) {
        report_error(expansion->report,
                     "%s:1: its tile maps place more than %d objects; use fewer prefabs in them",
                     expansion->document->path, PREFAB_MOST_OBJECTS);
        return;
    }
    guint own = object->children.count;
    guint count = own + (guint)json_array_size(children);
    ObjectSource *all = document_allocate(expansion->document, count * sizeof *all);
    for (guint i = 0; i < own; i++) {
        all[i] = ((const ObjectSource *)object->children.items)[i];
    }
    for (guint i = own; i < count; i++) {
        field_read(expansion->document, json_array_get(children, i - own), object_fields, &all[i],
                   project->assets, expansion->report);
        all[i].line = map->line;
    }
    object->children = (FieldList){all, count};
}

static void expand(Expansion *expansion, ObjectSource *objects, guint count)
{
    for (ObjectSource *object = objects; object < objects + count; object++) {
        const TileMapSource *map = object->components[COMPONENT_TILE_MAP];
        g_ptr_array_add(expansion->prefabs, (void *)object->prefab);
        if (map != NULL && expansion->added <= PREFAB_MOST_OBJECTS &&
            !places_itself(expansion, map)) {
            add_children(expansion, object, map);
        }
        expand(expansion, object->children.items, object->children.count);
        g_ptr_array_remove_index(expansion->prefabs, expansion->prefabs->len - 1);
    }
}

static void expand_file(Project *project, Document *document, ObjectSource *objects, guint count,
                        Report *report)
{
    g_autoptr(GPtrArray) prefabs = g_ptr_array_new();
    expand(&(Expansion){project, document, report, prefabs, 0}, objects, count);
}

void tile_objects_add_to(Project *project, Document *document, SceneSource *scene, Report *report)
{
    expand_file(project, document, scene->objects.items, scene->objects.count, report);
}

void tile_objects_add(Project *project, Report *report)
{
    project->tile_objects = json_array();
    for (guint i = 0; i < project->assets->list->len; i++) {
        const Content *content = &project->contents[i];
        if (content->scene != NULL) {
            tile_objects_add_to(project, content->document, content->scene, report);
        } else if (content->prefab != NULL) {
            expand_file(project, content->document, &content->prefab->root, 1, report);
        }
    }
}
