/* A picture of one model, prefab or material, for thumbnails and previews. */
#pragma once

#include "player/preview/painter.h"

/* Compiles the asset at a project path, on any thread. A material is shown on a sphere. Returns
 * NULL if there is no such asset, it is broken, or it is of another kind. */
Preview *portrait_new(Stock *stock, const char *path);

#define PORTRAIT_YAW 30.0
#define PORTRAIT_PITCH (-22.0)

/* Draws it from a direction, as large as fits, on a clear background. */
void portrait_draw(Painter *painter, Preview *portrait, double yaw, double pitch, int width,
                   int height, Frame *frame);
