#include "engine/render/cluster.h"

#include "engine/render/subdivide.h"

typedef uint32_t __attribute__((may_alias)) Word;

#define GTE_FLAG_ERROR 0x80000000U

RENDER_INLINE void load_vector(Gte *gte, const MeshVector *vector)
{
    gte_load(gte, GTE_VXY0, &vector->x);
    gte_load(gte, GTE_VZ0, &vector->z);
}

/* For a cluster that is in no danger. It may read and write two vertices too many. */
static void project_plainly(Gte *gte, const MeshVector *vertex, uint32_t count, Projected *out)
{
    for (const Projected *end = out + count; out < end; vertex += 3, out += 3) {
        load_vector(gte, vertex);
        gte_load(gte, GTE_VXY1, &vertex[1].x);
        gte_load(gte, GTE_VZ1, &vertex[1].z);
        gte_load(gte, GTE_VXY2, &vertex[2].x);
        gte_load(gte, GTE_VZ2, &vertex[2].z);
        gte_run(gte, GTE_RTPT);
        gte_store(gte, GTE_SXY0, &out[0].xy);
        gte_store(gte, GTE_SZ1, &out[0].depth);
        gte_store(gte, GTE_SXY1, &out[1].xy);
        gte_store(gte, GTE_SZ2, &out[1].depth);
        gte_store(gte, GTE_SXY2, &out[2].xy);
        gte_store(gte, GTE_SZ3, &out[2].depth);
    }
}

static void project_carefully(const Brush *brush, uint32_t count, int32_t calm, Projected *out)
{
    Gte *gte = brush->gte;
    const MeshVector *vertex = brush->vertices;
    const int32_t half_width = brush->view->half_width;
    const int32_t near = brush->projection->near;
    const int32_t far = fixed_min(brush->projection->far, UINT16_MAX - 1);
    load_vector(gte, vertex);
    gte_run(gte, GTE_RTPS);
    for (const Projected *end = out + count; out < end; out++) {
        uint32_t xy = gte_get(gte, GTE_SXY2);
        int32_t depth = (int32_t)gte_get(gte, GTE_SZ3);
        uint32_t flags = gte_get_control(gte, GTE_FLAG) & GTE_FLAG_ERROR ? VERTEX_UNSAFE : 0;
        /* The GTE works on the next vertex meanwhile. */
        load_vector(gte, ++vertex);
        gte_run(gte, GTE_RTPS);
        if (depth < near) {
            flags = VERTEX_UNSAFE | VERTEX_BEHIND;
        } else if (depth > far) {
            flags |= VERTEX_BEYOND | (polygon_screen_flags(xy, half_width) & VERTEX_UNSAFE);
        } else {
            /* Whatever has saturated has moved towards the middle, so these still hold. */
            flags |= polygon_screen_flags(xy, half_width) | (depth < calm ? VERTEX_CLOSE : 0);
        }
        *out = (Projected){xy, (uint32_t)depth | flags};
    }
}

static void light(Gte *gte, const uint32_t *color, const MeshVector *normal, uint32_t count,
                  uint32_t *out)
{
    for (const uint32_t *end = out + count; out < end; color++, normal++, out++) {
        load_vector(gte, normal);
        gte_load(gte, GTE_RGBC, color);
        gte_run(gte, GTE_NCCS);
        gte_store(gte, GTE_RGB2, out);
    }
}

RENDER_INLINE void extend(int32_t range[2], int32_t value)
{
    range[0] = fixed_min(range[0], value);
    range[1] = fixed_max(range[1], value);
}

/* Errs towards yes; subdivision then decides edge by edge. */
RENDER_INLINE bool may_warp(const uint32_t xy[4], const uint32_t depth[4], int count)
{
    int32_t x[2] = {polygon_x(xy[0]), polygon_x(xy[0])};
    int32_t y[2] = {polygon_y(xy[0]), polygon_y(xy[0])};
    int32_t z[2] = {(int32_t)(depth[0] & VERTEX_DEPTH), (int32_t)(depth[0] & VERTEX_DEPTH)};
#pragma GCC unroll 3
    for (int i = 1; i < count; i++) {
        extend(x, polygon_x(xy[i]));
        extend(y, polygon_y(xy[i]));
        extend(z, (int32_t)(depth[i] & VERTEX_DEPTH));
    }
    return fixed_max(x[1] - x[0], y[1] - y[0]) * (z[1] - z[0] + 1) > 4 * VIEW_WARP * z[0];
}

