#include "engine/render/cluster.h"

#include "engine/animation/animation.h"
#include "engine/render/faces.h"
#include "engine/render/subdivide.h"

/* Units of very deep views are negative. */
enum { NO_UNIT = INT16_MIN };

/* What lasts from one cluster to the next, and what few meshes need. */
typedef struct Brush {
    const Easel *easel;
    const Material *materials;
    const Lamp *lamps; /* that reach the mesh, if it is MESH_ANCHORED */
    int32_t dipped;    /* the material that the pen has taken up, or -1 */
    bool baked_only;   /* no other live light falls on what is baked */
} Brush;

RENDER_INLINE void light_colors(Gte *gte, const volatile Word *color, const volatile Word *normal,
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

/* It may copy two too many. */
RENDER_INLINE void copy_colors(const uint32_t *color, uint32_t count, uint32_t *out)
{
    for (const uint32_t *end = out + count; out < end; color += 3, out += 3) {
        const uint32_t three[] = {color[0], color[1], color[2]};
        out[0] = three[0];
        out[1] = three[1];
        out[2] = three[2];
    }
}

/* `normals` is NULL for colours that are not lit. */
RENDER_PASS(b3)
RENDER_APART
void shade(Gte *gte, const MeshCluster *cluster, const uint32_t *colors, const Word *normals)
{
    Scratch *scratch = gte_scratchpad(gte);
    if (normals == NULL) {
        copy_colors(colors, cluster->shade_count, scratch->shades);
    } else if (cluster->flags & CLUSTER_ONE_COLOR) {
        gte_load(gte, GTE_RGBC, colors);
        faces_light(gte, (const MeshVector *)normals, cluster->shade_count, scratch->shades);
    } else {
        light_colors(gte, colors, normals, cluster->shade_count, scratch->shades);
    }
}

/* Shades a cluster of a special drawing, and scrolls its texture. */
RENDER_APART void shade_specially(const Brush *brush, const Drawing *drawing,
                                  const MeshCluster *cluster, const Material *material)
{
    Gte *gte = brush->easel->gte;
    Scratch *scratch = gte_scratchpad(gte);
    uint32_t *shades = scratch->shades;
    const uint32_t flags = material->flags;
    const uint32_t count = cluster->shade_count;
    const void *data = file_at(drawing->mesh, cluster->data);
    const ClusterLayout layout = mesh_cluster_layout(cluster, flags);
    const uint32_t *baked = file_at(data, layout.baked);
    if (flags & MATERIAL_BAKED && brush->baked_only) {
        shade(gte, cluster, baked, NULL);
    } else {
        shade(gte, cluster, file_at(data, layout.colors),
              flags & MATERIAL_LIT ? file_at(data, layout.normals) : NULL);
        for (uint32_t i = 0; flags & MATERIAL_BAKED && i < count; i++) {
            shades[i] = lighting_add(shades[i], baked[i]);
        }
    }
    for (const Lamp *lamp = brush->lamps; flags & MATERIAL_LIT && lamp != NULL; lamp = lamp->next) {
        lighting_shine(lamp, drawing->mesh, cluster, shades);
    }
    const uint32_t tint = drawing->finish.style & 0xFFFFFF;
    for (uint32_t i = 0; tint != TINT_NONE && i < count; i++) {
        shades[i] = pen_tint(shades[i], tint);
    }
    scratch->pen.scroll = 0;
    for (int axis = 0; axis < 2; axis++) {
        /* The window tells the picture's size. */
        const uint32_t size = 256 - (material->window >> 5 * axis & 31) * 8;
        scratch->pen.scroll |= ((drawing->scroll[axis] >> 16) * size >> 16) * 0x10001 << 8 * axis;
    }
}

/* Whether all the places in the scratchpad are beyond one side of the screen. */
RENDER_INLINE bool is_off_screen(const Scratch *scratch, uint32_t count)
{
    const uint32_t screen = scratch->pen.screen;
    uint32_t before = scratch->pen.signs;
    uint32_t after = before;
    for (const uint32_t *place = scratch->places + count; (before | after) != 0;) {
        if (place == scratch->places) {
            return true;
        }
        place--;
        before &= *place;
        after &= screen - *place;
    }
    return false;
}

/* Takes a cluster's vertices into the scratchpad, and tells the pen which of its faces need care.
 */
RENDER_INLINE void project(Gte *gte, const View *view, const Drawing *drawing,
                           const MeshCluster *cluster, const int32_t center[3], int32_t radius)
{
    Scratch *scratch = gte_scratchpad(gte);
    Pen *pen = &scratch->pen;
    const int32_t stretch = drawing->projection.stretch;
    /* The matrix's rounding may lengthen it. */
    const int32_t edge = (int32_t)(cluster->longest_edge * ((uint32_t)stretch / 16 + 1) >> 12) + 16;
    const int32_t reach = center[2] + radius;
    const bool deep = reach >= UINT16_MAX;
    pen->calm =
        fixed_max((int32_t)((uint32_t)edge * ((uint32_t)view->calm / 16) >> 8), pen->unsafe);
    pen->easy = center[2] - radius >= pen->calm ? 0 : pen->calm + edge;
    pen->easy_span = deep ? 0 : (uint32_t)fixed_max(pen->far + 1 - pen->easy, 0);
    pen->signs = deep ? 0 : POLYGON_SIGNS;
    pen->shading = pen_veils(pen, reach)                       ? SHADING_VEILED
                   : cluster->flags & CLUSTER_SHADE_PER_VERTEX ? SHADING_PER_VERTEX
                                                               : SHADING_INDEXED;
    /* What saturates in the GTE lands off the screen, but maybe within the guard. */
    const uint32_t middle = (pen->screen + 1) >> 1;
    const bool wide = fixed_max(fixed_abs(center[0]) +
                                    radius * (view->half_width > VIEW_SQUARE_WIDTH / 2 ? 2 : 1),
                                fixed_abs(center[1]) + radius) >= INT16_MAX;
    const uint32_t guard = wide ? middle : GUARD_Y << 16 | GUARD_X;
    pen->guard_low = middle - guard;
    pen->guard_high = middle + guard;
    faces_project(gte, file_at(drawing->mesh, cluster->data), cluster->vertex_count,
                  scratch->places);
}

/* Finds the next cluster that can be seen, or `end`, and projects it. */
RENDER_PASS(b2)
RENDER_APART const MeshCluster *find_cluster(const Easel *easel, const Drawing *drawing,
                                             const MeshCluster *cluster, const MeshCluster *end)
{
    Gte *gte = easel->gte;
    const Scratch *scratch = gte_scratchpad(gte);
    const View *view = easel->view;
    const View sides = {.sides = {view->sides[0], view->sides[1]}};
    const int32_t stretch = drawing->projection.stretch;
    for (; cluster != end; cluster++) {
        int32_t center[3];
        const int32_t radius = view_cluster(gte, cluster, stretch, center);
        if (view_sees(&sides, center, radius, scratch->pen.near, scratch->pen.far)) {
            project(gte, view, drawing, cluster, center, radius);
            if (!is_off_screen(scratch, cluster->vertex_count)) {
                break;
            }
        }
    }
    return cluster;
}

RENDER_INLINE void draw_cluster(Brush *brush, const Drawing *drawing, const MeshCluster *cluster,
                                const Word *data)
{
    Gte *gte = brush->easel->gte;
    Scratch *scratch = gte_scratchpad(gte);
    Pen *pen = &scratch->pen;
    const Material *material = &brush->materials[cluster->material];
    if (RENDER_RARELY(cluster->material != brush->dipped)) {
        brush->dipped = cluster->material;
        pen_dip(gte, material);
    }
    const uint32_t flags = material->flags;
    const uint32_t traits = cluster->flags;
    const ClusterLayout layout = mesh_cluster_layout(cluster, flags);
    const bool two_sided =
        flags & MATERIAL_TWO_SIDED && (!(traits & CLUSTER_CLOSED) || drawing->projection.inside);
    /* The screen's Y runs down, which makes counter-clockwise areas negative. */
    pen->front = two_sided ? 0 : 2 * drawing->mirrored - 1;
    pen->ground = traits & CLUSTER_GROUND;
    if (RENDER_RARELY(drawing->special)) {
        shade_specially(brush, drawing, cluster, material);
    } else {
        shade(gte, cluster, file_at(data, layout.colors),
              flags & MATERIAL_LIT ? file_at(data, layout.normals) : NULL);
    }

    const int32_t key_bias = pen->key_bias;
    if (RENDER_RARELY(cluster->lift != 0)) {
        pen->key_bias += cluster->lift * (drawing->projection.stretch / 16) >> 10;
    }
    const Word *triangles = file_at(data, layout.triangles);
    const Word *hard[CLUSTER_FACES];
    const Word **last = faces_draw(gte, brush->easel->list, file_at(data, layout.quads), triangles,
                                   file_at(data, layout.end), hard);
    if (RENDER_RARELY(last != hard)) {
        subdivide_faces(brush->easel, &drawing->projection, (const MeshVector *)data, hard, last,
                        triangles);
    }
    pen->key_bias = key_bias;
}

RENDER_APART void begin_special(Brush *brush, Lighting *lighting, const Drawing *drawing)
{
    const Mesh *mesh = drawing->mesh;
    const bool anchored = mesh->flags & MESH_ANCHORED;
    if (drawing->object->components & 1U << COMPONENT_ANIMATOR) {
        animation_pose(brush->easel->gte, brush->easel->world, drawing->object, drawing->index);
    }
    brush->lamps =
        anchored ? lighting_find_lamps(lighting, &drawing->object->placement, mesh, &drawing->bound)
                 : NULL;
    brush->baked_only = anchored && !lighting->daylights[1].any;
}

RENDER_PASS(b1)
void cluster_draw_all(const Easel *easel, Lighting *lighting, const Drawing *drawings,
                      uint32_t count)
{
    Gte *gte = easel->gte;
    const MaterialFile *materials = easel->world->materials;
    Brush brush = {.easel = easel, .materials = file_at(materials, materials->materials.offset)};
    const Glow *glow = NULL;
    /* The unit, if the pen is aimed for drawings that are not special. */
    int32_t aimed = NO_UNIT;
    for (const Drawing *drawing = drawings, *last = drawings + count; drawing != last; drawing++) {
        const Mesh *mesh = drawing->mesh;
        if (RENDER_RARELY(drawing->special || drawing->projection.unit != aimed)) {
            if (drawing->special) {
                begin_special(&brush, lighting, drawing);
            }
            brush.dipped = drawing->special || aimed == NO_UNIT ? -1 : brush.dipped;
            aimed = drawing->special ? NO_UNIT : drawing->projection.unit;
            pen_aim(easel, &drawing->finish, drawing->projection.unit, drawing->projection.depth);
        }
        if (mesh->flags & MESH_LIT) {
            MATRIX_SET(gte, GTE_LIGHT_DIRECTIONS, drawing->shine.directions.words);
            if (RENDER_RARELY(drawing->shine.glow != glow)) {
                lighting_load(gte, glow = drawing->shine.glow);
            }
        }
        view_load(gte, &drawing->projection);
        const MeshCluster *end = mesh->clusters + mesh->cluster_count;
        for (const MeshCluster *cluster = mesh->clusters;
             cluster != end && (cluster = find_cluster(easel, drawing, cluster, end)) != end;
             cluster++) {
            draw_cluster(&brush, drawing, cluster, file_at(mesh, cluster->data));
        }
    }
}
