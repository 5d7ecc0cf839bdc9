/* Compiles one scene into its six files, and holds it to its budgets. */
#pragma once

#include "format/file.h"
#include "pipeline/budget.h"
#include "pipeline/content.h"
#include "pipeline/graphics/graphics.h"

typedef struct SceneBuild {
    const Project *project;
    const Asset *asset;
    const SceneSource *source;
    Report *report;

    /* The assets in each file, as const Asset *. Scripts and clips are in the file's order. */
    GPtrArray *held[FILE_KIND_COUNT];
    GBytes *files[FILE_KIND_COUNT]; /* any may be NULL after an error */
    SceneBudgets *budgets;

    Graphics *graphics;
    GraphicsFiles *graphics_files;
} SceneBuild;

/* Reports what is wrong, and carries on as far as it can. */
SceneBuild *scene_build(const Project *project, const Asset *scene, GraphicsCache *cache,
                        Report *report);
void scene_build_free(SceneBuild *build);

/* Puts an asset into one of the scene's files, once, and returns its index there. */
guint scene_build_hold(SceneBuild *build, FileKind kind, const Asset *asset);

/* The stages of scene_build, in order. */
void scene_build_objects(SceneBuild *build);
void scene_build_scripts(SceneBuild *build);
void scene_build_measure_packets(SceneBuild *build);
