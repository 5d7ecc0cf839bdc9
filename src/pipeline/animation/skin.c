/* Sorts a mesh's vertices and normals by the bones that move them. */
#include "format/rig.h"
#include "pipeline/animation/write.h"
#include "pipeline/blob.h"
#include "pipeline/graphics/shape.h"
#include "project/error.h"

/* Between frames, and more so between clips, a limb can swing out further than in any frame. */
static const double MARGIN = 1.125;
enum { MOST_MESH_BYTES = 4 * G_MAXUINT16, ROUNDING = 16 };

enum { VERTICES, BLENDS, NORMALS, LIST_COUNT };

typedef struct Skinner {
    const Motion *motion;
    const CompiledMesh *compiled;
    const Mesh *source;
    Mesh *mesh;
    double unit;      /* how many make a metre */
    GPtrArray *lists; /* GArray: for each bone, its LIST_COUNT lists */
} Skinner;

static GArray *list_of(const Skinner *skinner, guint bone, guint kind)
{
    return skinner->lists->pdata[bone * LIST_COUNT + kind];
}

static MeshVector in_units(const Skinner *skinner, Triple position, guint bone)
{
    Triple whole = shape_round(
        triple_scale(triple_subtract(position, skinner->motion->bones[bone].joint), skinner->unit));
    return (MeshVector){(gint16)whole.x, (gint16)whole.y, (gint16)whole.z, 0};
}

static SkinPoint point_for(const Skinner *skinner, MeshVector value, const MeshVector *target)
{
    gssize bytes = (const guint8 *)target - (const guint8 *)skinner->mesh;
    return (SkinPoint){value.x, value.y, value.z, (guint16)(bytes / 4)};
}

/* All of a vertex's points that one bone moves, as one. Its weight may be 0. */
static MotionPoint join_points(const GArray *points, guint first, guint bone)
{
    MotionPoint joined = {.bone = bone};
    for (guint i = first; i < points->len; i++) {
        const MotionPoint *point = &g_array_index(points, MotionPoint, i);
        if (point->bone == bone) {
            joined.weight += point->weight;
            joined.position =
                triple_mix(joined.position, point->position, (double)point->weight / joined.weight);
        }
    }
    return joined;
}

/* The first of its bones to be posed places a vertex, and each later one takes its share. */
static void add_vertex(const Skinner *skinner, MeshVector *vertex, GArray *points)
{
    const Mesh *source = skinner->source;
    const ModelSkin *skin =
        &g_array_index(skinner->compiled->skins, ModelSkin, (guint16)vertex->unused);
    Triple position = triple_add(
        triple_scale(triple(source->center[0], source->center[1], source->center[2]), 1.0 / 4096),
        triple_scale(triple(vertex->x, vertex->y, vertex->z), ldexp(1, -source->unit_shift)));
    const guint first = points->len;
    motion_add_points(skinner->motion, position, skin, points);
    *vertex = in_units(skinner, position, 0);
    if (join_points(points, first, 0).weight == MODEL_WEIGHT) {
        return;
    }
    guint sum = 0;
    for (guint bone = 0; bone < skinner->motion->bone_count && sum < MODEL_WEIGHT; bone++) {
        MotionPoint point = join_points(points, first, bone);
        if (point.weight > 0) {
            sum += point.weight;
            SkinBlend blend = {point_for(skinner, in_units(skinner, point.position, bone), vertex),
                               point.weight * RIG_ONE / sum};
            /* A SkinBlend opens with its SkinPoint. */
            g_array_append_vals(list_of(skinner, bone, sum > point.weight ? BLENDS : VERTICES),
                                &blend, 1);
        }
    }
}

/* A normal follows the strongest bone of its vertex alone, which is hard to tell from a mix. */
static void add_normal(const Skinner *skinner, MeshVector *normal)
{
    guint bone = skinner->motion->owners[(guint16)normal->unused];
    if (bone != 0) {
        SkinPoint point = point_for(skinner, *normal, normal);
        g_array_append_val(list_of(skinner, bone, NORMALS), point);
    }
    normal->unused = 0;
}

static guint16 with_margin(double length)
{
    return (guint16)MIN(ceil(length * MARGIN) + ROUNDING, G_MAXUINT16);
}

