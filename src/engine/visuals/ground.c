#include "engine/visuals/ground.h"

#include "engine/vector.h"

/* Looking down from the place, the search is for the nearest face that covers the middle. */
typedef struct Search {
    Gte *gte;
    View view;
    uint32_t object;
    int32_t reach; /* shortened by each find */
    bool found;
    Ground *ground;
} Search;

enum { STEEPEST = 4 * FIXED_ONE };

/* Twice the area of a triangle seen from above; positive if it faces up. */
static int64_t plan_area(const int32_t a[3], const int32_t b[3], const int32_t c[3])
{
    return (int64_t)fixed_subtract(b[2], a[2]) * fixed_subtract(c[0], a[0]) -
           (int64_t)fixed_subtract(b[0], a[0]) * fixed_subtract(c[2], a[2]);
}

bool ground_covers(const Ground *ground, const int32_t place[3])
{
    return plan_area(ground->corners[0], ground->corners[1], place) >= 0 &&
           plan_area(ground->corners[1], ground->corners[2], place) >= 0 &&
           plan_area(ground->corners[2], ground->corners[0], place) >= 0;
}

int32_t ground_height(const Ground *ground, const int32_t place[3])
{
    const int32_t *corner = ground->corners[0];
    return corner[1] +
           fixed_multiply(ground->slopes[0], fixed_subtract(place[0], corner[0]), FIXED_SHIFT) +
           fixed_multiply(ground->slopes[1], fixed_subtract(place[2], corner[2]), FIXED_SHIFT);
}

static bool is_drawn(const World *world, const Member *member)
{
    const Drawn *drawn = member_state(world, member);
    return !(member_object(world, member)->flags & OBJECT_HIDDEN) && !(drawn->style & DRAWN_HIDDEN);
}

bool ground_holds(const World *world, const Ground *ground)
{
    const Member *member = &world->members[ground->member];
    return is_drawn(world, member) &&
           ((const Drawn *)member_state(world, member))->revision == ground->revision;
}

/* Returns false if it is too steep to count. */
static bool find_slopes(Ground *ground)
{
    int32_t sides[2][3];
    vector_between(sides[0], ground->corners[0], ground->corners[1]);
    vector_between(sides[1], ground->corners[0], ground->corners[2]);
    int64_t area = plan_area(ground->corners[0], ground->corners[1], ground->corners[2]);
    int64_t rises[2] = {(int64_t)sides[0][2] * sides[1][1] - (int64_t)sides[0][1] * sides[1][2],
                        (int64_t)sides[0][1] * sides[1][0] - (int64_t)sides[0][0] * sides[1][1]};
    for (; area >= 1 << 16; area >>= 2) {
        rises[0] >>= 2;
        rises[1] >>= 2;
    }
    for (int i = 0; i < 2; i++) {
        if (area <= 0 || (rises[i] < 0 ? -rises[i] : rises[i]) > area * (STEEPEST / FIXED_ONE)) {
            return false;
        }
        ground->slopes[i] = (int32_t)rises[i] * FIXED_ONE / (int32_t)area;
    }
    return true;
}

/* `corners` are in view units. */
static void try_triangle(Search *search, int32_t corners[3][3], int unit, const Ground *owner)
{
    const int32_t *place = search->view.origin;
    Ground ground = *owner;
    for (int i = 0; i < 3; i++) {
        const int32_t offset[3] = {corners[i][0], -corners[i][2], corners[i][1]};
        for (int axis = 0; axis < 3; axis++) {
            ground.corners[i][axis] = place[axis] + fixed_scale(offset[axis], FIXED_SHIFT - unit);
        }
    }
    if (ground_covers(&ground, place) && find_slopes(&ground)) {
        const int32_t drop = place[1] - ground_height(&ground, place);
        if (drop >= 0 && drop < search->reach) {
            search->reach = drop;
            search->found = true;
            *search->ground = ground;
        }
    }
}

static void try_face(Search *search, const MeshVector *vertices, uint32_t indices, int unit,
                     const Ground *owner, uint32_t sides)
{
    static const uint8_t halves[2][3] = {{0, 1, 2}, {2, 1, 3}};
    const int count = (indices >> 16 & 0xFF) == indices >> 24 ? 1 : 2;
    for (int i = 0; i < 2 * count; i++) {
        const bool back = i & 1;
        int32_t corners[3][3];
        if (!(sides >> back & 1)) {
            continue;
        }
        for (int corner = 0; corner < 3; corner++) {
            matrix_load_vector(
                search->gte,
                &vertices[indices >> 8 * halves[i / 2][back ? 2 - corner : corner] & 0xFF]);
            gte_run(search->gte, GTE_TRANSFORM);
            matrix_result(search->gte, corners[corner]);
        }
        try_triangle(search, corners, unit, owner);
    }
}

/* Notes which sides of the middle each vertex is on, and returns those that all are on. */
RENDER_APART uint32_t classify(Gte *gte, const MeshVector *vertex, uint32_t count, uint8_t *codes)
{
    uint32_t common = 0xF;
    for (const uint8_t *end = codes + count; codes != end; vertex++) {
        matrix_load_vector(gte, vertex);
        gte_run(gte, GTE_TRANSFORM);
        const uint32_t x = gte_get(gte, GTE_MAC1);
        const uint32_t y = gte_get(gte, GTE_MAC2);
        const uint32_t code = x >> 31 | -x >> 31 << 1 | y >> 31 << 2 | -y >> 31 << 3;
        *codes++ = (uint8_t)code;
        common &= code;
    }
    return common;
}

