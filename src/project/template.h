/* New projects, from the templates that ship inside Trigon. */
#pragma once

#include <glib.h>

#define TEMPLATE_DEFAULT "basic"

GStrv template_names(void);

/* Makes a project in `folder`, which may exist but must not hold any of the template's files. The
 * game is named after the folder. */
gboolean template_create(const char *name, const char *folder, const char *save_id, GError **error);
