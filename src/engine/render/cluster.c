#include "engine/render/cluster.h"

#include "engine/render/faces.h"
#include "engine/render/subdivide.h"

#define GTE_FLAG_ERROR 0x80000000U

/* For a cluster that is all on the screen. It may read five vertices too many, and write two. */
RENDER_APART void project_plainly(Gte *gte, const Word *vertex, uint32_t count, Projected *out)
{
    uint32_t words[6];
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++) {
        words[i] = vertex[i];
    }
    for (const Projected *end = out + count; out < end; out += 3) {
        gte_set(gte, GTE_VXY0, words[0]);
        gte_set(gte, GTE_VZ0, words[1]);
        gte_set(gte, GTE_VXY1, words[2]);
        gte_set(gte, GTE_VZ1, words[3]);
        gte_set(gte, GTE_VXY2, words[4]);
        gte_set(gte, GTE_VZ2, words[5]);
        gte_run(gte, GTE_RTPT);
        /* The next three come from RAM while the GTE works. */
        vertex += 6;
#pragma GCC unroll 6
        for (int i = 0; i < 6; i++) {
            words[i] = ((const volatile Word *)vertex)[i];
        }
        gte_store(gte, GTE_SXY0, &out[0].xy);
        gte_store(gte, GTE_SZ1, &out[0].rest);
        gte_store(gte, GTE_SXY1, &out[1].xy);
        gte_store(gte, GTE_SZ2, &out[1].rest);
        gte_store(gte, GTE_SXY2, &out[2].xy);
        gte_store(gte, GTE_SZ3, &out[2].rest);
    }
}

/* Faces nearer than `calm` may warp. It reads two vertices too many. */
RENDER_APART void project_carefully(Gte *gte, const Word *vertex, uint32_t count, int32_t calm,
                                    Projected *out)
{
    const Pen *pen = pen_of(gte);
    const uint32_t screen = pen->screen;
    const int32_t near = pen->near;
    const int32_t far = fixed_min(pen->far, UINT16_MAX - 1);
    const int32_t easy = fixed_min(fixed_max(near, calm), far + 1);
    matrix_load_vector(gte, vertex);
    gte_run(gte, GTE_RTPS);
    for (const Projected *end = out + count; out != end; out++) {
        vertex += 2;
        const uint32_t next_xy = ((const volatile Word *)vertex)[0];
        const uint32_t next_z = ((const volatile Word *)vertex)[1];
        const uint32_t xy = gte_get(gte, GTE_SXY2);
        const int32_t depth = (int32_t)gte_get(gte, GTE_SZ3);
        const bool failed = gte_get_control(gte, GTE_FLAG) & GTE_FLAG_ERROR;
        /* The GTE works on the next vertex meanwhile. */
        gte_set(gte, GTE_VXY0, next_xy);
        gte_set(gte, GTE_VZ0, next_z);
        gte_run(gte, GTE_RTPS);
        out->xy = xy;
        out->rest = (uint32_t)depth;
        if (!failed && (uint32_t)(depth - easy) < (uint32_t)(far + 1 - easy) &&
            polygon_on_screen(xy, screen)) {
            continue;
        }
        uint32_t flags = VERTEX_UNSAFE | VERTEX_BEHIND;
        if (depth >= near) {
            /* Whatever has saturated has moved towards the middle, so the sides still hold. */
            flags = polygon_screen_flags(xy, screen) | (failed ? VERTEX_UNSAFE : 0);
            flags = depth > far ? (flags & VERTEX_UNSAFE) | VERTEX_BEYOND
                                : flags | (depth < calm ? VERTEX_CLOSE : 0);
        }
        out->flags = (uint8_t)flags;
    }
}

RENDER_APART void veil_vertices(const Pen *pen, Projected *vertex, uint32_t count)
{
    const Pen held = {.veil_start = pen->veil_start,
                      .veil_range = pen->veil_range,
                      .veil_slope = pen->veil_slope,
                      .veil_least = pen->veil_least};
    for (const Projected *end = vertex + count; vertex != end; vertex++) {
        vertex->veil = (uint8_t)pen_veil(&held, vertex->depth);
    }
}

/* It may copy one too many. */
RENDER_INLINE void copy_shades(const uint32_t *color, uint32_t count, uint32_t *out)
{
    for (const uint32_t *end = out + count; out < end; color += 2, out += 2) {
        const uint32_t first = color[0];
        const uint32_t second = color[1];
        out[0] = first;
        out[1] = second;
    }
}

RENDER_INLINE void light_shades(Gte *gte, const volatile Word *color, const volatile Word *normal,
                                uint32_t count, uint32_t *out)
{
    uint32_t words[3] = {normal[0], normal[1], color[0]};
    for (const uint32_t *end = out + count; out != end; out++) {
        gte_set(gte, GTE_VXY0, words[0]);
        gte_set(gte, GTE_VZ0, words[1]);
        gte_set(gte, GTE_RGBC, words[2]);
        gte_run(gte, GTE_NCCS);
        normal += 2;
        words[0] = normal[0];
        words[1] = normal[1];
        words[2] = *++color;
        gte_store(gte, GTE_RGB2, out);
    }
}

/* What few clusters need. */
RENDER_APART void finish_shades(const Drawing *drawing, const MeshCluster *cluster, uint32_t flags,
                                uint32_t *shades)
{
    const void *data = file_at(drawing->mesh, cluster->data);
    const uint32_t *baked = file_at(data, mesh_cluster_layout(cluster, flags).baked);
    for (uint32_t i = 0; flags & MATERIAL_BAKED && !drawing->baked_only && i < cluster->shade_count;
         i++) {
        shades[i] = lighting_add(shades[i], baked[i]);
    }
    for (const Lamp *lamp = drawing->lamps; flags & MATERIAL_LIT && lamp != NULL;
         lamp = lamp->next) {
        lighting_shine(lamp, drawing->mesh, cluster, shades);
    }
    for (uint32_t i = 0; drawing->tint != AIR_NO_TINT && i < cluster->shade_count; i++) {
        shades[i] = pen_tint(shades[i], drawing->tint);
    }
}

