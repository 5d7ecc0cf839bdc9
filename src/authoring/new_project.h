/* A whole new project: a template, a save ID of its own, and what code editors need. */
#pragma once

#include <glib.h>

/* `template_name` is one of template_names(). See template_create. */
gboolean new_project(const char *template_name, const char *folder, GError **error);
