/* The Inspector: the selected objects, or the selected asset, or else the scene's settings. */
#pragma once

#include "editor/editor.h"

GtkWidget *inspector_new(Editor *editor);

/* For a page's long part. It keeps its place when the page is made anew for the same thing. */
GtkWidget *inspector_scroller(GtkWidget *child);

/* Its page for the selected objects, and a text that differs whenever that must be made anew. */
GtkWidget *inspector_objects_page(Editor *editor, const json_t *properties);
char *inspector_objects_shape(const Edit *edit);

/* The script that all the selected objects have, or NULL. */
const char *inspector_objects_script(const Edit *edit);
