#include "project/edit/tree.h"

#include <string.h>

#include "project/edit/file.h"
#include "project/prefab.h"

/* Keys that ride through the merge, to tell afterwards where each object came from. */
#define OWN_MARK "\001own"
#define INHERITED_MARK "\001inherited"

struct EditTree {
    GHashTable *nodes;   /* by id */
    GHashTable *own_ids; /* by the object's JSON, which is kept so that no other takes its place */
    GHashTable *inherited_ids; /* by "parent's id/index" */
    guint last_id, last_revision, visit;
};

typedef struct Rebuild {
    Edit *edit;
    GHashTable *prefabs; /* merged JSON by Asset; NULL while being merged, or if broken */
    GPtrArray *owns;     /* by OWN_MARK */
    gboolean reshaped;
} Rebuild;

static void node_free(void *data)
{
    EditNode *node = data;
    g_ptr_array_unref(node->children);
    json_decref(node->merged);
    g_clear_pointer(&node->document, document_free);
    g_free(node);
}

EditTree *edit_tree_new(void)
{
    EditTree *tree = g_new0(EditTree, 1);
    tree->nodes = g_hash_table_new_full(NULL, NULL, NULL, node_free);
    tree->own_ids = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)json_decref, NULL);
    tree->inherited_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return tree;
}

void edit_tree_free(EditTree *tree)
{
    g_hash_table_unref(tree->nodes);
    g_hash_table_unref(tree->own_ids);
    g_hash_table_unref(tree->inherited_ids);
    g_free(tree);
}

EditId edit_tree_id(const Edit *edit, json_t *own)
{
    EditTree *tree = edit->tree;
    if (!g_hash_table_contains(tree->own_ids, own)) {
        g_hash_table_insert(tree->own_ids, json_incref(own), GUINT_TO_POINTER(++tree->last_id));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(tree->own_ids, own));
}

static EditId inherited_id(EditTree *tree, EditId parent, guint index)
{
    g_autofree char *key = g_strdup_printf("%u/%u", parent, index);
    if (!g_hash_table_contains(tree->inherited_ids, key)) {
        g_hash_table_insert(tree->inherited_ids, g_strdup(key), GUINT_TO_POINTER(++tree->last_id));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(tree->inherited_ids, key));
}

static json_t *below(json_t *object)
{
    json_t *objects = json_object_get(object, "objects");
    return objects != NULL ? objects : json_object_get(object, "children");
}

void edit_tree_pass_on(const Edit *edit, json_t *before, json_t *after)
{
    size_t next = 0;
    for (size_t i = 0; i < json_array_size(below(after)); i++) {
        json_t *heir = json_array_get(below(after), i);
        for (size_t j = next; j < json_array_size(below(before)); j++) {
            json_t *old = json_array_get(below(before), j);
            if (json_equal(json_object_get(old, "name"), json_object_get(heir, "name"))) {
                g_hash_table_insert(edit->tree->own_ids, json_incref(heir),
                                    GUINT_TO_POINTER(edit_tree_id(edit, old)));
                edit_tree_pass_on(edit, old, heir);
                next = j + 1;
                break;
            }
        }
    }
}

static void mark_inherited(json_t *object)
{
    const json_t *children = json_object_get(object, "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        json_object_set_new(json_array_get(children, i), INHERITED_MARK, json_true());
        /* The file could have that key too. */
        json_object_del(json_array_get(children, i), OWN_MARK);
        mark_inherited(json_array_get(children, i));
    }
}

static void name_after_file(json_t *root, const Asset *asset)
{
    if (asset != NULL && json_object_get(root, "name") == NULL) {
        json_object_set_new(root, "name", json_string(asset->stem));
    }
}

static json_t *look_up_prefab(void *user, const Asset *asset)
{
    const Rebuild *rebuild = user;
    if (!g_hash_table_contains(rebuild->prefabs, asset)) {
        g_hash_table_insert(rebuild->prefabs, (void *)asset, NULL);
        const EditFile *file = edit_file(rebuild->edit, asset->path);
        if (file->problem == NULL) {
            json_t *root = json_deep_copy(file->root);
            name_after_file(root, asset);
            prefab_merge(root, rebuild->edit->assets, look_up_prefab, user, NULL);
            mark_inherited(root);
            g_hash_table_insert(rebuild->prefabs, (void *)asset, root);
        }
    }
    return g_hash_table_lookup(rebuild->prefabs, asset);
}

