#include "pipeline/light/tracer.h"

enum { LEAF_BLOCKERS = 4, MOST_DEPTH = 48 };

/* Nodes lie in the order of a walk, so a branch's first child follows it. */
typedef struct Node {
    Bounds bounds;
    guint first, count; /* a leaf's blockers */
    guint skip;         /* the node after all that is below this one */
} Node;

struct Tracer {
    Blocker *blockers;
    GArray *nodes;
};

static Bounds blocker_bounds(const Blocker *blocker)
{
    Bounds bounds = bounds_empty();
    for (int i = 0; i < 3; i++) {
        bounds_add(&bounds, blocker->corners[i]);
    }
    return bounds;
}

/* Moves to the front those on the low side of the middle of `middles`, and returns how many. */
static guint partition(Blocker *blockers, guint count, Bounds middles)
{
    int axis = bounds_longest_axis(middles);
    double line = bounds_middle(middles).axis[axis];
    guint low = 0;
    for (guint i = 0; i < count; i++) {
        if (bounds_middle(blocker_bounds(&blockers[i])).axis[axis] < line) {
            Blocker moved = blockers[i];
            blockers[i] = blockers[low];
            blockers[low++] = moved;
        }
    }
    return low;
}

static void add_node(Tracer *tracer, guint first, guint count, int depth)
{
    Node node = {bounds_empty(), first, count, 0};
    Bounds middles = bounds_empty();
    for (guint i = first; i < first + count; i++) {
        Bounds bounds = blocker_bounds(&tracer->blockers[i]);
        bounds_add(&node.bounds, bounds.low);
        bounds_add(&node.bounds, bounds.high);
        bounds_add(&middles, bounds_middle(bounds));
    }
    guint index = tracer->nodes->len;
    g_array_set_size(tracer->nodes, index + 1);
    guint low = count > LEAF_BLOCKERS && depth < MOST_DEPTH
                    ? partition(tracer->blockers + first, count, middles)
                    : 0;
    if (low > 0) {
        add_node(tracer, first, low, depth + 1);
        add_node(tracer, first + low, count - low, depth + 1);
        node.count = 0;
    }
    node.skip = tracer->nodes->len;
    g_array_index(tracer->nodes, Node, index) = node;
}

Tracer *tracer_new(GArray *blockers)
{
    Tracer *tracer = g_new(Tracer, 1);
    *tracer = (Tracer){(void *)blockers->data, g_array_new(FALSE, FALSE, sizeof(Node))};
    if (blockers->len > 0) {
        add_node(tracer, 0, blockers->len, 0);
    }
    return tracer;
}

void tracer_free(Tracer *tracer)
{
    g_array_unref(tracer->nodes);
    g_free(tracer);
}

static gboolean crosses(const Bounds *bounds, const Beam *ray, const Triple *inverse)
{
    const double slack = 1e-6;
    double enter = 0;
    double leave = ray->reach;
    for (int axis = 0; axis < 3 && enter <= leave; axis++) {
        double origin = ray->origin.axis[axis];
        double low = (bounds->low.axis[axis] - slack - origin) * inverse->axis[axis];
        double high = (bounds->high.axis[axis] + slack - origin) * inverse->axis[axis];
        enter = MAX(enter, MIN(low, high));
        leave = MIN(leave, MAX(low, high));
    }
    return enter <= leave;
}

static gboolean is_cut_out(const Blocker *blocker, double second, double third)
{
    const guint size[2] = {blocker->stencil->width, blocker->stencil->height};
    guint texel[2];
    for (int axis = 0; axis < 2; axis++) {
        double uv = blocker->uv[0][axis] * (1 - second - third) + blocker->uv[1][axis] * second +
                    blocker->uv[2][axis] * third;
        texel[axis] = MIN((guint)((uv - floor(uv)) * size[axis]), size[axis] - 1);
    }
    return picture_color(blocker->stencil, texel[0], texel[1]) == 0;
}

/* Solves for the distance and for the shares of the second and third corners, by Cramer's rule. */
static gboolean strikes(const Blocker *blocker, Beam *ray)
{
    const double slack = 1e-9; /* so that no ray slips between two triangles */
    Triple along = triple_subtract(blocker->corners[1], blocker->corners[0]);
    Triple across = triple_subtract(blocker->corners[2], blocker->corners[0]);
    Triple sweep = triple_cross(ray->direction, across);
    double volume = triple_dot(along, sweep);
    if (ray->kind == BEAM_FRONTS ? volume <= 0 : volume == 0) {
        return FALSE;
    }
    Triple offset = triple_subtract(ray->origin, blocker->corners[0]);
    double second = triple_dot(offset, sweep) / volume;
    if (second < -slack || second > 1 + slack) {
        return FALSE;
    }
    Triple lever = triple_cross(offset, along);
    double third = triple_dot(ray->direction, lever) / volume;
    double distance = triple_dot(across, lever) / volume;
    if (third < -slack || second + third > 1 + slack || distance <= 0 || distance >= ray->reach ||
        (blocker->stencil != NULL && is_cut_out(blocker, second, third))) {
        return FALSE;
    }
    ray->reach = distance;
    return TRUE;
}

const Blocker *tracer_cast(const Tracer *tracer, Beam *ray)
{
    Triple inverse;
    for (int axis = 0; axis < 3; axis++) {
        double step = ray->direction.axis[axis];
        inverse.axis[axis] = fabs(step) > 1e-30 ? 1 / step : 1e30;
    }
    const Blocker *hit = NULL;
    for (guint index = 0; index < tracer->nodes->len && !(hit != NULL && ray->kind == BEAM_ANY);) {
        const Node *node = &g_array_index(tracer->nodes, Node, index);
        if (!crosses(&node->bounds, ray, &inverse)) {
            index = node->skip;
            continue;
        }
        for (guint i = 0; i < node->count; i++) {
            const Blocker *blocker = &tracer->blockers[node->first + i];
            if ((blocker->casts || ray->kind == BEAM_FRONTS) &&
                (ray->only == NULL || ray->only == blocker->owner) && strikes(blocker, ray)) {
                hit = blocker;
            }
        }
        index++;
    }
    return hit;
}
