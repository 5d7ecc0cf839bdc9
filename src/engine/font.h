/* The engine's own font: printable ASCII at a fixed width, always in VRAM. */
#pragma once

#include <stddef.h>

#include "engine/display.h"

enum { FONT_ADVANCE = 6, FONT_LINE_HEIGHT = 11 };

void font_upload(Gpu *gpu);

/* Draws `length` bytes of UTF-8 on one line, with '?' for each character that the font lacks. */
void font_draw(DrawList *list, uint32_t bucket, uint32_t x, uint32_t y, const char *text,
               size_t length, uint32_t color);
