/* Makes files and folders, each as a step that can be undone, or as part of the open one.
 *
 * Undo takes them away only while they are as they were made, so it never costs work that has been
 * put into them since. Names are as people type them. What cannot be done is refused. */
#pragma once

#include "project/edit/edit.h"

/* These return the new path, or NULL. A name that is taken gets a number. */
char *creation_add_folder(Edit *edit, const char *folder, const char *name);
char *creation_add_asset(Edit *edit, const char *folder, const char *name, AssetKind kind);

/* The same, after a name that was not typed for a file, such as an object's. None is refused. */
char *creation_add_asset_for(Edit *edit, const char *folder, const char *name, AssetKind kind);

/* As edit_make_prefab. */
gboolean creation_make_prefab(Edit *edit, EditId id, const char *folder);

/* Makes a step of what has just been copied in. Undo sends it to the trash, since the files that it
 * came from may be gone by then. */
void creation_record_import(Edit *edit, const char *const *paths);
