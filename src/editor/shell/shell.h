/* The parts of the window that belong to no panel. Panels use editor/editor.h instead. */
#pragma once

#include "editor/editor.h"

typedef struct Compiler Compiler;
typedef struct Console Console;

struct _Editor { /* NOLINT(bugprone-reserved-identifier): GObject's name for it */
    AdwApplicationWindow window;
    Edit *edit;
    gboolean closing;

    GPtrArray *watchers;
    guint telling; /* the idle source that will tell them */
    struct Watcher *disk;
    guint disk_changes; /* that the model has yet to see; a scan is under way while there are any */
    guint recovery_timer;
    gboolean recovery_settled; /* what an earlier editor left has been taken or refused */

    GMenu *menus[MENU_COUNT];
    GArray *actions; /* ShellAction */

    GHashTable *panels; /* each one's GtkStack, by name */
    GtkBox *toolbar;
    AdwToastOverlay *toasts;
    AdwToast *toast;
    GtkWindow *settings;
    double focus_point[3];

    Compiler *compiler;
    Console *console;

    EditorOpener *open_text;
    void *open_text_user;
};

typedef struct ShellAction {
    const char *group;
    const EditorAction *action;
} ShellAction;

/* window.c. Takes `edit`. */
Editor *shell_new(Edit *edit);
void shell_tell(Editor *editor, unsigned changes);
void shell_destroy(Editor *editor);

/* layout.c */
void layout_fill(Editor *editor);
void layout_remember(Editor *editor);

/* actions.c */
GtkWidget *actions_menu_bar(Editor *editor);
void actions_show_shortcuts(Editor *editor);

/* commands.c: those of the window itself. */
void commands_add(Editor *editor);

/* keeper.c: saving, conflicts, recovery and closing. The widget is the bar that shows a conflict.
 */
GtkWidget *keeper_new(Editor *editor);
gboolean keeper_save(Editor *editor);
/* For a game that is about to play in this process: the rest is copied for recovery at once. */
void keeper_save_texts(Editor *editor);

/* compiler.c. The widget is the status bar. */
Compiler *compiler_new(Editor *editor);
GtkWidget *compiler_status_bar(Compiler *compiler);
gboolean compiler_is_busy(const Compiler *compiler);
void compiler_free(Compiler *compiler);

/* console.c */
GtkWidget *console_new(Editor *editor);

/* settings.c */
void settings_window_show(Editor *editor);
