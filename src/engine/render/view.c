#include "engine/render/view.h"

#include "format/vram.h"

enum { HALF_HEIGHT = SCREEN_HEIGHT / 2 };

static int32_t depth_of(int32_t value)
{
    return view_depth((uint32_t)value, (uint32_t)(32 - fixed_bit_count((uint32_t)value)));
}

/* `stretched` is the focal length as the unstretched axis sees it. */
static ViewSide make_side(int32_t focal, int32_t stretched, int32_t half_size)
{
    /* A pixel's allowance covers all the rounding. */
    int32_t length = fixed_length((const int32_t[3]){stretched, ++half_size, 0});
    const int32_t widen = 1 << (30 - FIXED_SHIFT);
    return (ViewSide){focal * FIXED_ONE / length * widen,
                      (half_size * FIXED_ONE / length + 1) * widen};
}

void view_init(View *view, const Placement *camera, SceneCamera lens, uint32_t screen_width)
{
    int32_t width = (int32_t)screen_width;
    for (int i = 0; i < 3; i++) {
        view->rotation[0][i] =
            camera->axes[0][i] * (camera->mirrored ? -width : width) / VIEW_SQUARE_WIDTH;
        view->rotation[1][i] = -camera->axes[1][i];
        view->rotation[2][i] = -camera->axes[2][i];
        view->origin[i] = camera->origin[i];
    }
    view->matrix = MATRIX_PACK(view->rotation);
    view->near = fixed_clamp(lens.near, 1, 1 << 24);
    view->far = fixed_clamp(lens.far, view->near + 1, 1 << 25);

    int32_t half_fov = fixed_clamp(lens.fov, 10 * FIXED_ONE, 140 * FIXED_ONE) / 2;
    view->focal = (2 * HALF_HEIGHT * fixed_cosine(half_fov) / fixed_sine(half_fov) + 1) / 2;
    view->half_width = width / 2;
    int32_t stretched = view->focal * width / VIEW_SQUARE_WIDTH;
    view->sides[0] = make_side(view->focal, stretched, view->half_width);
    view->sides[1] = make_side(view->focal, view->focal, HALF_HEIGHT);

    /* An edge of length l at depth z warps by at most about l * l * focal / (3 * z * z). */
    uint64_t calm_squared = (uint64_t)fixed_max(stretched, view->focal) << 2 * FIXED_SHIFT;
    view->calm = (int32_t)fixed_square_root(calm_squared / 3 / VIEW_WARP);

    view->warp = 4 * VIEW_WARP;
    /* A face that is calm may reach that much further than the screen. */
    view->spread =
        fixed_max(view->half_width * FIXED_ONE / view->focal + FIXED_ONE * FIXED_ONE / view->calm,
                  FIXED_ONE * 3 / 4);

    view->far_depth = depth_of(view->far);
    view->buckets =
        (uint32_t)fixed_min(view->far_depth - depth_of(view->near) + 2, VIEW_MAX_BUCKETS);
}

/* From the camera to a point given in the mesh's vertex coordinates. */
static void offset_to(const Placement *placement, const Mesh *mesh, const int32_t center[3],
                      const int32_t point[3], int32_t offset[3])
{
    int shift = FIXED_SHIFT - WIDE_SHIFT - (int)mesh->unit_shift;
    for (int row = 0; row < 3; row++) {
        offset[row] =
            fixed_add(center[row], fixed_scale(fixed_dot(placement->basis[row], point), shift));
    }
}

/* Finds the vertex coordinates nearest to the camera, from which the mesh's centre is at `center`.
 * Returns whether the camera is within the mesh's box. */
static bool find_pivot(const View *view, const Placement *placement, const Mesh *mesh,
                       const int32_t center[3], int32_t pivot[3])
{
    const int shift = mesh->unit_shift + WIDE_SHIFT - FIXED_SHIFT;
    int32_t along[3];
    bool inside = true;
    placement_along_axes(placement, center, along);
    for (int axis = 0; axis < 3; axis++) {
        const int32_t scale = placement_rough_scale(placement, axis);
        /* Any point near the camera will do, so the quotient may be rough. */
        const int spare = fixed_min(30 - fixed_bit_count((uint32_t)fixed_abs(along[axis])), shift);
        const int32_t quotient = scale > 0 && spare >= 0 ? along[axis] * (1 << spare) / scale : 0;
        pivot[axis] = fixed_clamp(fixed_scale(-quotient, shift - spare), -INT16_MAX, INT16_MAX);
        inside = inside && fixed_abs(along[axis]) - view->near <=
                               fixed_scale((int64_t)mesh->extent[axis] * scale, -shift);
    }
    return inside;
}

