#include "player/preview/frame.h"

#include <string.h>

#define MARGIN_COLOR 0xFF101012U

void frame_clear(Frame *frame)
{
    g_free(frame->pixels);
    g_free(frame->covered);
    *frame = (Frame){0};
}

void frame_start(Frame *frame, int width, int height)
{
    frame_clear(frame);
    *frame = (Frame){width, height, g_new0(guint32, (gsize)width * (gsize)height), NULL};
}

bool frame_is_blank(const Frame *frame)
{
    guint32 any = 0;
    for (int i = 0; i < frame->width * frame->height; i++) {
        any |= frame->pixels[i];
    }
    return any == 0;
}

static void widen_row(guint32 *restrict pixels, guint8 *restrict covered,
                      const uint16_t *restrict row, int count)
{
    for (int x = 0; x < count; x++) {
        pixels[x] = frame_color(row[x]);
        covered[x] = (guint8)(row[x] >> 15);
    }
}

void frame_show(Frame *frame, int width, int height, const Screen *picture, int shown_width,
                int shown_height)
{
    size_t count = (size_t)width * (size_t)height;
    *frame = (Frame){width, height, g_renew(guint32, frame->pixels, count),
                     g_renew(guint8, frame->covered, count)};
    if (shown_width < width || shown_height < height) {
        memset(frame->covered, 1, count);
        for (size_t i = 0; i < count; i++) {
            frame->pixels[i] = MARGIN_COLOR;
        }
    }
    int own_width = (int)picture->width;
    g_autofree uint16_t *stretched = g_new0(uint16_t, (gsize)shown_width);
    for (int y = 0, last = -1; y < shown_height; y++) {
        int line = (2 * y + 1) * (int)picture->height / (2 * shown_height);
        const uint16_t *row = &picture->pixels[line * own_width];
        for (int x = 0; x < shown_width && own_width != shown_width && line != last; x++) {
            stretched[x] = row[(2 * x + 1) * own_width / (2 * shown_width)];
        }
        last = line;
        int start = ((height - shown_height) / 2 + y) * width + (width - shown_width) / 2;
        widen_row(&frame->pixels[start], &frame->covered[start],
                  own_width != shown_width ? stretched : row, shown_width);
    }
}

void frame_show_screen(Frame *frame, int width, int height, const Screen *screen)
{
    frame_show(frame, width, height, screen, MIN(width, height * 4 / 3),
               MIN(height, width * 3 / 4));
}

static void blend(Frame *frame, int x, int y, const Stroke *stroke, double opacity)
{
    if (x < 0 || y < 0 || x >= frame->width || y >= frame->height ||
        (stroke->behind && frame->covered[y * frame->width + x])) {
        return;
    }
    guint32 *pixel = &frame->pixels[y * frame->width + x];
    guint32 share = (guint32)(CLAMP(opacity, 0, 1) * 256);
    guint32 outer = (stroke->color & 0xFF00FF) * share + (*pixel & 0xFF00FF) * (256 - share);
    guint32 green = (stroke->color & 0xFF00) * share + (*pixel & 0xFF00) * (256 - share);
    *pixel = FRAME_OPAQUE | (outer >> 8 & 0xFF00FF) | (green >> 8 & 0xFF00);
}

void frame_line(Frame *frame, const Pixel ends[2], const Stroke *stroke)
{
    /* It is walked along its longer axis, between the frame's edges. */
    bool steep = fabs(ends[1].y - ends[0].y) > fabs(ends[1].x - ends[0].x);
    Pixel from = steep ? (Pixel){ends[0].y, ends[0].x} : ends[0];
    Pixel to = steep ? (Pixel){ends[1].y, ends[1].x} : ends[1];
    double length = steep ? frame->height : frame->width;
    double breadth = steep ? frame->width : frame->height;
    if (MAX(from.y, to.y) < -1 || MIN(from.y, to.y) > breadth + 1 || from.x == to.x) {
        return;
    }
    int first = (int)round(CLAMP(MIN(from.x, to.x), 0, length));
    int last = (int)round(CLAMP(MAX(from.x, to.x), 0, length));
    double step = 1 / (to.x - from.x);
    for (int along = first; along < last; along++) {
        double part = (along + 0.5 - from.x) * step;
        /* Measured from the middle of the pixel before the first, so that it truncates down. */
        double across = from.y + (to.y - from.y) * part + 0.5;
        if (across < 0 || across > breadth + 1) {
            continue;
        }
        int next = (int)across;
        double opacity = stroke->opacity[0] + (stroke->opacity[1] - stroke->opacity[0]) * part;
        for (int side = next - 1; side <= next; side++) {
            blend(frame, steep ? side : along, steep ? along : side, stroke,
                  opacity * (side == next ? across - next : 1 - (across - next)));
        }
    }
}
