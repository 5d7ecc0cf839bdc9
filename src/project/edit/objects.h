/* What can be done to the objects of the scene in view. Each is a step, or part of the open one,
 * and selects what it makes. What cannot be done is refused, with the reason in Edit.refusal. */
#pragma once

#include "project/edit/edit.h"

/* Takes `object`, such as {"name": "Lamp", "components": {"Light": {}}}, and numbers its name if
 * that is in use. Returns 0 after a refusal. */
EditId edit_add(Edit *edit, json_t *object, EditId parent);

/* Makes an object that shows a model, copies a prefab, plays a sound or runs a script. `position`
 * is from the parent, and may be NULL. */
EditId edit_place_asset(Edit *edit, const Asset *asset, EditId parent, const double position[3]);

/* Gives an object a model, material, picture, sound or script, in the component that takes it. */
gboolean edit_give_asset(Edit *edit, EditId id, const Asset *asset);

/* What a field holds to refer to the asset. */
json_t *edit_reference(const Asset *asset);

/* The scene's components that name the object, such as a camera that follows it, keep up. */
void edit_rename(Edit *edit, EditId id, const char *name);
void edit_add_component(Edit *edit, EditId id, const char *name);
void edit_remove_component(Edit *edit, EditId id, const char *name);

/* These work on the selection. */
void edit_delete(Edit *edit);
void edit_duplicate(Edit *edit);
/* Keeps each where it is in the world. `before` is a child of `parent`, or 0 for the end. */
void edit_reparent(Edit *edit, EditId parent, EditId before);
/* Puts them under a new object, at their middle. */
void edit_group(Edit *edit);
/* Text for the clipboard; NULL if nothing is selected. */
char *edit_copy(const Edit *edit);
void edit_paste(Edit *edit, const char *text, EditId parent);

/* Writes the object to a new prefab in `folder`, and makes it a copy of that. Undoing leaves the
 * file. */
gboolean edit_make_prefab(Edit *edit, EditId id, const char *folder);

/* The prefab that the object is a copy of; NULL if there is none, or it is missing. */
const Asset *edit_prefab_of(const Edit *edit, EditId id);

/* For a copy of a prefab. Its name, position and rotation stay its own. */
void edit_apply_overrides(Edit *edit, EditId id);
void edit_revert_overrides(Edit *edit, EditId id);
void edit_unpack_prefab(Edit *edit, EditId id);

/* For the rest of the model: the object and all below it, as JSON that can stand anywhere. With
 * `unpacked`, its own prefab is written out too. */
json_t *edit_detached(const Edit *edit, const EditNode *node, gboolean unpacked);
