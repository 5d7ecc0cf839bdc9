/* The assets that scripts name in string literals. */
#pragma once

#include "pipeline/scene_build.h"

/* Brings in what build->calls name, and all that build->names may. A literal may reach its function
 * by way of a variable or a table, so every one counts. */
void naming_gather(SceneBuild *build);

/* Reports the calls whose literal argument names nothing, or several things. */
void naming_check(const SceneBuild *build, const Asset *asset, const Script *script);

/* Whether the first argument of a function, such as "Scene.Load", may name this asset. */
gboolean naming_takes(const char *callee, const Asset *asset);

/* The asset that such a call names, or NULL. */
const Asset *naming_resolve(const Assets *assets, const char *callee, const char *name);

/* Whether a literal would name the asset, for any function, if it lay at `path`. */
gboolean naming_fits(const Asset *asset, const char *path, const char *name);

/* For an object's script: warns of a callback that is local, or in the wrong letter case. */
void naming_check_callbacks(const SceneBuild *build, const Asset *asset, const Script *script);
