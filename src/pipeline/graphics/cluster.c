/* Cuts a mesh into clusters, and writes them.
 *
 * The faces of one surface are halved across their longest axis, which keeps clusters compact,
 * until few clusters' worth are left. From there each cluster takes as many as fit, which fills
 * them. An animated mesh pays dearly for each vertex that two clusters share and gains little from
 * their being compact, so its clusters grow along its surface instead. */
#include <stdlib.h>
#include <string.h>

#include "pipeline/graphics/face.h"

enum { FACES_TO_A_FLAT_ONE = 4, FEW_CLUSTERS = 4, FEW_GROWN_CLUSTERS = 16 };

typedef struct Item {
    const Face *face;
    double key;
} Item;

/* Numbers the distinct vertices or shades of a run of faces from 0 on. */
typedef struct Census {
    guint *rounds; /* when each was last seen */
    guint *numbers;
    guint *members; /* by number */
    guint round, count;
} Census;

typedef struct Clusterer {
    const FaceSet *set;
    gboolean anchored;
    CompiledMesh *compiled;
    Census vertices, shades;
    GArray *clusters; /* MeshCluster, whose `data` counts from the start of: */
    GByteArray *data;
    gboolean grows;
} Clusterer;

static Census census_new(gsize size)
{
    return (Census){g_new0(guint, size), g_new(guint, size), g_new(guint, size), 0, 0};
}

static void census_clear(Census *census)
{
    g_free(census->rounds);
    g_free(census->numbers);
    g_free(census->members);
}

static void census_add(Census *census, const guint members[4])
{
    for (int i = 0; i < 4; i++) {
        if (census->rounds[members[i]] != census->round) {
            census->rounds[members[i]] = census->round;
            census->numbers[members[i]] = census->count;
            census->members[census->count++] = members[i];
        }
    }
}

/* Counts faces afresh for as long as they fit the room of so many clusters, and returns how many
 * did. If that is all of them, the censuses describe them. */
static guint count_fitting(Clusterer *clusterer, const Item *items, guint count, guint clusters)
{
    Census *vertices = &clusterer->vertices;
    Census *shades = &clusterer->shades;
    shades->round = ++vertices->round;
    shades->count = vertices->count = 0;
    for (guint i = 0; i < count; i++) {
        census_add(vertices, items[i].face->vertices);
        census_add(shades, items[i].face->shades);
        if (i == clusters * CLUSTER_FACES || vertices->count > clusters * CLUSTER_VERTICES ||
            shades->count > clusters * CLUSTER_SHADES) {
            return i;
        }
    }
    return count;
}

static int compare_items(const void *a, const void *b)
{
    const Item *first = a;
    const Item *second = b;
    if (first->key != second->key) {
        return first->key < second->key ? -1 : 1;
    }
    return (first->face > second->face) - (first->face < second->face);
}

static Triple vertex_position(const MeshVector *vertex)
{
    return triple(vertex->x, vertex->y, vertex->z);
}

static void write_vertices(Clusterer *clusterer, MeshCluster *cluster)
{
    const Census *census = &clusterer->vertices;
    const MeshVector *vertices = clusterer->set->vertices;
    Bounds bounds = bounds_empty();
    for (guint i = 0; i < census->count; i++) {
        g_byte_array_append(clusterer->data, (const void *)&vertices[census->members[i]],
                            sizeof *vertices);
        bounds_add(&bounds, vertex_position(&vertices[census->members[i]]));
    }
    Triple center = shape_round(bounds_middle(bounds));
    for (int axis = 0; axis < 3; axis++) {
        cluster->center[axis] = (gint16)center.axis[axis];
    }
    for (guint i = 0; i < census->count; i++) {
        double reach = triple_distance(center, vertex_position(&vertices[census->members[i]]));
        cluster->radius = MAX(cluster->radius, (guint16)ceil(reach));
    }
    cluster->vertex_count = (guint8)census->count;
}

static void write_shades(Clusterer *clusterer, MeshCluster *cluster, guint32 flags)
{
    const Census *census = &clusterer->shades;
    const Shade *shades = clusterer->set->shades;
    cluster->flags |= CLUSTER_ONE_COLOR;
    for (guint i = 0; i < census->count; i++) {
        if (shades[census->members[i]].color != shades[census->members[0]].color) {
            cluster->flags &= (guint16)~CLUSTER_ONE_COLOR;
        }
        g_byte_array_append(clusterer->data, (const void *)&shades[census->members[i]].color,
                            sizeof shades->color);
    }
    for (guint i = 0; flags & MATERIAL_LIT && i < census->count; i++) {
        const Shade *shade = &shades[census->members[i]];
        MeshVector normal = shade->normal;
        if (clusterer->anchored) {
            normal.unused = (gint16)clusterer->vertices.numbers[shade->anchor];
        }
        g_byte_array_append(clusterer->data, (const void *)&normal, sizeof normal);
    }
    for (guint i = 0; flags & MATERIAL_BAKED && i < census->count; i++) {
        g_byte_array_append(clusterer->data, (const void *)&shades[census->members[i]].baked,
                            sizeof shades->baked);
    }
    cluster->shade_count = (guint8)census->count;
}

