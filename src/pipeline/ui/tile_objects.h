/* Gives the objects that have tile maps the children that those stand for. */
#pragma once

#include "pipeline/content.h"

/* Once the project's scenes and prefabs are read. The new children follow an object's own. */
void tile_objects_add(Project *project, Report *report);

/* The same for one scene. */
void tile_objects_add_to(Project *project, Document *document, SceneSource *scene, Report *report);