/* The GTE's rotation is the view's matrix. A vertex's unit is to be 2^shift view units. */
RENDER_INLINE void make_matrix(Gte *gte, const Placement *placement, int stretch_bits, int shift,
                               Projection *projection)
{
    const int before = fixed_max(stretch_bits - 15, 0);
    const int down = fixed_min(WIDE_SHIFT - shift - before, 30);
    const int32_t half = 1 << down >> 1;
    int32_t rows[3][3];
#pragma GCC unroll 3
    for (int column = 0; column < 3; column++) {
        int32_t turned[3];
        matrix_set_ir(gte, placement->basis[0][column] >> before,
                      placement->basis[1][column] >> before, placement->basis[2][column] >> before);
        gte_run(gte, GTE_ROTATE_IR_WIDE);
        matrix_result(gte, turned);
#pragma GCC unroll 3
        for (int row = 0; row < 3; row++) {
            rows[row][column] = (turned[row] + half) >> down;
        }
    }
    projection->matrix = MATRIX_PACK(rows);
    projection->stretch = shift >= 0 ? placement->stretch << shift
                                     : (placement->stretch >> fixed_min(-shift, 31)) + 1;
}

Sphere view_bound(const Placement *placement, const Mesh *mesh)
{
    Sphere sphere;
    placement_point(placement, mesh->center, sphere.center);
    sphere.radius = 1 + fixed_scale((int64_t)(int32_t)mesh->radius * placement->stretch,
                                    FIXED_SHIFT - WIDE_SHIFT - mesh->unit_shift);
    return sphere;
}

/* The matrix's rounding moves a vertex the more, the farther it is from the one point that the
 * translation makes exact. In a mesh that reaches the camera, that must be the near part. */
RENDER_APART void translate_near(Gte *gte, const View *view, const Placement *placement,
                                 const Mesh *mesh, const Sphere *bound, Projection *projection)
{
    int32_t center[3];
    int32_t pivot[3];
    int32_t turned[3];
    view_offset(view, bound->center, center);
    projection->inside = find_pivot(view, placement, mesh, center, pivot);
    offset_to(placement, mesh, center, pivot, center);
    MATRIX_SET(gte, GTE_ROTATION, projection->matrix.words);
    matrix_set_ir(gte, pivot[0], pivot[1], pivot[2]);
    gte_run(gte, GTE_ROTATE_IR_WIDE);
    matrix_result(gte, turned);
    for (int row = 0; row < 3; row++) {
        projection->translation[row] = fixed_scale(fixed_dot(view->rotation[row], center),
                                                   projection->unit - 2 * FIXED_SHIFT) -
                                       fixed_round(turned[row], FIXED_SHIFT);
    }
}

RENDER_PASS(a2)
bool view_project(Gte *gte, const View *view, const Placement *placement, const Mesh *mesh,
                  const Sphere *bound, int32_t far, const Projection *like, Projection *projection)
{
    int32_t seen[3];
    int32_t fine[3];
    MATRIX_SET(gte, GTE_ROTATION, view->matrix.words);
    if (!view_find(gte, view, bound, far, seen, fine) || placement->stretch == 0) {
        return false;
    }

    /* As many view units as the coordinates and the matrix can hold. */
    const int32_t radius = bound->radius;
    const int32_t reach = seen[2] < far - radius ? seen[2] + radius : far;
    const int stretch_bits = matrix_bits(gte, placement->stretch);
    const int reach_bits =
        matrix_bits(gte, (int32_t)((int64_t)reach * view->spread >> FIXED_SHIFT) | 1);
    const int unit = fixed_min(fixed_min(FIXED_SHIFT + 15 - reach_bits, 2 * FIXED_SHIFT - 1),
                               mesh->unit_shift + WIDE_SHIFT + fixed_min(2 - stretch_bits, 0));
    projection->unit = unit;
    projection->inside = false;
    const int down = 2 * FIXED_SHIFT - unit;
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        projection->translation[row] =
            unit < FIXED_SHIFT ? ((seen[row] >> (FIXED_SHIFT - 1 - unit)) + 1) >> 1
                               : (int32_t)(((uint32_t)seen[row] << (unit - FIXED_SHIFT)) +
                                           (((uint32_t)fine[row] & (FIXED_ONE - 1)) >> down));
    }
    projection->depth = projection->translation[2];
    const int32_t shift = projection->shift = unit - mesh->unit_shift;
    if (like != NULL && like->shift == shift) {
        projection->matrix = like->matrix;
        projection->stretch = like->stretch;
    } else {
        make_matrix(gte, placement, stretch_bits, shift, projection);
    }
    if (RENDER_RARELY(seen[2] - fixed_max(reach / 8, view->near) < radius && view->near > 0)) {
        translate_near(gte, view, placement, mesh, bound, projection);
    }
    return true;
}
