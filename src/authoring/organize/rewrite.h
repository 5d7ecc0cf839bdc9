/* Mends what names files by path, after they have moved. `moves` leads from the old path of each
 * file or folder to its new one. */
#pragma once

#include "project/edit/edit.h"

/* Where a path lies now; NULL if it has not moved. */
char *rewrite_path(GHashTable *moves, const char *path);

/* Edit.assets must still be those from before. */
void rewrite_references(Edit *edit, GHashTable *moves);
