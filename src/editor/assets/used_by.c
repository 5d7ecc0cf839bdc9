#include "authoring/organize/paths.h"
#include "authoring/organize/users.h"
#include "editor/assets/page.h"
#include "editor/inspector/form.h"
#include "editor/widgets.h"
#include "editor/work.h"

enum { MOST_SHOWN = 30 };

typedef struct Inquiry {
    Build *build;
    GStrv paths;
    GArray *users;
    AssetUsersFound *found;
    void *user;
} Inquiry;

typedef struct UsedBy {
    Editor *editor;
    char *path;
    GtkBox *list;
    char *shown; /* the paths that are listed */
} UsedBy;

static void run_inquiry(void *data)
{
    Inquiry *inquiry = data;
    inquiry->users = users_find(inquiry->build->project, (const char *const *)inquiry->paths);
}

static void end_inquiry(void *data, gboolean wanted)
{
    g_autofree Inquiry *inquiry = data;
    if (wanted) {
        inquiry->found(inquiry->user, (const char *const *)inquiry->paths, inquiry->users);
    }
    g_array_unref(inquiry->users);
    g_strfreev(inquiry->paths);
    build_unref(inquiry->build);
}

gboolean asset_find_users(Editor *editor, GtkWidget *owner, const char *const *paths,
                          AssetUsersFound *found, void *user)
{
    Build *build = editor_imported(editor);
    if (build != NULL) {
        Inquiry *inquiry = g_new(Inquiry, 1);
        *inquiry = (Inquiry){build_ref(build), g_strdupv((char **)paths), NULL, found, user};
        work_start(owner, run_inquiry, end_inquiry, inquiry);
    }
    return build != NULL;
}

static void open_user(GtkWidget *button, Editor *editor)
{
    g_autofree char *path = g_strdup(gtk_widget_get_tooltip_text(button));
    editor_open(editor, path, 0);
}

static void add_user(const UsedBy *used_by, const char *path)
{
    GtkWidget *face = widgets_row(6, gtk_image_new_from_icon_name(widgets_file_icon(path)),
                                  widgets_label(paths_name(path), NULL), NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", face, "has-frame", FALSE,
                                     "tooltip-text", path, NULL);
    g_signal_connect(button, "clicked", G_CALLBACK(open_user), used_by->editor);
    gtk_box_append(used_by->list, button);
}

static void show_users(void *user, G_GNUC_UNUSED const char *const *paths, const GArray *users)
{
    UsedBy *used_by = user;
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < users->len; i++) {
        g_string_append_printf(all, "%s\n", g_array_index(users, AssetUser, i).path);
    }
    g_autofree char *before = used_by->shown;
    used_by->shown = g_string_free(all, FALSE);
    if (g_strcmp0(before, used_by->shown) == 0) {
        return;
    }
    widgets_clear(used_by->list);
    for (guint i = 0; i < MIN(users->len, MOST_SHOWN); i++) {
        add_user(used_by, g_array_index(users, AssetUser, i).path);
    }
    g_autofree char *more = g_strdup_printf("and %u more", users->len - MOST_SHOWN);
    if (users->len == 0 || users->len > MOST_SHOWN) {
        gtk_box_append(used_by->list,
                       widgets_label(users->len == 0 ? "Nothing uses it." : more, "dim-label"));
    }
}

static void update(void *user, G_GNUC_UNUSED unsigned changes)
{
    UsedBy *used_by = user;
    asset_find_users(used_by->editor, GTK_WIDGET(used_by->list),
                     (const char *const[]){used_by->path, NULL}, show_users, used_by);
}

static void used_by_free(void *data)
{
    UsedBy *used_by = data;
    g_free(used_by->path);
    g_free(used_by->shown);
    g_free(used_by);
}

GtkWidget *asset_used_by_new(Editor *editor, const char *path)
{
    GtkWidget *list = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "name",
                                   "used-by", NULL);
    gtk_widget_add_css_class(list, "used-by");
    UsedBy *used_by = g_new(UsedBy, 1);
    *used_by = (UsedBy){editor, g_strdup(path), GTK_BOX(list), NULL};
    g_object_set_data_full(G_OBJECT(list), "used-by", used_by, used_by_free);
    editor_watch(editor, EDITOR_IMPORTED, update, used_by, list);
    update(used_by, 0);
    return form_section("trigon-hierarchy-symbolic", "Used By", "The files that refer to it.", NULL,
                        list);
}
