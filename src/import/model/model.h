/* Models, from glTF, GLB, OBJ or FBX to triangles in metres, grouped by material.
 *
 * All nodes are merged in their rest pose. Nothing here depends on a scene or on VRAM. */
#pragma once

#include <glib.h>

#include "import/job.h"
#include "import/model/skeleton.h"
#include "import/model/triple.h"
#include "import/picture/picture.h"
#include "project/import_settings.h"

typedef struct ModelVertex {
    float position[3];
    float normal[3];  /* of length 1 */
    float uv[2];      /* (0, 0) is the picture's top left corner, and (1, 1) its bottom right */
    guint8 color[4];  /* red, green and blue as on the screen (sRGB), then 0 */
    guint8 swatch[4]; /* likewise: what is left of a texture that was dropped, else white */
    ModelSkin skin;
} ModelVertex;

/* What a texture shows outside 0 to 1. */
typedef enum ModelWrap { MODEL_WRAP_REPEAT, MODEL_WRAP_MIRROR, MODEL_WRAP_CLAMP } ModelWrap;

typedef struct ModelPart {
    MaterialStyle style;
    const char *texture;    /* a project path, the name of `picture`, or NULL for no texture */
    const Picture *picture; /* only if the texture lies inside the model */
    ModelWrap wrap[2];      /* along u and v */

    const ModelVertex *vertices;
    const guint32 *indices; /* three to a triangle, counter-clockwise seen from the front */
    gsize vertex_count, triangle_count;
} ModelPart;

typedef struct Model {
    ModelPart *parts;
    guint part_count;
    ModelSkeleton skeleton;
    GPtrArray *pictures; /* those inside the model */
    GVariant *artifact;  /* holds the parts' names and arrays */
} Model;

/* Returns the artifact. */
GBytes *model_import(ImportJob *job, const ModelSettings *settings, GError **error);

/* Returns NULL if `artifact` is damaged. */
Model *model_load(GBytes *artifact);

/* One white part, from ModelVertex, three to a triangle. */
Model *model_from_triangles(const GArray *corners);

/* A copy with about so many triangles. It must not outlive `model`. */
Model *model_simplify(const Model *model, guint most_triangles);

gsize model_triangle_count(const Model *model);

void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

Bounds model_bounds(const Model *model);

/* The project path of the picture that a part needs from outside its model, or NULL. */
static inline const char *model_part_outside_texture(const ModelPart *part)
{
    return part->picture == NULL ? part->texture : NULL;
}
