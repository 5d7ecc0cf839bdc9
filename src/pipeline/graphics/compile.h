/* Turns a model into a Mesh that waits only for its textures' places in VRAM. */
#pragma once

#include <glib.h>

#include "import/model/model.h"

/* How one of a model's parts is to be drawn. */
typedef struct Look {
    MaterialStyle style;    /* `unlit` also where the scene has no lights */
    const Picture *picture; /* or NULL */
    gboolean own;           /* it is the model's own material, so the swatches count */
} Look;

/* A Material without its place in VRAM. */
typedef struct MeshSurface {
    guint32 flags;
    int blend; /* a Blend */
    const Picture *picture;
    gboolean windowed[2];
} MeshSurface;

typedef struct CompiledMesh {
    GBytes *mesh; /* a Mesh whose UVs count from the picture's corner, and whose materials are: */
    GArray *surfaces; /* MeshSurface */
    guint triangles, packet_bytes;
    /* ModelSkin, only for an animated mesh. There the spare part of each vertex is an index of
     * these, and that of each normal one of the model's bones. */
    GArray *skins;
} CompiledMesh;

/* What else decides how a model is compiled. It is compared byte by byte, so it has no padding. */
typedef struct Recipe {
    /* With point lights that are too near for its size: how long an edge may be along each of its
     * axes, in its own metres. Otherwise zeros. */
    double lamp_steps[3];
    guint32 animated;
    guint16 scrolls[2];
} Recipe;

/* Takes a look for each part. Returns NULL if a texture repeats too often to be cut up. */
CompiledMesh *compile_mesh(const Model *model, const Look *looks, const Recipe *recipe);
void compiled_mesh_free(CompiledMesh *compiled);
