#include "project/edit/objects.h"

#include <string.h>

#include "format/name.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/space.h"
#include "project/edit/tree.h"
#include "project/edit/value.h"

#define CLIPBOARD_KEY "trigonObjects"

/* Objects on their way into the scene, which are all selected when they are there. */
typedef struct Arrival {
    Edit *edit;
    GHashTable *names; /* in use, in lower case */
    GArray *ids;
} Arrival;

static Arrival arrival_begin(Edit *edit, const char *label)
{
    Arrival arrival = {edit, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_array_new(FALSE, FALSE, sizeof(EditId))};
    for (const EditNode *node = edit_next(edit->root); node != NULL; node = edit_next(node)) {
        g_hash_table_add(arrival.names, g_ascii_strdown(edit_name(node), -1));
    }
    edit_begin(edit, label);
    return arrival;
}

/* Returns the last to arrive. */
static EditId arrival_end(const Arrival *arrival)
{
    g_hash_table_unref(arrival->names);
    g_autoptr(GArray) ids = arrival->ids;
    if (ids->len > 0) {
        edit_tree_rebuild(arrival->edit);
        edit_select(arrival->edit, (const EditId *)ids->data, ids->len);
    }
    edit_end(arrival->edit);
    return ids->len > 0 ? edit_selected(arrival->edit) : 0;
}

/* "Crate" and "Crate 2" are followed by "Crate 3". */
static json_t *free_name(const Arrival *arrival, const char *wanted)
{
    const char *space = strrchr(wanted, ' ');
    gboolean numbered = space != NULL && strspn(space + 1, "0123456789") == strlen(space + 1);
    int length = (int)(numbered ? (size_t)(space - wanted) : strlen(wanted));
    g_autofree char *name = g_strdup(wanted);
    for (guint number = 2; !g_hash_table_add(arrival->names, g_ascii_strdown(name, -1)); number++) {
        g_free(name);
        name = g_strdup_printf("%.*s %u", length, wanted, number);
    }
    return json_string(name);
}

static size_t position_in(const json_t *list, const json_t *item)
{
    size_t i = 0;
    while (i < json_array_size(list) && json_array_get(list, i) != item) {
        i++;
    }
    return i;
}

/* A prefab has one top object, so what is put beside it goes into it. */
static EditNode *parent_for(const Edit *edit, EditId id)
{
    EditNode *node = edit_node(edit, id);
    node = node != NULL ? node : edit->root;
    return node == edit->root && edit_shows_prefab(edit) && node->children->len > 0
               ? node->children->pdata[0]
               : node;
}

/* Takes `object`. `after` may be NULL for the end. */
static void arrive(const Arrival *arrival, json_t *object, EditId parent, const json_t *after)
{
    Edit *edit = arrival->edit;
    json_t *list = edit_own_children(edit, parent_for(edit, parent));
    if (list != NULL && json_is_object(object)) {
        const char *name = json_string_value(json_object_get(object, "name"));
        json_object_set_new(object, "name", free_name(arrival, name != NULL ? name : "Object"));
        json_array_insert(list, MIN(position_in(list, after) + 1, json_array_size(list)), object);
        g_array_append_vals(arrival->ids, &(EditId){edit_tree_id(edit, object)}, 1);
    }
    json_decref(object);
}

EditId edit_add(Edit *edit, json_t *object, EditId parent)
{
    const Arrival arrival = arrival_begin(edit, "Add Object");
    arrive(&arrival, object, parent, NULL);
    return arrival_end(&arrival);
}

static const struct {
    const char *component, *field;
    gboolean stands_alone;
} holders[ASSET_KIND_COUNT] = {
    [ASSET_MODEL] = {"MeshRenderer", "mesh", TRUE},
    [ASSET_PICTURE] = {"MeshRenderer", "material", FALSE},
    [ASSET_MATERIAL] = {"MeshRenderer", "material", FALSE},
    [ASSET_SOUND] = {"AudioSource", "clip", TRUE},
    [ASSET_SCRIPT] = {"Script", "script", TRUE},
};

/* An asset whose .meta is broken may have no GUID. */
json_t *edit_reference(const Asset *asset)
{
    return json_string(asset->guid[0] != '\0' ? asset->guid : asset->path);
}

EditId edit_place_asset(Edit *edit, const Asset *asset, EditId parent, const double position[3])
{
    if (asset->kind != ASSET_PREFAB && !holders[asset->kind].stands_alone) {
        edit_refuse(edit, "A %s cannot be placed by itself", asset_types[asset->kind].name);
        return 0;
    }
    if (edit->scene != NULL && strcmp(asset->path, edit->scene->path) == 0) {
        edit_refuse(edit, "A prefab cannot hold a copy of itself");
        return 0;
    }
    edit_begin(edit, "Add Object");
    EditId id = edit_add(edit,
                         json_pack("{ss so*}", "name", asset->stem, "prefab",
                                   asset->kind == ASSET_PREFAB ? edit_reference(asset) : NULL),
                         parent);
    if (id != 0 && position != NULL) {
        edit_set_vector(edit, id, "position", position);
    }
    if (id != 0 && asset->kind != ASSET_PREFAB) {
        edit_give_asset(edit, id, asset);
    }
    edit_end(edit);
    return id;
}

