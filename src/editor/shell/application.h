/* The program: its look, its windows, and the projects that were opened last. */
#pragma once

#include "editor/editor.h"

/* Fails if there is no display. */
gboolean application_start(GError **error);

/* Opens a project's window, or brings it forward, and closes the start page. With a NULL `folder`
 * it shows the start page. Returns the window. */
GtkWindow *application_open(const char *folder, GError **error);

/* Whether a window is open, or a closed one's work is still coming to an end. */
gboolean application_is_alive(void);

/* Folders, the latest first. */
GStrv application_recent(void);
void application_forget(const char *folder);

/* With the state "system", "light" or "dark". */
GAction *application_style_action(void);
