#include "pipeline/collision/mesh.h"

#include <string.h>

#include "engine/fixed.h"
#include "import/model/triple.h"
#include "pipeline/blob.h"

typedef struct Face {
    guint corners[4];
    Triple normal;
    Bounds bounds;
} Face;

typedef struct Compiler {
    Triple center;
    double unit;       /* in metres */
    GArray *vertices;  /* Triple, in whole units */
    GHashTable *known; /* from a vertex's coordinates to its index */
    GArray *faces;     /* Face */
} Compiler;

static Triple vertex_at(const Compiler *compiler, guint index)
{
    return g_array_index(compiler->vertices, Triple, index);
}

/* The unit is a power of two and the centre a multiple of it, so round numbers stay exact. */
static void choose_units(Compiler *compiler, const Model *model, SceneCollider *collider)
{
    const Bounds bounds = model_bounds(model);
    double size = 1.0 / 16;
    while (size * 0.98 < bounds_longest_side(bounds)) {
        size *= 2;
    }
    compiler->unit = ldexp(size, -COLLISION_UNIT_SHIFT);
    double grid = MAX(compiler->unit, 1.0 / FIXED_ONE);
    for (int axis = 0; axis < 3; axis++) {
        double middle = bounds_middle(bounds).axis[axis];
        compiler->center.axis[axis] = isfinite(middle) ? round(middle / grid) * grid : 0;
        collider->center[axis] = (int32_t)(compiler->center.axis[axis] * FIXED_ONE);
        collider->size[axis] = (int32_t)(size * FIXED_ONE);
    }
}

static guint weld(Compiler *compiler, const float position[3])
{
    Triple vertex = triple_subtract(triple_from_floats(position), compiler->center);
    guint64 key = 0;
    for (int axis = 0; axis < 3; axis++) {
        vertex.axis[axis] = round(vertex.axis[axis] / compiler->unit);
        key = key * 0x10001 + (guint64)(vertex.axis[axis] - INT16_MIN);
    }
    void *index = NULL;
    if (!g_hash_table_lookup_extended(compiler->known, &key, NULL, &index)) {
        index = GUINT_TO_POINTER(compiler->vertices->len);
        g_hash_table_insert(compiler->known, g_memdup2(&key, sizeof key), index);
        g_array_append_val(compiler->vertices, vertex);
    }
    return GPOINTER_TO_UINT(index);
}

/* Its longest edge runs from the last corner to the first. */
static void add_triangle(Compiler *compiler, const ModelPart *part, const guint32 indices[3])
{
    guint corners[3];
    Triple points[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = weld(compiler, part->vertices[indices[i]].position);
        points[i] = vertex_at(compiler, corners[i]);
    }
    Face face = {.normal = triple_unit(triple_facing(points[0], points[1], points[2])),
                 .bounds = bounds_empty()};
    double longest = 0;
    for (int i = 0; i < 3; i++) {
        bounds_add(&face.bounds, points[i]);
        double length = triple_distance(points[i], points[(i + 2) % 3]);
        for (int corner = 0; corner < 4 && length > longest; corner++) {
            face.corners[corner] = corners[(i + MIN(corner, 2)) % 3];
        }
        longest = MAX(longest, length);
    }
    if (triple_length(face.normal) > 0) {
        g_array_append_val(compiler->faces, face);
    }
}

/* Makes `face` a quadrilateral, if it is flat and convex with one more corner. */
static gboolean join(const Compiler *compiler, Face *face, guint corner)
{
    Triple a = vertex_at(compiler, face->corners[0]);
    Triple b = vertex_at(compiler, face->corners[1]);
    Triple c = vertex_at(compiler, face->corners[2]);
    Triple d = vertex_at(compiler, corner);
    if (fabs(triple_dot(face->normal, triple_subtract(d, a))) > 1 ||
        triple_dot(face->normal, triple_facing(b, c, d)) <= 0 ||
        triple_dot(face->normal, triple_facing(c, d, a)) <= 0 ||
        triple_dot(face->normal, triple_facing(d, a, b)) <= 0) {
        return FALSE;
    }
    face->corners[3] = corner;
    bounds_add(&face->bounds, d);
    return TRUE;
}

/* Joins triangles that share their longest edge, as the halves of a quadrilateral mostly do. */
static void join_pairs(Compiler *compiler)
{
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    guint64 count = compiler->vertices->len;
    Face *faces = (Face *)compiler->faces->data;
    guint kept = 0;
    for (guint i = 0; i < compiler->faces->len; i++) {
        guint64 edge = faces[i].corners[0] * count + faces[i].corners[2];
        guint64 reverse = faces[i].corners[2] * count + faces[i].corners[0];
        Face *other = g_hash_table_lookup(waiting, &reverse);
        if (other != NULL && join(compiler, other, faces[i].corners[1])) {
            g_hash_table_remove(waiting, &reverse);
        } else {
            faces[kept] = faces[i];
            g_hash_table_insert(waiting, g_memdup2(&edge, sizeof edge), &faces[kept++]);
        }
    }
    g_array_set_size(compiler->faces, kept);
}