gboolean edit_give_asset(Edit *edit, EditId id, const Asset *asset)
{
    const char *component = holders[asset->kind].component;
    const char *kind = asset_types[asset->kind].name;
    if (component == NULL) {
        return edit_refuse(edit, "An object cannot be given a %s", kind);
    }
    if (!holders[asset->kind].stands_alone &&
        !json_is_object(edit_get(edit, EDIT_OBJECT(id), EDIT_PATH("components", component)))) {
        return edit_refuse(edit, "Only an object with a model can be given a %s", kind);
    }
    edit_begin(edit, "Assign Asset");
    edit_set(edit, EDIT_OBJECT(id), EDIT_PATH("components", component, holders[asset->kind].field),
             edit_reference(asset));
    edit_end(edit);
    return TRUE;
}

static gboolean is_free(Edit *edit, const EditNode *node, const char *deed)
{
    return !node->inherited ||
           edit_refuse(edit, "%s is part of a prefab; %s it there, or unpack the prefab",
                       edit_name(node), deed);
}

static gboolean can_leave(Edit *edit, const GPtrArray *nodes, const char *deed)
{
    for (guint i = 0; i < nodes->len; i++) {
        const EditNode *node = nodes->pdata[i];
        if (node->own == edit->scene->root) {
            return edit_refuse(edit, "%s is the prefab itself", edit_name(node));
        }
        if (!is_free(edit, node, deed)) {
            return FALSE;
        }
    }
    return nodes->len > 0;
}

/* An object with the name of one that a prefab brings would turn into an override of that. */
static gboolean name_fits(Edit *edit, const EditNode *parent, const char *name)
{
    for (guint i = 0; i < parent->children->len; i++) {
        const EditNode *child = parent->children->pdata[i];
        if (child->inherited && name_equal(edit_name(child), name)) {
            return edit_refuse(edit, "The prefab has a part named %s there; use another name",
                               name);
        }
    }
    return TRUE;
}

static void retarget(Edit *edit, EditId id, const char *before, const char *after)
{
    for (const Field *component = component_fields; component->type != FIELD_END; component++) {
        for (const Field *field = component->fields; field->type != FIELD_END; field++) {
            EditPath path = EDIT_PATH("components", component->name, field->name);
            const char *target = field_names_object(field)
                                     ? json_string_value(edit_get(edit, EDIT_OBJECT(id), path))
                                     : NULL;
            if (target != NULL && name_equal(target, before)) {
                edit_set(edit, EDIT_OBJECT(id), path, json_string(after));
            }
        }
    }
}

/* Unless another object still has the old name. */
static void follow_name(Edit *edit, const char *before, const char *after)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(EditId));
    for (const EditNode *node = edit_next(edit->root); node != NULL; node = edit_next(node)) {
        if (name_equal(edit_name(node), before)) {
            return;
        }
        g_array_append_val(ids, node->id);
    }
    for (guint i = 0; i < ids->len && *before != '\0'; i++) {
        retarget(edit, g_array_index(ids, EditId, i), before, after);
    }
}

void edit_rename(Edit *edit, EditId id, const char *name)
{
    const EditNode *node = edit_node(edit, id);
    g_autofree char *trimmed = g_strstrip(g_utf8_make_valid(name, -1));
    if (node != NULL && *trimmed != '\0' && strcmp(trimmed, edit_name(node)) != 0 &&
        is_free(edit, node, "rename") && name_fits(edit, node->parent, trimmed)) {
        g_autofree char *before = g_strdup(edit_name(node));
        edit_begin(edit, "Rename");
        edit_set(edit, EDIT_OBJECT(id), EDIT_PATH("name"), json_string(trimmed));
        follow_name(edit, before, trimmed);
        edit_end(edit);
    }
}

void edit_add_component(Edit *edit, EditId id, const char *name)
{
    EditPath path = EDIT_PATH("components", name);
    if (!json_is_object(edit_get(edit, EDIT_OBJECT(id), path))) {
        edit_begin(edit, "Add Component");
        edit_set(edit, EDIT_OBJECT(id), path, json_object());
        edit_end(edit);
    }
}

void edit_remove_component(Edit *edit, EditId id, const char *name)
{
    EditPath path = EDIT_PATH("components", name);
    edit_begin(edit, "Remove Component");
    edit_set(edit, EDIT_OBJECT(id), path, NULL);
    if (edit_has_prefab(edit, id)) {
        edit_tree_rebuild(edit);
        if (edit_get(edit, EDIT_OBJECT(id), path) != NULL) {
            edit_set(edit, EDIT_OBJECT(id), path, json_null());
        }
    }
    edit_end(edit);
}

static void take_out(Edit *edit, const EditNode *node)
{
    json_t *list = edit_own_children(edit, node->parent);
    json_array_remove(list, position_in(list, node->own));
}

