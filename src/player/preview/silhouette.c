/* The line around the selection: its triangles are filled into a mask, whose rim is coloured. */
#include <string.h>

#include "player/preview/pick.h"
#include "player/preview/sketch.h"

enum { RIM = 2 };

typedef struct Mask {
    int width, height;
    int top, bottom; /* the rows that have anything in them, and the one after */
    guint8 *filled;
} Mask;

/* A convex polygon, running either way round. */
static void fill(Mask *mask, const Pixel *corners, int count)
{
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (int i = 0; i < count; i++) {
        least = MIN(least, corners[i].y);
        most = MAX(most, corners[i].y);
    }
    int top = (int)ceil(CLAMP(least, 0, mask->height));
    int bottom = (int)ceil(CLAMP(most, 0, mask->height));
    for (int y = top; y < bottom; y++) {
        double left = HUGE_VAL;
        double right = -HUGE_VAL;
        for (int i = 0, j = count - 1; i < count; j = i++) {
            /* From its upper end, so that both faces of an edge find the same place on it. */
            Pixel upper = corners[corners[i].y < corners[j].y ? i : j];
            Pixel lower = corners[corners[i].y < corners[j].y ? j : i];
            if (upper.y <= y && y < lower.y) {
                double x = upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y);
                left = MIN(left, x);
                right = MAX(right, x);
            }
        }
        int first = (int)ceil(CLAMP(left, 0, mask->width));
        int end = (int)ceil(CLAMP(right, 0, mask->width));
        if (first < end) {
            memset(&mask->filled[y * mask->width + first], 1, (size_t)(end - first));
            mask->top = MIN(mask->top, y);
            mask->bottom = MAX(mask->bottom, y + 1);
        }
    }
}

static void fill_part(Mask *mask, const Lens *lens, const Pose *pose, const ModelPart *part)
{
    g_autofree Triple *points = g_new(Triple, part->vertex_count);
    g_autofree Pixel *pixels = g_new(Pixel, part->vertex_count);
    bool ahead = true;
    for (gsize i = 0; i < part->vertex_count; i++) {
        points[i] = pose_apply(pose, triple_from_floats(part->vertices[i].position));
        pixels[i] = lens_project(lens, points[i]);
        ahead &= lens_depth(lens, points[i]) > lens->near;
    }
    for (const guint32 *index = part->indices; index < part->indices + 3 * part->triangle_count;
         index += 3) {
        Pixel corners[6];
        int count = 0;
        for (int i = 0; i < 3; i++) {
            if (ahead) {
                corners[count++] = pixels[index[i]];
            } else if (lens_project_line(lens, points[index[i]], points[index[(i + 1) % 3]],
                                         &corners[count])) {
                count += 2;
            }
        }
        fill(mask, corners, count);
    }
}

/* Marks what lies within RIM of a filled byte, `stride` at a time. */
static void spread(guint8 *restrict to, const guint8 *restrict from, int count, int stride)
{
    for (int step = -RIM; step <= RIM; step++) {
        for (int i = MAX(0, -step * stride); i < MIN(count, count - step * stride); i++) {
            to[i] |= from[i + step * stride];
        }
    }
}

static void color_rim(Frame *frame, const Mask *mask)
{
    int width = mask->width;
    int first = MAX(mask->top - RIM, 0) * width;
    int count = MIN(mask->bottom + RIM, mask->height) * width - first;
    g_autofree guint8 *taller = g_malloc0((gsize)count);
    g_autofree guint8 *wider = g_malloc0((gsize)count);
    spread(taller, mask->filled + first, count, width);
    for (int row = 0; row < count; row += width) {
        spread(wider + row, taller + row, width, 1);
    }
    for (int i = 0; i < count; i++) {
        if (wider[i] > mask->filled[first + i]) {
            frame->pixels[first + i] = FRAME_OPAQUE | SKETCH_SELECTED;
        }
    }
}

void sketch_silhouette(Frame *frame, const Lens *lens, const Preview *preview, const guint8 *chosen)
{
    g_autofree guint8 *filled = g_malloc0((gsize)frame->width * (gsize)frame->height);
    Mask mask = {frame->width, frame->height, frame->height, 0, filled};
    for (int part = 0; part < preview->count; part++) {
        PickShape shape = chosen[part] ? pick_shape(preview, part, lens) : (PickShape){0};
        for (guint i = 0; shape.model != NULL && i < shape.model->part_count; i++) {
            fill_part(&mask, lens, &shape.pose, &shape.model->parts[i]);
        }
    }
    if (mask.top < mask.bottom) {
        color_rim(frame, &mask);
    }
}
