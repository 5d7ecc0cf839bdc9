/* The files that ship inside Trigon: POLYGON.EXE, bootrom.bin and templates/. */
#pragma once

#include <glib.h>

/* NULL if there is no such file. */
GBytes *resource_read(const char *path);

/* The names in a folder, those of folders ending in '/'. NULL if there is no such folder. */
char **resource_list(const char *path);
