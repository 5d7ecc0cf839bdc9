#include "import/model/pose.h"

#include <glib.h>
#include <string.h>

static double metadata_number(const struct aiMetadata *metadata, const char *key, double fallback)
{
    for (guint i = 0; metadata != NULL && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (strcmp(metadata->mKeys[i].data, key) != 0) {
            continue;
        }
        switch (entry->mType) {
        case AI_INT32:
            return *(const gint32 *)entry->mData;
        case AI_FLOAT:
            return *(const float *)entry->mData;
        case AI_DOUBLE:
            return *(const double *)entry->mData;
        default:
            break;
        }
    }
    return fallback;
}

Pose pose_of_fbx_root(const struct aiScene *scene)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    Pose pose = {0};
    for (guint i = 0; i < 3; i++) {
        double axis = metadata_number(scene->mMetaData, keys[i][0], i);
        pose.columns[axis >= 0 && axis < 3 ? (guint)axis : i].axis[i] =
            metadata_number(scene->mMetaData, keys[i][1], 1) < 0 ? -1 : 1;
    }
    double centimetres = metadata_number(scene->mMetaData, "UnitScaleFactor", 1);
    return pose_scaled(pose, centimetres / 100);
}

Pose pose_from_matrix(const struct aiMatrix4x4 *matrix)
{
    return (Pose){{
        triple(matrix->a1, matrix->b1, matrix->c1),
        triple(matrix->a2, matrix->b2, matrix->c2),
        triple(matrix->a3, matrix->b3, matrix->c3),
        triple(matrix->a4, matrix->b4, matrix->c4),
    }};
}

Pose pose_from_quaternion(const double q[4])
{
    const double x = q[0];
    const double y = q[1];
    const double z = q[2];
    const double w = q[3];
    return (Pose){{
        triple(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)),
        triple(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)),
        triple(2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)),
        triple(0, 0, 0),
    }};
}

Pose pose_identity(void)
{
    return (Pose){{triple(1, 0, 0), triple(0, 1, 0), triple(0, 0, 1), triple(0, 0, 0)}};
}

Pose pose_scaled(Pose pose, double factor)
{
    for (int i = 0; i < 4; i++) {
        pose.columns[i] = triple_scale(pose.columns[i], factor);
    }
    return pose;
}

static Triple combine(const Triple columns[3], Triple amounts)
{
    return triple_add(
        triple_add(triple_scale(columns[0], amounts.x), triple_scale(columns[1], amounts.y)),
        triple_scale(columns[2], amounts.z));
}

Pose pose_compose(Pose outer, Pose inner)
{
    for (int i = 0; i < 4; i++) {
        inner.columns[i] = combine(outer.columns, inner.columns[i]);
    }
    inner.columns[3] = triple_add(inner.columns[3], outer.columns[3]);
    return inner;
}

Pose pose_inverse(Pose pose)
{
    const double determinant = pose_determinant(&pose);
    Pose inverse = {0};
    for (int row = 0; row < 3 && determinant != 0; row++) {
        Triple across =
            triple_scale(triple_cross(pose.columns[(row + 1) % 3], pose.columns[(row + 2) % 3]),
                         1 / determinant);
        for (int column = 0; column < 3; column++) {
            inverse.columns[column].axis[row] = across.axis[column];
        }
        inverse.columns[3].axis[row] = -triple_dot(across, pose.columns[3]);
    }
    return inverse;
}

static Pose node_pose(const struct aiNode *node, Pose root)
{
    Pose pose = pose_identity();
    for (; node->mParent != NULL; node = node->mParent) {
        pose = pose_compose(pose_from_matrix(&node->mTransformation), pose);
    }
    return pose_compose(root, pose);
}

static const struct aiNode *find_below(const struct aiNode *node, const char *name,
                                       const struct aiNode *searched)
{
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (guint i = 0; found == NULL && i < node->mNumChildren; i++) {
        if (node->mChildren[i] != searched) {
            found = find_below(node->mChildren[i], name, NULL);
        }
    }
    return found;
}

/* Two skeletons in a file may use the same names, so the search widens from the mesh's node. That
 * node itself comes last: a mesh is often named like one of its bones. */
const struct aiNode *pose_find_bone(const struct aiNode *start, const char *name)
{
    const struct aiNode *found = NULL;
    for (guint i = 0; found == NULL && i < start->mNumChildren; i++) {
        found = find_below(start->mChildren[i], name, NULL);
    }
    for (const struct aiNode *at = start; found == NULL && at->mParent != NULL; at = at->mParent) {
        found = find_below(at->mParent, name, at);
    }
    return found != NULL ? found : find_below(start, name, NULL);
}

static void add_bone(const struct aiBone *bone, Pose pose, Pose *poses, double *weights,
                     guint vertex_count)
{
    for (guint i = 0; i < bone->mNumWeights; i++) {
        struct aiVertexWeight weight = bone->mWeights[i];
        if (weight.mVertexId >= vertex_count || !(weight.mWeight > 0)) {
            continue;
        }
        weights[weight.mVertexId] += weight.mWeight;
        Triple *columns = poses[weight.mVertexId].columns;
        for (int c = 0; c < 4; c++) {
            columns[c] = triple_add(columns[c], triple_scale(pose.columns[c], weight.mWeight));
        }
    }
}

Pose *pose_vertices(const struct aiMesh *mesh, const struct aiNode *node, Pose root)
{
    Pose *poses = g_new0(Pose, mesh->mNumVertices);
    g_autofree double *weights = g_new0(double, mesh->mNumVertices);
    for (guint i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const struct aiNode *joint = pose_find_bone(node, bone->mName.data);
        if (joint != NULL) {
            add_bone(bone,
                     pose_compose(node_pose(joint, root), pose_from_matrix(&bone->mOffsetMatrix)),
                     poses, weights, mesh->mNumVertices);
        }
    }
    /* Weights often don't sum to 1. */
    Pose rigid = node_pose(node, root);
    for (guint i = 0; i < mesh->mNumVertices; i++) {
        poses[i] = weights[i] > 0 ? pose_scaled(poses[i], 1 / weights[i]) : rigid;
    }
    return poses;
}

Triple pose_apply(const Pose *pose, Triple point)
{
    return triple_add(combine(pose->columns, point), pose->columns[3]);
}

Triple pose_point(const Pose *pose, struct aiVector3D point)
{
    return pose_apply(pose, triple(point.x, point.y, point.z));
}

Triple pose_normal(const Pose *pose, struct aiVector3D normal)
{
    const Triple *axes = pose->columns;
    const Triple cofactors[3] = {triple_cross(axes[1], axes[2]), triple_cross(axes[2], axes[0]),
                                 triple_cross(axes[0], axes[1])};
    Triple turned = triple_unit(combine(cofactors, triple(normal.x, normal.y, normal.z)));
    return triple_scale(turned, pose_mirrors(pose) ? -1 : 1);
}

double pose_determinant(const Pose *pose)
{
    return triple_dot(triple_cross(pose->columns[0], pose->columns[1]), pose->columns[2]);
}

bool pose_mirrors(const Pose *pose)
{
    return pose_determinant(pose) < 0;
}
