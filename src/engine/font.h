/* The engine's own font, which is always in VRAM. It draws an accented letter in two parts. */
#pragma once

#include "device/gpu.h"
#include "format/ui.h"

enum {
    FONT_LINE_HEIGHT = 12,
    FONT_GLYPH_HEIGHT = 8,
    FONT_HEADROOM = 3, /* above capitals, for accents */
};

/* What its glyphs' `texture` is an index of. */
extern const Texture font_textures[];

void font_upload(Gpu *gpu);

/* Gives a character's parts and returns how many. If it is missing, the first has the code 0. */
int font_find(uint32_t code, UiGlyph parts[2]);

/* A short cut for printable ASCII, which is all in the first texture: its width << 16, and below
 * that its v and u in the page. It advances by one more than its width. */
uint32_t font_find_ascii(uint32_t code);
