/* The engine's own font, which is always in VRAM. It draws an accented letter in two parts. */
#pragma once

#include "device/gpu.h"
#include "format/ui.h"

enum { FONT_LINE_HEIGHT = 12 };

/* What its glyphs' `texture` is an index of. */
extern const Texture font_textures[];

void font_upload(Gpu *gpu);

/* Gives a character's parts and returns how many. If it is missing, the first has the code 0. */
int font_find(uint32_t code, UiGlyph parts[2]);
