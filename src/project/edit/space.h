/* Where objects are in the world, in floating point. */
#pragma once

#include "project/edit/edit.h"

/* Three rows; the last column is the position. */
typedef struct EditMatrix {
    double at[3][4];
} EditMatrix;

/* From the object's space to the world's. Edit.root gives the identity. */
EditMatrix edit_world_matrix(const Edit *edit, EditNode *node);

/* Sets the object's position, rotation and scale so that it lies as near to `world` as they can
 * say. Does nothing under a parent that is scaled flat. */
void edit_set_world_matrix(Edit *edit, EditNode *node, const EditMatrix *world);
