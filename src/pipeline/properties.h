/* Holds an object's script properties to what its script declares, and encodes them. */
#pragma once

#include "pipeline/scene_build.h"

/* The kinds of asset that a property can name. */
enum {
    PROPERTIES_NAMEABLE =
        1 << ASSET_PREFAB | 1 << ASSET_SOUND | 1 << ASSET_SCRIPT | 1 << ASSET_SCENE
};

/* For an item that has a script. Brings the assets that it names into the scene. Returns a table
 * (format/value.h), or NULL if the script is broken. */
GBytes *properties_compile(SceneBuild *build, guint item);

/* Reports the objects that properties name and the scene lacks. */
void properties_check_mentions(const SceneBuild *build);
