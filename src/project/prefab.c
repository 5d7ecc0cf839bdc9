#include "project/prefab.h"

#include <string.h>

#include "format/name.h"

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
    size_t added;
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

static void merge(Merging *merging, json_t *object)
{
    const json_t *children = json_is_array(object) ? object : json_object_get(object, "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        merge(merging, json_array_get(children, i));
    }
    const char *reference = json_string_value(json_object_get(object, "prefab"));
    const Asset *asset = reference != NULL && merging->added <= PREFAB_MOST_OBJECTS
                             ? assets_resolve(merging->assets, reference, 1 << ASSET_PREFAB, NULL)
                             : NULL;
    json_t *prefab = asset != NULL ? merging->lookup(merging->user, asset) : NULL;
    if (prefab != NULL && (merging->added += prefab_count_objects(prefab)) <= PREFAB_MOST_OBJECTS) {
        g_autoptr(json_t) root = json_copy(prefab);
        json_object_del(root, "version");
        json_object_del(root, "pool");
        fill_in(object, root);
    }
}

gboolean prefab_merge(json_t *objects, const Assets *assets, PrefabLookup *lookup, void *user)
{
    Merging merging = {assets, lookup, user, 0};
    merge(&merging, objects);
    return merging.added <= PREFAB_MOST_OBJECTS;
}
