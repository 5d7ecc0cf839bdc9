/* A picture of a scene's VRAM, a pixel to a halfword, in which each texture has its own colours. */
#pragma once

#include "pipeline/budget.h"
#include "player/preview/frame.h"

/* What holds no texture or palette is clear. The scene's textures must have fitted. */
void vram_map_draw(const SceneBudgets *scene, Frame *frame);

/* The picture whose texels or palette lie there, or NULL. */
const VramPlace *vram_map_find(const SceneBudgets *scene, int x, int y);
