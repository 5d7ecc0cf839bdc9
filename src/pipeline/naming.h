/* The assets that scripts name in string literals. */
#pragma once

#include "pipeline/scene_build.h"

/* Brings in all that build->names may name. A literal may reach its function by way of a variable
 * or a table, so every one counts. */
void naming_gather(SceneBuild *build);

/* Reports the calls whose literal argument names nothing, or several things. */
void naming_check(const SceneBuild *build, const Asset *asset, const Script *script);
