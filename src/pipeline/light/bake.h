/* Bakes a scene's lights, with their shadows, into the vertex colours of its static objects. */
#pragma once

#include "pipeline/graphics/compile.h"
#include "pipeline/graphics/frame.h"
#include "pipeline/light/illuminate.h"

typedef struct BakeObject {
    const Model *model;
    Look *looks;
    Recipe recipe;
    Frame frame;
    double detail;     /* about the shortest edge to make, in metres */
    gboolean distant;  /* a lower detail of another: it is not cut, and no ray meets it */
    gboolean receives; /* else it only blocks light */
    gboolean casts;

    CompiledMesh *baked; /* the caller's; NULL unless it receives and compiles */
} BakeObject;

typedef struct Bake {
    BakeObject *objects;
    guint count;
    const GArray *lamps; /* Luminaire */
    gboolean live;       /* the scene has other lights, to be added at run time */
} Bake;

/* The same inputs give the same bytes, on any number of cores. */
void bake_run(const Bake *bake);

/* The same, but it takes the result from the file at `path` if that has it, or leaves it there. */
void bake_run_cached(const Bake *bake, const char *path);
