/* The Game view, with Play Mode, Run on Console and the Save Data Simulator. */
#pragma once

#include "editor/editor.h"

GtkWidget *game_panel_new(Editor *editor);
