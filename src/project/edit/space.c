#include "project/edit/space.h"

#include <math.h>

#include "project/edit/history.h"
#include "project/edit/tree.h"
#include "project/edit/value.h"

#define RADIANS (G_PI / 180)
#define FLAT 1e-12

static EditMatrix multiply(const EditMatrix *a, const EditMatrix *b)
{
    EditMatrix product;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            product.at[row][column] = column == 3 ? a->at[row][3] : 0;
            for (int i = 0; i < 3; i++) {
                product.at[row][column] += a->at[row][i] * b->at[i][column];
            }
        }
    }
    return product;
}

static EditMatrix turn(int axis, double degrees)
{
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    EditMatrix matrix = {0};
    matrix.at[axis][axis] = 1;
    matrix.at[u][u] = matrix.at[v][v] = cos(degrees * RADIANS);
    matrix.at[v][u] = sin(degrees * RADIANS);
    matrix.at[u][v] = -matrix.at[v][u];
    return matrix;
}

EditMatrix edit_world_matrix(const Edit *edit, EditNode *node)
{
    if (node->parent == NULL) {
        return turn(0, 0);
    }
    const ObjectSource *source = edit_source(edit, node);
    EditMatrix local = {0};
    for (int axis = 0; axis < 3; axis++) {
        local.at[axis][axis] = source->scale[axis];
    }
    static const int order[] = {2, 0, 1};
    for (int i = 0; i < 3; i++) {
        const EditMatrix rotation = turn(order[i], source->rotation[order[i]]);
        local = multiply(&rotation, &local);
    }
    for (int axis = 0; axis < 3; axis++) {
        local.at[axis][3] = source->position[axis];
    }
    const EditMatrix above = edit_world_matrix(edit, node->parent);
    return multiply(&above, &local);
}

static double cofactor(const EditMatrix *m, int row, int column)
{
    return m->at[(row + 1) % 3][(column + 1) % 3] * m->at[(row + 2) % 3][(column + 2) % 3] -
           m->at[(row + 1) % 3][(column + 2) % 3] * m->at[(row + 2) % 3][(column + 1) % 3];
}

static double determinant(const EditMatrix *m)
{
    return m->at[0][0] * cofactor(m, 0, 0) + m->at[0][1] * cofactor(m, 0, 1) +
           m->at[0][2] * cofactor(m, 0, 2);
}

static EditMatrix invert(const EditMatrix *m)
{
    EditMatrix inverse = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            inverse.at[row][column] = cofactor(m, column, row) / determinant(m);
            inverse.at[row][3] -= inverse.at[row][column] * m->at[column][3];
        }
    }
    return inverse;
}

/* Of a matrix whose columns have length 1. Looking straight up or down, Z is taken as 0. */
static void find_angles(const EditMatrix *m, double degrees[3])
{
    double level = hypot(m->at[1][0], m->at[1][1]);
    gboolean upright = level > 1e-6;
    degrees[0] = atan2(-m->at[1][2], level) / RADIANS;
    degrees[1] =
        (upright ? atan2(m->at[0][2], m->at[2][2]) : atan2(-m->at[2][0], m->at[0][0])) / RADIANS;
    degrees[2] = upright ? atan2(m->at[1][0], m->at[1][1]) / RADIANS : 0;
}

void edit_set_world_matrix(Edit *edit, EditNode *node, const EditMatrix *world)
{
    const EditMatrix above = edit_world_matrix(edit, node->parent);
    if (fabs(determinant(&above)) < FLAT) {
        return;
    }
    const EditMatrix inverse = invert(&above);
    EditMatrix local = multiply(&inverse, world);
    const double position[3] = {local.at[0][3], local.at[1][3], local.at[2][3]};
    double volume = determinant(&local);
    edit_begin(edit, "Move");
    if (fabs(volume) >= FLAT) {
        const double *before = edit_source(edit, node)->scale;
        double scale[3];
        for (int axis = 2; axis >= 0; axis--) {
            double length = hypot(hypot(local.at[0][axis], local.at[1][axis]), local.at[2][axis]);
            /* The axes that were mirrored stay so, and X makes up the rest. */
            scale[axis] = copysign(length, axis > 0 ? before[axis] : volume * scale[1] * scale[2]);
            for (int row = 0; row < 3; row++) {
                local.at[row][axis] /= scale[axis];
            }
        }
        double rotation[3];
        find_angles(&local, rotation);
        edit_set_vector(edit, node->id, "rotation", rotation);
        edit_set_vector(edit, node->id, "scale", scale);
    }
    edit_set_vector(edit, node->id, "position", position);
    edit_end(edit);
}