/* The next face whose corners are not all on one side, or `end`. */
RENDER_APART const Word *find_face(const Word *face, const Word *end, uint32_t step,
                                   const uint8_t *codes)
{
    for (; face != end; face += step) {
        const uint32_t indices = *face;
        if ((codes[indices & 0xFF] & codes[indices >> 8 & 0xFF] & codes[indices >> 16 & 0xFF] &
             codes[indices >> 24]) == 0) {
            break;
        }
    }
    return face;
}

static void try_cluster(Search *search, const Mesh *mesh, const MeshCluster *cluster,
                        uint32_t flags, int unit, const Ground *owner, bool mirrored)
{
    Gte *gte = search->gte;
    const MeshVector *vertices = file_at(mesh, cluster->data);
    uint8_t *codes = (uint8_t *)(pen_of(gte) + 1);
    if (classify(gte, vertices, cluster->vertex_count, codes) != 0) {
        return;
    }
    const ClusterLayout layout = mesh_cluster_layout(cluster, flags);
    const uint32_t step = mesh_face_words(flags);
    const uint32_t sides =
        flags & MATERIAL_TWO_SIDED && !(cluster->flags & CLUSTER_CLOSED) ? 3 : 1U << mirrored;
    const Word *end = file_at(vertices, layout.end);
    for (const Word *face = file_at(vertices, layout.quads);
         (face = find_face(face, end, step, codes)) != end; face += step) {
        try_face(search, vertices, *face, unit, owner, sides);
    }
}

/* The next whose sphere the line down passes through, or `end`. */
RENDER_APART const MeshCluster *find_cluster(Gte *gte, const MeshCluster *cluster,
                                             const MeshCluster *end, int32_t stretch)
{
    for (; cluster != end; cluster++) {
        int32_t center[3];
        const int32_t radius = view_cluster(gte, cluster, stretch, center);
        if (fixed_abs(center[0]) < radius && fixed_abs(center[1]) < radius && center[2] > -radius &&
            (int64_t)center[0] * center[0] + (int64_t)center[1] * center[1] <
                (int64_t)radius * radius) {
            break;
        }
    }
    return cluster;
}

static void try_renderer(Search *search, const World *world, const Member *member)
{
    const Object *object = member_object(world, member);
    if (world_is_within(world, member->object, search->object) ||
        object->components & (1U << COMPONENT_SHADOW | 1U << COMPONENT_ANIMATOR)) {
        return;
    }
    const Drawn *drawn = member_state(world, member);
    const Mesh *mesh =
        mesh_file_mesh(world->meshes, ((const SceneRenderer *)member_record(world, member))->mesh);
    const Material *materials = file_at(world->materials, world->materials->materials.offset);
    const Ground owner = {.member = (uint16_t)(member - world->members),
                          .revision = drawn->revision};
    Projection projection;
    if (!view_project(search->gte, &search->view, &object->placement, mesh, &drawn->bound,
                      search->view.far, NULL, &projection)) {
        return;
    }
    view_load(search->gte, &projection);
    const MeshCluster *end = mesh->clusters + mesh->cluster_count;
    for (const MeshCluster *cluster = mesh->clusters;
         (cluster = find_cluster(search->gte, cluster, end, projection.stretch)) != end;
         cluster++) {
        try_cluster(search, mesh, cluster, materials[cluster->material].flags, projection.unit,
                    &owner, object->placement.mirrored);
    }
}

static bool is_under(const Spot *spot, const int32_t place[3])
{
    return fixed_abs(spot->center[0] - (place[0] >> SPOT_SHIFT)) < spot->radius &&
           fixed_abs(spot->center[2] - (place[2] >> SPOT_SHIFT)) < spot->radius;
}

bool ground_find(Gte *gte, World *world, uint32_t object, const int32_t place[3], int32_t reach,
                 Ground *ground)
{
    const ViewSide straight = {1 << 30, 0};
    Search search = {
        .gte = gte,
        .view = {.rotation = {{FIXED_ONE, 0, 0}, {0, 0, FIXED_ONE}, {0, -FIXED_ONE, 0}},
                 .origin = {place[0], place[1], place[2]},
                 .far = reach,
                 .sides = {straight, straight},
                 .spread = FIXED_ONE},
        .object = object,
        .reach = reach,
        .ground = ground,
    };
    search.view.matrix = MATRIX_PACK(search.view.rotation);
    const DrawnIndex index = drawn_index(world);
    for (uint32_t slot = 0; slot < index.count; slot++) {
        if (slot % DRAWN_GROUP == 0 && !is_under(&index.groups[slot / DRAWN_GROUP], place)) {
            slot += DRAWN_GROUP - 1;
            continue;
        }
        const Member *member = &world->members[index.members[slot]];
        if (is_under(&index.spots[slot], place) && member->kind == COMPONENT_RENDERER &&
            is_drawn(world, member)) {
            try_renderer(&search, world, member);
        }
    }
    return search.found;
}
