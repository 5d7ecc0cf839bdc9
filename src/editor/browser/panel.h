/* The Project panel: the files under Assets/. */
#pragma once

#include "editor/editor.h"

GtkWidget *browser_panel_new(Editor *editor);
