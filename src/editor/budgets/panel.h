/* The Budgets panel: how full a scene is, what costs most, and the map of its VRAM. */
#pragma once

#include "editor/editor.h"

GtkWidget *budgets_panel_new(Editor *editor);

/* Goes to what a share or a picture is named after: an asset, or a budget in the settings. */
void budgets_go_to(Editor *editor, const char *name);

/* map.c. It keeps a reference to `build`, whose scene that is. */
GtkWidget *budgets_map_new(Editor *editor);
void budgets_map_show(GtkWidget *widget, Build *build, const SceneBudgets *scene);
