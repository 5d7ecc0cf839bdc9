/* Library/: what the tools remember about a project. All of it can be made again, so whatever is
 * missing or damaged there only costs time. */
#pragma once

#include "project/document.h"

/* All lies in a subfolder whose name nobody can foretell, so that no update of a stranger's
 * project, pulled or unpacked over it, can put files there. The first gives a path from the
 * project. */
char *library_place(const char *folder, const char *name);
char *library_path(const char *folder, const char *name);

/* An object; an empty one if the file is missing or damaged. */
json_t *library_load_json(const char *folder, const char *name);

/* Does nothing if `value` equals `before`, which may be NULL. */
void library_save_json(const char *folder, const char *name, json_t *value, const json_t *before);

/* Empties a Library/ that was not made on this computer: one that came with a project could hold
 * links, or bytecode made to break out of Lua. Call it before touching anything there. */
gboolean library_vet(const char *folder, GError **error);

/* Does that too, and keeps other builds of the project waiting, in this program or another, until
 * it is freed. */
typedef struct LibraryLock LibraryLock;
LibraryLock *library_lock(const char *folder, GError **error);
void library_unlock(LibraryLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LibraryLock, library_unlock)