void edit_delete(Edit *edit)
{
    g_autoptr(GPtrArray) nodes = edit_selected_tops(edit);
    if (can_leave(edit, nodes, "delete")) {
        edit_begin(edit, "Delete");
        for (guint i = 0; i < nodes->len; i++) {
            take_out(edit, nodes->pdata[i]);
        }
        edit_tree_rebuild(edit);
        edit_end(edit);
    }
}

void edit_duplicate(Edit *edit)
{
    g_autoptr(GPtrArray) nodes = edit_selected_tops(edit);
    const Arrival arrival = arrival_begin(edit, "Duplicate");
    for (guint i = 0; i < nodes->len; i++) {
        const EditNode *node = nodes->pdata[i];
        arrive(&arrival, edit_detached(edit, node, FALSE), node->parent->id, node->own);
    }
    arrival_end(&arrival);
}

static gboolean can_enter(Edit *edit, const GPtrArray *nodes, const EditNode *parent)
{
    for (guint i = 0; i < nodes->len; i++) {
        const EditNode *node = nodes->pdata[i];
        if (edit_is_within(parent, node)) {
            return edit_refuse(edit, "%s cannot be put inside itself", edit_name(node));
        }
        if (!name_fits(edit, parent, edit_name(node))) {
            return FALSE;
        }
    }
    return TRUE;
}

/* The first child from `before` on that stays where it is. */
static const json_t *anchor_of(const EditNode *parent, const EditNode *before, GPtrArray *moving)
{
    for (guint i = before != NULL ? before->index : G_MAXUINT; i < parent->children->len; i++) {
        const EditNode *child = parent->children->pdata[i];
        if (!child->inherited && !g_ptr_array_find(moving, child, NULL)) {
            return child->own;
        }
    }
    return NULL;
}

void edit_reparent(Edit *edit, EditId parent_id, EditId before)
{
    g_autoptr(GPtrArray) nodes = edit_selected_tops(edit);
    EditNode *parent = parent_for(edit, parent_id);
    if (!can_leave(edit, nodes, "move") || !can_enter(edit, nodes, parent)) {
        return;
    }
    edit_begin(edit, "Reparent");
    const json_t *anchor = anchor_of(parent, before != 0 ? edit_node(edit, before) : NULL, nodes);
    json_t *list = edit_own_children(edit, parent);
    for (guint i = 0; i < nodes->len && list != NULL; i++) {
        EditNode *node = nodes->pdata[i];
        const EditMatrix world = edit_world_matrix(edit, node);
        take_out(edit, node);
        json_array_insert(list, position_in(list, anchor), node->own);
        if (node->parent != parent) {
            node->parent = parent;
            edit_set_world_matrix(edit, node, &world);
        }
    }
    edit_tree_rebuild(edit);
    edit_end(edit);
}

void edit_group(Edit *edit)
{
    g_autoptr(GPtrArray) nodes = edit_selected_tops(edit);
    if (!can_leave(edit, nodes, "move")) {
        return;
    }
    g_autoptr(GArray) members = g_array_copy(edit->selection);
    const EditNode *first = nodes->pdata[0];
    EditMatrix middle = edit_world_matrix(edit, edit->root);
    for (guint i = 0; i < nodes->len; i++) {
        const EditMatrix world = edit_world_matrix(edit, nodes->pdata[i]);
        for (int axis = 0; axis < 3; axis++) {
            middle.at[axis][3] += world.at[axis][3] / nodes->len;
        }
    }
    edit_begin(edit, "Group");
    const Arrival arrival = arrival_begin(edit, "Group");
    arrive(&arrival, json_pack("{ss}", "name", "Group"), first->parent->id, first->own);
    EditId group = arrival_end(&arrival);
    edit_set_world_matrix(edit, edit_node(edit, group), &middle);
    edit_select(edit, (const EditId *)members->data, members->len);
    edit_reparent(edit, group, 0);
    edit_select(edit, &group, 1);
    edit_end(edit);
}

char *edit_copy(const Edit *edit)
{
    g_autoptr(GPtrArray) nodes = edit_selected_tops(edit);
    json_t *list = json_array();
    g_autoptr(json_t) clipboard = json_pack("{so}", CLIPBOARD_KEY, list);
    for (guint i = 0; i < nodes->len; i++) {
        json_array_append_new(list, edit_detached(edit, nodes->pdata[i], FALSE));
    }
    return nodes->len > 0 ? document_format(clipboard) : NULL;
}

void edit_paste(Edit *edit, const char *text, EditId parent)
{
    g_autoptr(json_t) clipboard = json_loads(text, 0, NULL);
    const json_t *list = json_object_get(clipboard, CLIPBOARD_KEY);
    if (json_array_size(list) == 0) {
        edit_refuse(edit, "There are no objects on the clipboard");
        return;
    }
    const Arrival arrival = arrival_begin(edit, "Paste");
    for (size_t i = 0; i < json_array_size(list); i++) {
        arrive(&arrival, json_incref(json_array_get(list, i)), parent, NULL);
    }
    arrival_end(&arrival);
}
