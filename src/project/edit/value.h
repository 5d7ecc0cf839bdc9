/* Reading and writing one value of an object or a file. Each write is a step, or part of the open
 * one. */
#pragma once

#include "project/edit/edit.h"

/* An object of the scene in view, or else the whole of a file. */
typedef struct EditTarget {
    EditId id;
    EditFile *file;
} EditTarget;

#define EDIT_OBJECT(object_id) ((EditTarget){.id = (object_id)})
#define EDIT_FILE(edit_file) ((EditTarget){.file = (edit_file)})

/* Keys, ending in NULL. Within a list, a key is an index in digits. */
typedef const char *const *EditPath;
#define EDIT_PATH(...) ((const char *const[]){__VA_ARGS__, NULL})

/* NULL if neither the target nor its prefab says. */
json_t *edit_get(const Edit *edit, EditTarget target, EditPath path);

/* Takes `value`. NULL removes the key, which brings back the prefab's value or the default; or
 * removes the item from its list. */
void edit_set(Edit *edit, EditTarget target, EditPath path, json_t *value);

/* Sets "position", "rotation" or "scale", rounded to what a person would type. */
void edit_set_vector(Edit *edit, EditId id, const char *key, const double vector[3]);

/* Whether the object is a copy of a prefab, or a part of one. */
gboolean edit_has_prefab(const Edit *edit, EditId id);

/* Whether it is, and has a value of its own there. */
gboolean edit_is_override(const Edit *edit, EditId id, EditPath path);

/* A whole number is written without a point. */
json_t *edit_number(double number);
json_t *edit_vector(const double vector[3]);

/* For the rest of the model. Within a step: the list that holds the node's own children, ready to
 * be changed. NULL after a refusal. */
json_t *edit_own_children(Edit *edit, EditNode *node);
