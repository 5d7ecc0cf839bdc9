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
int ui_start(void **state);
int ui_stop(void **state);

/* Closes the last one without saving, opens the project, and waits for its first compile. */
Editor *ui_open(const char *project);

/* The window of the project that was opened last, in whatever way. */
Editor *ui_editor(void);

/* Runs the editor until `condition` holds, or fails after two minutes, or TRIGON_PATIENCE seconds.
 */
#define UI_AWAIT(condition)                                                                        \
    for (gint64 ui_since = g_get_monotonic_time(); !(condition);)                                  \
    ui_pass_time(ui_since, #condition)
void ui_pass_time(gint64 since, const char *what);

/* Waits until all events have been handled and drawn. Each action below ends with this. */
void ui_settle(void);

/* Waits until nothing is left to compile. */
void ui_await_compile(void);

GtkWidget *ui_find(const char *name);
/* Does not wait. A name that ends in '*' matches any that opens with the rest. */
GtkWidget *ui_peek(const char *name);

/* A point of the screen, by fractions of a widget's width and height. */
typedef struct UiPoint {
    int x, y;
} UiPoint;
UiPoint ui_point(const char *name, double across, double down);

void ui_move(UiPoint point);
void ui_click(const char *name);
void ui_double_click(const char *name);
void ui_right_click(const char *name);
void ui_drag(UiPoint from, UiPoint to);

/* Keys as xdotool names them, such as "ctrl+z", with spaces between. */
void ui_keys(const char *keys);
void ui_type(const char *text);

/* Clicks a text field, replaces its text, and presses Enter. */
void ui_fill(const char *name, const char *text);

/* Any other command, such as ui_xdotool("mousedown", "3", NULL). */
void ui_xdotool(const char *word, ...) G_GNUC_NULL_TERMINATED;

/* Where TRIGON_SCREENSHOTS names a folder, writes the screen to `name`.png there. A failed wait
 * writes failure.png. */
void ui_screenshot(const char *name);