static void mark_own(const Rebuild *rebuild, json_t *own, json_t *copy)
{
    json_object_set_new(copy, OWN_MARK, json_integer(rebuild->owns->len));
    g_ptr_array_add(rebuild->owns, own);
    const json_t *children = json_object_get(own, "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        mark_own(rebuild, json_array_get(children, i),
                 json_array_get(json_object_get(copy, "children"), i));
    }
}

void edit_tree_revise(Edit *edit, EditNode *node)
{
    g_clear_pointer(&node->document, document_free);
    node->revision = ++edit->tree->last_revision;
}

static EditNode *visit(EditTree *tree, EditId id)
{
    EditNode *node = g_hash_table_lookup(tree->nodes, GUINT_TO_POINTER(id));
    if (node == NULL) {
        node = g_new0(EditNode, 1);
        node->id = id;
        node->children = g_ptr_array_new();
        g_hash_table_insert(tree->nodes, GUINT_TO_POINTER(id), node);
    }
    node->visit = tree->visit;
    return node;
}

static void take_children(Rebuild *rebuild, EditNode *parent, const json_t *list);

static EditNode *take_object(Rebuild *rebuild, EditNode *parent, guint index, json_t *merged)
{
    Edit *edit = rebuild->edit;
    const json_t *mark = json_object_get(merged, OWN_MARK);
    json_t *own = mark != NULL ? rebuild->owns->pdata[json_integer_value(mark)] : NULL;
    gboolean inherited = own == NULL || json_object_get(merged, INHERITED_MARK) != NULL;
    EditNode *node = visit(edit->tree, inherited ? inherited_id(edit->tree, parent->id, index)
                                                 : edit_tree_id(edit, own));
    node->parent = parent;
    node->own = own;
    node->inherited = inherited;
    take_children(rebuild, node, json_object_get(merged, "children"));
    json_object_del(merged, "children");
    json_object_del(merged, OWN_MARK);
    json_object_del(merged, INHERITED_MARK);
    if (!json_equal(merged, node->merged)) {
        g_autofree char *name = g_strdup(edit_name(node));
        json_decref(node->merged);
        node->merged = json_incref(merged);
        rebuild->reshaped |= strcmp(name, edit_name(node)) != 0;
        edit_tree_revise(edit, node);
        edit_notify(edit, EDIT_VALUES);
    }
    return node;
}

static void take_children(Rebuild *rebuild, EditNode *parent, const json_t *list)
{
    g_autoptr(GPtrArray) before = parent->children;
    parent->children = g_ptr_array_new();
    for (guint i = 0; i < json_array_size(list); i++) {
        if (json_is_object(json_array_get(list, i))) {
            guint at = parent->children->len;
            EditNode *child = take_object(rebuild, parent, i, json_array_get(list, i));
            rebuild->reshaped |= at >= before->len || before->pdata[at] != child;
            child->index = at;
            g_ptr_array_add(parent->children, child);
        }
    }
    rebuild->reshaped |= before->len != parent->children->len;
}

gboolean edit_shows_prefab(const Edit *edit)
{
    return edit->scene != NULL && assets_kind_of(edit->scene->path) == ASSET_PREFAB;
}

static json_t *merge_objects(Rebuild *rebuild)
{
    const Edit *edit = rebuild->edit;
    json_t *root = edit->scene != NULL && edit->scene->problem == NULL ? edit->scene->root : NULL;
    gboolean is_prefab = root != NULL && edit_shows_prefab(edit);
    g_autoptr(json_t) owns =
        is_prefab ? json_pack("[O]", root) : json_incref(json_object_get(root, "objects"));
    json_t *objects = json_deep_copy(owns);
    if (is_prefab) {
        const Asset *asset = g_hash_table_lookup(edit->assets->by_path, edit->scene->path);
        g_hash_table_insert(rebuild->prefabs, (void *)asset, NULL);
        name_after_file(json_array_get(objects, 0), asset);
    }
    for (size_t i = 0; i < json_array_size(objects); i++) {
        mark_own(rebuild, json_array_get(owns, i), json_array_get(objects, i));
    }
    prefab_merge(objects, edit->assets, look_up_prefab, rebuild, NULL);
    return objects;
}

static gboolean is_gone(G_GNUC_UNUSED void *id, void *node, void *tree)
{
    return ((const EditNode *)node)->visit != ((const EditTree *)tree)->visit;
}

