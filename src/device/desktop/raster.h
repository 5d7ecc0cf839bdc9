/* The software GPU's shapes: which pixels each covers, and with what values. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "format/vram.h"

enum { PIXEL_COLOR = 0x7FFF, PIXEL_MASK = 0x8000, RASTER_LANES = 8, RASTER_REACH = 32767 };

/* Where pixels go. They are worked on RASTER_LANES at a time, so that many must follow the last. */
typedef struct Canvas {
    uint16_t *pixels;
    int32_t stride;                        /* from one row to the next */
    int32_t left, top, right, bottom;      /* the drawing area, which ends before the last two */
    uint16_t forced_mask, protecting_mask; /* each is PIXEL_MASK or 0 */
} Canvas;

typedef enum TextureDepth { TEXTURE_NONE, TEXTURE_4, TEXTURE_8, TEXTURE_15 } TextureDepth;

/* The GPU's four modes, by their numbers, and then none. */
typedef enum Blending {
    BLENDING_AVERAGE,
    BLENDING_ADD,
    BLENDING_SUBTRACT,
    BLENDING_ADD_QUARTER,
    BLENDING_NONE,
} Blending;

/* What the texture window does to the bits of a coordinate. */
typedef struct TextureAxis {
    uint8_t keep, set;
} TextureAxis;

/* Pages and palettes wrap at the right edge of VRAM, so their rows and columns are kept apart. */
typedef struct Brush {
    TextureDepth depth;
    const uint16_t *page_rows, *palette_row;
    uint32_t page_x, palette_x;
    TextureAxis u, v;
    Blending blending;
    bool dithered;
} Brush;

/* What is interpolated across a shape. */
enum { VALUE_RED, VALUE_GREEN, VALUE_BLUE, VALUE_U, VALUE_V, VALUE_COUNT };

typedef struct Vertex {
    int32_t x, y;
    uint8_t values[VALUE_COUNT];
} Vertex;

typedef struct Rectangle {
    Vertex corner;
    int32_t width, height;
    bool flip_x, flip_y;
} Rectangle;

/* It may be up to RASTER_REACH pixels across. */
void raster_triangle(const Canvas *canvas, const Brush *brush, const Vertex *vertices);
void raster_rectangle(const Canvas *canvas, const Brush *brush, const Rectangle *rectangle);

/* The same with `width` and `height` stretched to fill `area`, where it is drawn. */
typedef struct RasterArea {
    int32_t left, top, right, bottom;
} RasterArea;
void raster_stretched(const Canvas *canvas, const Brush *brush, const Rectangle *rectangle,
                      RasterArea area);
