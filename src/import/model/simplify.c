/* Brings a model down to a number of triangles.
 *
 * meshoptimizer keeps to the seams between unequal vertices, and a flat-shaded model is all seams.
 * So it is shown only the seams that matter, or none, and each triangle that it returns then picks
 * its normals, colours and UVs from the corners that stood at its places. */
#include <meshoptimizer.h>
#include <string.h>

#include "import/model/draft.h"

/* How far the shape may move, as a share of its size, before seams are given up. */
static const float SEAM_ERROR = 0.03F;
/* Merging also joins limbs and smears colours, which its own measure of error does not count. */
static const float MERGING_PENALTY = 1.5F;

typedef struct Place {
    float position[3];
    float uv[2];
    guint32 part, hue;
    ModelSkin skin; /* limbs that only touch must not grow together */
} Place;

/* The draft's corners, numbered three to a triangle, with equal ones made one place. */
typedef struct Welded {
    Place *places;
    gsize place_count;
    guint *indices;
    gsize index_count;
    guint *first_corner; /* at each place, as the head of a list */
    guint *next_corner;  /* G_MAXUINT ends it */
} Welded;

/* Coarse, so that only a border between swatches makes a seam. */
static guint32 hue_of(const ModelVertex *corner)
{
    const guint8 *rgb = corner->swatch;
    return (guint32)(rgb[0] >> 5 | rgb[1] >> 5 << 3 | rgb[2] >> 5 << 6);
}

/* From 0 to about 1. */
static double unlikeness(const ModelVertex *a, const ModelVertex *b)
{
    double apart = hypot((double)a->uv[0] - b->uv[0], (double)a->uv[1] - b->uv[1]);
    for (int c = 0; c < 3; c++) {
        apart += ABS(a->swatch[c] - b->swatch[c]) / 255.0;
    }
    return MIN(apart, 1);
}

static Welded weld(const Draft *draft, gboolean keep_seams)
{
    gsize count = 3 * (gsize)draft->triangles->len;
    Welded welded = {
        .places = g_new0(Place, count),
        .indices = g_new(guint, count),
        .index_count = count,
        .first_corner = g_new(guint, count),
        .next_corner = g_new(guint, count),
    };
    g_autofree Place *corners = g_new0(Place, count);
    for (gsize i = 0; i < count; i++) {
        const DraftTriangle *triangle = draft_triangle(draft, i / 3);
        memcpy(corners[i].position, triangle->corners[i % 3].position, sizeof corners->position);
        corners[i].skin = triangle->corners[i % 3].skin;
        corners[i].part = keep_seams ? draft_triangle_part(triangle) : 0;
        corners[i].hue = keep_seams ? hue_of(&triangle->corners[i % 3]) : 0;
        if (keep_seams && triangle->textured) {
            memcpy(corners[i].uv, triangle->corners[i % 3].uv, sizeof corners->uv);
        }
        welded.first_corner[i] = G_MAXUINT;
    }
    welded.place_count =
        meshopt_generateVertexRemap(welded.indices, NULL, count, corners, count, sizeof(Place));
    for (gsize i = 0; i < count; i++) {
        guint place = welded.indices[i];
        welded.places[place] = corners[i];
        welded.next_corner[i] = welded.first_corner[place];
        welded.first_corner[place] = (guint)i;
    }
    return welded;
}

static void welded_clear(Welded *welded)
{
    g_free(welded->places);
    g_free(welded->indices);
    g_free(welded->first_corner);
    g_free(welded->next_corner);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Welded, welded_clear)

/* Of the corners at a place, the one whose triangle looks most like `facing`; and given a `leader`,
 * is of its part and like it in UV and colour. */
