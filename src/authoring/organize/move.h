/* Renames and moves files and folders, with their .meta files, as one step that can be undone.
 *
 * A reference by GUID needs nothing. One typed as a path, the start scene's name, and the literal
 * in a call such as GameObject.Spawn("Crab") are rewritten: on the disk at once, since that is
 * where the file moves, and in unsaved work too. What cannot be done is refused. */
#pragma once

#include "project/edit/edit.h"

/* `name` has its extension. Returns the new path, or NULL. */
char *move_rename(Edit *edit, const char *path, const char *name);

void move_into(Edit *edit, const char *const *paths, const char *folder);
