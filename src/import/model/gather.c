/* Flattens the tree of nodes into one list of triangles, and checks their numbers. */
#include <string.h>

#include "format/limits.h"
#include "import/model/draft.h"
#include "import/model/pose.h"
#include "project/error.h"

enum { MOST_TRIANGLES = 4000000 };

typedef struct Gatherer {
    Draft *draft;
    Pose root;
    Bounds bounds;
    GHashTable *left_out; /* nodes */
} Gatherer;

static void store(float out[3], Triple value)
{
    for (int i = 0; i < 3; i++) {
        /* Adding 0 makes -0 equal to 0, bit for bit. */
        out[i] = (float)value.axis[i] + 0.0F;
    }
}

static ModelVertex read_vertex(const Draft *draft, const struct aiMesh *mesh, guint index,
                               const Pose *pose)
{
    const DraftMaterial *material = &draft->materials[mesh->mMaterialIndex];
    ModelVertex vertex = {.color = {255, 255, 255}, .swatch = {255, 255, 255}};
    store(vertex.position, pose_point(pose, mesh->mVertices[index]));
    if (mesh->mNormals != NULL) {
        store(vertex.normal, pose_normal(pose, mesh->mNormals[index]));
    }
    gboolean has_set = material->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS &&
                       mesh->mTextureCoords[material->uv_set] != NULL;
    const struct aiVector3D *uvs = mesh->mTextureCoords[has_set ? material->uv_set : 0];
    for (int i = 0; uvs != NULL && i < 2; i++) {
        const double *row = material->uv_matrix[i];
        vertex.uv[i] = (float)(row[0] * uvs[index].x + row[1] * uvs[index].y + row[2]) + 0.0F;
    }
    if (mesh->mColors[0] != NULL) {
        struct aiColor4D color = mesh->mColors[0][index];
        const float channels[3] = {color.r, color.g, color.b};
        for (int i = 0; i < 3; i++) {
            vertex.color[i] = (guint8)lround(255 * draft_screen_channel(draft, channels[i]));
        }
    }
    return vertex;
}

static gboolean vertex_is_finite(const ModelVertex *vertex)
{
    return isfinite(triple_length(triple_from_floats(vertex->position))) &&
           isfinite(vertex->uv[0]) && isfinite(vertex->uv[1]);
}

/* Leaves out a triangle with no area, and gives its own normal to corners that lack one. */
static void add_triangle(Gatherer *gatherer, DraftTriangle triangle)
{
    Triple facing = triple_unit(draft_triangle_facing(&triangle));
    if (triple_length(facing) == 0) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        ModelVertex *corner = &triangle.corners[i];
        if (!(triple_length(triple_from_floats(corner->normal)) > 0.5)) {
            store(corner->normal, facing);
        }
        bounds_add(&gatherer->bounds, triple_from_floats(corner->position));
    }
    g_array_append_val(gatherer->draft->triangles, triangle);
}

static gboolean add_mesh(Gatherer *gatherer, const struct aiMesh *mesh, const struct aiNode *node,
                         GError **error)
{
    const Draft *draft = gatherer->draft;
    if (mesh->mVertices == NULL || mesh->mMaterialIndex >= draft->scene->mNumMaterials ||
        draft->materials[mesh->mMaterialIndex].invisible) {
        return TRUE;
    }
    if ((guint64)draft->triangles->len + mesh->mNumFaces > MOST_TRIANGLES) {
        return error_set(error, "%s: it has over %d triangles; simplify it in a modelling program",
                         draft->job->path, MOST_TRIANGLES);
    }
    g_autofree Pose *poses = pose_vertices(mesh, node, gatherer->root);
    g_autofree ModelSkin *skins = draft_skin_vertices(draft, mesh, node);
    for (guint f = 0; f < mesh->mNumFaces; f++) {
        const struct aiFace *face = &mesh->mFaces[f];
        if (face->mNumIndices != 3) {
            continue;
        }
        DraftTriangle triangle = {.material = mesh->mMaterialIndex};
        for (guint i = 0; i < 3; i++) {
            guint index = face->mIndices[i];
            if (index >= mesh->mNumVertices) {
                return error_set(error,
                                 "%s: a face uses a vertex that is not there; export the "
                                 "model again",
                                 draft->job->path);
            }
            /* A mirror turns a triangle's back to the front. */
            guint corner = pose_mirrors(&poses[face->mIndices[0]]) ? (3 - i) % 3 : i;
            triangle.corners[corner] = read_vertex(draft, mesh, index, &poses[index]);
            triangle.corners[corner].skin = skins[index];
            if (!vertex_is_finite(&triangle.corners[corner])) {
                g_autofree char *name = g_utf8_make_valid(node->mName.data, -1);
                return error_set(error,
                                 "%s: a position or UV in \"%s\" is not a finite number; "
                                 "mend it in a modelling program",
                                 draft->job->path, name);
            }
        }
        add_triangle(gatherer, triangle);
    }
    return TRUE;
}