static int compare_along(const void *a, const void *b, void *axis)
{
    double first = bounds_middle(((const Face *)a)->bounds).axis[GPOINTER_TO_INT(axis)];
    double second = bounds_middle(((const Face *)b)->bounds).axis[GPOINTER_TO_INT(axis)];
    return (first > second) - (first < second);
}

static Bounds bounds_of(const Face *faces, guint count)
{
    Bounds bounds = bounds_empty();
    for (guint i = 0; i < count; i++) {
        bounds_add(&bounds, faces[i].bounds.low);
        bounds_add(&bounds, faces[i].bounds.high);
    }
    return bounds;
}

/* In proportion to how many questions will touch these faces' bounds, and to the work then. */
static double cost_of(const Face *faces, guint count)
{
    Bounds bounds = bounds_of(faces, count);
    Triple size = triple_subtract(bounds.high, bounds.low);
    return (size.x * size.y + size.y * size.z + size.z * size.x) * count;
}

/* Orders the faces so that each aligned run of a power of two lies close together. */
static void arrange(Face *faces, guint count)
{
    if (count <= COLLISION_BRANCHES) {
        return;
    }
    guint half = 1U << (g_bit_storage(count - 1) - 1);
    int best = 0;
    double least = HUGE_VAL;
    for (int axis = 0; axis < 3; axis++) {
        g_qsort_with_data(faces, (int)count, sizeof *faces, compare_along, GINT_TO_POINTER(axis));
        double cost = cost_of(faces, half) + cost_of(faces + half, count - half);
        best = cost < least ? axis : best;
        least = MIN(least, cost);
    }
    g_qsort_with_data(faces, (int)count, sizeof *faces, compare_along, GINT_TO_POINTER(best));
    arrange(faces, half);
    arrange(faces + half, count - half);
}

static uint32_t cell_of(Triple point)
{
    return collision_cell((const int32_t[3]){(int32_t)point.x, (int32_t)point.y, (int32_t)point.z});
}

static void write_index(GByteArray *blob, const GArray *faces, CollisionMesh *mesh)
{
    for (guint run = 1; run == 1 || run < faces->len; run *= COLLISION_BRANCHES) {
        guint count = (faces->len + run - 1) / run;
        g_autofree CollisionBounds *items = g_new(CollisionBounds, count);
        for (guint i = 0; i < count; i++) {
            Bounds bounds =
                bounds_of(&g_array_index(faces, Face, i * run), MIN(run, faces->len - i * run));
            items[i] = (CollisionBounds){cell_of(bounds.low), cell_of(bounds.high)};
        }
        mesh->levels[mesh->level_count++] = blob_add(blob, items, count, sizeof *items);
    }
}

static void write_mesh(const Compiler *compiler, GByteArray *blob)
{
    CollisionMesh mesh = {0};
    guint vertex_count = compiler->vertices->len;
    g_autofree int16_t *vertices = g_new(int16_t, 3 * vertex_count);
    for (guint i = 0; i < 3 * vertex_count; i++) {
        vertices[i] = (int16_t)vertex_at(compiler, i / 3).axis[i % 3];
        mesh.extent[i % 3] = MAX(mesh.extent[i % 3], ABS(vertices[i]));
    }
    g_autofree CollisionFace *faces = g_new(CollisionFace, compiler->faces->len);
    for (guint i = 0; i < compiler->faces->len; i++) {
        const Face *face = &g_array_index(compiler->faces, Face, i);
        for (int corner = 0; corner < 4; corner++) {
            faces[i].corners[corner] = (uint16_t)face->corners[corner];
        }
        for (int axis = 0; axis < 3; axis++) {
            faces[i].normal[axis] = (int16_t)lround(face->normal.axis[axis] * FIXED_ONE);
        }
    }
    mesh.vertices = blob_add(blob, vertices, vertex_count, 3 * sizeof *vertices);
    mesh.faces = blob_add(blob, faces, compiler->faces->len, sizeof *faces);
    write_index(blob, compiler->faces, &mesh);
    memcpy(blob->data, &mesh, sizeof mesh);
}

gboolean collision_mesh_add(GByteArray *meshes, const Model *model, SceneCollider *collider)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Triple));
    g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(Face));
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Compiler compiler = {.vertices = vertices, .known = known, .faces = faces};
    choose_units(&compiler, model, collider);
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        for (gsize i = 0; i < part->triangle_count; i++) {
            add_triangle(&compiler, part, part->indices + 3 * i);
        }
    }
    join_pairs(&compiler);
    if (vertices->len > COLLISION_MOST_ITEMS || faces->len > COLLISION_MOST_ITEMS) {
        return FALSE;
    }
    arrange((Face *)faces->data, faces->len);
    g_autoptr(GByteArray) blob = blob_new(sizeof(CollisionMesh));
    write_mesh(&compiler, blob);
    collider->mesh = blob_add(meshes, blob->data, blob->len, 1).offset;
    return TRUE;
}
