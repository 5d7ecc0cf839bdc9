/* The Script panel: a tab for each script, or broken JSON file, that is open as text. */
#pragma once

#include "editor/editor.h"

GtkWidget *script_panel_new(Editor *editor);
