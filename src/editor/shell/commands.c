/* What the File, Edit, View and Help menus do for the window as a whole. */
#include "authoring/organize/creation.h"
#include "editor/question.h"
#include "editor/shell/application.h"
#include "editor/shell/shell.h"
#include "editor/shell/start.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/tree.h"

static void show_start_page(G_GNUC_UNUSED void *editor)
{
    application_open(NULL, NULL);
}

static void new_project(G_GNUC_UNUSED void *editor)
{
    start_ask_for_new(application_open(NULL, NULL));
}

static void open_project(void *editor)
{
    start_ask_to_open(editor);
}

static void make_scene(void *user, const char *name)
{
    Editor *editor = user;
    const Edit *edit = editor->edit;
    g_autofree char *folder = edit->scene != NULL && !edit_shows_prefab(edit)
                                  ? g_path_get_dirname(edit->scene->path)
                                  : g_strdup("Assets");
    g_autofree char *path = creation_add_asset(editor->edit, folder, name, ASSET_SCENE);
    if (path != NULL) {
        editor_open(editor, path, 0);
    }
}

static void new_scene(void *editor)
{
    question_ask_name(editor, "New Scene", "Level", make_scene, editor);
}

static void save(void *editor)
{
    keeper_save(editor);
}

static void build(void *editor)
{
    editor_package(editor, NULL, NULL);
}

static void show_build(void *editor)
{
    editor_show_folder(editor, "Build");
}

static void close_window(void *editor)
{
    gtk_window_close(editor);
}

static void undo(void *editor)
{
    shell_tell(editor, EDITOR_COMMIT);
    edit_undo(editor_model(editor));
}

static void redo(void *editor)
{
    shell_tell(editor, EDITOR_COMMIT);
    edit_redo(editor_model(editor));
}

static void show_settings(void *editor)
{
    settings_window_show(editor);
}

static void show_scene_settings(void *editor)
{
    edit_select(editor_model(editor), NULL, 0);
    editor_show_panel(editor, "inspector");
}

static void show_shortcuts(void *editor)
{
    actions_show_shortcuts(editor);
}

static void show_about(void *editor)
{
    gtk_show_about_dialog(editor, "program-name", "Trigon", "version", TRIGON_VERSION, "comments",
                          "Makes games for the original PlayStation.", "logo-icon-name", "trigon",
                          "license-type", GTK_LICENSE_MIT_X11, NULL);
}

static const EditorAction actions[] = {
    {"new-project", "New Project…", "<Control><Shift>n", MENU_FILE_PROJECT, new_project},
    {"open-project", "Open Project…", "<Control>o", MENU_FILE_PROJECT, open_project},
    {"start-page", "Recent Projects…", NULL, MENU_FILE_PROJECT, show_start_page},
    {"new-scene", "New Scene…", "<Control>n", MENU_FILE_SAVE, new_scene},
    {"save", "Save All", "<Control>s", MENU_FILE_SAVE, save},
    {"build", "Build Disc", "<Control>b", MENU_FILE_BUILD, build},
    {"show-build", "Show Build Folder", NULL, MENU_FILE_BUILD, show_build},
    {"close", "Close Project", "<Control>q", MENU_FILE_CLOSE, close_window},
    {"undo", "Undo", "<Control>z", MENU_EDIT_HISTORY, undo},
    {"redo", "Redo", "<Control><Shift>z|<Control>y", MENU_EDIT_HISTORY, redo},
    {"scene-settings", "Scene Settings", NULL, MENU_EDIT_SETTINGS, show_scene_settings},
    {"settings", "Project Settings…", "<Control>comma", MENU_EDIT_SETTINGS, show_settings},
    {"shortcuts", "Keyboard Shortcuts", "F1", MENU_HELP, show_shortcuts},
    {"about", "About Trigon", NULL, MENU_HELP, show_about},
    {0},
};

/* Names the step in the menu's item. */
static void offer_step(Editor *editor, int position, const char *verb, const char *step)
{
    GMenu *menu = editor->menus[MENU_EDIT_HISTORY];
    g_autoptr(GMenuItem) item = g_menu_item_new_from_model(G_MENU_MODEL(menu), position);
    g_autofree char *label = g_strjoin(" ", verb, step, NULL);
    g_autofree char *name = g_ascii_strdown(verb, -1);
    g_menu_item_set_label(item, label);
    g_menu_remove(menu, position);
    g_menu_insert_item(menu, position, item);
    editor_enable(editor, name, step != NULL);
}

static void on_history(void *user, G_GNUC_UNUSED unsigned changes)
{
    Editor *editor = user;
    if (!edit_in_step(editor->edit)) {
        offer_step(editor, 0, "Undo", edit_undo_label(editor->edit));
        offer_step(editor, 1, "Redo", edit_redo_label(editor->edit));
    }
}

void commands_add(Editor *editor)
{
    editor_add_actions(editor, "Project", actions, editor, NULL);
    editor_watch(editor, EDIT_HISTORY, on_history, editor, GTK_WIDGET(editor));
    on_history(editor, 0);

    g_action_map_add_action(G_ACTION_MAP(editor), application_style_action());
    g_menu_append(editor->menus[MENU_VIEW_STYLE], "Dark", "win.style::dark");
    g_menu_append(editor->menus[MENU_VIEW_STYLE], "Light", "win.style::light");
    g_menu_append(editor->menus[MENU_VIEW_STYLE], "Follow the Desktop", "win.style::system");
}
