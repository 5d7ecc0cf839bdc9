/* What scripts draw for one frame, with no objects. */
#pragma once

#include "engine/ui/canvas.h"

/* A rectangle, or a text, which then follows it. In UI pixels. */
typedef struct SketchMark {
    Area area;
    uint32_t color;
    uint32_t style; /* a rectangle's UiBlend, or a text's UiAlign */
    uint32_t size;  /* in bytes, with its text; whole words */
} SketchMark;

typedef struct Sketch {
    uint8_t *marks; /* on Lua's heap */
    uint32_t used, room;
    uint32_t frame; /* that they are for */
} Sketch;

void sketch_draw(const Sketch *sketch, Canvas *canvas);
