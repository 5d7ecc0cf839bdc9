/* The Assets menu: making, opening and renaming. */
#include "authoring/organize/creation.h"
#include "authoring/organize/move.h"
#include "authoring/organize/users.h"
#include "editor/assets/page.h"
#include "editor/browser/browser.h"
#include "editor/question.h"
#include "editor/widgets.h"

enum { A_FOLDER = -1 };

void browser_open(Browser *browser, const char *path)
{
    if (browser_is_folder(browser, path)) {
        browser_go_to(browser, path);
    } else {
        editor_open(browser->editor, path, 0);
    }
}

static void on_new_name(void *user, const char *name)
{
    Browser *browser = user;
    int kind = browser->creating;
    g_autofree char *path =
        kind == A_FOLDER
            ? creation_add_folder(browser->edit, browser->folder, name)
            : creation_add_asset(browser->edit, browser->folder, name, (AssetKind)kind);
    if (path != NULL) {
        edit_select_asset(browser->edit, path);
    }
    if (path != NULL && kind == ASSET_SCRIPT) {
        editor_open(browser->editor, path, 0);
    }
}

static void create(Browser *browser, int kind, const char *name)
{
    g_autofree char *label =
        g_strconcat("Name of the new ", kind == A_FOLDER ? "folder" : asset_types[kind].name, NULL);
    browser->creating = kind;
    editor_show_panel(browser->editor, "project");
    question_ask_name(browser->panel, label, name, on_new_name, browser);
}

static void new_folder(void *browser)
{
    create(browser, A_FOLDER, "Folder");
}

static void new_script(void *browser)
{
    create(browser, ASSET_SCRIPT, "script");
}

static void new_material(void *browser)
{
    create(browser, ASSET_MATERIAL, "Material");
}

static void new_scene(void *browser)
{
    create(browser, ASSET_SCENE, "Scene");
}

static void new_prefab(void *browser)
{
    create(browser, ASSET_PREFAB, "Prefab");
}

static void on_rename_answer(void *user, int answer)
{
    const Browser *browser = user;
    if (answer > 0) {
        g_free(move_rename(browser->edit, *browser->subject, browser->answer));
    }
}

static void on_users_of_renamed(void *browser, G_GNUC_UNUSED const char *const *paths,
                                const GArray *users)
{
    g_autofree char *list = browser_list_users(users, TRUE);
    g_autofree char *detail =
        g_strconcat(list,
                    "\n\nThe old name stands in these, where it cannot be changed for you. If "
                    "it means this file, mend them afterwards.",
                    NULL);
    if (*list == '\0') {
        on_rename_answer(browser, 1);
    } else {
        question_ask(((Browser *)browser)->panel, "Rename it all the same?", detail,
                     (const char *const[]){"_Cancel", "_Rename", NULL}, on_rename_answer, browser);
    }
}

/* A file keeps its extension, if what is typed has none of its kind. */
static void on_renamed(void *user, const char *typed)
{
    Browser *browser = user;
    const char *const *subject = (const char *const *)browser->subject;
    const char *old = paths_name(*subject);
    gboolean is_folder = browser_is_folder(browser, *subject);
    g_autofree char *name = g_strstrip(g_strdup(typed));
    gboolean is_bare = !is_folder && *name != '\0' && assets_kind_of(old) >= 0 &&
                       assets_kind_of(name) != assets_kind_of(old);
    g_free(browser->answer);
    browser->answer = g_strconcat(name, is_bare ? old + paths_stem_length(old) : "", NULL);
    if (is_folder || strcmp(old, browser->answer) == 0 ||
        !asset_find_users(browser->editor, browser->panel, subject, on_users_of_renamed, browser)) {
        on_rename_answer(browser, 1);
    }
}

static void rename_selected(void *user)
{
    Browser *browser = user;
    g_auto(GStrv) paths = browser_selected(browser);
    const char *name = paths_name(*paths);
    GtkWidget *tile = tiles_find(browser, *paths);
    gssize stem = browser_is_folder(browser, *paths) ? -1 : (gssize)paths_stem_length(name);
    browser_remember(browser, (const char *const *)paths, NULL);
    editor_show_panel(browser->editor, "project");
    question_prompt(browser->panel, tile != NULL ? tile : browser->create, "Rename", name,
                    (int)g_utf8_strlen(name, stem), on_renamed, browser);
}

static void open_selected(void *browser)
{
    g_auto(GStrv) paths = browser_selected(browser);
    browser_open(browser, *paths);
}