RENDER_INLINE bool faces_away(Gte *gte, const uint32_t xy[4], int count, int32_t front)
{
    int32_t area = polygon_area(gte, xy[0], xy[1], xy[2]);
    if ((area ^ front) >= 0 && area != 0) {
        return false;
    }
    if (count == 3) {
        return true;
    }
    /* Rounding to pixels can flatten or turn over one half of a small quad. */
    gte_set(gte, GTE_SXY0, xy[3]);
    gte_run(gte, GTE_NCLIP);
    area = -(int32_t)gte_get(gte, GTE_MAC0);
    return (area ^ front) < 0 || area == 0;
}

RENDER_INLINE uint32_t sort_key(const uint32_t depth[4], int count, bool ground)
{
    if (ground) {
        uint32_t farthest = depth[0] & VERTEX_DEPTH;
#pragma GCC unroll 3
        for (int i = 1; i < count; i++) {
            farthest = (uint32_t)fixed_max((int32_t)farthest, (int32_t)(depth[i] & VERTEX_DEPTH));
        }
        return farthest * 4;
    }
    uint32_t three = depth[0] + depth[1] + depth[2];
    const uint32_t four_thirds = (1 << 16) / 3;
    return count == 4 ? (three + depth[3]) & VERTEX_DEPTH
                      : (three & VERTEX_DEPTH) * four_thirds >> 14;
}

/* Draws faces of `count` corners, and lists in `hard` those that need subdividing. It calls
 * nothing, so that all its state stays in registers. Returns the end of that list. */
RENDER_INLINE const Word **draw_faces(const Brush *shared, const Word *face, uint32_t face_count,
                                      const Word **hard, int count, bool textured)
{
    const Brush brush = *shared;
    Gte *gte = brush.gte;
    const Scratch *scratch = gte_scratchpad(gte);
    const int32_t bias = brush.projection->bucket_bias;
    const uint32_t buckets = brush.list->buckets;
    const uint32_t *limit = brush.list->end - POLYGON_MAX_WORDS;
    const uint32_t face_words = textured ? 4 : 2;
    uint32_t *table = brush.list->table;
    uint32_t *packet = brush.list->next;
    uint32_t drawn = 0;
    for (const Word *end = face + face_count * face_words; face < end; face += face_words) {
        Corners corners;
        uint32_t depth[4];
        uint32_t all = VERTEX_OUTSIDE;
        uint32_t any = 0;
        uint32_t indices = face[0];
#pragma GCC unroll 4
        for (int i = 0; i < count; i++) {
            const Projected *vertex = &scratch->vertices[indices >> 8 * i & 0xFF];
            corners.xy[i] = vertex->xy;
            depth[i] = vertex->depth;
            all &= depth[i];
            any |= depth[i];
        }
        if (all != 0 || (!(any & VERTEX_UNSAFE) && brush.front != 0 &&
                         faces_away(gte, corners.xy, count, brush.front))) {
            continue;
        }
        if (__builtin_expect(any >= VERTEX_UNSAFE, 0) &&
            (any & VERTEX_UNSAFE || may_warp(corners.xy, depth, count))) {
            *hard++ = face;
            continue;
        }
        if (__builtin_expect(packet > limit, 0)) {
            brush.list->triangles_dropped += (uint32_t)count - 2;
            continue;
        }
        uint32_t *bucket =
            &table[polygon_bucket(gte, sort_key(depth, count, brush.ground), bias, buckets)];
        if (textured) {
            /* The GPU ignores the top halves of the last two. */
            corners.uv[0] = face[2] & 0xFFFF;
            corners.uv[1] = face[2] >> 16;
            corners.uv[2] = face[3];
            corners.uv[3] = face[3] >> 16;
        }
        indices = face[1];
        corners.color[0] = brush.shades[indices & 0xFF];
        if ((indices ^ indices >> 8) << 8 == 0) {
            packet = polygon_write(packet, bucket, &brush, &corners, count, textured, false);
        } else {
#pragma GCC unroll 3
            for (int i = 1; i < count; i++) {
                corners.color[i] = brush.shades[indices >> 8 * i & 0xFF];
            }
            packet = polygon_write(packet, bucket, &brush, &corners, count, textured, true);
        }
        drawn++;
    }
    brush.list->next = packet;
    brush.list->triangles_drawn += drawn * ((uint32_t)count - 2);
    return hard;
}

typedef const Word **FaceLoop(const Brush *brush, const Word *faces, uint32_t count,
                              const Word **hard);

#define FACE_LOOP(name, corners, textured)                                                         \
    static const Word **name(const Brush *brush, const Word *faces, uint32_t count,                \
                             const Word **hard)                                                    \
    {                                                                                              \
        return draw_faces(brush, faces, count, hard, corners, textured);                           \
    }
FACE_LOOP(draw_textured_quads, 4, true)
FACE_LOOP(draw_textured_triangles, 3, true)
FACE_LOOP(draw_plain_quads, 4, false)
FACE_LOOP(draw_plain_triangles, 3, false)

