/* Compiles one scene into its six files, and holds it to its budgets. */
#pragma once

#include "engine/placement.h"
#include "pipeline/budget.h"
#include "pipeline/content.h"
#include "pipeline/graphics/graphics.h"

/* Twice what RAM can hold. A larger model is refused before minutes are spent on compiling it. */
enum { SCENE_MOST_MODEL_TRIANGLES = 250000 };

/* One object's record: of one placed in the scene, or of one in a prefab that scripts spawn. */
typedef struct SceneItem {
    const ObjectSource *source;
    const Asset *file; /* the scene or the prefab, for messages */
    uint16_t parent;   /* an earlier item, or SCENE_NONE */
    guint copies;      /* how many can exist: 1, or its prefab's pool */
    gboolean spawned;
    gboolean pinned;     /* it is placed, and static or above something that is: it never moves */
    gboolean hidden;     /* it, or something above it, starts inactive */
    Placement placement; /* in the world, as it starts */
    GBytes *properties;  /* of its script (format/value.h); NULL if it has none, or a broken one */
} SceneItem;

/* An object that a property names, which can only be looked for once all prefabs are there. */
typedef struct SceneMention {
    guint item;
    const char *property, *name;
} SceneMention;

typedef struct SceneBuild {
    const Project *project;
    const Asset *asset;
    const SceneSource *source;
    Report *report;

    GArray *items;            /* SceneItem, in the order of the file's objects */
    GArray *prefabs;          /* ScenePrefab */
    GHashTable *declarations; /* from a script's Asset to the properties that it declares */
    GArray *mentions;         /* SceneMention */
    GHashTable *strings;      /* every string constant of its scripts and their properties */
    GHashTable *names;        /* those that may name an asset */
    GPtrArray *calls;         /* const ScriptCall *, of all its scripts */
    GHashTable *sought;       /* from a name to a bit for each way in which it was looked up */
    GHashTable *object_names; /* of the items, in any letter case */

    /* The assets in each file, as const Asset *. Scripts and clips are in the file's order. */
    GPtrArray *held[FILE_KIND_COUNT];
    GBytes *files[FILE_KIND_COUNT]; /* any may be NULL after an error */
    SceneBudgets *budgets;

    Graphics *graphics;
    GraphicsFiles *graphics_files; /* for the `finish` of a stage; NULL after an error */

    /* Each is its owner's to set. The bytes are taken over, and may stay NULL. */
    void *workspaces[SECTION_COUNT];
    GBytes *sections[SECTION_COUNT];
    guint state_sizes[SECTION_COUNT]; /* for World.section_states */
} SceneBuild;

/* Reports what is wrong, and carries on as far as it can. */
SceneBuild *scene_build(const Project *project, const Asset *scene, GraphicsCache *cache,
                        Report *report);
/* The same, with `source` in place of what the scene's file says. */
SceneBuild *scene_build_from(const Project *project, const Asset *scene, const SceneSource *source,
                             GraphicsCache *cache, Report *report);
void scene_build_free(SceneBuild *build);

static inline SceneItem *scene_build_item(const SceneBuild *build, guint index)
{
    return &g_array_index(build->items, SceneItem, index);
}

/* Puts an asset into one of the scene's files, once, and returns its index there. */
guint scene_build_hold(SceneBuild *build, FileKind kind, const Asset *asset);

/* Whether world_find can find an object of that name. */
gboolean scene_build_has_object(const SceneBuild *build, const char *name);

/* Reports an error that names the item's file and object. Returns FALSE. */
gboolean scene_build_complain(const SceneBuild *build, const SceneItem *item, int line,
                              const char *format, ...) G_GNUC_PRINTF(4, 5);

/* An object's transform in the units of format/scene.h. */
void scene_build_transform(const ObjectSource *source, int32_t position[3], int32_t rotation[3],
                           int32_t scale[3]);

/* The steps of scene_build. */
void scene_build_gather(SceneBuild *build);
/* Brings a prefab, script or sound into the scene while it is gathered. */
void scene_build_include(SceneBuild *build, const Asset *asset);
void scene_build_scripts(SceneBuild *build);
GByteArray *scene_build_objects(SceneBuild *build);
void scene_build_seal_objects(SceneBuild *build, GByteArray *blob);
void scene_build_measure_packets(SceneBuild *build);
