/* A copy of all unsaved work, to offer back after a crash. It is kept with the person's own state,
 * not in the project, whose Library/ may be deleted or come from a stranger. */
#pragma once

#include "project/edit/edit.h"

/* Makes the copy this Edit's until it is released. Fails if another editor has the project open. */
gboolean edit_recovery_claim(Edit *edit, GError **error);
void edit_recovery_release(Edit *edit);

/* Brings the copy up to date, and removes it if all is saved. */
gboolean edit_recovery_write(const Edit *edit, GError **error);

/* The paths that an earlier editor left unsaved; empty if there are none. */
GStrv edit_recovery_list(const Edit *edit);

/* Opens that work as unsaved changes. A file that has changed since is put in conflict. */
void edit_recovery_restore(Edit *edit);

void edit_recovery_discard(const Edit *edit);
