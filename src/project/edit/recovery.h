/* A copy of all unsaved work, in Library/, to offer back after a crash. */
#pragma once

#include "project/edit/edit.h"

/* Brings the copy up to date, and removes it if all is saved. */
gboolean edit_recovery_write(const Edit *edit, GError **error);

/* The paths that an earlier editor left unsaved; empty if there are none. */
GStrv edit_recovery_list(const Edit *edit);

/* Opens that work as unsaved changes. A file that has changed since is put in conflict. */
void edit_recovery_restore(Edit *edit);

void edit_recovery_discard(const Edit *edit);
