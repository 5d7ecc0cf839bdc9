/* Draws previews with the engine's renderer, on software devices of its own. */
#pragma once

#include "device/gpu.h"
#include "player/preview/frame.h"
#include "player/preview/preview.h"

typedef struct Painter Painter;

Painter *painter_new(void);
void painter_free(Painter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Painter, painter_free)

/* Puts a scene's file of textures into VRAM. */
void painter_upload(Gpu *gpu, GBytes *file);

/* Gives the frame the lens's size. */
void painter_draw(Painter *painter, Preview *preview, const Lens *lens, Frame *frame);