static gboolean add_node(Gatherer *gatherer, const struct aiNode *node, GError **error)
{
    const struct aiScene *scene = gatherer->draft->scene;
    if (g_hash_table_contains(gatherer->left_out, node)) {
        return TRUE;
    }
    for (guint i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] < scene->mNumMeshes &&
            !add_mesh(gatherer, scene->mMeshes[node->mMeshes[i]], node, error)) {
            return FALSE;
        }
    }
    for (guint i = 0; i < node->mNumChildren; i++) {
        if (!add_node(gatherer, node->mChildren[i], error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean check_size(const char *path, Bounds bounds, GError **error)
{
    double size = bounds_longest_side(bounds);
    if (size > LIMIT_MESH_SIZE) {
        return error_set(error,
                         "%s: the model is %.6g m across, and the limit is %d m; lower "
                         "\"scale\" in its .meta file (0.01 turns centimetres into metres), "
                         "or split it",
                         path, size, LIMIT_MESH_SIZE);
    }
    Triple middle = bounds_middle(bounds);
    double distance = fmax(fabs(middle.x), fmax(fabs(middle.y), fabs(middle.z)));
    return distance <= LIMIT_POSITION ||
           error_set(error,
                     "%s: the model lies %.6g m from its origin, and the limit is %d m; "
                     "centre it in a modelling program",
                     path, distance, LIMIT_POSITION);
}

/* Returns whether any node matched. Lists the names of those with meshes in `parts`. */
static gboolean match_nodes(Gatherer *gatherer, const struct aiNode *node, const char *pattern,
                            GString *parts)
{
    g_autofree char *name = g_utf8_make_valid(node->mName.data, -1);
    g_autofree char *folded = g_utf8_casefold(name, -1);
    gboolean matched = g_pattern_match_simple(pattern, folded);
    if (matched) {
        g_hash_table_add(gatherer->left_out, (void *)node);
    }
    if (node->mNumMeshes > 0) {
        g_string_append_printf(parts, "%s%s", parts->len > 0 ? ", " : "", name);
    }
    for (guint i = 0; i < node->mNumChildren; i++) {
        matched |= match_nodes(gatherer, node->mChildren[i], pattern, parts);
    }
    return matched;
}

static gboolean leave_out(Gatherer *gatherer, const char *names, GError **error)
{
    const Draft *draft = gatherer->draft;
    g_auto(GStrv) list = g_strsplit(names != NULL ? names : "", ",", -1);
    for (char **name = list; *name != NULL; name++) {
        g_autofree char *pattern = g_utf8_casefold(g_strstrip(*name), -1);
        g_autoptr(GString) parts = g_string_new(NULL);
        if (*pattern != '\0' && !match_nodes(gatherer, draft->scene->mRootNode, pattern, parts)) {
            return error_set(error,
                             "%s: \"leaveOut\" in its .meta file names \"%s\", which is no part of "
                             "it; use one of: %s",
                             draft->job->path, *name, parts->str);
        }
    }
    return TRUE;
}

gboolean draft_gather_triangles(Draft *draft, const ModelSettings *settings, GError **error)
{
    const struct aiNode *root = draft->scene->mRootNode;
    g_autoptr(GHashTable) left_out = g_hash_table_new(NULL, NULL);
    Gatherer gatherer = {.draft = draft, .bounds = bounds_empty(), .left_out = left_out};
    if (root != NULL) {
        gatherer.root = pose_scaled(draft_node_pose(draft, root), settings->scale);
        if (!leave_out(&gatherer, settings->leave_out, error) ||
            !add_node(&gatherer, root, error)) {
            return FALSE;
        }
    }
    if (draft->triangles->len == 0) {
        return error_set(error, "%s: the model has no triangles to show; export it with its meshes",
                         draft->job->path);
    }
    return check_size(draft->job->path, gatherer.bounds, error);
}
