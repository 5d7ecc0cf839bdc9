/* The editor, running in the test's own process on a private X server of 1366 by 768, and worked by
 * real pointer and key events.
 *
 * A widget is found by the name that gtk_widget_set_name gave it, or by the text of a label;
 * "outer>inner" looks within another. Only what is on the screen counts, the newest window first.
 * Whatever is looked for is waited for. A warning from GTK fails the test. */
#pragma once

#include "editor/editor.h"
#include "support/game.h"

/* For cmocka_run_group_tests. */
int user_start(void **state);
int user_stop(void **state);

/* Closes the last one without saving, opens the project, and waits for its first compile. */
Editor *user_open(const char *project);

/* The same, once its unsaved work has been copied for recovery. */
Editor *user_crash_and_open(const char *project);

/* The window of the project that was opened last, in whatever way. */
Editor *user_editor(void);

/* The first of that name in the scene in view, or NULL. */
EditNode *user_object(const char *name);

/* Whether an action is enabled. */
gboolean user_can(const char *action);

/* Runs the editor until `condition` holds, or fails after two minutes, or TRIGON_PATIENCE seconds.
 */
#define USER_AWAIT(condition)                                                                      \
    for (gint64 user_since = g_get_monotonic_time(); !(condition);)                                \
    user_pass_time(user_since, #condition)
void user_pass_time(gint64 since, const char *what);

/* Waits until all events have been handled and drawn. Each action below ends with this. */
void user_settle(void);

/* Waits until nothing is left to compile. */
void user_await_compile(void);

GtkWidget *user_find(const char *name);
/* Does not wait. A name that ends in '*' matches any that opens with the rest. */
GtkWidget *user_peek(const char *name);

/* A point of the screen, by fractions of a widget's width and height. */
typedef struct UserPoint {
    int x, y;
} UserPoint;
UserPoint user_point(const char *name, double across, double down);

void user_move(UserPoint point);
void user_click(const char *name);
void user_double_click(const char *name);
void user_right_click(const char *name);
void user_drag(UserPoint from, UserPoint to);

/* Keys as xdotool names them, such as "ctrl+z", with spaces between. */
void user_keys(const char *keys);
void user_type(const char *text);

/* Clicks a text field, replaces its text, and presses Enter. */
void user_fill(const char *name, const char *text);

/* Opens a list that can be searched, and takes what `search` finds. */
void user_pick(const char *button, const char *search);

/* Any other command, such as user_xdotool("mousedown", "3", NULL). */
void user_xdotool(const char *word, ...) G_GNUC_NULL_TERMINATED;

/* Where TRIGON_SCREENSHOTS names a folder, writes the screen to `name`.png there. A failed wait
 * writes failure.png. */
void user_screenshot(const char *name);

/* Types a path into the file chooser that is open, and accepts it. */
void user_choose_file(const char *path);
