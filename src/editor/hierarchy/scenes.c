#include <string.h>

#include "editor/hierarchy/hierarchy.h"
#include "editor/picker.h"
#include "editor/widgets.h"
#include "project/edit/file.h"
#include "project/edit/tree.h"

typedef struct Chooser {
    Editor *editor;
    GtkWidget *back, *icon, *name;
    EditFile *last_scene; /* to go back to from a prefab */
} Chooser;

/* With a dot if it has unsaved changes. */
static char *title_of(const Edit *edit, const char *path)
{
    gboolean unsaved = FALSE;
    for (guint i = 0; i < edit->files->len; i++) {
        const EditFile *file = edit->files->pdata[i];
        unsaved |= file->unsaved && strcmp(file->path, path) == 0;
    }
    const char *name = strrchr(path, '/') + 1;
    return g_strdup_printf("%.*s%s", (int)(strrchr(name, '.') - name), name, unsaved ? " •" : "");
}

static void offer(void *user, Picker *picker)
{
    static const AssetKind kinds[] = {ASSET_SCENE, ASSET_PREFAB};
    const Edit *edit = editor_model(((const Chooser *)user)->editor);
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        for (guint i = 0; i < edit->assets->list->len; i++) {
            const Asset *asset = edit->assets->list->pdata[i];
            if (asset->kind == kinds[kind]) {
                g_autofree char *title = title_of(edit, asset->path);
                picker_add(picker, asset->path, widgets_asset_icon(asset->kind), title,
                           asset->path);
            }
        }
    }
}

static void on_picked(void *user, const char *path)
{
    Edit *edit = editor_model(((const Chooser *)user)->editor);
    edit_show(edit, edit_file(edit, path));
    edit_select(edit, NULL, 0);
}

static void go_back(Chooser *chooser)
{
    on_picked(chooser, chooser->last_scene->path);
}

static void update(void *user, G_GNUC_UNUSED unsigned changes)
{
    Chooser *chooser = user;
    const Edit *edit = editor_model(chooser->editor);
    gboolean is_prefab = edit_shows_prefab(edit);
    chooser->last_scene = is_prefab ? chooser->last_scene : edit->scene;
    g_autofree char *title = edit->scene != NULL ? title_of(edit, edit->scene->path) : NULL;
    gtk_label_set_text(GTK_LABEL(chooser->name), title != NULL ? title : "No scene");
    gtk_image_set_from_icon_name(GTK_IMAGE(chooser->icon),
                                 widgets_asset_icon(is_prefab ? ASSET_PREFAB : ASSET_SCENE));
    gtk_widget_set_visible(chooser->back, is_prefab && chooser->last_scene != NULL);
}

GtkWidget *hierarchy_scene_chooser(Editor *editor)
{
    Chooser *chooser = g_new(Chooser, 1);
    *chooser = (Chooser){editor,
                         widgets_icon_button("go-previous-symbolic", "Back to the scene",
                                             G_CALLBACK(go_back), chooser),
                         gtk_image_new(), widgets_label(NULL, "section-title"), NULL};
    gtk_widget_set_hexpand(chooser->name, TRUE);
    gtk_widget_set_name(chooser->back, "back-to-scene");
    GtkWidget *button =
        picker_new(widgets_row(6, chooser->icon, chooser->name, NULL), offer, on_picked, chooser);
    g_object_set(button, "always-show-arrow", TRUE, "hexpand", TRUE, "has-frame", FALSE, "name",
                 "choose-scene", "tooltip-text", "Go to another scene or prefab", NULL);
    GtkWidget *bar = widgets_bar(chooser->back, button, NULL);
    g_object_set_data_full(G_OBJECT(bar), "chooser", chooser, g_free);
    editor_watch(editor, EDIT_SCENE | EDIT_FILES, update, chooser, bar);
    update(chooser, 0);
    return bar;
}
