/* New projects, from the templates and examples that ship inside Trigon. */
#pragma once

#include <glib.h>

#define TEMPLATE_DEFAULT "basic"

GStrv template_names(void);

/* The sentence in the template's summary.txt, which projects do not get; empty if it has none. */
char *template_summary(const char *name);

/* Makes a project in `folder`, which may exist but must not hold any of the template's files. The
 * game is named after the folder. A failure leaves none of those files. */
gboolean template_create(const char *name, const char *folder, const char *save_id, GError **error);
