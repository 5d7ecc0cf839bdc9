#include "editor/inspector/inspector.h"

#include <string.h>

#include "editor/assets/page.h"
#include "editor/inspector/form.h"
#include "editor/inspector/properties.h"
#include "editor/widgets.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/tree.h"

#define SCROLLER_NAME "inspector-scroller"

typedef struct Inspector {
    Editor *editor;
    Edit *edit;
    GtkBox *box;
    char *shape;        /* of the page that is shown */
    char *script;       /* whose properties these are */
    json_t *properties; /* NULL if they are not known */
} Inspector;

GtkWidget *inspector_scroller(GtkWidget *child)
{
    GtkWidget *scroller = widgets_scroller(child);
    gtk_widget_set_name(scroller, SCROLLER_NAME);
    return scroller;
}

static GtkBox *new_page(const char *icon, const char *path, const char *kind)
{
    g_autofree char *name = g_path_get_basename(path);
    GtkWidget *words = widgets_column(0, widgets_label(name, "section-title"),
                                      widgets_label(kind, "detail"), NULL);
    GtkWidget *heading = widgets_row(
        10, g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "pixel-size", 24, NULL), words, NULL);
    gtk_widget_set_tooltip_text(heading, path);
    return GTK_BOX(widgets_column(0, widgets_styled(heading, "inspector-heading"), NULL));
}

static void open_file(Editor *editor, GObject *button)
{
    editor_open(editor, g_object_get_data(button, "path"), 0);
}

static void add_open_button(const Inspector *inspector, GtkBox *page, const char *path,
                            const char *label)
{
    GtkWidget *button = widgets_button(label, NULL, G_CALLBACK(open_file), inspector->editor);
    g_object_set_data_full(G_OBJECT(button), "path", g_strdup(path), g_free);
    gtk_box_append(page, widgets_styled(button, "add-component"));
}

/* Of a scene, prefab or material. */
static GtkWidget *file_page(const Inspector *inspector, EditFile *file, AssetKind kind)
{
    const FormOptions forms[] = {
        [ASSET_SCENE] = {.fields = scene_fields, .left_out = EDIT_PATH("version", "objects")},
        [ASSET_PREFAB] = {.fields = prefab_fields, .only = EDIT_PATH("pool")},
        [ASSET_MATERIAL] = {.fields = material_fields, .left_out = EDIT_PATH("version")},
    };
    static const char *const kinds[] = {
        [ASSET_SCENE] = "Scene settings", [ASSET_PREFAB] = "Prefab", [ASSET_MATERIAL] = "Material"};
    GtkBox *page = new_page(widgets_asset_icon(kind), file->path, kinds[kind]);
    if (file->problem != NULL) {
        gtk_box_append(page, widgets_paragraph(file->problem, "problem"));
        if (!file->newer) {
            add_open_button(inspector, page, file->path, "Mend It as Text");
        }
        return GTK_WIDGET(page);
    }
    GtkBox *body = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(body, form_new(inspector->editor, &EDIT_FILE(file), 1, &forms[kind]));
    if (kind != ASSET_MATERIAL && file != inspector->edit->scene) {
        add_open_button(inspector, body, file->path, "Open");
    }
    if (inspector->edit->selected_asset != NULL) {
        gtk_box_append(body, asset_page_new(inspector->editor, file->path));
    }
    gtk_box_append(page, inspector_scroller(GTK_WIDGET(body)));
    return GTK_WIDGET(page);
}

/* The JSON file that is shown, if one is. */
static EditFile *shown_file(Edit *edit)
{
    if (edit->selected_asset == NULL) {
        return edit->scene;
    }
    const Asset *asset = g_hash_table_lookup(edit->assets->by_path, edit->selected_asset);
    return asset != NULL && (asset->kind == ASSET_SCENE || asset->kind == ASSET_PREFAB ||
                             asset->kind == ASSET_MATERIAL)
               ? edit_file(edit, asset->path)
               : NULL;
}

static GtkWidget *asset_page(const Inspector *inspector, const char *path)
{
    int kind = assets_kind_of(path);
    g_autofree char *file = g_build_filename(inspector->edit->folder, path, NULL);
    gboolean is_folder = g_file_test(file, G_FILE_TEST_IS_DIR);
    g_autofree char *title = form_title(is_folder   ? "folder"
                                        : kind >= 0 ? asset_types[kind].name
                                                    : "file");
    GtkBox *page = new_page(is_folder ? "folder-symbolic" : widgets_file_icon(path), path, title);
    gtk_box_append(page, inspector_scroller(asset_page_new(inspector->editor, path)));
    return GTK_WIDGET(page);
}

