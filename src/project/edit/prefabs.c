/* Making prefabs, and passing changes between them and their copies. */
#include <string.h>

#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"
#include "project/edit/value.h"
#include "project/prefab.h"

/* What makes a copy that one copy. */
static const char *const placing_keys[] = {"name", "prefab", "position", "rotation", NULL};

/* Null only ever stood for a component that a prefab was not to bring. */
static void drop_removed_components(json_t *object)
{
    json_t *components = json_object_get(object, "components");
    for (const Field *field = component_fields; field->type != FIELD_END; field++) {
        if (json_is_null(json_object_get(components, field->name))) {
            json_object_del(components, field->name);
        }
    }
}

json_t *edit_detached(const Edit *edit, const EditNode *node, gboolean unpacked)
{
    gboolean written_out = unpacked || node->inherited;
    json_t *copy = json_deep_copy(written_out ? node->merged : node->own);
    if (written_out) {
        json_object_del(copy, "prefab");
        drop_removed_components(copy);
        g_autoptr(json_t) children = json_array();
        for (guint i = 0; i < node->children->len; i++) {
            json_array_append_new(children, edit_detached(edit, node->children->pdata[i], FALSE));
        }
        if (node->children->len > 0) {
            json_object_set(copy, "children", children);
        }
    }
    if (node->own == edit->scene->root) {
        json_object_del(copy, "version");
        json_object_del(copy, "pool");
    }
    json_object_set_new(copy, "name", json_string(edit_name(node)));
    return copy;
}

const Asset *edit_prefab_of(const Edit *edit, EditId id)
{
    const char *reference = json_string_value(edit_get(edit, EDIT_OBJECT(id), EDIT_PATH("prefab")));
    return reference != NULL ? assets_resolve(edit->assets, reference, 1 << ASSET_PREFAB, NULL)
                             : NULL;
}

static void keep_only_placing(Edit *edit, json_t *own)
{
    g_autoptr(json_t) before = json_copy(own);
    edit_touch(edit, edit->scene, own);
    json_object_clear(own);
    for (const char *const *key = placing_keys; *key != NULL; key++) {
        if (json_object_get(before, *key) != NULL) {
            json_object_set(own, *key, json_object_get(before, *key));
        }
    }
}

/* NULL after a refusal. */
static EditNode *whole_object(Edit *edit, EditId id)
{
    EditNode *node = id != 0 ? edit_node(edit, id) : NULL;
    if (node != NULL && (node->inherited || node->own == edit->scene->root)) {
        edit_refuse(edit, "%s is %s", edit_name(node),
                    node->inherited ? "part of a prefab; choose the whole copy"
                                    : "the prefab itself");
        return NULL;
    }
    return node;
}

gboolean edit_make_prefab(Edit *edit, EditId id, const char *folder)
{
    const EditNode *node = whole_object(edit, id);
    if (node == NULL) {
        return FALSE;
    }
    g_autoptr(json_t) root = json_pack("{si}", "version", DOCUMENT_VERSION);
    json_object_update_new(root, edit_detached(edit, node, FALSE));
    json_object_del(root, "position");
    g_autofree char *text = document_format(root);
    edit_begin(edit, "Make Prefab");
    g_autofree char *path = edit_create_file(edit, folder, edit_name(node), ".prefab", text);
    const Asset *asset = path != NULL ? g_hash_table_lookup(edit->assets->by_path, path) : NULL;
    if (asset != NULL) {
        keep_only_placing(edit, node->own);
        json_object_del(node->own, "rotation");
        json_object_set_new(node->own, "prefab", edit_reference(asset));
    }
    edit_end(edit);
    return asset != NULL;
}

void edit_revert_overrides(Edit *edit, EditId id)
{
    const EditNode *node = whole_object(edit, id);
    if (node != NULL && edit_prefab_of(edit, id) != NULL) {
        edit_begin(edit, "Revert to Prefab");
        keep_only_placing(edit, node->own);
        edit_end(edit);
    }
}

static gboolean holds_copy_of(const Edit *edit, const EditNode *node, const Asset *prefab)
{
    for (const EditNode *below = edit_next(node); below != NULL && edit_is_within(below, node);
         below = edit_next(below)) {
        if (edit_prefab_of(edit, below->id) == prefab) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Only the one prefab is merged, and as it is written, so those within it stay prefabs. */
static json_t *look_up_only(void *file, const Asset *asset)
{
    return strcmp(asset->path, ((EditFile *)file)->path) == 0 ? ((EditFile *)file)->root : NULL;
}

void edit_apply_overrides(Edit *edit, EditId id)
{
    const EditNode *node = whole_object(edit, id);
    const Asset *prefab = edit_prefab_of(edit, id);
    if (node == NULL || prefab == NULL) {
        return;
    }
    EditFile *file = edit_file(edit, prefab->path);
    if (file->problem != NULL || holds_copy_of(edit, node, prefab)) {
        edit_refuse(edit, "%s",
                    file->problem != NULL ? file->problem
                                          : "A prefab cannot hold a copy of itself");
        return;
    }
    g_autoptr(json_t) merged = json_deep_copy(node->own);
    prefab_merge(merged, edit->assets, look_up_only, file, NULL);
    for (const char *const *key = placing_keys; *key != NULL; key++) {
        json_object_del(merged, *key);
    }
    edit_begin(edit, "Apply to Prefab");
    edit_touch(edit, file, file->root);
    json_object_update(file->root, merged);
    keep_only_placing(edit, node->own);
    edit_end(edit);
}

void edit_unpack_prefab(Edit *edit, EditId id)
{
    const EditNode *node = whole_object(edit, id);
    if (node != NULL && edit_prefab_of(edit, id) != NULL) {
        g_autoptr(json_t) unpacked = edit_detached(edit, node, TRUE);
        edit_begin(edit, "Unpack Prefab");
        edit_touch(edit, edit->scene, node->own);
        json_object_clear(node->own);
        json_object_update(node->own, unpacked);
        edit_end(edit);
    }
}
