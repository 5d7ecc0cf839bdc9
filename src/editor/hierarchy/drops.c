/* Dropping on the Hierarchy: onto a row, between two, or below them all. */
#include "editor/hierarchy/hierarchy.h"
#include "editor/widgets.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"

typedef enum Side { SIDE_INTO, SIDE_BEFORE, SIDE_AFTER, SIDE_COUNT } Side;

typedef struct Drops {
    Editor *editor;
    GtkWidget *list;
    GtkWidget *marked; /* a weak pointer */
} Drops;

static const char *const marks[SIDE_COUNT] = {"drop-into", "drop-before", "drop-after"};

GtkWidget *hierarchy_row_at(GtkWidget *list, double x, double y)
{
    GtkWidget *widget = gtk_widget_pick(list, x, y, GTK_PICK_DEFAULT);
    while (widget != NULL && gtk_widget_get_parent(widget) != list) {
        widget = gtk_widget_get_parent(widget);
    }
    return widget != NULL ? gtk_widget_get_first_child(widget) : NULL;
}

static Side side_of(const Drops *drops, GtkWidget *row, double y)
{
    graphene_rect_t box;
    if (row == NULL || !gtk_widget_compute_bounds(row, drops->list, &box)) {
        return SIDE_INTO;
    }
    double down = (y - box.origin.y) / box.size.height;
    return down < 0.25 ? SIDE_BEFORE : down > 0.75 ? SIDE_AFTER : SIDE_INTO;
}

static void unmark(Drops *drops)
{
    for (int side = 0; side < SIDE_COUNT && drops->marked != NULL; side++) {
        gtk_widget_remove_css_class(drops->marked, marks[side]);
    }
    g_clear_weak_pointer(&drops->marked);
}

/* Near its top or bottom, the list rolls on as the pointer moves. */
static void roll(const Drops *drops, double y)
{
    enum { EDGE = 20, STEP = 8 };
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(drops->list));
    int step = y < EDGE ? -STEP : y > gtk_widget_get_height(drops->list) - EDGE ? STEP : 0;
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + step);
}

static GdkDragAction on_motion(GtkDropTarget *target, double x, double y, Drops *drops)
{
    unmark(drops);
    roll(drops, y);
    g_set_weak_pointer(&drops->marked, hierarchy_row_at(drops->list, x, y));
    if (drops->marked != NULL) {
        gtk_widget_add_css_class(drops->marked, marks[side_of(drops, drops->marked, y)]);
    }
    GdkDragAction offered = gdk_drop_get_actions(gtk_drop_target_get_current_drop(target));
    return offered & GDK_ACTION_COPY ? GDK_ACTION_COPY : GDK_ACTION_MOVE;
}

/* A model or prefab becomes a child of the row. Anything else is given to the row itself. */
static void drop_assets(Edit *edit, const char *const *paths, EditId parent, gboolean onto)
{
    edit_begin(edit, "Add Asset");
    for (; *paths != NULL; paths++) {
        const Asset *asset = g_hash_table_lookup(edit->assets->by_path, *paths);
        if (asset == NULL) {
            edit_refuse(edit, "%s cannot be put in a scene", *paths);
        } else if (onto && asset->kind != ASSET_MODEL && asset->kind != ASSET_PREFAB) {
            edit_give_asset(edit, parent, asset);
            edit_select(edit, &parent, 1);
        } else {
            edit_place_asset(edit, asset, parent, NULL);
        }
    }
    edit_end(edit);
}

static gboolean on_drop(Drops *drops, const GValue *value, double x, double y)
{
    Edit *edit = editor_model(drops->editor);
    GtkWidget *row = hierarchy_row_at(drops->list, x, y);
    const EditNode *node = edit_node(edit, hierarchy_row_id(row));
    Side side = side_of(drops, row, y);
    unmark(drops);
    const EditNode *parent = side == SIDE_INTO ? node : node->parent;
    if (G_VALUE_HOLDS(value, DRAG_ASSETS)) {
        drop_assets(edit, g_value_get_boxed(value), parent->id, row != NULL && side == SIDE_INTO);
        return TRUE;
    }
    EditId dragged = g_value_get_uint(value);
    guint index = node->index + (side == SIDE_AFTER);
    if (!edit_is_selected(edit, dragged)) {
        edit_select(edit, &dragged, 1);
    }
    if (dragged != node->id) {
        edit_reparent(edit, parent->id,
                      side != SIDE_INTO && index < parent->children->len
                          ? ((const EditNode *)parent->children->pdata[index])->id
                          : 0);
    }
    return TRUE;
}

static void drops_free(void *data)
{
    g_clear_weak_pointer(&((Drops *)data)->marked);
    g_free(data);
}

void hierarchy_accept_drops(Editor *editor, GtkWidget *list)
{
    Drops *drops = g_new(Drops, 1);
    *drops = (Drops){editor, list, NULL};
    GtkDropTarget *target =
        widgets_on_drop(list, DRAG_OBJECT, DRAG_ASSETS, G_CALLBACK(on_drop), drops);
    g_object_set_data_full(G_OBJECT(target), "drops", drops, drops_free);
    g_signal_connect(target, "motion", G_CALLBACK(on_motion), drops);
    g_signal_connect_swapped(target, "leave", G_CALLBACK(unmark), drops);
}
