/* Small things that the panels share: icons, labels, buttons, boxes, lists, menus and input.
 *
 * Each GCallback here is given `user` first, then the signal's arguments, and last its sender. */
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

/* `label` may have a mnemonic, and `tooltip` may be NULL. */
GtkWidget *widgets_button(const char *label, const char *tooltip, GCallback clicked, void *user);

/* A flat button that shows only an icon. `clicked` may be NULL. */
GtkWidget *widgets_icon_button(const char *icon, const char *tooltip, GCallback clicked,
                               void *user);

/* The + that opens a menu of things to create. */
GtkWidget *widgets_plus(const char *name, const char *tooltip, GMenu *menu);

/* A button that opens a popover, and that `face` fills. */
GtkMenuButton *widgets_opener(GtkWidget *face, gboolean with_arrow);

/* Lets undo, redo and save work from within a widget that would keep their keys, or lack them. */
void widgets_pass_keys(GtkWidget *widget);

/* Boxes of widgets, ending in NULL. A bar is the row of tools at the top of a panel. */
GtkWidget *widgets_row(int spacing, ...) G_GNUC_NULL_TERMINATED;
GtkWidget *widgets_column(int spacing, ...) G_GNUC_NULL_TERMINATED;
GtkWidget *widgets_bar(void *first, ...) G_GNUC_NULL_TERMINATED;

/* Gives a widget a CSS class, and returns it. */
GtkWidget *widgets_styled(void *widget, const char *style);

/* Two widgets, with a divider to drag. Only one of them grows with the window. */
GtkWidget *widgets_split(GtkOrientation orientation, GtkWidget *start, GtkWidget *end,
                         gboolean start_grows, int other_size);

/* Scrolls up and down only. */
GtkWidget *widgets_scroller(GtkWidget *child);

/* What a panel shows while it has nothing to show. */
GtkWidget *widgets_empty(const char *icon, const char *text);

/* Scrolls `list`, with one of those over it. Its text is NULL while the list has something. */
GtkWidget *widgets_list_area(GtkWidget *list, GtkWidget *empty);
void widgets_show_empty(GtkWidget *empty, const char *text);

/* `set_up` and `unbind` may be NULL. */
GtkListItemFactory *widgets_factory(GCallback set_up, GCallback bind, GCallback unbind, void *user);

/* Replaces only the stretch that differs, so the rest keep the focus, selection and scroll. */
void widgets_fill_list(GtkStringList *list, const GPtrArray *strings);

void widgets_clear(GtkBox *box);
void widgets_clear_list(GtkListBox *list);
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

/* These give a widget a controller for keys that go down, for presses of the first button, for the
 * focus going elsewhere, for a drag that asks what it holds, and for drops. `other` may be 0. */
GtkEventController *widgets_on_key(void *widget, GtkPropagationPhase phase, GCallback pressed,
                                   void *user);
GtkGestureSingle *widgets_on_press(void *widget, GCallback pressed, void *user);
void widgets_on_leave(void *widget, GCallback left, void *user);
void widgets_on_drag(void *widget, GdkDragAction action, GCallback prepare, void *user);
GtkDropTarget *widgets_on_drop(void *widget, GType type, GType other, GCallback dropped,
                               void *user);

/* Opens a popover that points to a part of `over`, and lasts until it closes. */
void widgets_pop(GtkWidget *over, GtkPopover *popover, GdkRectangle at);

/* Opens a menu at a point of `over`, whose actions it uses. */
void widgets_pop_menu(GtkWidget *over, GMenuModel *menu, double x, double y);