static void duplicate_selected(void *browser)
{
    g_auto(GStrv) paths = browser_selected(browser);
    browser_duplicate(browser, (const char *const *)paths);
}

static void delete_selected(void *browser)
{
    g_auto(GStrv) paths = browser_selected(browser);
    browser_delete(browser, (const char *const *)paths);
}

static void on_move_target(void *user, const char *folder)
{
    const Browser *browser = user;
    g_autofree char *whole = g_strconcat("/", folder, NULL);
    g_autofree char *typed = g_canonicalize_filename(whole, NULL);
    if (browser_is_folder(browser, typed + 1)) {
        move_into(browser->edit, (const char *const *)browser->subject, typed + 1);
    } else {
        edit_refuse(browser->edit, "There is no folder %s", folder);
    }
}

/* The keyboard's way to do what dragging does. */
static void move_selected(void *user)
{
    Browser *browser = user;
    g_auto(GStrv) paths = browser_selected(browser);
    browser_remember(browser, (const char *const *)paths, NULL);
    editor_show_panel(browser->editor, "project");
    question_prompt(browser->panel, browser->create, "Move to the folder", browser->folder, -1,
                    on_move_target, browser);
}

static void import_files(void *browser)
{
    browser_choose_imports(browser);
}

static void show_folder(void *user)
{
    const Browser *browser = user;
    editor_show_folder(browser->editor, browser->folder);
}

static void go_up(void *user)
{
    Browser *browser = user;
    g_autofree char *above = g_path_get_dirname(browser->folder);
    if (browser_is_folder(browser, above)) {
        browser_go_to(browser, above);
    }
}

static void start_search(void *user)
{
    const Browser *browser = user;
    editor_show_panel(browser->editor, "project");
    gtk_widget_grab_focus(GTK_WIDGET(browser->search));
}

void browser_pop_menu(const Browser *browser, double x, double y)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append_submenu(menu, "Create",
                          G_MENU_MODEL(editor_menu(browser->editor, MENU_ASSETS_CREATE)));
    g_menu_append_section(menu, NULL,
                          G_MENU_MODEL(editor_menu(browser->editor, MENU_ASSETS_FILES)));
    widgets_pop_menu(browser->panel, G_MENU_MODEL(menu), x, y);
}

static void pop_menu(void *user)
{
    const Browser *browser = user;
    browser_pop_menu(browser, gtk_widget_get_width(browser->panel) / 2.0, 0);
}

void browser_add_commands(Browser *browser)
{
    static const EditorAction anywhere[] = {
        {"create-folder", "New Folder…", NULL, MENU_ASSETS_CREATE, new_folder},
        {"create-script", "New Script…", NULL, MENU_ASSETS_CREATE, new_script},
        {"create-material", "New Material…", NULL, MENU_ASSETS_CREATE, new_material},
        {"create-scene", "New Scene…", NULL, MENU_ASSETS_CREATE, new_scene},
        {"create-prefab", "New Prefab…", NULL, MENU_ASSETS_CREATE, new_prefab},
        {"import", "Import Files…", "<Control>i", MENU_ASSETS_FILES, import_files},
        {"find-asset", "Find Asset", "<Control><Shift>f", MENU_ASSETS_FILES, start_search},
        {0},
    };
    static const EditorAction within[] = {
        {"open-asset", "Open", NULL, MENU_ASSETS_FILES, open_selected},
        {"rename-asset", "Rename…", "F2", MENU_ASSETS_FILES, rename_selected},
        {"move-assets", "Move To…", "<Control>m", MENU_ASSETS_FILES, move_selected},
        {"duplicate-assets", "Duplicate", "<Control>d", MENU_ASSETS_FILES, duplicate_selected},
        {"delete-assets", "Move to Trash…", "Delete", MENU_ASSETS_FILES, delete_selected},
        {"show-folder", "Show in File Manager", NULL, MENU_ASSETS_FILES, show_folder},
        {"search-assets", "Search", "<Control>f", MENU_NONE, start_search},
        {"parent-folder", "Parent Folder", "BackSpace|<Alt>Up", MENU_NONE, go_up},
        {"assets-menu", "Menu", "<Shift>F10|Menu", MENU_NONE, pop_menu},
        {0},
    };
    editor_add_actions(browser->editor, "Assets", anywhere, browser, NULL);
    editor_add_actions(browser->editor, "Assets", within, browser, browser->panel);
}
