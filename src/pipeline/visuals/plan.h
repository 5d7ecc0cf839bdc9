/* Decides, for a whole scene, which meshes its renderers show and how each is lit, and bakes. */
#pragma once

#include "pipeline/scene_build.h"

/* One level of detail of one renderer. */
typedef struct PlannedMesh {
    const char *path;
    const Model *model;
    double distance;
    Recipe recipe;
    int baked; /* its index among the scene's meshes, or -1 */
} PlannedMesh;

typedef struct PlannedRenderer {
    /* PlannedMesh; NULL if there is no renderer, or it is broken and has been reported. */
    GArray *levels;
    GraphicsMaterial own_material;
    const GraphicsMaterial *material; /* that one, or NULL */
} PlannedRenderer;

typedef struct Plan {
    PlannedRenderer *renderers; /* by item */
    guint count;
} Plan;

Plan *plan_new(SceneBuild *build);
void plan_free(Plan *plan);

/* Of an item with a light. */
gboolean plan_bakes_light(const SceneBuild *build, const SceneItem *item);
