/* Finds the strings in a JSON file that may refer to assets, by its tables of fields. */
#pragma once

#include "project/document.h"

/* `is_property` marks a script's property, which may as well be plain text. */
typedef void ReferenceVisitor(void *user, json_t *string, gboolean is_property);

/* `path` tells whether `root` is a scene, a prefab, a material or project.json. */
void references_visit(const char *path, json_t *root, ReferenceVisitor *visitor, void *user);