void edit_tree_rebuild(Edit *edit)
{
    g_autoptr(GHashTable) prefabs =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)json_decref);
    g_autoptr(GPtrArray) owns = g_ptr_array_new();
    Rebuild rebuild = {edit, prefabs, owns, FALSE};
    g_autoptr(json_t) objects = merge_objects(&rebuild);
    edit->tree->visit++;
    edit->root = visit(edit->tree, 0);
    take_children(&rebuild, edit->root, objects);
    g_hash_table_foreach_remove(edit->tree->nodes, is_gone, edit->tree);
    if (edit->selection->len > 0) {
        edit_select(edit, (const EditId *)edit->selection->data, edit->selection->len);
    }
    if (rebuild.reshaped) {
        edit_notify(edit, EDIT_TREE);
    }
}

EditNode *edit_node(const Edit *edit, EditId id)
{
    return g_hash_table_lookup(edit->tree->nodes, GUINT_TO_POINTER(id));
}

EditNode *edit_next(const EditNode *node)
{
    if (node->children->len > 0) {
        return node->children->pdata[0];
    }
    for (; node->parent != NULL; node = node->parent) {
        if (node->index + 1 < node->parent->children->len) {
            return node->parent->children->pdata[node->index + 1];
        }
    }
    return NULL;
}

const char *edit_name(const EditNode *node)
{
    const char *name = json_string_value(json_object_get(node->merged, "name"));
    return name != NULL ? name : "Object";
}

const ObjectSource *edit_source(const Edit *edit, EditNode *node)
{
    if (node->document == NULL) {
        g_autoptr(Report) report = report_new(NULL, NULL);
        node->document = document_new("", json_incref(node->merged));
        ObjectSource *source = document_allocate(node->document, sizeof *source);
        field_read(node->document, node->merged, object_fields, source, edit->assets, report);
        node->source = source;
    }
    return node->source;
}

gboolean edit_is_within(const EditNode *node, const EditNode *above)
{
    while (node != NULL && node != above) {
        node = node->parent;
    }
    return node != NULL;
}

static void gather_tops(const EditNode *parent, GHashTable *selected, GPtrArray *tops)
{
    for (guint i = 0; i < parent->children->len; i++) {
        EditNode *node = parent->children->pdata[i];
        if (g_hash_table_contains(selected, GUINT_TO_POINTER(node->id))) {
            g_ptr_array_add(tops, node);
        } else {
            gather_tops(node, selected, tops);
        }
    }
}

GPtrArray *edit_selected_tops(const Edit *edit)
{
    g_autoptr(GHashTable) selected = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < edit->selection->len; i++) {
        g_hash_table_add(selected, GUINT_TO_POINTER(g_array_index(edit->selection, EditId, i)));
    }
    GPtrArray *tops = g_ptr_array_new();
    gather_tops(edit->root, selected, tops);
    return tops;
}

/* `read` is `own` as parsed from the text. Gives the innermost object with a key on or before the
 * line, unless its parent has a later one. */
static json_t *own_at_line(const Document *document, json_t *read, json_t *own, int line)
{
    const char *key = NULL;
    for (void *member = json_object_iter(read); member != NULL;
         member = json_object_iter_next(read, member)) {
        const char *candidate = json_object_iter_key(member);
        key = document_line(document, read, candidate) <= line ? candidate : key;
    }
    const json_t *list =
        key != NULL && json_object_get(read, key) == below(read) ? below(read) : NULL;
    for (size_t i = json_array_size(list); i-- > 0;) {
        json_t *found = own_at_line(document, json_array_get(list, i),
                                    json_array_get(json_object_get(own, key), i), line);
        if (found != NULL) {
            return found;
        }
    }
    return key != NULL ? own : NULL;
}

EditId edit_node_at_line(const Edit *edit, int line)
{
    g_autoptr(GBytes) bytes = edit_file_bytes(edit->scene);
    g_autoptr(Document) document = document_parse("", bytes, NULL);
    const json_t *own =
        document != NULL ? own_at_line(document, document->root, edit->scene->root, line) : NULL;
    const EditNode *node = own != NULL ? edit_next(edit->root) : NULL;
    while (node != NULL && node->own != own) {
        node = edit_next(node);
    }
    return node != NULL ? node->id : 0;
}
