/* The map of VRAM, and the file of textures that fills it.
 *
 *        0          width                       1024
 *      0 +-----------+---------------------------+
 *        | picture 0 |                           |
 *    240 +-----------+                           |
 *        | picture 1 |   textures and palettes   |
 *    480 +------+----+                           |
 *        | font |                                |
 *    512 +------+--------------------------------+
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    VRAM_WIDTH = 1024,
    VRAM_HEIGHT = 512,
    SCREEN_HEIGHT = 240,
    VRAM_FONT_Y = 2 * SCREEN_HEIGHT,
    VRAM_FONT_WIDTH = 64,
};

/* In halfwords.
 *
 * After its header, a texture file is a run of these, each followed by its pixels and padded to a
 * word. None crosses a FILE_BLOCK boundary. A width of 0, or too little room for another
 * rectangle, ends a block. */
typedef struct VramRect {
    uint16_t x, y, width, height;
} VramRect;
_Static_assert(sizeof(VramRect) == 8, "disc layout");

/* How a texture-page attribute says that blended polygons mix (psx-spx: GP0(E1h)). */
enum {
    PAGE_BLEND_SHIFT = 5,
    PAGE_BLEND_ADD = 1 << PAGE_BLEND_SHIFT,
    PAGE_BLEND_SUBTRACT = 2 << PAGE_BLEND_SHIFT,
    PAGE_BLEND_MASK = 3 << PAGE_BLEND_SHIFT,
};

/* A picture's place in VRAM, texel for texel, for what is drawn without a mesh. */
typedef struct Texture {
    uint16_t page;    /* the GPU's texture-page attribute, with blend mode 0 */
    uint16_t palette; /* the GPU's CLUT attribute */
    uint8_t u, v;     /* its top left corner within the page */
    uint16_t width, height, unused;
} Texture;
_Static_assert(sizeof(Texture) == 12, "disc layout");

static inline uint32_t vram_rect_bytes(VramRect rect)
{
    return ((uint32_t)rect.width * rect.height + 1) / 2 * 4;
}

static inline bool vram_rect_fits(VramRect rect)
{
    return rect.width > 0 && rect.height > 0 && rect.x + rect.width <= VRAM_WIDTH &&
           rect.y + rect.height <= VRAM_HEIGHT;
}
