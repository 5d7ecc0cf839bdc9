/* Gives a model normals that are smooth wherever its faces meet at a shallow angle. */
#include <string.h>

#include "import/model/draft.h"

/* Each corner at a place is compared with each other, so the tip of a larger fan is left as it is.
 */
enum { MOST_CORNERS = 256 };

typedef struct Corner {
    ModelVertex *vertex;
    Triple facing; /* of its triangle, as long as that is large */
} Corner;

static int compare_places(const void *a, const void *b)
{
    const ModelVertex *first = ((const Corner *)a)->vertex;
    return memcmp((const void *)first->position,
                  (const void *)((const Corner *)b)->vertex->position, sizeof first->position);
}

/* Corners that take the same faces get the very same normal, and so can share a vertex. */
static void smooth_place(const Corner *corners, guint count, double least_cosine)
{
    Triple units[MOST_CORNERS];
    for (guint i = 0; i < count; i++) {
        units[i] = triple_unit(corners[i].facing);
    }
    for (guint i = 0; i < count; i++) {
        Triple sum = triple(0, 0, 0);
        for (guint j = 0; j < count; j++) {
            if (j == i || triple_dot(units[i], units[j]) >= least_cosine) {
                sum = triple_add(sum, corners[j].facing);
            }
        }
        /* The two sides of a sheet cancel out. */
        const Triple normal = triple_dot(sum, units[i]) > 0 ? triple_unit(sum) : units[i];
        for (int axis = 0; axis < 3; axis++) {
            corners[i].vertex->normal[axis] = (float)normal.axis[axis] + 0.0F;
        }
    }
}

void draft_smooth(Draft *draft, double degrees)
{
    g_autoptr(GArray) corners =
        g_array_sized_new(FALSE, FALSE, sizeof(Corner), 3 * draft->triangles->len);
    for (guint i = 0; i < 3 * draft->triangles->len; i++) {
        DraftTriangle *triangle = draft_triangle(draft, i / 3);
        const Corner corner = {&triangle->corners[i % 3], draft_triangle_facing(triangle)};
        g_array_append_val(corners, corner);
    }
    g_array_sort(corners, compare_places);
    const Corner *all = (const void *)corners->data;
    for (guint first = 0, end = 0; first < corners->len; first = end) {
        while (end < corners->len && compare_places(&all[first], &all[end]) == 0) {
            end++;
        }
        if (end - first <= MOST_CORNERS) {
            smooth_place(&all[first], end - first, cos(degrees * G_PI / 180));
        }
    }
}
