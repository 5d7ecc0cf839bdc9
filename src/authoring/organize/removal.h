/* Deletes files and folders, with their .meta files, so that it can be undone.
 *
 * They go to the system's trash. A program cannot take things back from there, so a copy waits in
 * Library/ for as long as the step is in the history. */
#pragma once

#include "project/edit/edit.h"

typedef struct Removal Removal;

/* Without `to_trash`, that copy is the only one. */
Removal *removal_new(const char *project, const char *const *paths, gboolean to_trash);
void removal_free(Removal *removal);

/* Drops the copies that a crash has left. No other editor may have the project open. */
void removal_sweep(const char *project);

/* On any thread. It stops at the first that fails. */
gboolean removal_run(Removal *removal, GError **error);

/* Puts back all that it has removed. */
gboolean removal_restore(Removal *removal, GError **error);

/* Takes the removal, and makes a step of what it did. */
void removal_record(Edit *edit, Removal *removal);
