/* The Hierarchy: the objects of the scene in view as a tree, and the commands that work on them. */
#pragma once

#include "editor/editor.h"

GtkWidget *hierarchy_new(Editor *editor);

/* commands.c: the Edit and Object menus' items for objects. */
void hierarchy_add_commands(Editor *editor);

/* What can be created, at the top of the scene or under the selected object. */
GMenu *hierarchy_create_menu(gboolean as_child);

/* scenes.c: the button that names the scene in view, and leads to the others. */
GtkWidget *hierarchy_scene_chooser(Editor *editor);

/* drops.c: lets objects and assets be dropped on a list whose rows hold their EditId as "id". */
void hierarchy_accept_drops(Editor *editor, GtkWidget *list);

/* The row at a point of the list, or NULL. */
GtkWidget *hierarchy_row_at(GtkWidget *list, double x, double y);

static inline EditId hierarchy_row_id(GtkWidget *row)
{
    return row != NULL ? GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(row), "id")) : 0;
}
