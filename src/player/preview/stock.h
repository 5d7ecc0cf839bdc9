/* A project as previews need it: loaded once, whatever is broken in it, and then shared by all
 * threads. It never changes; when the project does, load another. */
#pragma once

#include "pipeline/content.h"
#include "pipeline/graphics/graphics.h"

typedef struct Stock {
    Project *project;
    GraphicsCache *cache;
    /* Materials that stand in: for what is broken, and for textures that VRAM cannot hold. */
    const Asset *broken, *plain;
    Model *square; /* from -0.5 to 0.5 in X and Y */
} Stock;

/* Imports what has changed, so it may take long.
 * Returns NULL only if project.json cannot be read. */
Stock *stock_load(const char *folder, Report *report);

Stock *stock_ref(Stock *stock);
void stock_unref(Stock *stock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stock, stock_unref)
