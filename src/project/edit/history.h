/* Undo and redo, across all of a project's files.
 *
 * A step keeps a shallow copy of each JSON object or array that it changes, from before the first
 * change, and undoing swaps the two. So a drag of any length is one small step, and objects keep
 * their identity and the order of their keys. */
#pragma once

#include "project/edit/edit.h"

/* All that is edited between these is one step, named by the outermost, such as "Move". They nest,
 * and may be many events apart. A step that changes nothing leaves no trace. */
void edit_begin(Edit *edit, const char *label);
void edit_end(Edit *edit);

/* As edit_begin, but goes on with the last step if that came from the same `gesture`, which is any
 * number that is used for nothing else. 0 is like no other. */
void edit_resume(Edit *edit, const char *label, gsize gesture);

/* Takes back what the open step has done so far. It must still be ended. */
void edit_roll_back(Edit *edit);

gboolean edit_in_step(const Edit *edit);

/* Within a step: call it before changing `container`, a part of file->root, by hand. The objects
 * in view follow when the step ends. */
void edit_touch(Edit *edit, EditFile *file, json_t *container);

/* Within a step: records something already done that is no change to JSON, such as moving a file.
 */
typedef void EditDeed(Edit *edit, void *data, gboolean undo);
void edit_record(Edit *edit, EditDeed *deed, void *data, GDestroyNotify free_data);

/* The label of the step, or NULL if there is none or a step is open. */
const char *edit_undo_label(const Edit *edit);
const char *edit_redo_label(const Edit *edit);

/* These bring back the step's scene and selection too. */
void edit_undo(Edit *edit);
void edit_redo(Edit *edit);

/* For the rest of the model. */
EditHistory *edit_history_new(void);
void edit_history_free(EditHistory *history);
void edit_history_refresh_later(EditHistory *history);
