/* The files that ship with Trigon: POLYGON.EXE, bootrom.bin and templates/. They lie in
 * ../share/trigon from its programs, whether those are installed, moved or only built. */
#pragma once

#include <glib.h>

/* Whether the files that all else counts on are there. */
gboolean resource_check(GError **error);

/* NULL if there is no such file. */
GBytes *resource_read(const char *path);

/* The names in a folder, sorted, those of folders ending in '/'. */
char **resource_list(const char *path);
