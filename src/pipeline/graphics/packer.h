/* Finds places in VRAM for textures and palettes. */
#pragma once

#include <glib.h>

#include "format/vram.h"

enum {
    /* Texture pages start at multiples of these halfwords and lines. */
    PACKER_PAGE_WIDTH = 64,
    PACKER_PAGE_HEIGHT = 256,
};

typedef struct PackerItem {
    VramRect rect;          /* its size goes in, and its place comes out */
    guint align_x, align_y; /* at least 1 */
    guint reach;            /* it must end within so many halfwords of the start of its page */
} PackerItem;

/* The bytes that the screen and the font leave free. */
guint packer_available_bytes(guint screen_width);

/* Places every PackerItem that `items` points to, each within one row of pages, or fails. */
gboolean packer_place(GPtrArray *items, guint screen_width);