static void write_face(Clusterer *clusterer, MeshCluster *cluster, const Face *face,
                       const MeshSurface *surface)
{
    MeshTexturedFace out;
    for (int i = 0; i < 4; i++) {
        out.face.vertex[i] = (guint8)clusterer->vertices.numbers[face->vertices[i]];
        out.face.shade[i] = cluster->flags & CLUSTER_SHADE_PER_VERTEX
                                ? out.face.vertex[i]
                                : (guint8)clusterer->shades.numbers[face->shades[i]];
    }
    memcpy(out.uv, face->uv, sizeof out.uv);
    g_byte_array_append(clusterer->data, (const void *)&out,
                        surface->picture != NULL ? sizeof out : sizeof out.face);
    (*(face->quad ? &cluster->quad_count : &cluster->triangle_count))++;
    cluster->longest_edge =
        (guint16)CLAMP(ceil(face->longest_edge), cluster->longest_edge, G_MAXUINT16);
    cluster->lift = (gint16)CLAMP(-ceil(face->sink), -G_MAXINT16, cluster->lift);
    clusterer->compiled->triangles += face->quad ? 2 : 1;
    clusterer->compiled->packet_bytes += face_packet_bytes(face, surface);
}

/* Numbers the shades as their vertices are, if each vertex has one and few faces could be flat. */
static gboolean align_shades(Clusterer *clusterer, const Item *items, guint count)
{
    guint shades[CLUSTER_VERTICES];
    guint flat = 0;
    memset(shades, 0xFF, sizeof shades);
    for (guint i = 0; i < count; i++) {
        const Face *face = items[i].face;
        flat += face_is_flat(face) ? 1 : 0;
        for (int corner = 0; corner < 4; corner++) {
            guint *shade = &shades[clusterer->vertices.numbers[face->vertices[corner]]];
            if (*shade != G_MAXUINT && *shade != face->shades[corner]) {
                return FALSE;
            }
            *shade = face->shades[corner];
        }
    }
    if (flat > count / FACES_TO_A_FLAT_ONE) {
        return FALSE;
    }
    clusterer->shades.count = clusterer->vertices.count;
    memcpy(clusterer->shades.members, shades, clusterer->shades.count * sizeof *shades);
    return TRUE;
}

static void write_cluster(Clusterer *clusterer, Item *items, guint count)
{
    /* Of faces at one depth the first is on top, and a small one is likely a detail. */
    for (guint i = 0; i < count; i++) {
        items[i].key = items[i].face->quad ? -1 / (items[i].face->area + 1) : items[i].face->area;
    }
    qsort(items, count, sizeof *items, compare_items);
    count_fitting(clusterer, items, count, 1);

    const Face *first = items->face;
    const MeshSurface *surface =
        &g_array_index(clusterer->compiled->surfaces, MeshSurface, first->surface);
    MeshCluster cluster = {
        .material = (guint16)first->surface,
        .flags = (guint16)first->flags,
        .data = clusterer->data->len,
    };
    cluster.flags |= align_shades(clusterer, items, count) ? CLUSTER_SHADE_PER_VERTEX : 0;
    write_vertices(clusterer, &cluster);
    write_shades(clusterer, &cluster, surface->flags);
    for (guint i = 0; i < count; i++) {
        write_face(clusterer, &cluster, items[i].face, surface);
    }
    g_array_append_val(clusterer->clusters, cluster);
}

static void sort_along_longest_axis(Item *items, guint count)
{
    Bounds bounds = bounds_empty();
    for (guint i = 0; i < count; i++) {
        bounds_add(&bounds, items[i].face->middle);
    }
    int axis = bounds_longest_axis(bounds);
    for (guint i = 0; i < count; i++) {
        /* The slight slant takes a row of a regular grid in order, not scattered. */
        const double *middle = items[i].face->middle.axis;
        items[i].key = middle[axis] + (middle[(axis + 1) % 3] + middle[(axis + 2) % 3]) / 1024;
    }
    qsort(items, count, sizeof *items, compare_items);
}

static guint census_lacks(const Census *census, const guint members[4], guint count)
{
    guint lacking = 0;
    for (guint i = 0; i < count; i++) {
        lacking +=
            census->rounds[members[i]] != census->round && (i == 0 || members[i] != members[0]);
    }
    return lacking;
}

