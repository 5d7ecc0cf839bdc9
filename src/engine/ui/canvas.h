/* Flat drawing, in the screen's pixels. What is drawn later covers what was drawn before.
 *
 * A picture that is drawn at its own size, flipped or magnified by 2, 3, 4 or 8 is exact: each
 * texel covers the same number of pixels. What does not fit into the list counts as dropped. */
#pragma once

#include "engine/display.h"
#include "format/ui.h"

enum { CANVAS_WHITE = 0xFFFFFF };

typedef struct Area {
    int32_t at[2], size[2];
} Area;

/* Takes areas to the screen: origin + matrix * point, with FIXED_SHIFT bits in the matrix. */
typedef struct CanvasTurn {
    int32_t matrix[2][2];
    int32_t origin[2];
} CanvasTurn;

typedef struct Canvas {
    DrawList *list;
    uint32_t *tail; /* the packet or bucket that the next one follows */
    int32_t width, zoom;
    uint32_t top;  /* of the picture in VRAM */
    uint32_t mode; /* the GPU's draw mode at the tail, or 0 if nothing is drawn yet */

    /* The pen. */
    uint32_t color;
    UiBlend blend;
    bool flip[2];
    const CanvasTurn *turn; /* for pictures; may be NULL */
} Canvas;

/* The drawing goes under what the bucket holds already. */
void canvas_begin(Canvas *canvas, const Display *display, DrawList *list, uint32_t bucket);
void canvas_end(Canvas *canvas);

/* Takes a plain pen. */
void canvas_set_pen(Canvas *canvas, uint32_t color, UiBlend blend);

void canvas_fill(Canvas *canvas, const Area *area);

/* From the pen's colour to `end`, along an axis. */
void canvas_gradient(Canvas *canvas, const Area *area, uint32_t end, int axis);

/* Stretches part of a picture over `to`. It lies in rows of `columns` pieces. */
void canvas_picture(Canvas *canvas, const Texture *pieces, uint32_t columns, const Area *from,
                    const Area *to);

/* A faster way to draw many parts of one texture page at their own size, with the pen's colour and
 * blend: open, stamp at most `count` times within 256 pixels of the screen, and close. */
typedef struct Stamps {
    uint32_t *next; /* NULL if they cannot be drawn this way */
    uint32_t command;
} Stamps;

Stamps canvas_open_stamps(Canvas *canvas, uint32_t page, uint32_t count);
void canvas_close_stamps(Canvas *canvas, uint32_t *next);

static inline uint32_t canvas_point(int32_t x, int32_t y)
{
    return (uint32_t)y << 16 | ((uint32_t)x & 0xFFFF);
}

/* A texel's place, as a stamp takes it. */
static inline uint32_t canvas_texel(const Texture *texture, uint32_t u, uint32_t v)
{
    return (uint32_t)texture->palette << 16 | (texture->v + v) << 8 | (texture->u + u);
}

/* `at` and `size` are points. */
static inline void canvas_stamp(Stamps *stamps, uint32_t at, uint32_t texel, uint32_t size)
{
    uint32_t *packet = stamps->next;
    stamps->next = packet + 5;
    packet[0] = 4U << 24 | gpu_link(packet + 5);
    packet[1] = stamps->command;
    packet[2] = at;
    packet[3] = texel;
    packet[4] = size;
}

/* Shrinks an area on every side, as far as to nothing. */
Area canvas_inset(Area area, int32_t x, int32_t y);
