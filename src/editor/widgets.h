/* Small things that the panels share: icons, questions, menus, drags and the person's preferences.
 */
#pragma once

#include <adwaita.h>

#include "project/edit/edit.h"

/* What a drag holds. The first is a GStrv of paths from the project's folder. The second is a
 * guint, an EditId; if that object is selected, the drag stands for the whole selection. */
#define DRAG_ASSETS G_TYPE_STRV
#define DRAG_OBJECT G_TYPE_UINT

/* Icons in data/icons/ are known by their file's name, like the theme's. */
const char *widgets_asset_icon(AssetKind kind);
const char *widgets_file_icon(const char *path);
const char *widgets_component_icon(const char *component);
const char *widgets_object_icon(const EditNode *node);

/* Plain text at the left, cut short with an ellipsis. `style` is a CSS class, or NULL. */
GtkWidget *widgets_label(const char *text, const char *style);

/* Plain text that wraps. */
GtkWidget *widgets_paragraph(const char *text, const char *style);

/* A flat button that shows only an icon. */
GtkWidget *widgets_icon_button(const char *icon, const char *tooltip);

/* A button that opens a popover, and that `face` fills. */
GtkMenuButton *widgets_opener(GtkWidget *face, gboolean with_arrow);

/* Lets undo, redo and save work from within a widget that would keep their keys, or lack them. */
void widgets_pass_keys(GtkWidget *widget);

/* The row of tools at the top of a panel. */
GtkWidget *widgets_bar(void);

/* Two widgets, with a divider to drag. Only one of them grows with the window. */
GtkWidget *widgets_split(GtkOrientation orientation, GtkWidget *start, GtkWidget *end,
                         gboolean start_grows, int other_size);

/* Scrolls up and down only. */
GtkWidget *widgets_scroller(GtkWidget *child);

/* What a panel shows while it has nothing to show. */
GtkWidget *widgets_empty(const char *icon, const char *text);

/* Each callback is given `user`, and then the GtkListItem. */
GtkListItemFactory *widgets_factory(GCallback set_up, GCallback bind, GCallback unbind, void *user);

/* Replaces only the stretch that differs, so the rest keep the focus, selection and scroll. */
void widgets_fill_list(GtkStringList *list, const GPtrArray *strings);

void widgets_clear(GtkBox *box);
void widgets_set_class(GtkWidget *widget, const char *style, gboolean wanted);

/* A path fit to show, with ~ for the person's home. */
char *widgets_short_path(const char *path);

/* A field's help without its Markdown. */
char *widgets_plain_help(const char *help);

/* Whether a text holds what is being searched for, in any letter case. */
gboolean widgets_matches(const char *text, const char *wanted);

/* A window that stays over that of `over`, and that Escape closes. It is not shown yet. */
GtkWindow *widgets_window(GtkWidget *over, const char *title, GtkWidget *content, int width,
                          int height);

/* Opens a menu at a point of `over`, whose actions it uses. */
void widgets_pop_menu(GtkWidget *over, GMenuModel *menu, double x, double y);

/* Asks for a line of text, in a bubble of `box` that points to `at`. The first `selected`
 * characters of `text` are selected. Escape gives no answer. */
typedef void WidgetsTyped(void *user, const char *text);
void widgets_prompt(GtkWidget *box, GtkWidget *at, const char *label, const char *text,
                    int selected, WidgetsTyped *typed, void *user);

/* Asks in a dialog over the window of `over`. `answers` ends in NULL; the first cancels, and has no
 * button if it is empty; the last is the default. One that opens with '!' is marked as destructive.
 * `answer` is an index of them. */
typedef void WidgetsAnswer(void *user, int answer);
void widgets_ask(GtkWidget *over, const char *question, const char *detail,
                 const char *const *answers, WidgetsAnswer *answered, void *user);

/* Asks for a name, and calls back with it unless that is cancelled or empty. */
typedef void WidgetsNamed(void *user, const char *name);
void widgets_ask_name(GtkWidget *over, const char *question, const char *name, WidgetsNamed *named,
                      void *user);

/* Calls back once for each file or folder that is chosen. */
typedef void WidgetsChosen(void *user, const char *path);
void widgets_choose(GtkWidget *over, const char *title, GtkFileChooserAction action,
                    gboolean several, WidgetsChosen *chosen, void *user);

/* What is remembered for this person across projects. Save it after a change. */
GKeyFile *widgets_preferences(void);
void widgets_save_preferences(void);