/* Brings to the front, one by one, whichever face adds least to those before it. */
static void grow(Clusterer *clusterer, Item *items, guint count)
{
    count_fitting(clusterer, items, 1, 1);
    for (guint taken = 1; taken < MIN(count, CLUSTER_FACES); taken++) {
        guint best = taken;
        guint least = G_MAXUINT;
        for (guint i = taken; i < count && least > 0; i++) {
            const Face *face = items[i].face;
            const guint corners = face->quad ? 4 : 3;
            const guint cost = 2 * census_lacks(&clusterer->vertices, face->vertices, corners) +
                               census_lacks(&clusterer->shades, face->shades, corners);
            best = cost * (face->quad ? 1 : 2) < least ? i : best;
            least = MIN(least, cost * (face->quad ? 1 : 2));
        }
        const Item chosen = items[best];
        memmove(items + taken + 1, items + taken, (best - taken) * sizeof *items);
        items[taken] = chosen;
        census_add(&clusterer->vertices, chosen.face->vertices);
        census_add(&clusterer->shades, chosen.face->shades);
    }
}

static void divide(Clusterer *clusterer, Item *items, guint count)
{
    while (count_fitting(clusterer, items, count, 1) < count) {
        sort_along_longest_axis(items, count);
        const gboolean few =
            count_fitting(clusterer, items, count,
                          clusterer->grows ? FEW_GROWN_CLUSTERS : FEW_CLUSTERS) == count;
        if (few && clusterer->grows) {
            grow(clusterer, items, count);
        }
        guint taken = few ? count_fitting(clusterer, items, count, 1) : count / 2;
        if (taken == count) {
            break;
        }
        divide(clusterer, items, taken);
        items += taken;
        count -= taken;
    }
    write_cluster(clusterer, items, count);
}

/* The later of a model's materials go first, and so on top where they meet. Ground goes last. */
static Item *group_by_surface(const FaceSet *set)
{
    Item *items = g_new(Item, set->face_count);
    for (guint i = 0; i < set->face_count; i++) {
        const Face *face = &set->faces[i];
        double layer = (face->sink > 0 ? 4 : 0) + (face->flags & CLUSTER_GROUND ? 2 : 0) +
                       (face->flags & CLUSTER_CLOSED ? 1 : 0);
        items[i] = (Item){face, layer * G_MAXINT - face->surface};
    }
    if (set->face_count > 0) {
        qsort(items, set->face_count, sizeof *items, compare_items);
    }
    return items;
}

static GBytes *join(const Shape *shape, const Clusterer *clusterer)
{
    Mesh mesh = {.unit_shift = (guint8)shape->unit_shift,
                 .flags = (guint8)shape->flags,
                 .cluster_count = clusterer->clusters->len};
    for (int axis = 0; axis < 3; axis++) {
        mesh.center[axis] = (gint32)lround(shape->center.axis[axis] * 4096);
    }
    for (gsize i = 0; i < clusterer->set->vertex_count; i++) {
        Triple vertex = vertex_position(&clusterer->set->vertices[i]);
        mesh.radius = MAX(mesh.radius, (guint32)ceil(triple_length(vertex)));
        for (int axis = 0; axis < 3; axis++) {
            mesh.extent[axis] = MAX(mesh.extent[axis], (guint16)fabs(vertex.axis[axis]));
        }
    }
    GByteArray *bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const void *)&mesh, sizeof mesh);
    for (guint i = 0; i < mesh.cluster_count; i++) {
        MeshCluster cluster = g_array_index(clusterer->clusters, MeshCluster, i);
        cluster.data += (guint32)(sizeof mesh + mesh.cluster_count * sizeof cluster);
        g_byte_array_append(bytes, (const void *)&cluster, sizeof cluster);
    }
    g_byte_array_append(bytes, clusterer->data->data, clusterer->data->len);
    return g_byte_array_free_to_bytes(bytes);
}

void shape_write_clusters(const Shape *shape, CompiledMesh *compiled)
{
    g_auto(FaceSet) set = face_set_from_shape(shape);
    g_autoptr(GArray) clusters = g_array_new(FALSE, FALSE, sizeof(MeshCluster));
    g_autoptr(GByteArray) data = g_byte_array_new();
    Clusterer clusterer = {&set,
                           (shape->flags & MESH_ANCHORED) != 0,
                           compiled,
                           census_new(set.vertex_count),
                           census_new(MAX(set.shade_count, CLUSTER_VERTICES)),
                           clusters,
                           data,
                           shape->skins != NULL};
    g_autofree Item *items = group_by_surface(&set);
    for (guint start = 0, end = 0; start < set.face_count; start = end) {
        while (end < set.face_count && items[end].key == items[start].key) {
            end++;
        }
        divide(&clusterer, items + start, end - start);
    }
    compiled->mesh = join(shape, &clusterer);
    census_clear(&clusterer.vertices);
    census_clear(&clusterer.shades);
}