static guint best_corner(const Draft *draft, const Welded *welded, guint place, Triple facing,
                         const DraftTriangle *leader)
{
    guint best = welded->first_corner[place];
    double best_score = -HUGE_VAL;
    for (guint i = best; i != G_MAXUINT; i = welded->next_corner[i]) {
        const DraftTriangle *triangle = draft_triangle(draft, i / 3);
        double score = triple_dot(facing, triple_unit(draft_triangle_facing(triangle)));
        if (leader != NULL) {
            score -= 8 * unlikeness(&triangle->corners[i % 3], leader->corners) +
                     (draft_triangle_part(triangle) == draft_triangle_part(leader) ? 0 : 16);
        }
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static DraftTriangle dress(const Draft *draft, const Welded *welded, const guint places[3])
{
    Triple facing =
        triple_unit(triple_facing(triple_from_floats(welded->places[places[0]].position),
                                  triple_from_floats(welded->places[places[1]].position),
                                  triple_from_floats(welded->places[places[2]].position)));
    DraftTriangle result = {0};
    for (int i = 0; i < 3; i++) {
        guint corner = best_corner(draft, welded, places[i], facing, i == 0 ? NULL : &result);
        const DraftTriangle *source = draft_triangle(draft, corner / 3);
        if (i == 0) {
            result = *source;
        }
        result.corners[i] = source->corners[corner % 3];
        if (draft_triangle_part(source) != draft_triangle_part(&result)) {
            /* Another part's UVs and swatches mean nothing here. */
            memcpy(result.corners[i].uv, result.corners[0].uv, sizeof result.corners->uv);
            memcpy(result.corners[i].swatch, result.corners[0].swatch, 3);
        }
    }
    return result;
}

typedef enum Method { KEEP_SEAMS, KEEP_TOPOLOGY, MERGE_NEIGHBOURS } Method;

typedef struct Reduction {
    GArray *triangles; /* NULL if the method overshot */
    float error;       /* how far the shape has moved, as a share of its size */
} Reduction;

static gsize choose_corners(const Welded *welded, Method method, gsize most, guint *kept,
                            float *error)
{
    const float *positions = welded->places->position;
    if (method != MERGE_NEIGHBOURS) {
        return meshopt_simplify(kept, welded->indices, welded->index_count, positions,
                                welded->place_count, sizeof(Place), 3 * most,
                                method == KEEP_SEAMS ? SEAM_ERROR : 1, 0, error);
    }
    /* It merges on a grid, and so in leaps. Too many is better, since the smallest can go. */
    gsize count = 0;
    for (gsize goal = 3 * most; 2 * count < 3 * most && goal < welded->index_count; goal *= 2) {
        count = meshopt_simplifySloppy(kept, welded->indices, welded->index_count, positions,
                                       welded->place_count, sizeof(Place), goal, 1, error);
    }
    return count;
}

static Reduction reduce(const Draft *draft, Method method, guint most)
{
    g_auto(Welded) welded = weld(draft, method == KEEP_SEAMS);
    g_autofree guint *kept = g_new(guint, welded.index_count);
    Reduction result = {0};
    const gsize count = choose_corners(&welded, method, most, kept, &result.error);
    if (count / 3 >= (most + 1) / 2) {
        result.triangles = g_array_new(FALSE, FALSE, sizeof(DraftTriangle));
        for (gsize i = 0; i < count; i += 3) {
            DraftTriangle triangle = dress(draft, &welded, kept + i);
            g_array_append_val(result.triangles, triangle);
        }
    }
    return result;
}

static void adopt(Draft *draft, Reduction reduction)
{
    if (reduction.triangles != NULL) {
        g_array_unref(draft->triangles);
        draft->triangles = reduction.triangles;
    }
}

/* Edges of three faces or more cannot collapse. To reach the count around them, keeping the
 * topology may eat all the rest of the model, so it has to compete with merging. */
static void give_up_seams(Draft *draft, guint most)
{
    const Reduction kept = reduce(draft, KEEP_TOPOLOGY, most);
    const Reduction merged = reduce(draft, MERGE_NEIGHBOURS, most);
    const gboolean merge = kept.triangles == NULL || kept.triangles->len > most ||
                           kept.error > MAX(SEAM_ERROR, MERGING_PENALTY * merged.error);
    /* The better comes second, and the other stays if that one overshot. */
    adopt(draft, merge ? kept : merged);
    adopt(draft, merge ? merged : kept);
}

static int compare_largest_first(const void *a, const void *b)
{
    double area_a = triple_length(draft_triangle_facing(a));
    double area_b = triple_length(draft_triangle_facing(b));
    return (area_a < area_b) - (area_a > area_b);
}

void draft_simplify(Draft *draft, guint most_triangles)
{
    if (draft->triangles->len > most_triangles) {
        adopt(draft, reduce(draft, KEEP_SEAMS, most_triangles));
    }
    if (draft->triangles->len > most_triangles) {
        give_up_seams(draft, most_triangles);
    }
    if (draft->triangles->len > most_triangles) {
        g_array_sort(draft->triangles, compare_largest_first);
        g_array_set_size(draft->triangles, most_triangles);
    }
}

gsize model_triangle_count(const Model *model)
{
    gsize count = 0;
    for (guint i = 0; i < model->part_count; i++) {
        count += model->parts[i].triangle_count;
    }
    return count;
}

/* The triangles' `material` is their part. */
static GArray *triangles_of(const Model *model)
{
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(DraftTriangle));
    for (guint i = 0; i < model->part_count; i++) {
        const ModelPart *part = &model->parts[i];
        for (const guint32 *at = part->indices; at < part->indices + 3 * part->triangle_count;
             at += 3) {
            const DraftTriangle triangle = {
                {part->vertices[at[0]], part->vertices[at[1]], part->vertices[at[2]]},
                i,
                part->texture != NULL};
            g_array_append_val(triangles, triangle);
        }
    }
    return triangles;
}

Model *model_simplify(const Model *model, guint most_triangles)
{
    Draft draft = {.triangles = triangles_of(model)};
    draft_simplify(&draft, most_triangles);
    g_autoptr(GArray) triangles = draft.triangles;

    /* One block holds the parts and their arrays, so model_free need not know. */
    const gsize corners = 3 * (gsize)triangles->len;
    Model *copy = g_memdup2(model, sizeof *model);
    copy->parts = g_malloc(model->part_count * sizeof(ModelPart) +
                           corners * (sizeof(ModelVertex) + sizeof(guint32)));
    copy->part_count = 0;
    copy->skeleton.clips =
        g_memdup2(model->skeleton.clips, model->skeleton.clip_count * sizeof(ModelClip));
    copy->skeleton.bone_names =
        g_memdup2(model->skeleton.bone_names, (model->skeleton.bone_count + 1) * sizeof(char *));
    g_ptr_array_ref(copy->pictures);
    g_variant_ref(copy->artifact);
    ModelVertex *vertex = (void *)(copy->parts + model->part_count);
    guint32 *indices = (void *)(vertex + corners);
    for (guint32 i = 0; i < corners; i++) {
        indices[i] = i;
    }
    for (guint i = 0; i < model->part_count; i++) {
        ModelPart *part = &copy->parts[copy->part_count];
        *part = model->parts[i];
        part->vertices = vertex;
        part->indices = indices;
        for (guint j = 0; j < triangles->len; j++) {
            if (draft_triangle(&draft, j)->material == i) {
                memcpy(vertex, draft_triangle(&draft, j)->corners, 3 * sizeof *vertex);
                vertex += 3;
            }
        }
        part->vertex_count = (gsize)(vertex - part->vertices);
        part->triangle_count = part->vertex_count / 3;
        copy->part_count += part->triangle_count > 0;
    }
    return copy;
}
