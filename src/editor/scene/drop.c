/* Assets that are dragged into the Scene view. */
#include "editor/scene/view.h"
#include "editor/widgets.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/value.h"

/* The others are given to the object under the pointer. */
static bool stands_alone(const SceneView *view, const Asset *asset)
{
    return (asset->kind == ASSET_PICTURE && view->eye.flat) || asset->kind == ASSET_MODEL ||
           asset->kind == ASSET_PREFAB || asset->kind == ASSET_SOUND;
}

/* The assets among what is dragged; folders and other files are none. */
static GPtrArray *assets_of(const SceneView *view, const GValue *value)
{
    GPtrArray *assets = g_ptr_array_new();
    for (char **path = value != NULL ? g_value_get_boxed(value) : NULL;
         path != NULL && *path != NULL; path++) {
        const Asset *asset = assets_resolve(view->edit->assets, *path, ~0U, NULL);
        if (asset != NULL) {
            g_ptr_array_add(assets, (void *)asset);
        }
    }
    return assets;
}

static void on_leave(SceneView *view)
{
    view->landing_shown = false;
    view->receiver = PREVIEW_NONE;
    view_redraw(view);
}

/* Returns whether a drop there would do anything. */
static bool aim(SceneView *view, const GPtrArray *assets, Pixel pointer)
{
    const Preview *preview = mirror_preview(view->mirror);
    on_leave(view);
    if (assets->len == 0) {
        return false;
    }
    const Asset *first = assets->pdata[0];
    if (first->kind == ASSET_SCENE || preview == NULL) {
        return first->kind == ASSET_SCENE;
    }
    Lens lens = view_lens(view);
    view->landing_shown = stands_alone(view, first);
    double step = view_move_step(view, view->switches[VIEW_SNAP]);
    view->landing =
        gizmo_snap_level(pick_landing(preview, &lens, pointer, NULL, view->eye.distance), step);
    view->landing.y = lens.flat ? round(view->landing.y / step) * step : view->landing.y;
    if (!view->landing_shown) {
        view->receiver = pick_part(preview, &lens, pointer, view->switches[VIEW_ICONS]);
    }
    return view->landing_shown || view->receiver != PREVIEW_NONE;
}

static GdkDragAction on_motion(GtkDropTarget *target, double x, double y, SceneView *view)
{
    const GValue *value = gtk_drop_target_get_value(target);
    g_autoptr(GPtrArray) assets = assets_of(view, value);
    return aim(view, assets, (Pixel){x, y}) || value == NULL ? GDK_ACTION_COPY : 0;
}

static EditId add_object(const SceneView *view, const Asset *asset, Triple place)
{
    if (asset->kind != ASSET_PICTURE) {
        return edit_place_asset(view->edit, asset, 0, place.axis);
    }
    EditId id = edit_add(view->edit,
                         json_pack("{ss s{s{so}}}", "name", asset->stem, "components", "Sprite",
                                   "picture", edit_reference(asset)),
                         0);
    if (id != 0) {
        edit_set_vector(view->edit, id, "position", place.axis);
    }
    return id;
}

/* Each rests on the surface, and they stand side by side along X. */
static void place(SceneView *view, const GPtrArray *assets)
{
    const Stock *stock = mirror_preview(view->mirror)->stock;
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(EditId));
    Triple place = view->landing;
    for (guint i = 0; i < assets->len; i++) {
        const Asset *asset = assets->pdata[i];
        Bounds bounds = stock_bounds(stock, asset->path);
        place.x -= ids->len > 0 ? bounds.low.x : 0;
        place.y = view->landing.y - bounds.low.y;
        EditId id = stands_alone(view, asset) ? add_object(view, asset, place) : 0;
        place.x += bounds.high.x + 0.5;
        if (id != 0) {
            g_array_append_val(ids, id);
        }
    }
    edit_select(view->edit, (const EditId *)ids->data, ids->len);
}

static gboolean on_drop(SceneView *view, const GValue *value, double x, double y)
{
    g_autoptr(GPtrArray) assets = assets_of(view, value);
    bool taken = aim(view, assets, (Pixel){x, y});
    if (view->landing_shown) {
        edit_begin(view->edit, "Add Object");
        place(view, assets);
        edit_end(view->edit);
    } else if (view->receiver != PREVIEW_NONE) {
        edit_give_asset(view->edit, mirror_id(view->mirror, view->receiver), assets->pdata[0]);
    } else if (taken) {
        editor_open(view->editor, ((const Asset *)assets->pdata[0])->path, 0);
    }
    on_leave(view);
    gtk_widget_grab_focus(view->easel);
    return taken;
}

void view_take_drops(SceneView *view)
{
    GtkDropTarget *target = widgets_on_drop(view->easel, DRAG_ASSETS, 0, G_CALLBACK(on_drop), view);
    gtk_drop_target_set_preload(target, TRUE);
    g_signal_connect(target, "motion", G_CALLBACK(on_motion), view);
    g_signal_connect_swapped(target, "leave", G_CALLBACK(on_leave), view);
}