/* Whether every vertex within the sphere lands on the screen, and no face there warps. A small
 * cluster may hang over the edge, since few of its faces can be lost there. */
RENDER_INLINE bool is_plain(const View *view, const Pen *pen, const int32_t center[3],
                            int32_t radius, int32_t calm)
{
    const int32_t margin = 24;
    const int32_t focal = view->focal;
    const int32_t nearest = center[2] - radius;
    const int32_t half_width = view->half_width;
    const int32_t x = fixed_abs(center[0]) + (half_width > 160 ? 2 * radius : radius);
    const int32_t y = fixed_abs(center[1]) + radius;
    return nearest > fixed_max(fixed_max(calm, focal), pen->near) &&
           center[2] + radius < fixed_min(pen->far, UINT16_MAX) && (x | y) < INT16_MAX &&
           x * focal < (half_width + margin) * nearest &&
           y * focal < (SCREEN_HEIGHT / 2 + margin) * nearest;
}

/* The window tells the picture's size. */
RENDER_APART uint32_t scroll_word(const Drawing *drawing, uint32_t window)
{
    uint32_t offsets = 0;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t size = 256 - (window >> 5 * axis & 31) * 8;
        offsets |= ((drawing->scroll[axis] >> 16) * size >> 16) << 8 * axis;
    }
    return offsets * 0x10001;
}

RENDER_INLINE void draw_cluster(const Easel *easel, const Drawing *drawing,
                                const MeshCluster *cluster, const int32_t center[3], int32_t radius)
{
    Gte *gte = easel->gte;
    Scratch *scratch = gte_scratchpad(gte);
    Pen *pen = &scratch->pen;
    const MaterialFile *materials = easel->world->materials;
    const Material *material =
        (const Material *)file_at(materials, materials->materials.offset) + cluster->material;
    const uint32_t flags = material->flags;
    const ClusterLayout layout = mesh_cluster_layout(cluster, flags);
    const void *data = file_at(drawing->mesh, cluster->data);
    const uint32_t scale = (uint32_t)drawing->projection.stretch / 16 + 1;
    const uint32_t edge = cluster->longest_edge * scale >> 12;
    const int32_t calm = (int32_t)(edge * ((uint32_t)easel->view->calm / 16) >> 8);

    pen->careful = !is_plain(easel->view, pen, center, radius, calm);
    if (pen->careful) {
        project_carefully(gte, data, cluster->vertex_count, calm, scratch->vertices);
    } else {
        project_plainly(gte, data, cluster->vertex_count, scratch->vertices);
    }
    const bool baked_only = flags & MATERIAL_BAKED && drawing->baked_only;
    if (flags & MATERIAL_LIT && !baked_only) {
        light_shades(gte, file_at(data, layout.colors), file_at(data, layout.normals),
                     cluster->shade_count, scratch->shades);
    } else {
        copy_shades(file_at(data, baked_only ? layout.baked : layout.colors), cluster->shade_count,
                    scratch->shades);
    }
    if (RENDER_RARELY(flags & MATERIAL_BAKED || drawing->lamps != NULL ||
                      drawing->tint != AIR_NO_TINT)) {
        finish_shades(drawing, cluster, flags, scratch->shades);
    }

    pen_dip(pen, material);
    pen->ground = cluster->flags & CLUSTER_GROUND;
    if (!(flags & MATERIAL_TWO_SIDED) ||
        (cluster->flags & CLUSTER_CLOSED && !drawing->projection.inside)) {
        /* The screen's Y runs down, which makes counter-clockwise areas negative. */
        pen->front = drawing->placement->mirrored ? 1 : -1;
    }
    if (RENDER_RARELY((drawing->scroll[0] | drawing->scroll[1]) != 0)) {
        pen->scroll = scroll_word(drawing, material->window);
    }
    pen->veiled = pen_veils(pen, center[2] + radius);
    if (pen->veiled) {
        pen_dip_veil(gte, material);
        veil_vertices(pen, scratch->vertices, cluster->vertex_count);
    }

    const int32_t key_bias = pen->key_bias;
    pen->key_bias += cluster->lift * (int32_t)scale >> 10;
    const Word *triangles = file_at(data, layout.triangles);
    const Word *hard[CLUSTER_FACES];
    const Word **last = faces_draw(gte, easel->list, file_at(data, layout.quads), triangles,
                                   file_at(data, layout.end), hard);
    if (last != hard) {
        subdivide_faces(easel, &drawing->projection, data, hard, (uint32_t)(last - hard),
                        triangles);
    }
    pen->key_bias = key_bias;
}

void cluster_draw_all(const Easel *easel, const Drawing *drawing)
{
    Gte *gte = easel->gte;
    const Pen *pen = pen_of(gte);
    const View *view = easel->view;
    const int32_t stretch = drawing->projection.stretch;
    const MeshCluster *cluster = drawing->mesh->clusters;
    view_load(gte, &drawing->projection);
    for (const MeshCluster *end = cluster + drawing->mesh->cluster_count; cluster != end;
         cluster++) {
        int32_t center[3];
        int32_t radius = view_cluster(gte, cluster, stretch, center);
        if (view_sees(view, center, radius, pen->near, pen->far)) {
            draw_cluster(easel, drawing, cluster, center, radius);
        }
    }
}
