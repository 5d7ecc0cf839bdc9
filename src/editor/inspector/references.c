/* The control for an asset: choose one from a list, drop one on it, or go to the one it holds. */
#include <string.h>

#include "authoring/organize/creation.h"
#include "authoring/organize/paths.h"
#include "editor/inspector/row.h"
#include "editor/picker.h"
#include "editor/widgets.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"
#include "project/meta.h"

/* Keys of the list that are no path. */
#define KEY_NONE "-"
#define KEY_NEW "+"

static const Asset *find(const Row *row, const char *reference)
{
    return reference != NULL
               ? assets_resolve(row->subject->edit->assets, reference, row->field->assets, NULL)
               : NULL;
}

static const Asset *asset_of(const Row *row)
{
    return row->mixed ? NULL : find(row, json_string_value(row->value));
}

static const char *name_of(const Asset *asset)
{
    return strrchr(asset->path, '/') + 1;
}

static AssetKind first_kind(const Row *row)
{
    return (AssetKind)g_bit_nth_lsf(row->field->assets, -1);
}

static void show(Row *row)
{
    const Asset *asset = asset_of(row);
    const char *reference = json_string_value(row->value);
    const char *last =
        reference != NULL ? meta_last_path(row->subject->edit->assets, reference) : NULL;
    g_autofree char *missing = g_strconcat(json_equal(row->value, row->initial) ? "" : "Missing: ",
                                           last != NULL ? paths_name(last) : reference, NULL);
    gtk_image_set_from_icon_name(GTK_IMAGE(row->parts[0]),
                                 widgets_asset_icon(asset != NULL ? asset->kind : first_kind(row)));
    gtk_widget_set_opacity(row->parts[0], asset != NULL ? 1 : 0.4);
    gtk_label_set_text(GTK_LABEL(row->parts[1]), row->mixed          ? "—"
                                                 : asset != NULL     ? name_of(asset)
                                                 : reference != NULL ? missing
                                                                     : "None");
    gtk_widget_set_visible(row->parts[2],
                           asset != NULL && g_str_has_prefix(asset->path, "Assets/"));
}

/* The kind of asset that the list offers to make, or -1. */
static int new_kind(const Row *row)
{
    return row->field->assets == 1 << ASSET_SCRIPT    ? ASSET_SCRIPT
           : row->field->assets >> ASSET_MATERIAL & 1 ? ASSET_MATERIAL
                                                      : -1;
}

static void offer_from(const Row *row, Picker *picker, const GPtrArray *assets)
{
    for (guint i = 0; i < assets->len; i++) {
        const Asset *asset = assets->pdata[i];
        if (row->field->assets >> asset->kind & 1) {
            g_autofree char *folder = g_path_get_dirname(asset->path);
            picker_add(picker, asset->path, widgets_asset_icon(asset->kind), name_of(asset),
                       strcmp(folder, "Assets") != 0 ? folder : NULL);
        }
    }
}

static void offer(void *user, Picker *picker)
{
    const Row *row = user;
    if (row->initial != NULL) {
        picker_add(picker, KEY_NONE, "edit-clear-symbolic", "None", NULL);
    }
    if (new_kind(row) >= 0) {
        picker_add(picker, KEY_NEW, "list-add-symbolic",
                   new_kind(row) == ASSET_SCRIPT ? "New Script" : "New Material", NULL);
    }
    offer_from(row, picker, row->subject->edit->assets->list);
    offer_from(row, picker, row->subject->edit->assets->builtins);
}

static void make_new(Row *row)
{
    const Subject *subject = row->subject;
    const EditNode *node =
        edit_node(subject->edit, g_array_index(subject->targets, EditTarget, 0).id);
    AssetKind kind = (AssetKind)new_kind(row);
    edit_begin(subject->edit, "Create Asset");
    g_autofree char *path = creation_add_asset_for(
        subject->edit, "Assets", node->id != 0 ? edit_name(node) : row->field->name, kind);
    if (find(row, path) != NULL) {
        row_set(row, edit_reference(find(row, path)));
    }
    edit_end(subject->edit);
    if (path != NULL) {
        editor_open(subject->editor, path, 0);
    }
}

static void on_picked(void *user, const char *key)
{
    Row *row = user;
    if (strcmp(key, KEY_NEW) == 0) {
        make_new(row);
    } else {
        row_set(row, find(row, key) != NULL ? edit_reference(find(row, key)) : json_null());
    }
}

static void go_to(const Row *row)
{
    g_autofree char *path = g_strdup(asset_of(row)->path);
    editor_open(row->subject->editor, path, 0);
}

static gboolean on_dropped(Row *row, const GValue *value)
{
    const char *path = *(const char *const *)g_value_get_boxed(value);
    if (find(row, path) == NULL) {
        g_autofree char *kinds = assets_describe_kinds(row->field->assets);
        return edit_refuse(row->subject->edit, "%s takes a %s", row->title, kinds);
    }
    on_picked(row, path);
    return TRUE;
}

GtkWidget *control_asset(Row *row)
{
    row->show = show;
    row->parts[0] = gtk_image_new();
    row->parts[1] = widgets_label(NULL, NULL);
    g_object_set(row->parts[1], "hexpand", TRUE, "max-width-chars", 1, NULL);
    GtkWidget *button =
        picker_new(widgets_row(6, row->parts[0], row->parts[1], NULL), offer, on_picked, row);
    g_object_set(button, "always-show-arrow", TRUE, "hexpand", TRUE, NULL);
    row->parts[2] =
        widgets_icon_button("go-next-symbolic", "Go to this asset", G_CALLBACK(go_to), row);
    GtkWidget *box = widgets_row(0, button, row->parts[2], NULL);
    widgets_on_drop(box, DRAG_ASSETS, 0, G_CALLBACK(on_dropped), row);
    return box;
}
