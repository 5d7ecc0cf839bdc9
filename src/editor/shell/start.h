/* The start page: recent projects, opening one, and making one from a template. */
#pragma once

#include <adwaita.h>

GtkWindow *start_new(void);

/* Turns the start page to its form for a new project. */
void start_ask_for_new(GtkWindow *page);

/* Asks for a project's folder, over any window, and opens it. */
void start_ask_to_open(GtkWindow *over);