static void add_cluster(const Skinner *skinner, MeshCluster *cluster, Bounds *whole)
{
    guint32 flags =
        g_array_index(skinner->compiled->surfaces, MeshSurface, cluster->material).flags;
    guint8 *data = (guint8 *)skinner->mesh + cluster->data;
    MeshVector *vertices = (void *)data;
    MeshVector *normals = (void *)(data + mesh_cluster_layout(cluster, flags).normals);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MotionPoint));
    for (guint i = 0; i < cluster->vertex_count; i++) {
        add_vertex(skinner, &vertices[i], points);
    }
    for (guint i = 0; flags & MATERIAL_LIT && i < cluster->shade_count; i++) {
        add_normal(skinner, &normals[i]);
    }

    Sweep sweep = motion_sweep(skinner->motion, points);
    for (int axis = 0; axis < 3; axis++) {
        cluster->center[axis] = (gint16)lround(bounds_middle(sweep.box).axis[axis] * skinner->unit);
    }
    cluster->radius = with_margin(sweep.radius * skinner->unit);
    cluster->longest_edge =
        with_margin(ldexp(cluster->longest_edge, -skinner->source->unit_shift) * skinner->unit);
    cluster->lift = (gint16)fmax(ldexp(cluster->lift, -skinner->source->unit_shift) * skinner->unit,
                                 -G_MAXINT16);
    bounds_add(whole, sweep.box.low);
    bounds_add(whole, sweep.box.high);
}

static void fit_mesh(const Skinner *skinner)
{
    Mesh *mesh = skinner->mesh;
    Bounds box = bounds_empty();
    for (guint i = 0; i < mesh->cluster_count; i++) {
        add_cluster(skinner, &mesh->clusters[i], &box);
    }
    mesh->unit_shift = (guint8)skinner->motion->unit_shift;
    mesh->radius = with_margin(skinner->motion->radius * skinner->unit);
    for (int axis = 0; axis < 3; axis++) {
        mesh->center[axis] = (gint32)lround(skinner->motion->bones[0].joint.axis[axis] * 4096);
        mesh->extent[axis] =
            with_margin(fmax(-box.low.axis[axis], box.high.axis[axis]) * skinner->unit);
    }
}

static FileTable write_runs(const Skinner *skinner, GByteArray *section)
{
    guint32 start = blob_add(section, NULL, 0, sizeof(SkinRun)).offset;
    for (guint bone = skinner->motion->first_bone; bone < skinner->motion->bone_count; bone++) {
        const SkinRun run = {(guint16)list_of(skinner, bone, VERTICES)->len,
                             (guint16)list_of(skinner, bone, BLENDS)->len,
                             (guint16)list_of(skinner, bone, NORMALS)->len,
                             (guint16)(bone - skinner->motion->first_bone)};
        blob_add(section, &run, 1, sizeof run);
        for (guint kind = 0; kind < LIST_COUNT; kind++) {
            GArray *list = list_of(skinner, bone, kind);
            blob_add(section, list->data, list->len, g_array_get_element_size(list));
        }
    }
    return (FileTable){start, skinner->motion->bone_count - skinner->motion->first_bone};
}

GBytes *motion_write_skin(GByteArray *section, const Motion *motion, const CompiledMesh *compiled,
                          FileTable *runs, const char *path, GError **error)
{
    gsize size = 0;
    const Mesh *source = g_bytes_get_data(compiled->mesh, &size);
    if (size > MOST_MESH_BYTES || compiled->skins->len > G_MAXUINT16) {
        error_set(error,
                  "%s: its mesh takes %zu bytes, and an animated one may take %d; simplify it "
                  "with \"triangles\" in its .meta file",
                  path, size, MOST_MESH_BYTES);
        return NULL;
    }
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < motion->bone_count * LIST_COUNT; i++) {
        guint item = i % LIST_COUNT == BLENDS ? sizeof(SkinBlend) : sizeof(SkinPoint);
        g_ptr_array_add(lists, g_array_new(FALSE, FALSE, item));
    }
    const Skinner skinner = {
        motion, compiled, source, g_memdup2(source, size), ldexp(1, (int)motion->unit_shift), lists,
    };
    fit_mesh(&skinner);
    *runs = write_runs(&skinner, section);
    return g_bytes_new_take(skinner.mesh, size);
}
