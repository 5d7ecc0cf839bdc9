/* Affine transforms, and where the vertices of Assimp's meshes stand when the model is at rest. */
#pragma once

#include <assimp/scene.h>
#include <stdbool.h>

#include "import/model/triple.h"

/* An affine transform: where it takes the three axes, and then the origin. */
typedef struct Pose {
    Triple columns[4];
} Pose;

/* From an FBX file's own units and axes to metres with Y up. */
Pose pose_of_fbx_root(const struct aiScene *scene);
Pose pose_from_matrix(const struct aiMatrix4x4 *matrix);
/* From x, y, z and w, of length 1. */
Pose pose_from_quaternion(const double q[4]);
Pose pose_identity(void);
Pose pose_scaled(Pose pose, double factor);
Pose pose_compose(Pose outer, Pose inner);
/* All zeros if there is none. */
Pose pose_inverse(Pose pose);

/* The node that a mesh on `start` means by a bone's name, or NULL. */
const struct aiNode *pose_find_bone(const struct aiNode *start, const char *name);

/* A pose for each vertex of a mesh on `node`: the node's, or that of the vertex's bones. `root`
 * stands for the root node's own transform. Free the result with g_free. */
Pose *pose_vertices(const struct aiMesh *mesh, const struct aiNode *node, Pose root);

Triple pose_apply(const Pose *pose, Triple point);
Triple pose_point(const Pose *pose, struct aiVector3D point);
Triple pose_normal(const Pose *pose, struct aiVector3D normal);
double pose_determinant(const Pose *pose);
bool pose_mirrors(const Pose *pose);