static GtkWidget *make_page(const Inspector *inspector)
{
    Edit *edit = inspector->edit;
    if (edit->selection->len > 0) {
        return inspector_objects_page(inspector->editor, inspector->properties);
    }
    EditFile *file = shown_file(edit);
    return file != NULL ? file_page(inspector, file, (AssetKind)assets_kind_of(file->path))
           : edit->selected_asset != NULL
               ? asset_page(inspector, edit->selected_asset)
               : widgets_empty("document-properties-symbolic", "Select an object or an asset.");
}

static char *find_shape(Edit *edit)
{
    if (edit->selection->len > 0) {
        return inspector_objects_shape(edit);
    }
    const EditFile *file = shown_file(edit);
    return file != NULL
               ? g_strconcat(file->path, file == edit->scene ? " in view" : "",
                             edit->selected_asset != NULL ? " selected" : "", file->problem, NULL)
               : g_strconcat("/", edit->selected_asset, NULL);
}

/* Returns whether they are others now. Those of a script that breaks while it is being written
 * stay as they were. */
static gboolean follow_properties(Inspector *inspector, gboolean imported)
{
    const char *script = inspector_objects_script(inspector->edit);
    gboolean same_script = g_strcmp0(script, inspector->script) == 0;
    if (same_script && !imported) {
        return FALSE;
    }
    json_t *now = properties_declared(inspector->editor, script);
    if (same_script && now == NULL) {
        return FALSE;
    }
    g_autoptr(json_t) before = inspector->properties;
    g_free(inspector->script);
    inspector->script = g_strdup(script);
    inspector->properties = now;
    return before != now && !json_equal(before, now);
}

static GtkAdjustment *scroll_of(GtkWidget *page)
{
    for (GtkWidget *child = page != NULL ? gtk_widget_get_first_child(page) : NULL; child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        if (strcmp(gtk_widget_get_name(child), SCROLLER_NAME) == 0) {
            return gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(child));
        }
    }
    return NULL;
}

static void update(void *user, unsigned changes)
{
    Inspector *inspector = user;
    if (changes == EDIT_VALUES && edit_in_step(inspector->edit)) {
        return;
    }
    gboolean new_properties = follow_properties(inspector, (changes & EDITOR_IMPORTED) != 0);
    g_autofree char *before = inspector->shape;
    inspector->shape = find_shape(inspector->edit);
    if (!new_properties && g_strcmp0(before, inspector->shape) == 0) {
        return;
    }
    GtkWidget *box = GTK_WIDGET(inspector->box);
    GtkAdjustment *scroll = scroll_of(gtk_widget_get_first_child(box));
    double place =
        scroll != NULL && !(changes & EDIT_SELECTION) ? gtk_adjustment_get_value(scroll) : 0;
    /* Losing the focus commits what was being typed, while its row is still whole. */
    if (gtk_widget_get_focus_child(box) != NULL) {
        gtk_root_set_focus(gtk_widget_get_root(box), NULL);
    }
    widgets_clear(inspector->box);
    GtkWidget *page = make_page(inspector);
    gtk_box_append(inspector->box, page);
    if (scroll_of(page) != NULL && place > 0) {
        gtk_adjustment_configure(scroll_of(page), place, 0, place + 1, 1, 1, 1);
    }
}

static void inspector_free(void *data)
{
    Inspector *inspector = data;
    g_free(inspector->shape);
    g_free(inspector->script);
    json_decref(inspector->properties);
    g_free(inspector);
}

GtkWidget *inspector_new(Editor *editor)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    Inspector *inspector = g_new(Inspector, 1);
    *inspector = (Inspector){.editor = editor, .edit = editor_model(editor), .box = GTK_BOX(box)};
    g_object_set_data_full(G_OBJECT(box), "inspector", inspector, inspector_free);
    editor_watch(editor,
                 EDIT_SELECTION | EDIT_SCENE | EDIT_VALUES | EDIT_FILES | EDIT_ASSETS |
                     EDITOR_IMPORTED,
                 update, inspector, box);
    widgets_pass_keys(box);
    update(inspector, 0);
    return box;
}
