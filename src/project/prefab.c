#include "project/prefab.h"

#include <string.h>

#include "format/name.h"
#include "project/error.h"

static void fill_in(json_t *own, json_t *inherited);

static const char *name_of(const json_t *object)
{
    return json_string_value(json_object_get(object, "name"));
}

/* The prefab's children come first, each overridden by an own child of its name. */
static void merge_children(json_t *own, const json_t *inherited)
{
    for (size_t i = 0; i < json_array_size(inherited); i++) {
        json_t *child = json_array_get(inherited, i);
        size_t match = i;
        while (match < json_array_size(own) &&
               !(name_of(child) != NULL && name_of(json_array_get(own, match)) != NULL &&
                 name_equal(name_of(child), name_of(json_array_get(own, match))))) {
            match++;
        }
        json_t *merged =
            match < json_array_size(own) ? json_incref(json_array_get(own, match)) : json_object();
        json_array_remove(own, match);
        json_array_insert_new(own, i, merged);
        fill_in(merged, child);
    }
}

static void fill_in(json_t *own, json_t *inherited)
{
    for (void *member = json_object_iter(inherited); member != NULL;
         member = json_object_iter_next(inherited, member)) {
        const char *key = json_object_iter_key(member);
        json_t *value = json_object_iter_value(member);
        json_t *mine = json_object_get(own, key);
        if (mine == NULL) {
            json_object_set_new(own, key, json_deep_copy(value));
        } else if (json_is_object(mine)) {
            fill_in(mine, value);
        } else if (json_is_array(mine) && strcmp(key, "children") == 0) {
            merge_children(mine, value);
        }
    }
}

typedef struct Merging {
    const Assets *assets;
    PrefabLookup *lookup;
    void *user;
    size_t objects, bytes; /* added so far */
    int depth;             /* of the deepest prefab */
} Merging;

size_t prefab_count_objects(const json_t *object)
{
    const json_t *children = json_object_get(object, "children");
    size_t count = 1;
    for (size_t i = 0; i < json_array_size(children); i++) {
        count += prefab_count_objects(json_array_get(children, i));
    }
    return count;
}

/* About what a copy takes in memory. */
static void weigh(Merging *merging, json_t *value, int depth)
{
    enum { VALUE_BYTES = 64 };
    merging->bytes += VALUE_BYTES + json_string_length(value);
    merging->depth = MAX(merging->depth, depth);
    for (void *member = json_object_iter(value); member != NULL;
         member = json_object_iter_next(value, member)) {
        merging->bytes += strlen(json_object_iter_key(member));
        weigh(merging, json_object_iter_value(member), depth + 1);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        weigh(merging, json_array_get(value, i), depth + 1);
    }
}

static gboolean fits(const Merging *merging, GError **error)
{
    if (merging->objects > PREFAB_MOST_OBJECTS) {
        return error_set(error, "its copies of prefabs come to more than %d objects; use fewer",
                         PREFAB_MOST_OBJECTS);
    }
    if (merging->bytes > PREFAB_MOST_MEGABYTES << 20) {
        return error_set(error, "its copies of prefabs come to more than %d MB; use fewer",
                         PREFAB_MOST_MEGABYTES);
    }
    return merging->depth <= DOCUMENT_MOST_DEPTH ||
           error_set(error, "its prefabs are nested more than %d deep; flatten them",
                     DOCUMENT_MOST_DEPTH);
}

static void merge(Merging *merging, json_t *object)
{
    const json_t *children = json_is_array(object) ? object : json_object_get(object, "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        merge(merging, json_array_get(children, i));
    }
    const char *reference = json_string_value(json_object_get(object, "prefab"));
    const Asset *asset = reference != NULL && fits(merging, NULL)
                             ? assets_resolve(merging->assets, reference, 1 << ASSET_PREFAB, NULL)
                             : NULL;
    json_t *prefab = asset != NULL ? merging->lookup(merging->user, asset) : NULL;
    if (prefab == NULL) {
        return;
    }
    merging->objects += prefab_count_objects(prefab);
    weigh(merging, prefab, 0);
    if (fits(merging, NULL)) {
        g_autoptr(json_t) root = json_copy(prefab);
        json_object_del(root, "version");
        json_object_del(root, "pool");
        fill_in(object, root);
    }
}

gboolean prefab_merge(json_t *objects, const Assets *assets, PrefabLookup *lookup, void *user,
                      GError **error)
{
    Merging merging = {.assets = assets, .lookup = lookup, .user = user};
    merge(&merging, objects);
    return fits(&merging, error);
}
