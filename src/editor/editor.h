/* The window of one project, as its panels see it: the model, notices of change, the newest
 * compile, actions, the Console, and each other.
 *
 * A panel is a line in the table of shell/layout.c. It edits through project/edit/, never by
 * talking to another panel, and redraws when it is told of a change. All of this is for the main
 * thread. The model outlasts every panel. */
#pragma once

#include <adwaita.h>

#include "pipeline/pipeline.h"
#include "project/edit/edit.h"

G_DECLARE_FINAL_TYPE(Editor, editor, TRIGON, EDITOR, AdwApplicationWindow)

Edit *editor_model(Editor *editor);

/* Notices. They share a mask with EditChange. */
typedef enum EditorChange {
    EDITOR_IMPORTED = EDIT_LAST_CHANGE << 1, /* editor_imported is new */
    EDITOR_COMPILED = EDIT_LAST_CHANGE << 2, /* editor_compiled and editor_problems are new */
    EDITOR_STYLE = EDIT_LAST_CHANGE << 3,    /* from dark to light, or back */
    EDITOR_LOGGED = EDIT_LAST_CHANGE << 4,   /* editor_logged_errors has changed */
    /* These two come at once and alone. */
    EDITOR_COMMIT = EDIT_LAST_CHANGE << 5,  /* put what is half typed into the model now */
    EDITOR_CLOSING = EDIT_LAST_CHANGE << 6, /* stop threads and timers; no notice follows */
} EditorChange;

/* Changes are gathered, and told before the next frame is drawn, for as long as `owner` lasts. */
typedef void EditorWatcher(void *user, unsigned changes);
void editor_watch(Editor *editor, unsigned mask, EditorWatcher *watcher, void *user,
                  GtkWidget *owner);

/* The project is compiled in the background, unsaved JSON files included, soon after each step and
 * each change on the disk. Each of these is NULL at first; hold one past its notice with build_ref.
 *
 * Of the first, only `settings` and `project` may be read: its scenes may still be compiling. The
 * second has budgets even if it failed, which report_failed(editor_problems()) tells. */
Build *editor_imported(Editor *editor);
Build *editor_compiled(Editor *editor);
const Report *editor_problems(Editor *editor);

/* `build` is NULL if it failed or was cancelled; the Console has then been shown. It is not called
 * once the window is closing. */
typedef void EditorBuilt(void *user, Build *build);

/* Says so if it fails. */
gboolean editor_save_file(Editor *editor, EditFile *file);

/* Saves the scripts, and calls back with a compile of all that has been edited so far. */
void editor_compile(Editor *editor, EditorBuilt *built, void *user);

/* Saves everything, and writes Build/. `built` may be NULL. */
void editor_package(Editor *editor, EditorBuilt *built, void *user);

/* The sections of the menus, in order. */
typedef enum EditorMenu {
    MENU_NONE,
    MENU_FILE_PROJECT,
    MENU_FILE_SAVE,
    MENU_FILE_BUILD,
    MENU_FILE_CLOSE,
    MENU_EDIT_HISTORY,
    MENU_EDIT_CLIPBOARD,
    MENU_EDIT_SELECTION,
    MENU_SCRIPT,
    MENU_EDIT_SETTINGS,
    MENU_OBJECT_CREATE,
    MENU_OBJECT_PREFAB,
    MENU_ASSETS_CREATE,
    MENU_ASSETS_FILES,
    MENU_VIEW_PANELS,
    MENU_VIEW_SCENE,
    MENU_VIEW_TOOLS,
    MENU_VIEW_STYLE,
    MENU_PLAY_MODE,
    MENU_PLAY_CONSOLE,
    MENU_HELP,
    MENU_COUNT,
} EditorMenu;

typedef struct EditorAction {
    const char *name; /* widgets and menus know it as "win.NAME" */
    const char *label;
    const char *keys; /* such as "<Control>p", or "<Control>y|F4" for either; may be NULL */
    EditorMenu menu;
    void (*run)(void *user);
} EditorAction;

/* `actions` ends in a zeroed one, and lasts. With a `scope`, their keys work only while the focus
 * is within that widget. Help > Keyboard Shortcuts lists them under `group`. */
void editor_add_actions(Editor *editor, const char *group, const EditorAction *actions, void *user,
                        GtkWidget *scope);
void editor_enable(Editor *editor, const char *name, gboolean enabled);

/* A button for an action that has been added, named after it, with its label and keys as tooltip.
 */
GtkWidget *editor_button(Editor *editor, const char *name, const char *icon);
GtkWidget *editor_labelled_button(Editor *editor, const char *name, const char *icon,
                                  const char *label);

/* For items that the table cannot describe, such as those with a state. */
GMenu *editor_menu(Editor *editor, EditorMenu section);

/* The three coordinates that the Scene view looks at, and keeps up to date. New objects go there.
 */
double *editor_focus_point(Editor *editor);

/* The box in the middle of the header. */
GtkBox *editor_toolbar(Editor *editor);

/* Panels go by the names in the table. */
void editor_show_panel(Editor *editor, const char *name);

/* Shows `cover` in a panel's place; NULL brings the panel back. */
void editor_cover_panel(Editor *editor, const char *name, GtkWidget *cover);

typedef enum EditorLevel { EDITOR_LOG, EDITOR_WARNING, EDITOR_ERROR } EditorLevel;

/* Adds to the Console. A line that holds "Assets/file:line" leads there. */
void editor_log(Editor *editor, EditorLevel level, const char *format, ...) G_GNUC_PRINTF(3, 4);
void editor_clear_log(Editor *editor);

/* The first few different errors that have been logged since it was cleared. */
const GPtrArray *editor_logged_errors(Editor *editor);

/* A short message that goes away by itself. It is plain text. */
void editor_toast(Editor *editor, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Goes to a file, and to its line unless that is 0: a scene or prefab comes into view with that
 * line's object selected, and project.json opens the settings. A script, or JSON that is too broken
 * to load, goes to the opener. Any other asset is selected. */
void editor_open(Editor *editor, const char *path, int line);

typedef void EditorOpener(void *user, const char *path, int line);
void editor_set_text_opener(Editor *editor, EditorOpener *opener, void *user);

/* Opens one of the project's folders in the file manager. */
void editor_show_folder(Editor *editor, const char *path);
