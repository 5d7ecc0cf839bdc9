/* The Scene view, in which objects are seen, chosen and placed. */
#pragma once

#include "editor/editor.h"
#include "player/preview/eye.h"

GtkWidget *scene_panel_new(Editor *editor);

/* What it shows the scene through now. Returns false while there is no picture. */
bool scene_panel_lens(Editor *editor, Lens *lens);
