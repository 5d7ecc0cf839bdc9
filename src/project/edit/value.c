#include "project/edit/value.h"

#include <math.h>
#include <string.h>

#include "format/name.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/tree.h"

static size_t index_of(const char *key)
{
    return (size_t)g_ascii_strtoull(key, NULL, 10);
}

static json_t *step_into(const json_t *value, const char *key)
{
    return json_is_array(value) && g_ascii_isdigit(*key) ? json_array_get(value, index_of(key))
                                                         : json_object_get(value, key);
}

static json_t *follow(json_t *value, EditPath path)
{
    for (; *path != NULL; path++) {
        value = step_into(value, *path);
    }
    return value;
}

json_t *edit_get(const Edit *edit, EditTarget target, EditPath path)
{
    const EditNode *node = edit_node(edit, target.id);
    return follow(target.file != NULL ? target.file->root
                  : node != NULL      ? node->merged
                                      : NULL,
                  path);
}

json_t *edit_number(double number)
{
    return number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

json_t *edit_vector(const double vector[3])
{
    return json_pack("[ooo]", edit_number(vector[0]), edit_number(vector[1]),
                     edit_number(vector[2]));
}

static gboolean can_edit(Edit *edit, const EditFile *file)
{
    if (file == NULL) {
        return edit_refuse(edit, "There is no scene; make one with File > New Scene");
    }
    return file->problem == NULL || edit_refuse(edit, "%s", file->problem);
}

/* Within a step: the node's own JSON, made if it has none. NULL after a refusal. */
static json_t *make_own(Edit *edit, EditNode *node);

json_t *edit_own_children(Edit *edit, EditNode *node)
{
    json_t *own = make_own(edit, node);
    if (own == NULL) {
        return NULL;
    }
    const char *key = node == edit->root ? "objects" : "children";
    if (!json_is_array(json_object_get(own, key))) {
        edit_touch(edit, edit->scene, own);
        json_object_set_new(own, key, json_array());
    }
    edit_touch(edit, edit->scene, json_object_get(own, key));
    return json_object_get(own, key);
}

static json_t *make_own(Edit *edit, EditNode *node)
{
    if (!can_edit(edit, edit->scene)) {
        return NULL;
    }
    if (node == edit->root || node->own != NULL) {
        return node == edit->root ? edit->scene->root : node->own;
    }
    if (!json_is_string(json_object_get(node->merged, "name"))) {
        edit_refuse(edit, "This part of a prefab has no name to override it by; name it there");
        return NULL;
    }
    json_t *list = edit_own_children(edit, node->parent);
    /* Overrides of one name go to the prefab's children of that name in order. */
    for (guint i = 0; i <= node->index && list != NULL; i++) {
        EditNode *sibling = node->parent->children->pdata[i];
        if (sibling->own == NULL && name_equal(edit_name(sibling), edit_name(node))) {
            sibling->own = json_pack("{ss}", "name", edit_name(sibling));
            json_array_append_new(list, sibling->own);
        }
    }
    return node->own;
}

/* With a `file`, the change goes into the open step. `shown` is `container` with its prefab merged
 * in: a list is overridden whole, so one that is inherited is first copied. */
static void put(Edit *edit, EditFile *file, json_t *container, const json_t *shown, EditPath path,
                json_t *value)
{
    json_t *next = step_into(container, *path);
    const json_t *next_shown = step_into(shown, *path);
    gboolean is_last = path[1] == NULL;
    if (!is_last && (json_is_object(next) || json_is_array(next))) {
        put(edit, file, next, next_shown, path + 1, value);
        return;
    }
    if (file != NULL) {
        edit_touch(edit, file, container);
    }
    if (!is_last) {
        if (value == NULL && !json_is_array(next_shown)) {
            return;
        }
        next = json_is_array(next_shown) ? json_deep_copy(next_shown) : json_object();
        put(edit, NULL, next, next_shown, path + 1, value);
        value = next;
    }
    if (json_is_object(container)) {
        (void)(value != NULL ? json_object_set_new(container, *path, value)
                             : json_object_del(container, *path));
    } else if (value == NULL) {
        json_array_remove(container, index_of(*path));
    } else if (index_of(*path) < json_array_size(container)) {
        json_array_set_new(container, index_of(*path), value);
    } else {
        json_array_append_new(container, value);
    }
}

static void set_in_object(Edit *edit, EditNode *node, EditPath path, json_t *value)
{
    if (make_own(edit, node) == NULL) {
        return;
    }
    put(edit, edit->scene, node->own, node->merged, path, json_deep_copy(value));
    /* A drag must not merge the whole scene again for each frame. The step's end does that. */
    if (value != NULL) {
        edit_tree_revise(edit, node);
        put(edit, NULL, node->merged, NULL, path, json_deep_copy(value));
        edit_notify(edit, strcmp(*path, "name") == 0 ? EDIT_TREE : 0);
    }
}

void edit_set(Edit *edit, EditTarget target, EditPath path, json_t *value)
{
    EditNode *node = target.id != 0 ? edit_node(edit, target.id) : NULL;
    edit_begin(edit, "Change");
    if (node != NULL) {
        set_in_object(edit, node, path, value);
    } else if (target.file != NULL && can_edit(edit, target.file)) {
        put(edit, target.file, target.file->root, NULL, path, json_deep_copy(value));
    }
    json_decref(value);
    edit_notify(edit, EDIT_VALUES);
    edit_end(edit);
}

void edit_set_vector(Edit *edit, EditId id, const char *key, const double vector[3])
{
    /* Finer than the engine's 1/4096. */
    static const double steps = 10000;
    const Field *field = object_fields;
    while (strcmp(field->name, key) != 0) {
        field++;
    }
    double rounded[3];
    for (int axis = 0; axis < 3; axis++) {
        rounded[axis] =
            fmin(fmax(round(vector[axis] * steps) / steps, field->minimum), field->maximum);
    }
    json_t *value = edit_vector(rounded);
    g_autoptr(json_t) initial = json_loads(field->initial, 0, NULL);
    const json_t *now = edit_get(edit, EDIT_OBJECT(id), EDIT_PATH(key));
    if (json_equal(value, now != NULL ? now : initial)) {
        json_decref(value);
    } else {
        edit_set(edit, EDIT_OBJECT(id), EDIT_PATH(key), value);
    }
}

gboolean edit_has_prefab(const Edit *edit, EditId id)
{
    const EditNode *node = edit_node(edit, id);
    return node != NULL &&
           (node->inherited || json_is_string(json_object_get(node->own, "prefab")));
}

gboolean edit_is_override(const Edit *edit, EditId id, EditPath path)
{
    return edit_has_prefab(edit, id) && follow(edit_node(edit, id)->own, path) != NULL;
}
