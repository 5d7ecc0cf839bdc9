/* Choosing objects by clicks and boxes, and which parts of the preview that makes selected. */
#include "editor/scene/view.h"
#include "project/edit/tree.h"

void view_note_selection(SceneView *view)
{
    const Preview *preview = mirror_preview(view->mirror);
    int count = preview != NULL ? preview->count : 0;
    g_array_set_size(view->selected, 0);
    g_array_set_size(view->tops, 0);
    g_free(view->chosen);
    view->chosen = g_malloc0((gsize)count + 1);
    for (guint i = 0; i < view->edit->selection->len; i++) {
        int part = mirror_part(view->mirror, g_array_index(view->edit->selection, EditId, i));
        if (part != PREVIEW_NONE) {
            view->chosen[part] = CHOSEN_ITSELF;
            g_array_append_val(view->selected, part);
        }
    }
    for (int part = 0; part < count; part++) {
        int parent = preview->parts[part].parent;
        if (parent != PREVIEW_NONE && view->chosen[parent]) {
            view->chosen[part] = MAX(view->chosen[part], CHOSEN_BY_PARENT);
        } else if (view->chosen[part]) {
            g_array_append_val(view->tops, part);
        }
    }
}

/* A copy of a prefab is one thing. Returns 0 for an object that has gone. */
static EditId whole_of(const SceneView *view, int part)
{
    const EditNode *node = edit_node(view->edit, mirror_id(view->mirror, part));
    while (node != NULL && node->inherited) {
        node = node->parent;
    }
    return node != NULL ? node->id : 0;
}

void view_select_at(SceneView *view, Pixel pointer, GdkModifierType keys)
{
    const Preview *preview = mirror_preview(view->mirror);
    Lens lens = view_lens(view);
    int part = preview != NULL ? pick_part(preview, &lens, pointer, view->switches[VIEW_ICONS])
                               : PREVIEW_NONE;
    EditId id = part != PREVIEW_NONE ? whole_of(view, part) : 0;
    if (keys & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) {
        if (id != 0) {
            edit_select_toggle(view->edit, id);
        }
        return;
    }
    /* A second click goes into the prefab. */
    if (id != 0 && view->edit->selection->len == 1 && edit_selected(view->edit) == id) {
        id = mirror_id(view->mirror, part);
    }
    edit_select(view->edit, &id, id != 0);
}

void view_select_box(SceneView *view, GdkModifierType keys)
{
    const Preview *preview = mirror_preview(view->mirror);
    if (preview == NULL) {
        return;
    }
    Lens lens = view_lens(view);
    g_autoptr(GArray) parts =
        pick_box(preview, &lens, view->start, view->pointer, view->switches[VIEW_ICONS]);
    g_autoptr(GArray) ids = keys & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)
                                ? g_array_copy(view->edit->selection)
                                : g_array_new(FALSE, FALSE, sizeof(EditId));
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < ids->len; i++) {
        g_hash_table_add(taken, GUINT_TO_POINTER(g_array_index(ids, EditId, i)));
    }
    for (guint i = 0; i < parts->len; i++) {
        EditId id = whole_of(view, g_array_index(parts, int, i));
        if (id != 0 && g_hash_table_add(taken, GUINT_TO_POINTER(id))) {
            g_array_append_val(ids, id);
        }
    }
    edit_select(view->edit, (const EditId *)ids->data, ids->len);
}

Bounds view_selection_bounds(const SceneView *view)
{
    Bounds bounds = bounds_empty();
    Lens lens = view_lens(view);
    for (guint i = 0; i < view->tops->len; i++) {
        pick_bounds(mirror_preview(view->mirror), g_array_index(view->tops, int, i), &lens,
                    &bounds);
    }
    return bounds;
}
