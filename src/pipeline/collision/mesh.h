/* Compiles a model into a CollisionMesh: welded, with flat pairs of triangles joined, and indexed.
 */
#pragma once

#include "format/collision.h"
#include "import/model/model.h"

/* Appends the mesh to `meshes`, and sets the collider's `mesh`, `center` and `size`. Returns FALSE
 * if it has more than COLLISION_MOST_ITEMS vertices or faces. */
gboolean collision_mesh_add(GByteArray *meshes, const Model *model, SceneCollider *collider);
