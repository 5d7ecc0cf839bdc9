/* A project as previews need it: whatever is broken in it, with the meshes compiled so far, shared
 * by all threads. It never changes; when the project does, make another. */
#pragma once

#include "pipeline/graphics/graphics.h"
#include "pipeline/pipeline.h"

typedef struct Stock {
    Project *project;
    GraphicsCache *cache;
    /* Materials that stand in: for what is broken, and for textures that VRAM cannot hold. */
    const Asset *broken, *plain;
    Model *square; /* from -0.5 to 0.5 in X and Y */
} Stock;

/* Keeps a reference to `build`, which is from pipeline_load. */
Stock *stock_new(Build *build);

/* Whether a newer build has the same assets, apart from what its scenes and scripts say. */
bool stock_matches(const Stock *stock, const Build *build);

/* Of the model at a path, or of a prefab's models; for anything else, the origin. */
Bounds stock_bounds(const Stock *stock, const char *path);

Stock *stock_ref(Stock *stock);
void stock_unref(Stock *stock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stock, stock_unref)
