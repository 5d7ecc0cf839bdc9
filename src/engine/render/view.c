#include "engine/render/view.h"

#include "format/vram.h"

/* The width at which pixels are square. */
enum { SQUARE_WIDTH = 320, HALF_HEIGHT = SCREEN_HEIGHT / 2 };

static int32_t depth_of(int32_t value)
{
    return view_depth((uint32_t)value, (uint32_t)(32 - fixed_bit_count((uint32_t)value)));
}

/* `stretched` is the focal length as the unstretched axis sees it. */
static ViewSide make_side(int32_t focal, int32_t stretched, int32_t half_size)
{
    /* A pixel's allowance covers all the rounding. */
    int32_t length = fixed_length((const int32_t[3]){stretched, ++half_size, 0});
    return (ViewSide){focal * FIXED_ONE / length, half_size * FIXED_ONE / length + 1};
}

void view_init(View *view, const Placement *camera, SceneCamera lens, uint32_t screen_width)
{
    int32_t width = (int32_t)screen_width;
    for (int i = 0; i < 3; i++) {
        view->rotation[0][i] =
            camera->axes[0][i] * (camera->mirrored ? -width : width) / SQUARE_WIDTH;
        view->rotation[1][i] = -camera->axes[1][i];
        view->rotation[2][i] = -camera->axes[2][i];
        view->origin[i] = camera->origin[i];
    }
    view->near = fixed_clamp(lens.near, 1, 1 << 24);
    view->far = fixed_clamp(lens.far, view->near + 1, 1 << 25);

    int32_t half_fov = fixed_clamp(lens.fov, 10 * FIXED_ONE, 140 * FIXED_ONE) / 2;
    view->focal = (2 * HALF_HEIGHT * fixed_cosine(half_fov) / fixed_sine(half_fov) + 1) / 2;
    view->half_width = width / 2;
    int32_t stretched = view->focal * width / SQUARE_WIDTH;
    view->sides[0] = make_side(view->focal, stretched, view->half_width);
    view->sides[1] = make_side(view->focal, view->focal, HALF_HEIGHT);
    view->spread = fixed_max(view->half_width * FIXED_ONE / view->focal, FIXED_ONE * 3 / 4);

    /* An edge of length l at depth z warps by at most about l * l * focal / (3 * z * z). */
    uint64_t calm_squared = (uint64_t)fixed_max(stretched, view->focal) << 2 * FIXED_SHIFT;
    view->calm = (int32_t)fixed_square_root(calm_squared / 3 / VIEW_WARP);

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

/* The vertex coordinates nearest to the camera, from which the mesh's centre is at `center`. */
static void find_pivot(const Placement *placement, const Mesh *mesh, const int32_t center[3],
                       int32_t pivot[3])
{
    for (int axis = 0; axis < 3; axis++) {
        const int16_t *unit = placement->axes[axis];
        const int32_t direction[3] = {unit[0], unit[1], unit[2]};
        const int32_t column[3] = {placement->basis[0][axis], placement->basis[1][axis],
                                   placement->basis[2][axis]};
        int32_t scale = fixed_round(fixed_dot(direction, column), FIXED_SHIFT);
        int64_t along = -(int64_t)fixed_round(fixed_dot(direction, center), FIXED_SHIFT) *
                        (1 << (mesh->unit_shift + WIDE_SHIFT - FIXED_SHIFT));
        pivot[axis] =
            scale > 0 ? fixed_clamp(fixed_scale(along / scale, 0), -INT16_MAX, INT16_MAX) : 0;
    }
}

static void make_matrix(const View *view, const Placement *placement, int shift,
                        Projection *projection)
{
    for (int column = 0; column < 3; column++) {
        const int32_t axis[3] = {placement->basis[0][column], placement->basis[1][column],
                                 placement->basis[2][column]};
        for (int row = 0; row < 3; row++) {
            int32_t element = fixed_scale(fixed_dot(view->rotation[row], axis), shift - WIDE_SHIFT);
            projection->matrix[row][column] = fixed_clamp(element, -INT16_MAX, INT16_MAX);
        }
    }
    projection->stretch = fixed_scale(placement->stretch, shift);
}

/* `center` is the mesh's, from the camera. */
static bool is_inside(const View *view, const Placement *placement, const Mesh *mesh,
                      const int32_t center[3])
{
    for (int axis = 0; axis < 3; axis++) {
        const int32_t unit[3] = {placement->axes[axis][0], placement->axes[axis][1],
                                 placement->axes[axis][2]};
        const int32_t column[3] = {placement->basis[0][axis], placement->basis[1][axis],
                                   placement->basis[2][axis]};
        int32_t scale = fixed_abs(fixed_round(fixed_dot(unit, column), FIXED_SHIFT));
        int32_t half = fixed_scale((int64_t)mesh->extent[axis] * scale,
                                   FIXED_SHIFT - WIDE_SHIFT - mesh->unit_shift);
        if (fixed_abs(fixed_round(fixed_dot(unit, center), FIXED_SHIFT)) - view->near > half) {
            return false;
        }
    }
    return true;
}

bool view_project(const View *view, const Placement *placement, const Mesh *mesh,
                  Projection *projection)
{
    int32_t center[3];
    int32_t seen[3];
    for (int row = 0; row < 3; row++) {
        int32_t offset = fixed_round(fixed_dot(placement->basis[row], mesh->center), WIDE_SHIFT);
        center[row] = fixed_add(fixed_subtract(placement->origin[row], view->origin[row]), offset);
    }
    for (int row = 0; row < 3; row++) {
        seen[row] = fixed_round(fixed_dot(view->rotation[row], center), FIXED_SHIFT);
    }
    int mesh_shift = (int)mesh->unit_shift;
    int32_t radius = 1 + fixed_scale((int64_t)(int32_t)mesh->radius * placement->stretch,
                                     FIXED_SHIFT - WIDE_SHIFT - mesh_shift);
    if (placement->stretch == 0 || !view_sees(view, seen, radius, view->near, view->far)) {
        return false;
    }

    projection->inside = seen[2] - view->near < radius && is_inside(view, placement, mesh, center);

    /* A metre is 2^unit view units: as many as the coordinates and the matrix can hold. */
    int32_t reach = seen[2] < view->far - radius ? seen[2] + radius : view->far;
    int reach_bits = fixed_bit_count((uint32_t)fixed_multiply(reach, view->spread, FIXED_SHIFT));
    int unit =
        fixed_min(FIXED_SHIFT + 15 - reach_bits,
                  mesh_shift + WIDE_SHIFT + 2 - fixed_bit_count((uint32_t)placement->stretch));
    make_matrix(view, placement, unit - mesh_shift, projection);
    projection->near = fixed_max(fixed_scale(view->near, unit - FIXED_SHIFT), 1);
    projection->far = fixed_scale(view->far, unit - FIXED_SHIFT);
    projection->bucket_bias = (int32_t)view->buckets - 1 - view->far_depth -
                              (unit + 2 - FIXED_SHIFT) * VIEW_BUCKETS_PER_OCTAVE;

    /* The matrix's rounding moves a vertex the more, the farther it is from the one point that the
     * translation makes exact. In a mesh that reaches the camera, that must be the near part. */
    int32_t pivot[3] = {0, 0, 0};
    if (seen[2] - reach / 8 < radius) {
        find_pivot(placement, mesh, center, pivot);
        offset_to(placement, mesh, center, pivot, center);
    }
    for (int row = 0; row < 3; row++) {
        projection->translation[row] =
            fixed_scale(fixed_dot(view->rotation[row], center), unit - 2 * FIXED_SHIFT) -
            fixed_round(fixed_dot(projection->matrix[row], pivot), FIXED_SHIFT);
    }
    return true;
}
