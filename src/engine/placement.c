#include "engine/placement.h"

#include "engine/vector.h"

const Placement placement_identity = {
    .basis = {{WIDE_ONE, 0, 0}, {0, WIDE_ONE, 0}, {0, 0, WIDE_ONE}},
    .stretch = WIDE_ONE,
    .axes = {{FIXED_ONE, 0, 0}, {0, FIXED_ONE, 0}, {0, 0, FIXED_ONE}},
};

static int32_t wide_multiply(int32_t a, int32_t b)
{
    return fixed_multiply(a, b, WIDE_SHIFT);
}

void placement_make(Placement *placement, const int32_t position[3], const int32_t rotation[3],
                    const int32_t scale[3])
{
    int32_t sx = fixed_sine(rotation[0]);
    int32_t cx = fixed_cosine(rotation[0]);
    int32_t sy = fixed_sine(rotation[1]);
    int32_t cy = fixed_cosine(rotation[1]);
    int32_t sz = fixed_sine(rotation[2]);
    int32_t cz = fixed_cosine(rotation[2]);
    int32_t sy_sx = wide_multiply(sy, sx);
    int32_t cy_sx = wide_multiply(cy, sx);
    /* About Z, then X, then Y. */
    const int32_t axes[3][3] = {
        {wide_multiply(cy, cz) + wide_multiply(sy_sx, sz), wide_multiply(cx, sz),
         wide_multiply(cy_sx, sz) - wide_multiply(sy, cz)},
        {wide_multiply(sy_sx, cz) - wide_multiply(cy, sz), wide_multiply(cx, cz),
         wide_multiply(sy, sz) + wide_multiply(cy_sx, cz)},
        {wide_multiply(sy, cx), -sx, wide_multiply(cy, cx)},
    };
    placement->stretch = 0;
    placement->mirrored = false;
    for (int axis = 0; axis < 3; axis++) {
        for (int row = 0; row < 3; row++) {
            int32_t unit = fixed_round(axes[axis][row], WIDE_SHIFT - FIXED_SHIFT);
            placement->axes[axis][row] = (int16_t)(scale[axis] < 0 ? -unit : unit);
            placement->basis[row][axis] = wide_multiply(axes[axis][row], scale[axis]);
        }
        placement->origin[axis] = position[axis];
        placement->stretch = fixed_max(placement->stretch, fixed_abs(scale[axis]));
        placement->mirrored ^= scale[axis] < 0;
    }
}

void placement_point(const Placement *placement, const int32_t point[3], int32_t result[3])
{
    for (int row = 0; row < 3; row++) {
        int32_t offset = fixed_round(fixed_dot(placement->basis[row], point), WIDE_SHIFT);
        result[row] = fixed_add(placement->origin[row], offset);
    }
}

void placement_attach(Placement *placement, const Placement *parent)
{
    for (int axis = 0; axis < 3; axis++) {
        const int32_t local[3] = {placement->basis[0][axis], placement->basis[1][axis],
                                  placement->basis[2][axis]};
        int32_t unit[3];
        for (int row = 0; row < 3; row++) {
            unit[row] = fixed_round(fixed_dot(parent->basis[row], local), WIDE_SHIFT);
            placement->basis[row][axis] = unit[row];
        }
        fixed_normalize(unit);
        for (int row = 0; row < 3; row++) {
            placement->axes[axis][row] = (int16_t)unit[row];
        }
    }
    placement->stretch = fixed_scale((int64_t)placement->stretch * parent->stretch, -WIDE_SHIFT);
    placement->mirrored ^= parent->mirrored;
    const int32_t position[3] = {placement->origin[0], placement->origin[1], placement->origin[2]};
    placement_point(parent, position, placement->origin);
}

static int32_t along_axis(const Placement *placement, int axis, const int32_t vector[3])
{
    const int16_t *unit = placement->axes[axis];
    return fixed_round(fixed_dot((const int32_t[3]){unit[0], unit[1], unit[2]}, vector),
                       FIXED_SHIFT);
}

void placement_along_axes(const Placement *placement, const int32_t vector[3], int32_t result[3])
{
    for (int axis = 0; axis < 3; axis++) {
        result[axis] = along_axis(placement, axis, vector);
    }
}

int32_t placement_rough_scale(const Placement *placement, int axis)
{
    return along_axis(placement, axis,
                      (const int32_t[3]){placement->basis[0][axis], placement->basis[1][axis],
                                         placement->basis[2][axis]});
}

/* Wide, and never negative. */
static int32_t exact_scale(const Placement *placement, int axis)
{
    return fixed_length((const int32_t[3]){placement->basis[0][axis], placement->basis[1][axis],
                                           placement->basis[2][axis]});
}

static int32_t unscale(int32_t value, int32_t scale)
{
    return scale == 0 ? 0
                      : fixed_clamp(fixed_scale((int64_t)value * WIDE_ONE / scale, 0), -(1 << 28),
                                    1 << 28);
}

void placement_displace(const Placement *placement, const int32_t offset[3], int32_t point[3])
{
    for (int axis = 0; axis < 3; axis++) {
        int32_t along = along_axis(placement, axis, offset);
        int32_t scale = along == 0 ? WIDE_ONE : exact_scale(placement, axis);
        point[axis] = fixed_add(point[axis], scale == WIDE_ONE ? along : unscale(along, scale));
    }
}

void placement_relative(const Placement *placement, const Placement *parent, int32_t position[3],
                        int32_t rotation[3], int32_t scale[3])
{
    int32_t offset[3];
    vector_between(offset, parent->origin, placement->origin);
    int32_t axes[3][3];
    for (int axis = 0; axis < 3; axis++) {
        /* A mirror goes into the scale of X, which leaves the axes a rotation. */
        int32_t sign = axis == 0 && placement->mirrored != parent->mirrored ? -1 : 1;
        int32_t column[3];
        for (int row = 0; row < 3; row++) {
            column[row] = sign * placement->basis[row][axis];
        }
        for (int row = 0; row < 3; row++) {
            axes[axis][row] = unscale(along_axis(parent, row, column), exact_scale(parent, row));
        }
        position[axis] = unscale(along_axis(parent, axis, offset), exact_scale(parent, axis));
        scale[axis] = sign * fixed_length(axes[axis]);
        fixed_normalize(axes[axis]);
    }
    int32_t level = fixed_length((const int32_t[3]){axes[2][0], 0, axes[2][2]});
    bool upright = level < 16; /* Y and Z then turn about the same line */
    rotation[0] = fixed_arctangent(-axes[2][1], level);
    rotation[1] = upright ? fixed_arctangent(-axes[0][2], axes[0][0])
                          : fixed_arctangent(axes[2][0], axes[2][2]);
    rotation[2] = upright ? 0 : fixed_arctangent(axes[0][1], axes[1][1]);
}