static void draw_run(const Brush *brush, FaceLoop *loop, const void *faces, uint32_t count,
                     int corners)
{
    const Word *hard[UINT8_MAX];
    const Word **end = count > 0 ? loop(brush, faces, count, hard) : hard;
    for (const Word **face = hard; face < end; face++) {
        subdivide_face(brush, (const MeshFace *)*face, corners);
    }
}

static void choose_brush(Brush *brush, const Material *material, bool closed, bool mirrored)
{
    bool two_sided = material->flags & MATERIAL_TWO_SIDED && (!closed || brush->projection->inside);
    bool blended = material->flags & MATERIAL_BLENDED;
    brush->textured = material->flags & MATERIAL_TEXTURED;
    brush->command =
        GP0_POLYGON | (brush->textured ? GP0_TEXTURED : 0) | (blended ? GP0_BLENDED : 0);
    brush->palette = (uint32_t)material->palette << 16;
    brush->page = (uint32_t)material->page << 16;
    if (brush->textured) {
        brush->state = material->window != 0 ? GP0_TEXTURE_WINDOW | material->window : 0;
    } else {
        /* With no texture page of its own, a polygon takes its blending from the draw mode. */
        brush->state =
            blended ? GP0_DRAW_MODE | GP0_DITHER | GP0_DRAW_TO_DISPLAY | material->page : 0;
    }
    /* The screen's Y runs down, which makes counter-clockwise areas negative. */
    brush->front = two_sided ? 0 : mirrored ? 1 : -1;
}

/* Whether every vertex within the sphere projects well, and no face there warps. */
static bool is_plain(const Brush *brush, const int32_t center[3], int32_t radius, int32_t calm)
{
    const Projection *projection = brush->projection;
    int32_t focal = brush->view->focal;
    int32_t nearest = center[2] - radius;
    int32_t x = fixed_abs(center[0]) + 2 * radius;
    int32_t y = fixed_abs(center[1]) + radius;
    return nearest > fixed_max(fixed_max(calm, focal), projection->near) &&
           center[2] + radius < fixed_min(projection->far, UINT16_MAX) && (x | y) < INT16_MAX &&
           x * focal < (GUARD_X - 2) * nearest && y * focal < (GUARD_Y - 2) * nearest;
}

void cluster_draw(Brush *brush, const Mesh *mesh, const MeshCluster *cluster,
                  const Material *material, bool mirrored)
{
    Gte *gte = brush->gte;
    const Projection *projection = brush->projection;
    gte_load(gte, GTE_VXY0, &cluster->center[0]);
    gte_load(gte, GTE_VZ0, &cluster->center[2]);
    gte_run(gte, GTE_TRANSFORM);
    /* The matrix's rounding can move a vertex by a few units. */
    int32_t radius = fixed_multiply(cluster->radius, projection->stretch, WIDE_SHIFT) + 16;
    const int32_t center[3] = {(int32_t)gte_get(gte, GTE_MAC1), (int32_t)gte_get(gte, GTE_MAC2),
                               (int32_t)gte_get(gte, GTE_MAC3)};
    if (!view_sees(brush->view, center, radius, projection->near, projection->far)) {
        return;
    }

    Scratch *scratch = gte_scratchpad(gte);
    const void *data = file_at(mesh, cluster->data);
    ClusterLayout layout = mesh_cluster_layout(cluster, material->flags);
    int32_t edge = fixed_multiply(cluster->longest_edge, projection->stretch, WIDE_SHIFT);
    int32_t calm = fixed_multiply(edge, brush->view->calm, FIXED_SHIFT);
    brush->vertices = data;
    if (is_plain(brush, center, radius, calm)) {
        project_plainly(gte, brush->vertices, cluster->vertex_count, scratch->vertices);
    } else {
        project_carefully(brush, cluster->vertex_count, calm, scratch->vertices);
    }
    brush->shades = file_at(data, layout.colors);
    if (material->flags & MATERIAL_LIT) {
        light(gte, brush->shades, file_at(data, layout.normals), cluster->shade_count,
              scratch->shades);
        brush->shades = scratch->shades;
    }

    choose_brush(brush, material, cluster->flags & CLUSTER_CLOSED, mirrored);
    brush->ground = cluster->flags & CLUSTER_GROUND;
    draw_run(brush, brush->textured ? draw_textured_quads : draw_plain_quads,
             file_at(data, layout.quads), cluster->quad_count, 4);
    draw_run(brush, brush->textured ? draw_textured_triangles : draw_plain_triangles,
             file_at(data, layout.triangles), cluster->triangle_count, 3);
}
