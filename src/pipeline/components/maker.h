/* What turns a component's source into its record in the scene's file of objects. */
#pragma once

#include "pipeline/scene_build.h"

typedef struct Making {
    SceneBuild *scene;
    const SceneItem *item;
    guint index;        /* of the item */
    GByteArray *record; /* empty; at most 65,532 bytes */
    guint state_size;   /* bytes that each such object needs at run time; 0 at first */
} Making;

/* Writes the record. Returns FALSE if the object is to have no such component, after an error. */
typedef gboolean Maker(Making *making, const void *source);

#define DECLARE_MAKER(key, kind, source, table, maker, help_text) Maker maker;
ALL_COMPONENTS(DECLARE_MAKER)

/* A subsystem's work on a whole scene: once its items and scripts are known, and once all makers
 * have run and the textures have their places. Both always run, errors or not. Either may be NULL.
 */
typedef struct Stage {
    void (*prepare)(SceneBuild *build);
    void (*finish)(SceneBuild *build);
} Stage;

extern const Stage visuals_stage, physics_stage, animation_stage, ui_stage;

/* Appends to the record, and returns TRUE. */
gboolean making_add(Making *making, const void *data, gsize size);

/* To FIXED_SHIFT bits of fraction, and to 0x00BBGGRR. */
int32_t making_fixed(double value);
uint32_t making_color(const double color[3]);
